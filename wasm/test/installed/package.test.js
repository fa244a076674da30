// The tarball, installed in an empty folder and used as its users will use it. `.ci/install` runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { build, createServer, preview } from "vite";
import { launch, open, root } from "../support.js";

const folder = mkdtempSync(join(tmpdir(), "manasolve-"));
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" }).trim();
const write = (name, text) => writeFileSync(join(folder, name), text);
const USE =
  'canPay("2 W W", ["W", "W|U", "CC"]) && new Board(["G"]).canPay(new Cost("G")) && solve({ cost: "1" }).payable === false';
const IMPORT = "{ Board, canPay, Cost, solve }";
let browser;

before(async () => {
  write("package.json", '{ "private": true }');
  const tarball = run("npm", "pack", root, "--ignore-scripts", "--silent");
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
  browser = await launch();
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

test("Node, by import and by require", () => {
  assert.equal(
    run("node", "--input-type=module", "-e", `import ${IMPORT} from "manasolve"; console.log(${USE})`),
    "true",
  );
  for (const flags of [[], ["--no-experimental-require-module"]]) {
    const script = `const ${IMPORT} = require("manasolve"); console.log(${USE}, typeof require("manasolve/cards").Cards)`;
    assert.equal(run("node", ...flags, "-e", script), "true function");
  }
});

test("the duel, by import and by require", () => {
  const use =
    'console.log(new Duel({ decks: [{ colors: "R" }, { colors: "U" }], seed: 1 }).choose("mcts:5ms", 1).label)';
  const required = ["-e", `const { Duel } = require("manasolve/duel"); ${use}`];
  for (const args of [
    ["--input-type=module", "-e", `import { Duel } from "manasolve/duel"; ${use}`],
    required,
    ["--no-experimental-require-module", ...required],
  ])
    assert.match(run("node", ...args), /^(Keep this hand|Mulligan)$/);
});

const read = (path) => readFileSync(join(root, "..", path), "utf8");
const tsc = (...args) => run("node", join(root, "node_modules/typescript/bin/tsc"), "--strict", ...args);

test("the examples of every page", async (pages) => {
  cpSync(join(root, "../tests/docs/files"), folder, { recursive: true });
  const docs = readdirSync(join(root, "../docs")).filter((name) => name.endsWith(".md"));
  let count = 0;
  for (const page of ["README.md", "wasm/README.md", ...docs.map((name) => `docs/${name}`)]) {
    const blocks = [...read(page).matchAll(/```js\n(.*?)```/gs)].map(([, code]) =>
      code.replace(/^(?!const|let|import)(\S.*); \/\/ (.+)$/gm, "assert.deepEqual($1, $2);"),
    );
    if (blocks.length === 0) continue;
    count += blocks.length;
    write("page.mjs", ['import assert from "node:assert/strict";', ...blocks].join("\n"));
    await pages.test(page, () => run("node", "page.mjs"));
  }
  assert.ok(count > 2);
});

test("auto-tap compiles against the declarations, and prints what the Rust one does", () => {
  cpSync(join(folder, "node_modules/manasolve/examples/auto-tap.ts"), join(folder, "auto-tap.mts"));
  tsc("--module", "node16", "auto-tap.mts");
  assert.equal(run("node", "auto-tap.mjs"), read("examples/auto_tap.stdout").trim());
});

test("the tarball has its licenses", () => {
  for (const name of ["LICENSE-APACHE", "LICENSE-MIT"])
    assert.equal(readFileSync(join(folder, "node_modules/manasolve", name), "utf8"), read(name));
});

test("tsc --strict, with exact types and no any", () => {
  const program = `
    import { Board, type Reply, solve } from "manasolve";
    import { Cards } from "manasolve/cards";
    import { Duel, simulate } from "manasolve/duel";
    const duel = new Duel({ decks: ["", { colors: "R", tactic: "units", seed: 1 as number | bigint }], seed: 1 });
    export const slots: number[] = duel.legalActions().map((action) => (action.type === "attack" ? action.target : 0));
    export const attack: number | undefined = duel.view(0).sides[1].lanes[0]?.card?.stats["attack"];
    // @ts-expect-error
    duel.view(2);
    // @ts-expect-error
    duel.apply({ type: "slot" });
    // @ts-expect-error
    simulate({ games: 1, players: ["greedy", "clever"] });
    const reply: Reply = solve({ cost: "W", sources: ["W", { abilities: [{ adds: "U", only: ["a", ["b", "c"]] }] }], colors: "most" });
    export const answer: number | string = "payable" in reply ? (reply.payable ? reply.life : reply.reason.message) : 0;
    export const life: number | undefined = new Board([new Cards("").source("a", { amount: 1 })]).pay("W", { x: 1 })?.life;
    // @ts-expect-error
    solve({ cost: "W", x: "1" });
    // @ts-expect-error
    solve({ cost: "W", spend_as: "any" });
    // @ts-expect-error
    new Board().canPay(new Board());`;
  for (const name of ["a.mts", "b.cts", "c.ts"]) write(name, program);
  tsc("--noEmit", "--module", "node16", "a.mts", "b.cts");
  tsc("--noEmit", "--module", "esnext", "--moduleResolution", "bundler", "c.ts");
  tsc("--noEmit", "c.ts");
  const types = join(folder, "node_modules/manasolve/dist/types");
  for (const name of readdirSync(types, { recursive: true }).filter((name) => name.endsWith(".ts"))) {
    assert.doesNotMatch(
      readFileSync(join(types, name), "utf8").replace(/\/\*.*?\*\//gs, ""),
      /\bany\b/,
      name,
    );
  }
});

async function assertWorksAt(server, path = "") {
  try {
    const page = await open(browser, server.resolvedUrls.local[0] + path);
    await page.getByText("works: true").waitFor();
  } finally {
    await server.close();
  }
}

const page = (from) =>
  `<body><script type="module">import ${IMPORT} from "${from}"; document.body.append("works: " + (${USE}))</script>`;
const vite = { root: folder, logLevel: "error", configFile: false };

test("Vite, built and in development", async () => {
  write("index.html", page("manasolve"));
  const { output } = await build(vite);
  assert.ok(!output.some((file) => file.code?.includes("cards_new")), "the card reader stays out");
  assert.ok(!output.some((file) => file.code?.includes("duel_new")), "and so does the duel");
  await assertWorksAt(await preview(vite));
  await assertWorksAt(await (await createServer(vite)).listen());
});

test("a plain module script", async () => {
  write("node_modules/plain.html", page("./manasolve/dist/index.js"));
  await assertWorksAt(await preview({ ...vite, build: { outDir: "node_modules" } }), "plain.html");
});
