// The duel's WebAssembly, ready as soon as it is imported.

import { initSync } from "../../build/duel/raw.js";
import module from "../../build/duel/raw_bg.wasm";

initSync({ module });

export * from "../../build/duel/raw.js";
