import type {
  ActivationRequest,
  Paid,
  PaymentReply,
  Problem,
  Reason,
  Refused,
  Request,
  SourceRequest,
  SpellRequest,
  VerifyRequest,
} from "../build/protocol.js";
import { PendingPayment } from "./by-hand.js";
import { invalid, json, list, record, text, whole } from "./check.js";
import { Cost, type CostInput, CostList, costText, notationIndex } from "./cost.js";
import { Handle } from "./handle.js";
import * as native from "./native.js";
import { answer, exchange, type IdentifiedReply, type QueryOptions } from "./requests.js";
import { decode, takeActivations, takeAnswers } from "./results.js";

/** A source in the notation, such as `"W|U"`, `"3 Island"` or `"{1}: WU"`, or as the protocol's object. */
export type SourceInput = string | SourceRequest;

/** A payment, with what the options asked for beside it. */
export type Payment = Omit<Paid, "payable" | "max_x" | "chosen">;

/** Whether a payment is legal: the payment in full, or what is wrong with it. */
export type Verdict = { valid: true; payment: PaymentReply } | { valid: false; fault: Problem };

type Exclusion = "exclude" | "exclude_abilities" | "exclude_sacrifices";

const NO_OPTIONS: QueryOptions = {};
const DEFAULT_LIFE = 20;
/** As in `board.rs`. */
const NEEDS_JSON = 0xffffffff;

/** Whether the options can be passed as numbers, without JSON. */
function areNumbers(options: QueryOptions): boolean {
  for (const key in record(options, "options")) {
    if (key !== "x" && key !== "life") return false;
  }
  return !(typeof options.life === "number" && options.life < 0);
}

function xOf({ x = 0 }: QueryOptions): number {
  return whole(x, "x");
}

function lifeOf({ life = DEFAULT_LIFE }: QueryOptions): number {
  return whole(life, "life");
}

/** @internal Sources as WebAssembly takes them. Text alone needs no JSON, which is several times faster. */
export function sourcesText(sources: readonly SourceInput[]): string {
  let joined = "";
  for (const source of list(sources, "sources")) {
    if (typeof source !== "string" || source.includes("\0")) return json({ sources }, "sources");
    joined = text(`${joined}\0${source}`, "sources");
  }
  return joined === "" ? "{}" : joined;
}

/** Asks about a cost by its id, and decodes the answer. */
function withParsed(cost: CostInput, ask: (id: number) => number): number {
  if (cost instanceof Cost) return decode(ask(cost.id));
  const id = native.cost_new(text(cost, "cost"), notationIndex(undefined));
  try {
    return decode(ask(id));
  } finally {
    native.cost_free(id);
  }
}

/** A player's sources, each known by its index. */
export class Board extends Handle {
  /** Prepares these sources, all untapped. */
  constructor(sources: readonly SourceInput[] = []) {
    super(native.board_new(sourcesText(sources)), native.board_free);
  }

  /** How many sources there are, tapped or not. One with a count is one. */
  get length(): number {
    return native.board_length(this.id);
  }

  /** The source with this index, in the notation. */
  source(index: number): string {
    return native.board_source(this.id, whole(index, "index"));
  }

  /** How many copies of a source are untapped. */
  untapped(index: number): number {
    return native.board_untapped(this.id, whole(index, "index"));
  }

  /** Adds an untapped source, and returns its index. */
  add(source: SourceInput): number {
    return native.board_add(this.id, sourcesText([source]));
  }

  /** Taps one copy of a source. It can still be sacrificed, and use the abilities that do not tap it. */
  tap(index: number): void {
    decode(native.board_tap(this.id, whole(index, "index")));
  }

  /** Puts one copy of a source back in use. */
  untap(index: number): void {
    decode(native.board_untap(this.id, whole(index, "index")));
  }

  /** Puts every source back in use. */
  untapAll(): void {
    native.board_untap_all(this.id);
  }

  /** Taps and sacrifices all that a payment does. If some of that is no longer there, nothing changes. */
  tapFor(payment: Pick<PaymentReply, "activations">): void {
    const numbers = list(record(payment, "payment").activations, "activations").flatMap((activation) => {
      const given: ActivationRequest = record(activation, "activations");
      const { source, ability = 0, count = 1, taps = [], sacrifices = [] } = given;
      const tapped = list(taps, "taps").map((payer) => whole(payer, "taps"));
      const sacrificed = list(sacrifices, "sacrifices").map((payer) => whole(payer, "sacrifices"));
      const own = [whole(source, "source"), whole(ability, "ability"), whole(count, "count")];
      return [...own, tapped.length, sacrificed.length, ...tapped, ...sacrificed];
    });
    native.board_tap_for(this.id, Uint32Array.from(numbers));
  }

  /** A copy that can be changed by itself. */
  clone(): Board {
    const [id, copy] = [this.id, new Board()];
    native.board_copy(id, copy.id);
    return copy;
  }

  /** Whether the cost can be paid. The answer is exact. */
  canPay(cost: CostInput, options?: QueryOptions): boolean {
    if (options !== undefined || !(cost instanceof Cost)) return this.canPayInGeneral(cost, options);
    const answer = native.board_glance(this.index, cost.index);
    return (answer === 2 ? decode(native.board_can_pay(this.id, cost.id)) : answer) === 1;
  }

  /** @internal */
  private canPayInGeneral(cost: CostInput, options?: QueryOptions): boolean {
    if (options === undefined) return decode(native.board_can_pay_text(this.id, text(cost, "cost"))) === 1;
    if (areNumbers(options)) {
      return (
        withParsed(cost, (parsed) =>
          native.board_can_pay_with(this.id, parsed, xOf(options), lifeOf(options)),
        ) === 1
      );
    }
    return this.ask(cost, options).payable;
  }

  /** The best payment, or `null` if there is none. The board is not changed: see `tapFor`. */
  pay(cost: CostInput, options = NO_OPTIONS): Payment | null {
    if (areNumbers(options)) {
      const life = withParsed(cost, (parsed) =>
        native.board_pay(this.id, parsed, xOf(options), lifeOf(options)),
      );
      if (life !== NEEDS_JSON) return life < 0 ? null : { life, activations: takeActivations() };
    }
    const reply: Partial<Paid> | Refused = this.ask(cost, options);
    if (reply.payable === false) return null;
    delete reply.payable;
    delete reply.max_x;
    return reply as Payment;
  }

  /** The largest X that can be paid, or `null` if not even 0 can. A cost without X gives 0 or `null`. */
  maxX(cost: CostInput, options = NO_OPTIONS): number | null {
    if (areNumbers(options) && options.x === undefined) {
      const largest = withParsed(cost, (parsed) => native.board_max_x(this.id, parsed, lifeOf(options)));
      return largest < 0 ? null : largest;
    }
    const reply = this.ask(cost, options);
    return reply.max_x ?? (reply.payable ? 0 : null);
  }

  /** Why the cost cannot be paid, or `null` if it can. */
  explain(cost: CostInput, options = NO_OPTIONS): Reason | null {
    // A request would work out the best payment, only to have it thrown away.
    if (areNumbers(options) && this.canPay(cost, options)) return null;
    const reply = this.ask(cost, options);
    return reply.payable ? null : reply.reason;
  }

  /** Up to `limit` meaningfully different payments, the cheapest first. One result means that there is no real choice. */
  payments(cost: CostInput, limit: number, options = NO_OPTIONS): PaymentReply[] {
    const reply = this.ask(cost, { ...record(options, "options"), alternatives: whole(limit, "limit") });
    return reply.payable ? (reply.alternatives ?? []) : [];
  }

  /** Starts a payment that a player makes by hand. Leave the board as it is until that is over. */
  byHand(cost: CostInput, options = NO_OPTIONS): PendingPayment {
    const question = { cost: costText(cost) };
    return new PendingPayment((moves) =>
      answer((request) => this.solve(request), options, { ...question, by_hand: moves }),
    );
  }

  /** Checks a payment that someone else made. */
  verify(cost: CostInput, payment: VerifyRequest, options = NO_OPTIONS): Verdict {
    const { activations = [], life = 0 } = record(payment, "payment");
    return answer((request) => this.solve(request), options, {
      cost: costText(cost),
      verify: { activations, life },
    }) as Verdict;
  }

  /** For each cost of a hand, whether it can be paid by itself. A `CostList` is the fastest. */
  castable(
    hand: CostList | readonly (CostInput | SpellRequest)[],
    options?: Pick<Request, "life" | "lethal" | "life_for" | "pool" | "budget" | "notation" | Exclusion>,
  ): boolean[] {
    if (!(hand instanceof CostList)) {
      const reply = answer((request) => this.solve(request), options ?? NO_OPTIONS, {
        hand: list(hand, "hand").map((spell) => (spell instanceof Cost ? spell.toString() : spell)),
      });
      return (reply as { castable: boolean[] }).castable;
    }
    if (options !== undefined) throw invalid("options", "none with a CostList", options);
    decode(native.board_castable(this.id, hand.id));
    return takeAnswers();
  }

  /** Answers any request of the protocol, such as `all` or `best`, with this board as its sources. It never throws on bad input. */
  solve(request: Omit<Request, "sources">): IdentifiedReply {
    const id = this.id;
    return exchange(request, (text) => native.board_solve(id, text));
  }

  /** @internal */
  private ask(cost: CostInput, options: QueryOptions): Paid | Refused {
    return answer((request) => this.solve(request), options, { cost: costText(cost) }) as Paid | Refused;
  }
}

/** Copies of many boards, for many questions in one call. */
export class BoardList extends Handle {
  constructor(boards: readonly Board[] = []) {
    super(native.boards_new(), native.boards_free);
    this.fill(() => {
      for (const board of list(boards, "boards")) this.push(board);
    });
  }

  /** Adds a copy of a board as it is now, and returns its index. */
  push(board: Board): number {
    if (!(board instanceof Board)) throw invalid("board", "a Board", board);
    return native.boards_push(this.id, board.id);
  }

  /** For each `i`, 1 if board `boardIndices[i]` can pay cost `costIndices[i]`, and otherwise 0. */
  canPay(costs: CostList, boardIndices: Uint32Array, costIndices: Uint32Array): Uint8Array {
    if (!(costs instanceof CostList)) throw invalid("costs", "a CostList", costs);
    if (!(boardIndices instanceof Uint32Array)) throw invalid("boardIndices", "a Uint32Array", boardIndices);
    if (!(costIndices instanceof Uint32Array) || costIndices.length !== boardIndices.length) {
      throw invalid("costIndices", "a Uint32Array as long as boardIndices", costIndices);
    }
    return native.boards_can_pay(this.id, costs.id, boardIndices, costIndices);
  }
}
