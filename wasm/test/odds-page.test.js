// The odds page, in a real browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { playground } from "./support.js";

const visit = playground("odds.html");
const upload = (page, label, text, encoding) =>
  page
    .getByLabel(label)
    .setInputFiles({ name: "file", mimeType: "text/plain", buffer: Buffer.from(text, encoding) });

test("it rates the example, and answers for a cost", async () => {
  const page = await visit();
  assert.match(await page.locator("tbody tr").first().textContent(), /second white source/);
  assert.match(await page.textContent("#odds"), /60 cards, 24 lands.*−1 Forest, \+1 Plains/);
  assert.match(await page.textContent("#sources"), /^18 white sources/);
  await page.getByLabel("Cost").last().fill("1Q");
  assert.match(await page.textContent("#sources-error"), /Q/);
});

test("it reads the user's files, and their text stays text", async () => {
  const [page, name] = [await visit(), "Imp <img src=x>"];
  await page.locator("tbody").waitFor();
  const cards = [
    { name, type_line: "Creature", mana_cost: "{B}", oracle_text: "" },
    { name: "Bog", type_line: "Land", oracle_text: "This land enters tapped.\n{T}: Add {B}." },
  ];
  await upload(page, "Open Scryfall's cards", gzipSync(cards.map((card) => JSON.stringify(card)).join("\n")));
  await upload(page, "Open a decklist", `\uFEFF20 Bog\r\n20 ${name}`, "utf16le");
  assert.match(await page.locator("tr", { hasText: name }).textContent(), /0\.0%.*untapped black source/);
  assert.equal(await page.locator("#odds img").count(), 0);
  await page.locator("#deck").fill("20 Bog\n20 Bug");
  await page.getByRole("button", { name: "Rate the deck" }).click();
  await page.getByText("line 2: no card is named `Bug`; did you mean `Bog`?").waitFor();
});
