import type { Paid, Refused, Request } from "../build/protocol.js";
import { type SourceInput, sourcesText } from "./board.js";
import { list } from "./check.js";
import { type CostInput, costText } from "./cost.js";
import * as native from "./native.js";
import { answer, exchange, type IdentifiedReply, type QueryOptions } from "./requests.js";
import { decode } from "./results.js";

export type * from "../build/protocol.js";
export { Board, BoardList, type Payment, type SourceInput, type Verdict } from "./board.js";
export { PendingPayment } from "./by-hand.js";
export type { IdentifiedReply, QueryOptions };
export { Cost, type CostInput, CostList, type Notation } from "./cost.js";
export { ManasolveError } from "./error.js";
export { type ManaType, PendingCost } from "./pending.js";

/** Answers one request of the protocol. A bad request gets an error reply; this never throws on one. */
export function solve(request: Request): IdentifiedReply {
  return exchange(request, native.solve);
}

/**
 * Whether these sources can pay a cost. The answer is exact.
 *
 * @example canPay("2 W W", ["W", "W|U", "CC"]) // true
 */
export function canPay(cost: CostInput, sources: readonly SourceInput[], options?: QueryOptions): boolean {
  if (options === undefined) return decode(native.can_pay(costText(cost), sourcesText(sources))) === 1;
  return pay(cost, sources, options).payable;
}

/**
 * The best payment from these sources, or why there is none.
 *
 * @example pay("U", ["G", "W|U"]) // { payable: true, life: 0, activations: [{ source: 1, ability: 0, adds: "U" }] }
 */
export function pay(
  cost: CostInput,
  sources: readonly SourceInput[],
  options: QueryOptions = {},
): Paid | Refused {
  const question = { cost: costText(cost), sources: list(sources, "sources") as SourceInput[] };
  return answer(solve, options, question) as Paid | Refused;
}
