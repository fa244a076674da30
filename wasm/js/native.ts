// The solver's WebAssembly, ready as soon as it is imported.

import { initSync } from "../build/solver/raw.js";
import module from "../build/solver/raw_bg.wasm";

initSync({ module });

export * from "../build/solver/raw.js";
