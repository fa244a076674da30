// Options as JSON. Seeds go as text, which holds all 64 bits.

import { isRecord, json, record, seed } from "./check.js";

function withTextSeed(value: unknown, field: string): unknown {
  if (!isRecord(value) || !("seed" in value) || value.seed === undefined) return value;
  return { ...value, seed: String(seed(value.seed, field)) };
}

/** The options may have a seed, and so may each of their `decks`. */
export function seededJson(options: object, field: string): string {
  const { decks } = record(options, field) as { decks?: unknown };
  const seeded = withTextSeed(options, "seed") as object;
  if (!Array.isArray(decks)) return json(seeded, field);
  const recipes = decks.map((deck, seat) => withTextSeed(deck, `decks[${String(seat)}].seed`));
  return json({ ...seeded, decks: recipes }, field);
}
