import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { CardSet, Duel, ManasolveError, simulate } from "manasolve/duel";
import { fails, root } from "./support.js";

const text = readFileSync(join(root, "test/duel-cards.ron"), "utf8");
const cards = new CardSet({ files: [{ name: "test.ron", text }] });
const WELLS = "leader: Red Chief\n20 Red Well";
const BLUE = "10 Blue Well\n10 Blue Secret";
const RECIPES = [{ colors: "RG", tactic: "units" }, { colors: "WU" }];
const PASS = { type: "pass" };

const folder = mkdtempSync(join(tmpdir(), "manasolve-"));
after(() => rmSync(folder, { recursive: true }));

const CARGO_RUN = ["run", "--quiet", "-p", "manasolve-cli", "--profile", "test", "--"];
const native = (...args) =>
  execFileSync("cargo", [...CARGO_RUN, "duel", ...args], { cwd: root, encoding: "utf8" });
const labels = (duel) => duel.legalActions().map((action) => action.label);
const lines = (events) => events.map((event) => event.text).filter((line) => line !== null);

function find(duel, start) {
  const action = duel.legalActions().find(({ label }) => label.startsWith(start));
  assert.ok(action, `${start} is not among ${labels(duel)}`);
  return action;
}

function take(duel, ...starts) {
  for (const start of starts) duel.apply(find(duel, start));
  return duel;
}

/** The first turn, in which the first player holds only wells and has the chief in reserve. */
const opened = (options) =>
  take(new Duel({ decks: [WELLS, BLUE], seed: 1, ...options }, cards), "Keep", "Keep");

function finish(duel, agent) {
  for (let move = 0; duel.toAct !== null; move++) duel.apply(duel.choose(agent, move));
  return duel;
}

test("a set lists its cards and mods, alone or with the built-in ones", () => {
  const chief = cards.cards().find((card) => card.name === "Red Chief");
  assert.deepEqual(
    { ...chief, text: chief.text.length },
    {
      name: "Red Chief",
      cost: "{R}",
      colors: "R",
      types: ["unit"],
      tags: ["leader"],
      rarity: "Common",
      stats: { attack: 3, health: 4 },
      keywords: ["swift"],
      text: 2,
    },
  );
  assert.deepEqual(
    cards.mods().map((mod) => [mod.name, mod.is_environment]),
    [["Thick Air", true]],
  );
  const both = new CardSet({ files: [{ name: "test.ron", text }], built_in: true });
  assert.equal(both.cards().length, new CardSet().cards().length + 7);
});

test("every mistake in a set is listed, with its file, line and hint", () => {
  const files = [
    { name: "a.ron", text: text.replace('"health": 10', '"helth": 10').replace('"swift"', '"swfit"') },
    { name: "b.ron", text: "(version: 1,\ncards: [" },
  ];
  assert.throws(
    () => new CardSet({ files }),
    ({ code, message, mistakes }) => {
      assert.equal(code, "invalid_cards");
      const places = mistakes.map(({ file, line }) => `${file}:${line}`);
      assert.deepEqual(places, ["a.ron:5", "a.ron:9", "b.ron:2"]);
      assert.match(mistakes[0].hint, /health/);
      return places.every((place) => message.includes(place));
    },
  );
});

test("decks are generated and read as they are natively", () => {
  const [set, seed] = [new CardSet(), 2n ** 64n - 1n];
  const { notes, on_time, ...deck } = set.generateDeck({
    colors: "BR",
    tactic: "control",
    difficulty: 4,
    seed,
  });
  assert.ok(Array.isArray(notes) && on_time > 0 && on_time <= 1);
  assert.equal(
    deck.cards.reduce((sum, [, copies]) => sum + copies, 0),
    60,
  );
  const printed = native("deck", "--colors=BR", "--tactic=control", "--difficulty=4", `--seed=${seed}`);
  assert.deepEqual(set.parseDeck(printed), deck);
  assert.notEqual(
    set.generateDeck({ colors: "BR", tactic: "control", difficulty: 4, seed: seed - 1n }).text,
    deck.text,
  );

  const { name } = set.mods().find((mod) => !mod.is_environment);
  assert.deepEqual(set.generateDeck({ colors: "G", mods: [name] }).mods, [name]);
  assert.throws(
    () => cards.parseDeck("20 Red Well\n2 Red Wel\nleader: Red Well"),
    ({ code, mistakes }) => code === "invalid_deck" && `${mistakes.map(({ line }) => line)}` === "2,3",
  );
});

test("a turn shows in the actions, the view and the events", () => {
  const duel = opened({ environment: "Thick Air" });
  assert.deepEqual(labels(duel), ["Play Red Well", "End the turn"]);
  const known = duel.events(0).length;
  take(duel, "Play Red Well", "Play Red Chief");
  assert.deepEqual(duel.view(0).question, { kind: "place", text: "Red Chief: where does it go?" });
  assert.equal(duel.view(1).question, null);
  take(duel, "lane 3", "Attack");

  const { sides, ...moment } = duel.view(0);
  assert.deepEqual(moment, {
    player: 0,
    turn: 1,
    active: 0,
    step: "main",
    to_act: 0,
    question: null,
    outcome: null,
    environments: ["Thick Air"],
  });
  const { name, stats, health_left, is_tapped, is_new } = sides[0].lanes[2].card;
  assert.deepEqual([name, stats.health, health_left, is_tapped, is_new], ["Red Chief", 5, 5, true, true]);
  assert.deepEqual(
    ["base", "lanes", "works", "sources", "hand", "deck", "reserve"].map((zone) => sides[0][zone].length),
    [1, 7, 5, 10, 5, 14, 0],
  );
  assert.equal(sides[1].base[0].card.health_left, 7);

  const events = duel.events(1, known);
  assert.equal(lines(events).at(-1), "Player 1's Red Chief deals 3 to your Test Keep.");
  const damage = events.find((event) => event.what === "damage");
  assert.deepEqual([damage.by.name, damage.card.owner, damage.amount], ["Red Chief", 1, 3]);
  const arrival = events.findLast((event) => event.type === "moved");
  assert.deepEqual(arrival.to, { zone: "lane", player: 0, slot: sides[0].lanes[2].slot });
});

test("a question is answered with a card or an option, and shows cards only to the one who looks", () => {
  const duel = opened({ decks: ["mercenary: Red Seer\n17 Red Well\n7 Red Runner", BLUE] });
  take(duel, "Play Red Well", "Play Red Seer", "lane 1");
  const deck = (player) => duel.view(player).sides[0].deck;
  assert.deepEqual([duel.view(0).question.kind, find(duel, "Red Runner").type], ["keep", "card"]);
  assert.ok(deck(0).every((card) => card !== null) && deck(1).every((card) => card === null));
  take(duel, "Red Runner");
  assert.deepEqual([duel.view(0).question.kind, deck(0)[0].name], ["option", "Red Runner"]);
  duel.apply({ type: "option", option: 1 });
  assert.equal(lines(duel.events(0)).at(-1), "You draw Red Runner.");
  assert.doesNotMatch(JSON.stringify([duel.view(1), duel.events(1)]), /Runner/);
});

test("an illegal action changes nothing", () => {
  const duel = take(opened(), "Play Red Well");
  const [record, well] = [duel.record(), duel.view(0).sides[0].hand[0].id];
  for (const action of [{ type: "play", card: well, x: 0 }, { type: "mulligan" }, { type: "slot", slot: 3 }])
    fails(() => duel.apply(action), { code: "illegal_action" });
  fails(() => duel.apply(PASS, []), { code: "illegal_action" });
  assert.equal(duel.record(), record);
});

test("a player may choose the sources that pay", () => {
  const duel = take(opened(), "Play Red Well", "End", "End", "Play Red Well");
  const [chief, slots] = [
    find(duel, "Play Red Chief"),
    duel.view(0).sides[0].sources.map(({ slot }) => slot),
  ];
  const paid = (sources) => {
    const copy = duel.clone();
    copy.apply(chief, sources);
    const side = Duel.load(copy.record(), cards).view(0).sides[0];
    return [side.sources[0].card.is_tapped, side.sources[1].card.is_tapped, side.pool];
  };
  assert.deepEqual(paid([slots[0]]), [true, false, ""]);
  assert.deepEqual(paid([slots[1]]), [false, true, ""]);
  assert.deepEqual(paid(slots.slice(0, 2)), [true, true, "R"]);
  for (const sources of [[], [slots[2]], [63]]) fails(() => paid(sources), { code: "illegal_action" });
});

test("undo takes back a player's own moves, up to the last new card", () => {
  const duel = take(opened(), "Play Red Well");
  const before = [duel.record(), duel.view(0), duel.events(0)];
  take(duel, "Play Red Chief", "lane 1");
  assert.deepEqual([duel.canUndo(1), duel.undo(1), duel.undo(0), duel.undo(0)], [false, false, true, true]);
  assert.deepEqual([duel.record(), duel.view(0), duel.events(0)], before);
  take(duel, "End");
  assert.deepEqual([duel.canUndo(0), duel.undo(0), duel.toAct], [false, false, 1]);
});

test("a copy goes its own way, and a duel outlives its set", () => {
  const set = new CardSet({ files: [{ name: "test.ron", text }] });
  const duel = new Duel({ decks: [WELLS, BLUE], seed: 1 }, set);
  set.free();
  const [record, copy] = [duel.record(), finish(duel.clone(), "greedy")];
  assert.deepEqual([duel.record(), duel.outcome, duel.toAct], [record, null, 0]);
  duel.free();
  assert.equal(copy.outcome.text, `player ${copy.outcome.winner + 1} won`);
  assert.deepEqual([copy.toAct, copy.legalActions(), copy.choose("greedy", 0)], [null, [], null]);
  fails(() => copy.apply(PASS), { code: "illegal_action" });
  for (const job of [() => duel.view(0), () => duel.clone(), () => Duel.load(record, set)])
    fails(job, { code: "disposed" });
});

test("duels that differ only in their secrets look the same to a player, and to their AI", () => {
  const duels = [1, 2, 3, 4].map((seed) => take(opened({ seed }), "End", "End", "Play Red Well"));
  const kinds = (read) => new Set(duels.map((duel) => JSON.stringify(read(duel)))).size;
  const playouts = (from) => (duel) => duel.playouts({ games: 50, from, seed: 9 });
  for (const read of [
    (duel) => duel.view(0),
    (duel) => duel.events(0),
    (duel) => duel.legalActions(),
    (duel) => duel.choose("mcts:50", 9),
    playouts(0),
  ]) {
    assert.equal(kinds(read), 1, `${read}`);
    assert.doesNotMatch(JSON.stringify(read(duels[0])), /Blue/);
  }
  for (const read of [(duel) => duel.view(1), (duel) => duel.events(1), playouts("truth")])
    assert.ok(kinds(read) > 1, `${read}`);
  assert.deepEqual(duels[0].view(1).sides[1].deck, Array(13).fill(null));
});

test("each AI makes a legal move from its own seed, and the search finds a win", () => {
  const duel = take(opened(), "Play Red Well", "Play Red Chief", "lane 4");
  for (let turn = 0; turn < 3; turn++) take(duel, "Attack", "End", "End");
  const record = duel.record();
  for (const agent of ["random", "greedy", "mcts:200", "mcts:5ms"])
    assert.ok(labels(duel).includes(duel.choose(agent, 1).label), agent);
  const picks = () => [0, 1, 2, 3, 4, 5, 6, 7].map((seed) => duel.choose("random", seed).label);
  assert.deepEqual(picks(), picks());
  assert.ok(new Set(picks()).size > 1);
  assert.equal(duel.record(), record);
  assert.deepEqual(finish(duel, "mcts:200").outcome, { winner: 0, text: "player 1 won" });
  assert.equal(duel.view(0).turn, 7);
});

test("playouts count every game, and leave the duel as it is", () => {
  const duel = new Duel({ decks: ["20 Red Well", "10 Red Well\n10 Red Runner"], seed: 1 }, cards);
  const [record, { games, wins, draws, decisions }] = [
    duel.record(),
    duel.playouts({ games: 200, from: 1, seed: 1 }),
  ];
  assert.deepEqual([games, wins[0] + wins[1] + draws, duel.record()], [200, 200, record]);
  assert.ok(wins[1] > 4 * wins[0] && decisions > 10 * games, `${wins}, ${decisions}`);
  const { winner } = finish(duel, "greedy").outcome;
  const ended = duel.playouts({ games: 3, from: "truth", seed: 1 });
  assert.deepEqual([ended.wins[winner], ended.decisions], [3, 0]);
});

test("a simulation has the results of the native one", () => {
  const timeless = (report) => ({ ...report, seconds: 0 });
  const report = simulate({
    games: 12,
    first: 5,
    seed: 2n ** 63n + 1n,
    players: ["greedy", "random"],
    lifecycle: true,
  });
  const options = ["--games=12", "--first=5", `--seed=${2n ** 63n + 1n}`, "--players=greedy,random"];
  assert.deepEqual(
    timeless(report),
    timeless(JSON.parse(native("simulate", ...options, "--lifecycle", "--json"))),
  );
  assert.deepEqual(
    simulate({ games: 4, decks: [WELLS, BLUE], plain: true }, cards).sides.map(({ name, games }) => [
      name,
      games,
    ]),
    [
      ["deck 1", 4],
      ["deck 2", 4],
    ],
  );
});

function assertSameLogs(duel, file) {
  for (const player of [0, 1]) {
    const [log] = native("replay", file, `--as=${player + 1}`).split("\n\n");
    assert.deepEqual(
      lines(duel.events(player)),
      log.split("\n").map((line) => line.trim()),
    );
  }
}

test("a native record replays identically", () => {
  for (const seed of [0, 1, 2]) {
    const file = join(folder, `native-${seed}.json`);
    native("simulate", "--games=1", `--seed=${seed}`, "--record", file);
    const record = readFileSync(file, "utf8");
    const duel = Duel.load(record);
    assert.deepEqual(JSON.parse(duel.record()), JSON.parse(record));
    assert.notEqual(duel.outcome, null);
    assertSameLogs(duel, file);
  }
});

test("a record made here replays identically natively", () => {
  const duel = finish(new Duel({ decks: RECIPES, seed: 2n ** 64n - 1n }), "mcts:20");
  const file = join(folder, "wasm.json");
  writeFileSync(file, duel.record());
  assert.equal(JSON.parse(duel.record()).seed, "18446744073709551615");
  assertSameLogs(duel, file);
  assert.ok(native("replay", file).endsWith(`${duel.outcome.text}.\n`));
});

test("a record says who has each seat, if it was told", () => {
  const duel = new Duel({ decks: RECIPES, seed: 1 });
  assert.equal(Duel.load(duel.record()).players, null);
  duel.setPlayers("mcts:7", "human");
  fails(() => duel.setPlayers("human", "clever"), { code: "invalid_argument" });
  assert.deepEqual(Duel.load(duel.record()).players, ["mcts:7", "human"]);
  const file = join(folder, "seats.json");
  writeFileSync(file, duel.record());
  assert.ok(native("play", "--resume", file).startsWith("You are player 2.\nYour opponent is mcts:7."));
});

test("a bad record says what is wrong with it", () => {
  const record = opened().record();
  const weaker = new CardSet({
    files: [{ name: "test.ron", text: text.replace('"attack": 3', '"attack": 2') }],
  });
  fails(() => Duel.load("{}", cards), { code: "not_a_record" });
  fails(() => Duel.load(record.replace('"seed":"1"', '"seed":"2"'), cards), { code: "damaged_record" });
  fails(() => Duel.load(record), { code: "mismatched_record" });
  fails(() => Duel.load(record, weaker), { code: "mismatched_record" });
});

test("an error names the field at fault", () => {
  const [duel, start] = [opened(), (options) => new Duel({ decks: RECIPES, seed: 1, ...options })];
  const second = (deck) => start({ decks: [RECIPES[0], deck] });
  for (const seed of [2 ** 53, -1, 0.5, NaN, "1", null, -1n, 2n ** 64n]) {
    const refused = { code: "invalid_argument", field: "seed" };
    fails(() => start({ seed }), refused);
    fails(() => duel.choose("random", seed), refused);
    fails(() => duel.playouts({ games: 1, from: 0, seed }), refused);
    fails(() => simulate({ games: 1, seed }), refused);
    fails(() => second({ colors: "R", seed }), { ...refused, field: "decks[1].seed" });
  }
  fails(() => second({ colors: "Q" }), { code: "invalid_setup", field: "decks[1].colors" });
  fails(() => second({ colors: "R", tactic: "rush" }), { field: "decks[1].tactic" });
  fails(() => second({ colors: "R", mods: ["Nope"] }), { field: "decks[1].mods" });
  fails(() => second({ colors: "R", size: "60" }), { field: "decks[1].size" });
  fails(() => second("4 Nope"), { code: "invalid_deck", field: "decks[1]" });
  fails(() => start({ environment: "Nope" }), { code: "invalid_setup" });
  fails(() => duel.choose("mcts:0", 1), { code: "invalid_argument", field: "agent" });
  fails(() => duel.playouts({ games: 1, seed: 1 }), { field: "from" });
  fails(() => duel.playouts({ games: 1, from: 0, seed: 1, depth: 2 }), { field: "depth" });
  fails(() => duel.apply({ type: "pass", slot: 1 }), { field: "action" });
  fails(() => simulate({ games: 1, players: ["random", "clever"] }), { field: "players[1]" });
});

test("no argument is coerced, and none harms the module", () => {
  const [duel, cycle] = [opened(), {}];
  cycle.cycle = cycle;
  const record = duel.record();
  for (const bad of [
    null,
    -1,
    1.5,
    NaN,
    2 ** 53,
    true,
    "\ud800",
    "(".repeat(1e5),
    [[]],
    cycle,
    new Map(),
    Symbol(),
    () => 0,
  ]) {
    for (const job of [
      () => new CardSet(bad),
      () => new CardSet({ files: [{ name: "a", text: bad }] }),
      () => cards.generateDeck(bad),
      () => cards.generateDeck({ colors: "R", difficulty: bad }),
      () => cards.parseDeck(bad),
      () => new Duel(bad),
      () => new Duel({ decks: bad, seed: 1 }),
      () => new Duel({ decks: RECIPES, seed: 1 }, bad),
      () => Duel.load(bad),
      () => duel.apply(bad),
      () => duel.apply(PASS, [bad]),
      () => duel.apply({ type: "slot", slot: bad }),
      () => duel.view(bad),
      () => duel.undo(bad),
      () => duel.events(0, bad),
      () => duel.choose(bad, 1),
      () => duel.playouts(bad),
      () => duel.playouts({ games: bad, from: 0, seed: 1 }),
      () => simulate(bad),
      () => simulate({ games: 1, first: bad }),
    ])
      fails(job, {});
  }
  assert.equal(duel.record(), record);
});

test("random games stay sound, with odd actions and payments thrown in", () => {
  const types = new Set();
  for (let seed = 0; seed < 25; seed++) {
    const decks = [{ colors: "WUBRG"[seed % 5] + "WUBRG"[Math.floor(seed / 5)], seed }, RECIPES[seed % 2]];
    const duel = new Duel({ decks, seed });
    for (let move = 0; duel.toAct !== null; move++) {
      const [action, odd] = [duel.choose("random", seed * 1000 + move), (move * 37 + seed) % 256];
      const copy = duel.clone();
      types.add(action.type);
      for (const attempt of [
        [action, [odd % 64, move % 64]],
        [{ type: "activate", slot: odd, ability: move % 3, x: 255 }, []],
        [{ type: "attack", slot: odd, target: 255 - odd }],
        [{ type: "play", card: odd * 257, x: odd }],
      ]) {
        try {
          copy.apply(...attempt);
        } catch (error) {
          assert.ok(error instanceof ManasolveError, error);
        }
      }
      copy.free();
      assert.equal(duel.view(duel.toAct).to_act, duel.toAct);
      duel.apply(action);
    }
    assert.deepEqual(Duel.load(duel.record()).events(0), duel.events(0));
  }
  for (const type of ["play", "activate", "attack", "mulligan", "pass", "slot"])
    assert.ok(types.has(type), type);
});
