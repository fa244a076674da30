// Builds the package into dist/: each Rust module, then the JavaScript around them, then the types.

import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { run, rustEnvironment, TARGET, wasmBindgen } from "./toolchain.js";

const SIMD = "-Ctarget-feature=+simd128";
// Optimizing for size would turn the vectorizer off. This much less inlining saves a tenth of the bytes for
// nothing; any less, and the search slows by half.
const INLINING = ["inline-threshold=75", "unroll-runtime=false"];
const SMALL = { rustc: [SIMD, ...INLINING.map((setting) => `-Cllvm-args=-${setting}`)], wasmOpt: "-Oz" };
// The duel is for playouts, and would lose a quarter of their speed to save a fifth of its bytes.
const FAST = { rustc: [SIMD], wasmOpt: "-O3" };
const MODULES = { solver: SMALL, cards: SMALL, duel: FAST };

process.chdir(join(import.meta.dirname, ".."));

/**
 * @param {string} name
 * @param {{ rustc: string[], wasmOpt: string }} tuning
 * @param {NodeJS.ProcessEnv} rust
 * @param {string} bindgen
 */
function compile(name, tuning, rust, bindgen) {
  const target = resolve(process.env["CARGO_TARGET_DIR"] ?? "../target", `wasm-${name}`);
  const flags = ["--locked", "--profile", "wasm", "--target", TARGET, "--target-dir", target];
  run("cargo", ["build", ...flags, "--features", name], { ...rust, RUSTFLAGS: tuning.rustc.join(" ") });
  const compiled = join(target, TARGET, "wasm", "manasolve_wasm.wasm");
  run(bindgen, [
    compiled,
    "--target",
    "web",
    "--omit-default-module-path",
    "--out-dir",
    `build/${name}`,
    "--out-name",
    "raw",
  ]);
  const wasm = `build/${name}/raw_bg.wasm`;
  run(process.execPath, [
    "node_modules/binaryen/bin/wasm-opt",
    tuning.wasmOpt,
    "--strip-debug",
    "--strip-producers",
    wasm,
    "-o",
    wasm,
  ]);
  return gzipSync(readFileSync(wasm), { level: 9 }).length;
}

/**
 * The declarations that tsify made of a module's Rust types, without those of the raw bindings.
 * @param {string} name
 */
function typesOf(name) {
  const declarations = readFileSync(`build/${name}/raw.d.ts`, "utf8").split(/\n\n(?=\/\*\*|export )/);
  return declarations.filter((text) => /^export (interface|type) (?!\w*Init)/m.test(text)).join("\n\n");
}

const [rust, bindgen] = [rustEnvironment(), wasmBindgen("../Cargo.lock")];
for (const [name, tuning] of Object.entries(MODULES)) {
  const size = compile(name, tuning, rust, bindgen);
  console.log(`${name}: ${String(size)} bytes of WebAssembly, gzipped`);
}
writeFileSync("build/protocol.ts", `${typesOf("cards")}\n`);
writeFileSync("build/duel.ts", `${typesOf("duel")}\n`);

rmSync("dist", { recursive: true, force: true });
const common = { entryPoints: ["js/index.ts", "js/cards.ts", "js/duel.ts"], bundle: true, target: "es2022" };
const loader = /** @type {const} */ ({ ".wasm": "binary" });
await build({ ...common, loader, format: "esm", splitting: true, outdir: "dist" });
await build({ ...common, loader, format: "cjs", platform: "node", outdir: "dist/cjs" });
run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "js"]);
cpSync("dist/types", "dist/cjs/types", { recursive: true });
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');
for (const license of ["LICENSE-MIT", "LICENSE-APACHE"]) cpSync(`../${license}`, license);
