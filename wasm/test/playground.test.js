// The built playground, in a real browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playground } from "./support.js";

const visit = playground("");
const tapped = (page) => page.locator(".tile.tapped h3").allTextContents();
const symbols = (page, within) =>
  page.locator(`${within} .symbol`).evaluateAll((all) => all.map((one) => one.ariaLabel));

test("it shows what is tapped, or why not, as the cost, X and the board change", async () => {
  const page = await visit();
  assert.deepEqual(await symbols(page, "#symbols"), ["2 or green", "black or red", "X", "blue"]);
  assert.deepEqual(await tapped(page), ["Forest", "Swamp", "Island", "Mana rock"]);
  await page.getByRole("slider").press("End");
  assert.match(await page.textContent("#result"), /Cannot be paid.*needs 15 mana; the sources make 7/);
  await page.getByLabel("Cost", { exact: true }).last().fill("GG");
  await page.getByRole("button", { name: "Add Treasure" }).press("Enter");
  assert.deepEqual(await tapped(page), ["Forest", "Treasure"]);
  await page.getByRole("button", { name: "Remove Forest" }).press("Enter");
  assert.equal(await page.locator(".tile.competing").count(), 1);
  assert.equal(await page.evaluate("document.activeElement.ariaLabel"), "Remove Swamp");
});

test("tapping by hand shrinks the cost, by keyboard", async () => {
  const page = await visit("#cost=1+W+PB&s=W|U&s=G&s=G&hand");
  await page.getByRole("button", { name: "Tap Forest for G" }).first().press("Enter");
  assert.deepEqual(await symbols(page, ".verdict"), ["white", "black or 2 life"]);
  assert.ok(await page.getByRole("button", { name: "Tap Forest for G" }).last().isDisabled());
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Space");
  await page.getByRole("button", { name: "Pay 2 life" }).press("Enter");
  assert.match(await page.textContent(".verdict"), /Paid/);
  await page.getByRole("button", { name: "Undo" }).press("Enter");
  assert.deepEqual(await symbols(page, ".verdict"), ["black or 2 life"]);
});

test("a link brings the board back", async () => {
  const page = await visit("#cost=X+U", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.fill("#source", "2 {1}: WU; G");
  await page.press("#source", "Enter");
  await page.getByRole("button", { name: "Copy link" }).click();
  await page.getByText("Copied").waitFor();
  const again = await visit(await page.evaluate("navigator.clipboard.readText()"));
  assert.deepEqual([await again.inputValue("#cost"), await tapped(again)], ["X U", ["Source", "Source"]]);
});

test("each example has the answer that its caption gives", async () => {
  const [page, verdicts] = [await visit(), []];
  for (const link of await page.locator("#examples a").all()) {
    const before = await page.inputValue("#cost");
    await link.click();
    await page.waitForFunction(`document.querySelector("#cost").value !== ${JSON.stringify(before)}`);
    verdicts.push(await page.textContent(".verdict > :last-child"));
  }
  assert.deepEqual(verdicts, [
    "Tap 3 sources",
    "Tap 4 sources",
    "Tap 3 sources",
    "Tap 1 source, and pay 2 life",
    "Cannot be paid",
  ]);
});

test("typed text stays text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const page = await visit(
    `#${new URLSearchParams([
      ["cost", markup],
      ["s", `G only "${markup}"`],
      ["s", markup],
    ])}`,
  );
  assert.equal(await page.locator("img").count(), 0);
  for (const place of ["#cost-error", "#board"]) assert.ok((await page.textContent(place)).includes(markup));
  assert.match(await page.textContent("#source-error"), /Part of the link was left out/);
});

test("it fits a phone", async () => {
  const page = await visit("", { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true });
  await page.getByRole("button", { name: "Add Lotus" }).tap();
  assert.deepEqual(
    await page.evaluate("[document.documentElement.scrollWidth, document.querySelectorAll('.tile').length]"),
    [320, 7],
  );
});
