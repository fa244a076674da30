// The playground's duel, in a real browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, test } from "node:test";
import { CardSet, Duel } from "manasolve/duel";
import { playground, root } from "./support.js";

const openLink = playground("");
const CARDS = readFileSync(join(root, "test/duel-cards.ron"), "utf8");
let page;

afterEach(() => page?.close());

const named = (name) => page.getByRole("button", { name }).first();
const yourTurn = () => page.locator('#table[aria-busy="false"]').waitFor();
const focused = () => page.evaluate("document.activeElement.ariaLabel");
const showSettings = () => page.evaluate("document.querySelector('#settings').open = true");

async function visit(options) {
  page = await openLink("", options);
  await page.getByRole("link", { name: "Play the duel" }).click();
  await yourTurn();
}

async function upload(label, text) {
  await showSettings();
  await page
    .getByLabel(label)
    .setInputFiles({ name: "mine", mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.locator("#settings:not([open]), #error:not(:empty)").first().waitFor();
}

async function download() {
  await showSettings();
  const [file] = await Promise.all([page.waitForEvent("download"), named("Download record").click()]);
  return readFileSync(await file.path(), "utf8");
}

/** Loads the tests' cards, and an opening hand of wells with the chief in reserve. */
async function loadOpening(text = CARDS, chief = "Red Chief") {
  const cards = new CardSet({ files: [{ name: "mine", text }], built_in: true });
  await upload("Use my cards", text);
  const decks = [`base: Test Keep\nleader: ${chief}\n20 Red Well`, "base: Test Keep\n20 Blue Well"];
  await upload("Load record", new Duel({ decks, seed: 1 }, cards).record());
  await named("Keep this hand").press("Enter");
  await page.locator("#prompt").getByText("Turn 1").waitFor();
  return cards;
}

test("a game is won against the worker, by keyboard, with an undo", async () => {
  await visit();
  const cards = await loadOpening();
  await named("Play Red Well").press("Enter");
  await named("Play Red Chief").press("Enter");
  assert.equal(await focused(), "lane 1");
  await page.keyboard.press("Enter");
  assert.match(await focused(), /^Your lane 1: Red Chief.*3\/4.*ready$/);
  await named("Undo").press("Enter");
  assert.equal(await page.locator('[data-badge="choose"]').count(), 7);
  await named(/^lane 4/).press("Enter");
  for (const life of [7, 4, 1, null]) {
    await named(/^Your lane 4: Red Chief.*ready$/).press("Enter");
    assert.ok(await named(/^Use Red Chief/).isVisible());
    await named(/^Attack Test Keep/).press("Enter");
    if (life === null) break;
    await named(`Enemy base: Test Keep, ♥ ${life}`).waitFor();
    await named("End the turn").press("Enter");
  }
  assert.deepEqual([await page.textContent("#prompt"), page.workers().length], ["You won.", 1]);
  const saved = Duel.load(await download(), cards);
  assert.equal(saved.outcome.winner, 0);
  assert.deepEqual(
    await page.locator("#log p").allTextContents(),
    saved.events(0).flatMap(({ text }) => text ?? []),
  );
});

test("the settings make the game, and the page answers while the AI thinks", async () => {
  await visit();
  await showSettings();
  const settings = {
    major: "U",
    minor: "U",
    tactic: "control",
    difficulty: "9",
    seat: "1",
  };
  for (const [id, value] of Object.entries(settings)) await page.selectOption(`#${id}`, value);
  await page.fill("#seed", "5");
  // This opponent would think for hours.
  await page.evaluate(
    `document.querySelector("#agent").add(new Option("Slow", "mcts:9000000ms", true, true))`,
  );
  await named("New game").click();
  await page.getByText("The AI is thinking").waitFor();
  await page.waitForTimeout(1000);
  await showSettings();
  await page.selectOption("#agent", "greedy");
  await named("New game").click();
  await yourTurn();
  const { setup, seed, actions } = JSON.parse(await download());
  const deck = new CardSet().generateDeck({ colors: "U", tactic: "control", seed: 5 });
  assert.deepEqual(
    setup.seats[1].cards.flatMap(({ zone, card, count }) => (zone === "deck" ? [[card, count]] : [])),
    deck.cards,
  );
  assert.ok(seed === "5" && actions.length > 0 && setup.seats[0].cards[0].boosts.length > 0);
});

test("a record brings its seats back, and one that has none gives the person no side", async () => {
  await visit();
  const duel = new Duel({ decks: [{ colors: "R" }, { colors: "U" }], seed: 1 });
  const finished = duel.clone();
  for (let move = 0; finished.toAct !== null; move++) finished.apply(finished.choose("greedy", move));
  await upload("Load record", finished.record());
  await page.getByText("does not say which seat was yours").waitFor();
  assert.deepEqual(await page.locator(".who h2").allTextContents(), ["Player 2", "Player 1"]);
  assert.equal(Duel.load(await download()).players, null);

  duel.setPlayers("mcts:7", "human");
  await upload("Load record", duel.record());
  await page.getByText("You, player 2").waitFor();
  await yourTurn();
  assert.deepEqual(Duel.load(await download()).players, ["mcts:7", "human"]);
});

test("supplied text stays text, and a bad file leaves the game as it was", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  await visit();
  await loadOpening(CARDS.replace("Red Chief", markup), markup);
  for (const name of ["Play Red Well", `Play ${markup}`, /^lane 2/]) await named(name).click();
  await upload("Use my cards", CARDS.replace('"swift"', `"${markup}"`));
  await named(`Your lane 2: ${markup}`).hover();
  for (const place of ["#table", "#log", "#details", "#error"])
    assert.ok((await page.textContent(place)).includes(markup), place);
  assert.equal(await page.locator("img").count(), 0);
  await upload("Load record", "{}");
  await page.getByText("this is not a record").waitFor();
  assert.ok(await named(`Your lane 2: ${markup}`).isVisible());
});

test("it fits a phone", async () => {
  await visit({ viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true });
  await loadOpening();
  for (const name of ["Play Red Well", "Play Red Chief", /^lane 7/]) await named(name).tap();
  await named("Your lane 7: Red Chief").waitFor();
  await showSettings();
  assert.deepEqual(
    await page.evaluate(
      "[document.documentElement.scrollWidth, document.querySelectorAll('.row .piece').length]",
    ),
    [320, 24],
  );
});
