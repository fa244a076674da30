// Installs the development dependencies, unless they are there and current.

import { statSync } from "node:fs";
import { run } from "./toolchain.js";

/** @param {string} path */
const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changed("node_modules/.package-lock.json") < changed("package-lock.json")) {
  run(process.execPath, [
    process.env["npm_execpath"] ?? "",
    "ci",
    "--include=dev",
    "--no-audit",
    "--no-fund",
  ]);
}
