// Sorts the legal actions by what is clicked to take them.

import type { CardId, LegalAction, Slot } from "manasolve/duel";

/** Something on the board that can be clicked. */
export type Key = `slot ${string}` | `card ${string}`;

export const slotKey = (slot: Slot): Key => `slot ${String(slot)}`;
export const cardKey = (card: CardId): Key => `card ${String(card)}`;

export interface Choices {
  /** The actions that one click on the board takes. */
  clicks: Map<Key, LegalAction>;
  /** The cards that have to be selected first. */
  selectable: Set<Key>;
  /** The actions that get a button of their own. */
  buttons: LegalAction[];
}

/** The card that takes an action, if one does. */
function actor(action: LegalAction): Key | undefined {
  if (action.type === "play") return cardKey(action.card);
  return action.type === "attack" || action.type === "activate" ? slotKey(action.slot) : undefined;
}

export function sortChoices(actions: LegalAction[], selected: Key | undefined): Choices {
  const choices: Choices = { clicks: new Map(), selectable: new Set(), buttons: [] };
  for (const action of actions) {
    const key = actor(action);
    if (key === undefined) {
      if (action.type === "slot") choices.clicks.set(slotKey(action.slot), action);
      else choices.buttons.push(action);
    } else if (action.type === "play" && actions.every((other) => other === action || actor(other) !== key)) {
      choices.clicks.set(key, action);
    } else {
      choices.selectable.add(key);
      if (key !== selected) continue;
      if (action.type === "attack") choices.clicks.set(slotKey(action.target), action);
      else choices.buttons.push(action);
    }
  }
  return choices;
}
