// Rates decks beside landlord's package, with the same mulligan policy: `odds.js CARDS DECK...`.
// landlord reads only Arena's lists, and its cards end in 2020. Any other deck gets our time alone.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
// Its two halves import each other, and Node can link them only from this end.
import "@mtgoncurve/landlord/landlord_bg.wasm";
import { mtgoncurve_run } from "@mtgoncurve/landlord/landlord.js";
import { Cards } from "manasolve/cards";

// landlord seeds its shuffles through `require`.
globalThis.require = createRequire(import.meta.url);

const [HANDS, ROUNDS, TARGET] = [100_000, 5, 5];
const [cardFile = "", ...decks] = process.argv.slice(2);
const cards = new Cards(readFileSync(cardFile));

/**
 * Hands a second.
 * @param {() => unknown} job
 * @returns {number}
 */
function rate(job) {
  const start = performance.now();
  // landlord gives its errors as text.
  return typeof job() === "string" ? NaN : (1000 * HANDS) / (performance.now() - start);
}

const policy = {
  initial_hand_size: 7,
  mulligan_down_to: 5,
  mulligan_on_lands: [0, 1, 6, 7],
  acceptable_hand_list: [],
};
const rows = decks.map((path) => {
  const code = readFileSync(path, "utf8");
  let [landlord, ours] = [0, 0];
  for (let round = 0; round < ROUNDS; round++) {
    landlord = Math.max(
      landlord,
      rate(() => mtgoncurve_run({ code, runs: HANDS, on_the_play: true, ...policy })),
    );
    ours = Math.max(
      ours,
      rate(() => cards.odds(code, { hands: HANDS, mulligan: "2-5,2-4", format: "constructed" })),
    );
  }
  const size = cards.odds(code, { hands: 1 }).deck_size;
  const verdict = size === 60 && ours / landlord < TARGET ? "missed" : "";
  const ratio = Number((ours / landlord).toFixed(1));
  return {
    deck: basename(path),
    size,
    landlord: Math.round(landlord),
    ours: Math.round(ours),
    ratio,
    verdict,
  };
});
console.table(rows);
console.log(`The figures are hands a second. The target, for 60 cards, is ${String(TARGET)} times.`);
