export type * from "../build/duel.js";
export { CardSet } from "./duel/card-set.js";
export { Duel, type Occupant, type PlayoutOptions } from "./duel/duel.js";
export { type Lifecycle, type Report, simulate, type Standing } from "./duel/simulate.js";
export { ManasolveError } from "./error.js";
