// What either way of paying gives the page to show.

import { type Child, element } from "./dom.js";
import { PALETTE } from "./presets.js";

export interface View {
  result: Child[];
  /** For each source: whether it is tapped or part of a shortfall, and what stands at its foot. */
  tiles: { status: "tapped" | "competing" | "idle"; foot: Child[] }[];
}

export function nameOf(source: string): string {
  return PALETTE.find(([, notation]) => notation === source)?.[0] ?? "Source";
}

export function verdict(kind: "yes" | "no" | "wait", ...children: Child[]): HTMLElement {
  const mark = element("span", "mark", { yes: "✓", no: "✕", wait: "…" }[kind]);
  mark.ariaHidden = "true";
  return element("p", `verdict ${kind}`, mark, element("span", "", ...children));
}

export function note(...children: Child[]): HTMLElement {
  return element("p", "note", ...children);
}
