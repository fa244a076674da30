import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Cards, sourcesNeeded } from "manasolve/cards";
import { fails, root } from "./support.js";

const file = JSON.stringify(
  [
    ["Plains", "Basic Land — Plains", "", ""],
    ["Forest", "Basic Land — Forest", "", ""],
    ["Old Ford", "Land", "", "This land enters tapped.\n{T}: Add {G} or {W}."],
    ["Fern Tender", "Creature", "{G}", "{T}: Add {G}."],
    ["Dawn Marshal", "Legendary Creature", "{1}{W}{W}", ""],
  ].map(([name, type_line, mana_cost, oracle_text]) => ({ name, type_line, mana_cost, oracle_text })),
);
const deck = "6 Plains\n14 Forest\n4 Old Ford\n8 Fern Tender\n28 Dawn Marshal\n";

test("cards are read from the bytes of a gzip archive", () => {
  const archive = gzipSync(file);
  assert.equal(new Cards(archive).spell("Dawn Marshal").cost, "{1}{W}{W}");
  assert.throws(() => new Cards(archive.subarray(0, -1)), {
    code: "card_data",
    message: /archive is cut off/,
  });
});

test("the odds are those of the command line, to the last digit", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "manasolve-"));
  context.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "cards.json"), file);
  writeFileSync(join(folder, "deck.txt"), deck);
  const flags = "--hands 5000 --seed 18446744073709551615 --draw --mulligan 2-5 --suggest --json".split(" ");
  const command = ["run", "-q", "-p", "manasolve-cli", "--", "odds", join(folder, "deck.txt"), ...flags];
  const env = { ...process.env, MANASOLVE_CARDS: join(folder, "cards.json") };
  const native = JSON.parse(execFileSync("cargo", command, { cwd: root, env, encoding: "utf8" }));
  const odds = new Cards(file).odds(deck, {
    hands: 5000,
    seed: 2n ** 64n - 1n,
    draw: true,
    mulligan: "2-5",
    suggest: true,
  });
  assert.deepEqual(odds, native);
  assert.deepEqual([odds.spells[0].reason, odds.swaps[0].add], ["second white source", "Plains"]);
});

test("progress is reported, and a listener may throw or free the cards", () => {
  const [cards, seen] = [new Cards(file), []];
  const listener = (done, all) => seen.push([done, all]);
  assert.equal(cards.odds(deck, { hands: 640, commanders: ["Dawn Marshal"] }, listener).format, "commander");
  assert.deepEqual([seen.length, seen[0], seen.at(-1)], [64, [10, 640], [640, 640]]);
  assert.throws(() => cards.odds(deck, { hands: 9 }, () => assert.fail("mine")), /mine/);
  assert.equal(cards.odds(deck, { hands: 9 }, () => cards.free()).deck_size, 60);
});

test("bad input names its cause", () => {
  const cards = new Cards(file);
  const message = "line 2: no card is named `Forrest`; did you mean `Forest`?";
  fails(() => cards.odds("4 Plains\n4 Forrest"), { code: "unknown_card", message });
  fails(() => cards.odds(deck, { mulligan: "5-2" }), { code: "invalid_option", field: "mulligan" });
  fails(() => cards.odds(deck, { hands: 0 }), { code: "invalid_option" });
  fails(() => cards.odds(deck, { hand: 10 }), { code: "invalid_request" });
  fails(() => cards.odds(deck, {}, 7), { code: "invalid_argument", field: "onProgress" });
  fails(() => sourcesNeeded("WW", { lands: 61 }), { code: "invalid_option" });
});

test("sourcesNeeded", () => {
  assert.deepEqual(
    [sourcesNeeded("1WW").sources, sourcesNeeded("1WW", { deck_size: 99, lands: 41 }).sources],
    [18, 28],
  );
});
