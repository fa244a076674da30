import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";
import { ManasolveError } from "manasolve";
import { chromium } from "playwright-core";
import { build, preview } from "vite";

export const root = join(import.meta.dirname, "..");

/** Asserts that a job throws a `ManasolveError` with these properties. */
export const fails = (job, expected) =>
  assert.throws(job, (error) => {
    assert.ok(error instanceof ManasolveError && error instanceof Error, error);
    for (const [key, value] of Object.entries(expected))
      assert.deepEqual(error[key], value, `${job}: ${error.message}`);
    return true;
  });

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const onPath = () =>
  NAMES.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(
    existsSync,
  );

/** Starts the browser that `CHROMIUM` names, or the one on the path. As root on Debian, it installs one if need be. */
export function launch() {
  if (!process.env.CHROMIUM && !onPath() && process.getuid?.() === 0 && existsSync("/usr/bin/apt-get")) {
    execFileSync("sh", ["-c", "apt-get update -qq && apt-get install -y -qq chromium"], { stdio: "ignore" });
  }
  const executablePath = process.env.CHROMIUM ?? onPath();
  if (!executablePath) throw new Error("install Chromium, or set CHROMIUM to a browser like it");
  return chromium.launch({
    executablePath,
    args: ["--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
}

/** A page that fails the test on any uncaught error. */
export async function open(browser, url, options) {
  const page = await browser.newPage(options);
  page.on("pageerror", (error) => {
    throw error;
  });
  await page.goto(url);
  return page;
}

/** Builds and serves the playground for a file of tests. It gives a function that opens a link within this page. */
export function playground(page) {
  const vite = { root: join(root, "playground"), logLevel: "error" };
  let browser, server;
  before(async () => {
    await build(vite);
    [browser, server] = await Promise.all([launch(), preview(vite)]);
  });
  after(() => Promise.all([browser?.close(), server?.close()]));
  return (link = "", options) =>
    open(browser, new URL(link, server.resolvedUrls.local[0] + page).href, options);
}
