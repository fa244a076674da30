// Times the duel's module: its playouts beside native Rust in one run, then each other call.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { CardSet, Duel, simulate } from "manasolve/duel";
import { gzippedKilobytes, importMillis, print, time } from "./measure.js";

process.chdir(join(import.meta.dirname, ".."));

const [GAMES, ROUNDS, TARGET] = [20_000, 5, 0.5];
const NATIVE = `run --quiet --release -p manasolve-cli -- duel simulate --games ${String(GAMES)} --threads 1 --json`;

// The two take turns, so that a busy moment of the machine cannot favor one.
let [nativeRate, wasmRate] = [0, 0];
for (let round = 0; round < ROUNDS; round++) {
  /** @type {import("manasolve/duel").Report} */
  const native = JSON.parse(execFileSync("cargo", NATIVE.split(" "), { encoding: "utf8" }));
  const wasm = simulate({ games: GAMES });
  if (wasm.decisions !== native.decisions) throw new Error("the games differ");
  nativeRate = Math.max(nativeRate, native.decisions / native.seconds);
  wasmRate = Math.max(wasmRate, wasm.decisions / wasm.seconds);
}
const share = wasmRate / nativeRate;
console.log(
  `random duels: ${wasmRate.toFixed(0)} decisions a second, and natively ${nativeRate.toFixed(0)}: ` +
    `${share.toFixed(2)} of native; target ${String(TARGET)}${share < TARGET ? ", missed" : ""}`,
);

/** @type {import("manasolve/duel").DuelOptions} */
const options = { decks: [{ colors: "RG" }, { colors: "WU" }], seed: 1 };
const duel = new Duel(options);
/** @type {import("manasolve/duel").Action[]} */
const opening = [];
while (duel.view(0).turn < 9 || duel.legalActions().length < 4) {
  const action = duel.choose("greedy", opening.length);
  if (action === null) throw new Error("the duel ended before its middle");
  duel.apply(action);
  opening.push(action);
}
const [start, record, cards] = [new Duel(options), duel.record(), new CardSet()];
const replay = () => {
  const copy = start.clone();
  for (const action of opening) copy.apply(action);
  copy.free();
};

print("duel.apply(action)", time(10, replay) / opening.length);
/** @type {Record<string, [count: number, job: (index: number) => unknown]>} */
const CALLS = {
  "duel.legalActions()": [100, () => duel.legalActions()],
  "duel.view(player)": [100, () => duel.view(0)],
  "duel.events(player), all so far": [10, () => duel.events(0)],
  "duel.clone(), and free()": [100, () => duel.clone().free()],
  "duel.record()": [10, () => duel.record()],
  "Duel.load(record)": [10, () => Duel.load(record).free()],
  'duel.choose("greedy")': [10, (seed) => duel.choose("greedy", seed)],
  'duel.choose("mcts:1000")': [3, (seed) => duel.choose("mcts:1000", seed)],
  "duel.playouts(100 games from a view)": [3, (seed) => duel.playouts({ games: 100, from: 0, seed })],
  "cards.generateDeck(recipe)": [3, (seed) => cards.generateDeck({ colors: "RG", seed })],
  "new CardSet()": [3, () => new CardSet().free()],
};
for (const [name, [count, job]] of Object.entries(CALLS)) print(name, time(count, job));

console.log(`import: ${importMillis("./dist/duel.js").toFixed(1)} ms`);
console.log(`the duel's WebAssembly: ${gzippedKilobytes("duel").toFixed(0)} KB gzipped`);
