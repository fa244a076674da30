// How the benchmarks measure and report.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/**
 * Nanoseconds for each item, in the fastest of some passes. Each job gets a loop of its own to be compiled in.
 * @param {number} count
 * @param {(index: number) => unknown} job
 * @returns {number}
 */
export function time(count, job) {
  const pass = new Function(
    "job",
    "count",
    `let yes = 0; for (let i = 0; i < count; i++) if (job(i)) yes++; return yes; // ${JSON.stringify(String(job))}`,
  );
  let best = Infinity;
  for (const end = performance.now() + 700; performance.now() < end;) {
    const start = performance.now();
    pass(job, count);
    best = Math.min(best, performance.now() - start);
  }
  return (best * 1e6) / count;
}

/**
 * @param {string} name
 * @param {number} nanos
 * @param {[unit: string, nanos: number, target?: number]} [yardstick]
 */
export function print(name, nanos, yardstick) {
  const [unit = "", unitNanos = NaN, target] = yardstick ?? [];
  const ratio = yardstick ? `${(nanos / unitNanos).toFixed(1).padStart(8)} ${unit}` : "";
  const verdict =
    target === undefined ? "" : `; target ${String(target)}${nanos / unitNanos > target ? ", missed" : ""}`;
  console.log(`${name.padEnd(44)}${nanos.toFixed(1).padStart(10)} ns${ratio}${verdict}`);
}

/**
 * The fastest of some imports, each in a new process.
 * @param {string} path
 * @returns {number}
 */
export function importMillis(path) {
  const script = `const start = performance.now(); await import("${path}"); console.log(performance.now() - start)`;
  const once = () => Number(execFileSync(process.execPath, ["--input-type=module", "-e", script]));
  return Math.min(...Array.from({ length: 9 }, once));
}

/**
 * @param {string} module
 * @returns {number}
 */
export function gzippedKilobytes(module) {
  return gzipSync(readFileSync(`build/${module}/raw_bg.wasm`), { level: 9 }).length / 1000;
}
