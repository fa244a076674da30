// Finds or installs the tools that build WebAssembly. They are cached outside the checkout.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

export const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";
const cache = join(process.env["XDG_CACHE_HOME"] ?? join(homedir(), ".cache"), "manasolve");

/**
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
export function run(program, args, env = process.env) {
  execFileSync(program, args, { stdio: "inherit", env });
}

/** @returns {boolean} */
function hasTarget() {
  return existsSync(
    execFileSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" }).trim(),
  );
}

/**
 * The environment in which `cargo` can build for the target: as it is, after rustup has added the
 * target, or with conda-forge's toolchain first on the path.
 * @returns {NodeJS.ProcessEnv}
 */
export function rustEnvironment() {
  const prefix = join(cache, `rust-${CONDA_RUST}`);
  const withConda = {
    ...process.env,
    PATH: `${join(prefix, "bin")}${delimiter}${process.env["PATH"] ?? ""}`,
  };
  if (hasTarget()) return process.env;
  if (existsSync(join(prefix, "lib", "rustlib", TARGET))) return withConda;
  try {
    run("rustup", ["target", "add", TARGET]);
    return process.env;
  } catch {
    console.error(
      `rustup could not add ${TARGET}, so the toolchain comes from conda-forge, through micromamba`,
    );
    run("micromamba", [
      "create",
      "-y",
      "-p",
      prefix,
      "-c",
      "conda-forge",
      `rust=${CONDA_RUST}`,
      `rust-std-${TARGET}=${CONDA_RUST}`,
    ]);
    return withConda;
  }
}

/**
 * The `wasm-bindgen` program, which has to be of the very version of the library.
 * @param {string} lockFile
 * @returns {string}
 */
export function wasmBindgen(lockFile) {
  const version = /name = "wasm-bindgen"\r?\nversion = "(.+)"/.exec(readFileSync(lockFile, "utf8"))?.[1];
  if (version === undefined) throw new Error(`${lockFile} has no wasm-bindgen`);
  const root = join(cache, `wasm-bindgen-${version}`);
  if (!existsSync(join(root, "bin"))) {
    run("cargo", [
      "install",
      "wasm-bindgen-cli",
      "--debug",
      "--locked",
      "--version",
      version,
      "--root",
      root,
    ]);
  }
  return join(root, "bin", "wasm-bindgen");
}
