import type { Mistake } from "../build/duel.js";
import type { Problem } from "../build/protocol.js";

/** What this package throws. The module stays usable afterward. */
export class ManasolveError extends Error {
  override readonly name = "ManasolveError";
  /** A stable name for the cause, such as `unknown_symbol` or `invalid_argument`. */
  readonly code: string;
  /** The argument or field that is at fault, such as `sources[2]`, if one is. */
  readonly field: string | undefined;
  /** The start and the end of the part of its text that is at fault, if a part is. */
  readonly span: readonly [start: number, end: number] | undefined;
  /** The mistakes in a card set or a deck of the duel. Other errors have none. */
  readonly mistakes: readonly Mistake[];

  constructor(problem: Problem & { mistakes?: Mistake[] }) {
    super(problem.message);
    this.code = problem.code;
    this.field = problem.field;
    this.span = problem.span;
    this.mistakes = problem.mistakes ?? [];
  }
}

/** @internal The WebAssembly modules call this. */
export function errorFromJson(problem: string): ManasolveError {
  return new ManasolveError(JSON.parse(problem) as Problem);
}
