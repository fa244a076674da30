import type { CardSetOptions, Deck, Definition, GeneratedDeck, Mod, Recipe } from "../../build/duel.js";
import { invalid, json, text } from "../check.js";
import { Handle } from "../handle.js";
import * as native from "./native.js";
import { seededJson } from "../seeded.js";

/** Cards, deck mods and environments. A duel keeps what it needs, so the set can be freed before it. */
export class CardSet extends Handle {
  /**
   * Compiles card files, or with none the built-in set. If they have mistakes, this throws with the code
   * `invalid_cards`, and the error's `mistakes` lists them.
   */
  constructor(options: CardSetOptions = {}) {
    super(native.set_new(json(options, "options")), native.set_free);
  }

  /** Every card, in the order of the files. */
  cards(): Definition[] {
    return JSON.parse(native.set_cards(this.id)) as Definition[];
  }

  /** Every deck mod and environment, in the order of the files. */
  mods(): Mod[] {
    return JSON.parse(native.set_mods(this.id)) as Mod[];
  }

  /** Builds a deck, or the nearest legal one that the set allows. */
  generateDeck(recipe: Recipe): GeneratedDeck {
    return JSON.parse(native.deck_generate(this.id, seededJson(recipe, "recipe"))) as GeneratedDeck;
  }

  /** Reads a deck's text. If it is not legal, this throws with the code `invalid_deck` and its `mistakes`. */
  parseDeck(deck: string): Deck {
    return JSON.parse(native.deck_parse(this.id, text(deck, "deck"))) as Deck;
  }
}

let builtIn: CardSet | undefined;

/** @internal The id of a set. The built-in one is compiled when it is first needed. */
export function setId(cards: CardSet = (builtIn ??= new CardSet())): number {
  if (cards instanceof CardSet) return cards.id;
  throw invalid("cards", "a CardSet", cards);
}
