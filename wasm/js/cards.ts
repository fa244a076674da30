import type {
  CardFacts,
  CardQuestion,
  CardSpell,
  Odds,
  OddsOptions,
  SourcesNeeded,
  SourcesOptions,
} from "../build/protocol.js";
import * as native from "../build/cards/raw.js";
import module from "../build/cards/raw_bg.wasm";
import { invalid, json, text } from "./check.js";
import { Handle } from "./handle.js";
import { type ProgressListener, withProgress } from "./progress.js";
import { seededJson } from "./seeded.js";

native.initSync({ module });

export type {
  CardFacts,
  CardQuestion,
  CardSpell,
  Odds,
  OddsOptions,
  ProgressListener,
  SourcesNeeded,
  SourcesOptions,
};
export type { ColorNeeded, Format, Note, NoteKind, SpellOdds, Swap } from "../build/protocol.js";
export { ManasolveError } from "./error.js";

/**
 * Scryfall's cards by name, in any letter case and with or without accents. They come out as the text
 * that the solver takes.
 */
export class Cards extends Handle {
  /**
   * Reads Scryfall's cards as JSON Lines, an array or pages of a list, or MTGJSON's AtomicCards.
   *
   * @param file Text, or bytes, which may be gzipped as in `oracle-cards.jsonl.gz`.
   */
  constructor(file: string | Uint8Array) {
    if (typeof file !== "string" && !(file instanceof Uint8Array))
      throw invalid("file", "a string or a Uint8Array", file);
    super(
      native.cards_new(typeof file === "string" ? new TextEncoder().encode(file) : file),
      native.cards_free,
    );
  }

  /** Whether a card or a face has this name. */
  has(name: string): boolean {
    return native.cards_has(this.id, text(name, "name"));
  }

  /** A card's cost and tags. This throws if it limits what may pay for it in a way that is not understood. */
  spell(name: string): CardSpell {
    return JSON.parse(native.cards_spell(this.id, text(name, "name"))) as CardSpell;
  }

  /**
   * A permanent as a source. This throws if an ability is not understood, or needs a fact that is not given.
   *
   * @param spell The tags of what is being paid for. With `convoke` or `improvise`, the permanent can stand in for mana.
   */
  source(name: string, facts: CardFacts = {}, spell: readonly string[] = []): string {
    return native.cards_source(this.id, text(name, "name"), json({ facts, spell }, "facts"));
  }

  /** The facts that a permanent's mana abilities need. This throws if one is not understood. */
  questions(name: string): CardQuestion[] {
    return JSON.parse(native.cards_questions(this.id, text(name, "name"))) as CardQuestion[];
  }

  /**
   * How often a deck can cast each of its spells on curve. It runs on the calling thread.
   *
   * @param decklist The text of a list, as a deck builder or a client exports it.
   */
  odds(decklist: string, options: OddsOptions = {}, onProgress?: ProgressListener): Odds {
    if (!["function", "undefined"].includes(typeof onProgress))
      throw invalid("onProgress", "a function", onProgress);
    const [list, settings] = [text(decklist, "decklist"), seededJson(options, "options")];
    return JSON.parse(withProgress(onProgress, () => native.cards_odds(this.id, list, settings))) as Odds;
  }
}

/** How many colored sources a cost needs, by Frank Karsten's method. It takes no cards. */
export function sourcesNeeded(cost: string, options: SourcesOptions = {}): SourcesNeeded {
  return JSON.parse(native.sources_needed(text(cost, "cost"), json(options, "options"))) as SourcesNeeded;
}
