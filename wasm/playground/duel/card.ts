// Draws a card: whole, as a tile on the board, or as a chip.

import type { Card, CardInPlay } from "manasolve/duel";
import { type Child, element } from "../dom.js";
import { abilities, withSymbols } from "../symbols.js";

type AnyCard = Card | CardInPlay;

const spaced = (name: string): string => name.replaceAll("_", " ");
const healthOf = (card: AnyCard): number =>
  "health_left" in card ? card.health_left : (card.stats["health"] ?? 0);

/** Attack and health, such as `2/3`, or health alone. */
function numbers(card: AnyCard): string {
  if (card.types.includes("unit")) return `${String(card.stats["attack"] ?? 0)}/${String(healthOf(card))}`;
  return card.stats["health"] === undefined ? "" : `♥ ${String(healthOf(card))}`;
}

function otherStats(card: AnyCard): string[] {
  const stats = Object.entries(card.stats).filter(([name]) => name !== "attack" && name !== "health");
  return stats.map(([name, value]) => `${spaced(name)} ${String(value)}`);
}

function conditions(card: AnyCard): string[] {
  if (!("health_left" in card)) return [];
  const damage = (card.stats["health"] ?? 0) - card.health_left;
  return [card.is_tapped && "tapped", card.is_new && "new", damage > 0 && `${String(damage)} damage`].filter(
    (word) => word !== false,
  );
}

const title = (card: AnyCard): HTMLElement =>
  element("span", "title", element("b", "", card.name), element("span", "cost", ...withSymbols(card.cost)));

/** What a screen reader says of it. */
export function summary(card: AnyCard): string {
  return [card.name, card.cost, numbers(card), ...card.keywords.map(spaced), ...conditions(card)]
    .filter((part) => part !== "")
    .join(", ");
}

export function whole(card: AnyCard): Child[] {
  const granted = "health_left" in card ? card.keywords.map(spaced) : [];
  return [
    title(card),
    element("small", "", [...card.types, ...card.tags].join(" ")),
    ...card.text.map((line) => element("span", "line", ...withSymbols(line))),
    element(
      "span",
      "bottom",
      element("small", "", [...otherStats(card), ...granted, ...conditions(card)].join(", ")),
      element("b", "numbers", numbers(card)),
    ),
  ];
}

export function tile(card: CardInPlay): Child[] {
  const traits = [...card.keywords.map(spaced), ...otherStats(card)].join(", ");
  return [
    element("span", "name", card.name),
    element("small", "traits", traits),
    element("b", "numbers", card.is_tapped ? "↷ " : "", numbers(card)),
  ];
}

export function source(card: CardInPlay): Child[] {
  return [card.is_tapped ? "↷" : "", ...(card.mana === undefined ? [card.name] : abilities(card.mana))];
}

export function base(card: CardInPlay): Child[] {
  return [element("b", "numbers", numbers(card)), element("small", "", otherStats(card).join(", "))];
}

export function chip(card: Card): Child[] {
  return [title(card)];
}
