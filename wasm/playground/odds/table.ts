// Draws a deck's odds.

import type { NoteKind, Odds, SpellOdds } from "manasolve/cards";
import { type Child, element } from "../dom.js";
import { withSymbols } from "../symbols.js";

export const percent = (share: number, digits = 1): string => (100 * share).toFixed(digits);

function chance(share: number, [low, high]: [number, number]): Child[] {
  if (high - low === 1) return ["–"];
  return [`${percent(share)}% `, element("small", "", `±${percent(Math.max(share - low, high - share))}`)];
}

function row(spell: SpellOdds): HTMLElement {
  const bar = Object.assign(element("meter", ""), { value: spell.on_curve, ariaHidden: "true" });
  const undecided = spell.undecided > 0 ? ` (${String(spell.undecided)} hands undecided)` : "";
  return element(
    "tr",
    "",
    Object.assign(element("th", "", spell.name), { scope: "row" }),
    element("td", "tight", ...withSymbols(spell.cost)),
    element("td", "tight", bar, ...chance(spell.on_curve, spell.on_curve_interval)),
    element("td", "tight", ...chance(spell.given_lands, spell.given_lands_interval)),
    element("td", "", (spell.reason ?? "") + undecided),
  );
}

function list(title: string, items: string[]): HTMLElement[] {
  const entries = items.map((item) => element("li", "", ...withSymbols(item)));
  return items.length === 0 ? [] : [element("h3", "", title), element("ul", "note", ...entries)];
}

function summary(odds: Odds): string {
  return [
    `${String(odds.deck_size)} cards, ${String(odds.lands)} lands`,
    odds.modal_lands > 0 ? `, and ${String(odds.modal_lands)} spells that can be lands` : "",
    odds.commanders.length > 0 ? `, led by ${odds.commanders.join(" and ")}` : "",
    odds.left_out > 0 ? `; ${String(odds.left_out)} more of the list left out` : "",
    `. In ${odds.hands.toLocaleString("en-US")} hands${odds.format === "commander" ? " of Commander" : ""}`,
    ` on the ${odds.draw ? "draw" : "play"}, its spells are on curve ${percent(odds.on_curve)}% of the time.`,
    " The intervals are at 95%.",
  ].join("");
}

export function draw(odds: Odds): HTMLElement[] {
  const titles = ["Spell", "Cost", "On curve", "Given lands", "Then most often lacks"];
  const head = element("thead", "", element("tr", "", ...titles.map((title) => element("th", "", title))));
  const notes = (kind: NoteKind): string[] =>
    odds.notes.filter((note) => note.kind === kind).map((note) => `${note.card}: ${note.message}`);
  const swaps = odds.swaps?.map(
    ({ gain, remove, add }) => `+${percent(gain, 2)} points: −1 ${remove}, +1 ${add}`,
  );
  return [
    element("p", "", summary(odds)),
    element("div", "scroll", element("table", "", head, element("tbody", "", ...odds.spells.map(row)))),
    ...list(
      "Swaps",
      swaps?.length === 0 ? ["No swap of one basic land for another is sure to help."] : (swaps ?? []),
    ),
    ...list("Assumed", odds.remarks),
    ...list("Not understood", notes("not_understood")),
    ...list("Approximated", notes("approximated")),
  ];
}
