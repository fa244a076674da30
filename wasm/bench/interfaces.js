// Times one job of `benches/interfaces`, on the files that it has written, and prints its nanoseconds and its answer.

import { readFileSync } from "node:fs";
import { Board, Cost, CostList, PendingCost, solve } from "manasolve";
import { Cards, sourcesNeeded } from "manasolve/cards";
import { CardSet, Duel, simulate } from "manasolve/duel";
import { time } from "./measure.js";

const [job = "", scale] = [process.argv[2], Number(process.argv[3])];

/** @type {(name: string) => string} */
const read = (name) => readFileSync(name, "utf8");

/** @type {<T extends { free(): void }, U>(made: T, job: (made: T) => U) => U} */
const briefly = (made, job) => {
  const result = job(made);
  made.free();
  return result;
};

/** @param {string} line */
function prepare(line) {
  const [text = "", question = "", request = "", ...sources] = line.split("\t");
  const { verify, ...options } = { ...JSON.parse(question), cost: undefined };
  return {
    text,
    sources,
    options,
    verify,
    request: JSON.parse(request),
    board: new Board(sources),
    cost: new Cost(text),
  };
}

const hand = new CostList(["1W", "UU", "2B", "1RG", "G", "3WU", "2"]);
const MANA = /** @type {const} */ (["W", "U", "B", "R", "G", "C"]);

/** @type {Record<string, (one: ReturnType<typeof prepare>) => boolean>} */
const QUESTIONS = {
  parse: ({ text }) => briefly(new Cost(text), () => true),
  board: ({ sources }) => briefly(new Board(sources), () => true),
  can_pay: ({ board, cost }) => board.canPay(cost),
  pay: ({ board, cost }) => board.pay(cost) !== null,
  max_x: ({ board, cost }) => board.maxX(cost) !== null,
  explain: ({ board, cost }) => board.explain(cost) === null,
  options: ({ board, cost, options }) => board.pay(cost, options) !== null,
  verify: ({ board, cost, verify }) => board.verify(cost, verify).valid,
  castable: ({ board }) => board.castable(hand)[0] === true,
  request: ({ board, options }) => "chosen" in board.solve(options),
  by_hand: ({ board, cost }) => board.byHand(cost).status.can_finish,
  pending: ({ cost }) =>
    briefly(
      new PendingCost(cost),
      (pending) => MANA.map((mana) => pending.isNeeded(mana) && (pending.addMana(mana), true))[5] === true,
    ),
  solve: ({ request }) => "activations" in solve(request),
};

/** @type {(hands: number) => () => number} */
const rate = (hands) => {
  const [cards, list] = [new Cards(read("cards.jsonl")), read("deck.txt")];
  return () => {
    const odds = cards.odds(list, { hands, format: "constructed" });
    return hands === 1 ? odds.lands : Math.floor(1e4 * odds.on_curve);
  };
};
const set = () => ({ files: [{ name: "set.ron", text: read("set.ron") }], built_in: true });

/** Each prepares, and gives what is timed. @type {Record<string, () => () => number>} */
const JOBS = {
  cards:
    (file = readFileSync("cards.jsonl.gz")) =>
    () =>
      briefly(new Cards(file), (cards) => parseInt(cards.spell("Card-34999").cost.slice(1))),
  hands: () => rate(100_000 * scale),
  deck: () => rate(100_000),
  list: () => rate(1),
  sources: () => () => sourcesNeeded("2WWU", { deck_size: 60 * scale }).sources,
  set:
    (options = set(), count = new CardSet(options).cards().length) =>
    () =>
      briefly(new CardSet(options), () => count),
  generate:
    (cards = new CardSet(set())) =>
    () =>
      Number(/^\d+/m.exec(cards.generateDeck({ colors: "RG", seed: 0 }).text)),
  games: () => () => simulate({ games: 1000 * scale, seed: 0 }).decisions,
  search: () => () => simulate({ games: 2, seed: 0, players: [`mcts:${100 * scale}`, "random"] }).decisions,
  replay:
    (record = read("record.json"), turn = Duel.load(record).view(0).turn) =>
    () =>
      briefly(Duel.load(record), () => turn),
};

const [ask, run] = [QUESTIONS[job], JOBS[job]?.()];
if (ask) {
  const cases = read("cases").trimEnd().split("\n").map(prepare);
  const nanos = time(cases.length, (index) => ask(/** @type {never} */ (cases[index])));
  console.log(`${nanos} ${cases.filter(ask).length}`);
} else if (run) {
  const answer = run();
  console.log(`${time(1, run)} ${answer}`);
}
