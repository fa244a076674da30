// Draws mana symbols. Each has its letter, so none relies on its color.

import { type Child, element } from "./dom.js";

const NAMES: Record<string, string> = {
  W: "white",
  U: "blue",
  B: "black",
  R: "red",
  G: "green",
  C: "colorless",
  S: "snow",
  P: "2 life",
};
const FILLS: Record<string, string> = {
  W: "#fbf3cf",
  U: "#9fd0f5",
  B: "#b7a9c4",
  R: "#f7a68d",
  G: "#9ed8ab",
  S: "#e6f6fb",
};
const GRAY = "#d9d6d0";

function shape(tag: string, attributes: Record<string, string | number>, ...children: Child[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

function letter(text: string, x: number, y: number, size: number): SVGElement {
  return shape("text", { x, y: y + size * 0.36, "font-size": size, "text-anchor": "middle" }, text);
}

/** Draws one symbol, given without its braces. A pair is split on the diagonal, and a Phyrexian symbol has a heart. */
export function symbol(text: string): SVGElement {
  const parts = text.split("/");
  const [first = "", second] = parts.filter((part) => part !== "P");
  const disc = shape("circle", { cx: 20, cy: 20, r: 18.5, fill: FILLS[first] ?? GRAY });
  const drawn = [disc];
  if (second === undefined) {
    drawn.push(letter(first, 20, 20, Math.min(22, 46 / first.length)));
  } else {
    drawn.push(shape("path", { d: "M6.9 33.1 A18.5 18.5 0 0 0 33.1 6.9 Z", fill: FILLS[second] ?? GRAY }));
    drawn.push(letter(first, 13.8, 13.8, 13), letter(second, 26.2, 26.2, 13));
  }
  drawn.push(shape("circle", { cx: 20, cy: 20, r: 18.5, class: "rim" }));
  if (parts.includes("P"))
    drawn.push(shape("path", { d: "M35 13 C25 6 30 -2 35 3 C40 -2 45 6 35 13 Z", class: "heart" }));
  const label = parts.map((part) => NAMES[part] ?? part).join(" or ");
  return shape("svg", { viewBox: "0 0 40 40", class: "symbol", role: "img", "aria-label": label }, ...drawn);
}

/** Text in which each symbol in braces is drawn. */
export function withSymbols(text: string): Child[] {
  return text.split(/\{([^{}]{1,9})\}/).map((part, index) => (index % 2 === 1 ? symbol(part) : part));
}

/** A source's notation, a line for each ability, with its mana drawn. */
export function abilities(notation: string): HTMLElement[] {
  const braced = (run: string): string => run.replace(/./g, "{$&}");
  const lines = notation
    .replaceAll("WWW|UUU|BBB|RRR|GGG", "3 of any one color")
    .replaceAll("W|U|B|R|G", "any color")
    .replaceAll("consume:", "sacrifice:")
    .split("; ");
  return lines.map((line) => {
    const options = line.replace(/(?<![\w{/])[WUBRGC]{1,6}(?![\w}/])/g, braced).split("|");
    return element(
      "span",
      "ability",
      ...options.flatMap((text, at) => [
        at > 0 ? " / " : "",
        element("span", "option", ...withSymbols(text)),
      ]),
    );
  });
}
