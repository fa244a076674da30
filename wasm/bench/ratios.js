// Times the package beside bare wasm-bindgen calls and beside native Rust, in one run.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { gzippedKilobytes, importMillis, print, time } from "./measure.js";

process.chdir(join(import.meta.dirname, ".."));

const printed = execFileSync(
  "cargo",
  ["bench", "--quiet", "-p", "manasolve", "--features", "protocol", "--bench", "workload"],
  { encoding: "utf8", maxBuffer: 1 << 28 },
);
// Criterion's own report comes before the JSON.
/** @type {{ nativeNanos: number, lands: { cost: string, sources: string[] }[] }} */
const { nativeNanos, lands } = JSON.parse(printed.slice(printed.lastIndexOf("\n{")));

// The package does not export its bare calls, so they are bundled here with it.
const contents = 'export * from "./js/index.ts"; export { nothing, length } from "./js/native.ts";';
buildSync({
  stdin: { contents, resolveDir: process.cwd() },
  bundle: true,
  format: "esm",
  target: "es2022",
  loader: { ".wasm": "binary" },
  outfile: join(process.cwd(), "build/bench.js"),
});
/** @type {typeof import("../dist/types/js/index.js") & { nothing: () => void, length: (text: string) => number }} */
const { Board, BoardList, canPay, Cost, CostList, length, nothing } = await import(
  String(new URL("../build/bench.js", import.meta.url))
);

/** @type {<T>(items: T[], index: number) => T} */
const at = (items, index) => /** @type {never} */ (items[index]);
const count = lands.length;
const [boards, costs, texts] = [
  lands.map((query) => new Board(query.sources)),
  lands.map((query) => new Cost(query.cost)),
  lands.map((query) => query.cost),
];
const [boardList, costList, indices] = [
  new BoardList(boards),
  new CostList(costs),
  Uint32Array.from(lands.keys()),
];

if (
  boardList
    .canPay(costList, indices, indices)
    .some((yes, i) => Boolean(yes) !== canPay(at(texts, i), at(lands, i).sources))
)
  throw new Error("the answers differ");

const empty = time(count, () => nothing());
const string = time(count, (i) => length(at(texts, i)));
print("an empty call", empty);
print("a call that takes a string", string);
print("can_pay in native Rust", nativeNanos);
print(
  "board.canPay(cost)",
  time(count, (i) => at(boards, i).canPay(at(costs, i))),
  ["empty calls", empty, 5],
);
print(
  "the same, on 256 boards and costs",
  time(count, (i) => at(boards, i & 255).canPay(at(costs, (i >> 6) & 255))),
  ["empty calls", empty, 5],
);
print("in bulk", time(1, () => boardList.canPay(costList, indices, indices)) / count, [
  "times native",
  nativeNanos,
  3,
]);
print(
  "board.canPay(text)",
  time(count, (i) => at(boards, i).canPay(at(texts, i))),
  ["string calls", string, 3],
);
console.log(`import: ${importMillis("./dist/index.js").toFixed(1)} ms`);
const kilobytes = gzippedKilobytes("solver");
console.log(
  `the solver's WebAssembly: ${kilobytes.toFixed(0)} KB gzipped; target 100${kilobytes > 100 ? ", missed" : ""}`,
);
