// Builds the package into dist/: each Rust module, then the JavaScript around them, then the types.

import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { run, rustEnvironment, TARGET, wasmBindgen } from "./toolchain.js";

const MODULES = ["solver", "cards"];
// Optimizing for size would turn the vectorizer off. Less inlining saves a quarter of the bytes instead.
const INLINING = ["inline-threshold=25", "inlinehint-threshold=60", "unroll-runtime=false"];
const RUST_FLAGS = ["-Ctarget-feature=+simd128", ...INLINING.map((setting) => `-Cllvm-args=-${setting}`)];

process.chdir(join(import.meta.dirname, ".."));

/**
 * @param {string} name
 * @param {NodeJS.ProcessEnv} rust
 * @param {string} bindgen
 */
function compile(name, rust, bindgen) {
  const target = resolve(process.env["CARGO_TARGET_DIR"] ?? "../target", `wasm-${name}`);
  const flags = ["--locked", "--profile", "wasm", "--target", TARGET, "--target-dir", target];
  run("cargo", ["build", ...flags, "--features", name], { ...rust, RUSTFLAGS: RUST_FLAGS.join(" ") });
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
    "-Oz",
    "--strip-debug",
    "--strip-producers",
    wasm,
    "-o",
    wasm,
  ]);
  return gzipSync(readFileSync(wasm), { level: 9 }).length;
}

/** The declarations that tsify made of the Rust types, without those of the raw bindings. */
function protocolTypes() {
  const declarations = readFileSync("build/cards/raw.d.ts", "utf8").split(/\n\n(?=\/\*\*|export )/);
  return declarations.filter((text) => /^export (interface|type) (?!\w*Init)/m.test(text)).join("\n\n");
}

const [rust, bindgen] = [rustEnvironment(), wasmBindgen("../Cargo.lock")];
for (const name of MODULES) {
  const size = compile(name, rust, bindgen);
  console.log(`${name}: ${String(size)} bytes of WebAssembly, gzipped`);
}
writeFileSync("build/protocol.ts", `${protocolTypes()}\n`);

rmSync("dist", { recursive: true, force: true });
const common = { entryPoints: ["js/index.ts", "js/cards.ts"], bundle: true, target: "es2022" };
const loader = /** @type {const} */ ({ ".wasm": "binary" });
await build({ ...common, loader, format: "esm", splitting: true, outdir: "dist" });
await build({ ...common, loader, format: "cjs", platform: "node", outdir: "dist/cjs" });
run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "js"]);
cpSync("dist/types", "dist/cjs/types", { recursive: true });
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');
for (const license of ["LICENSE-MIT", "LICENSE-APACHE"]) cpSync(`../${license}`, license);
