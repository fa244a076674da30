// Speaks the protocol on standard input and output through `solve`, so that a checker can drive the package.

import { createInterface } from "node:readline";
import { solve } from "manasolve";

for await (const line of createInterface({ input: process.stdin }))
  console.log(JSON.stringify(solve(JSON.parse(line))));
