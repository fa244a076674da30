import { invalid, list, text, whole } from "./check.js";
import { Handle } from "./handle.js";
import * as native from "./native.js";

/** A way to write a cost: `{2}{W}{U/P}`, `2 W U/P` or `2WU/P`. */
export type Notation = "braces" | "spaced" | "compact";

/** A cost, parsed or as text in any notation. */
export type CostInput = Cost | string;

const NOTATIONS: readonly (Notation | undefined)[] = ["braces", "spaced", "compact", undefined];

/** @internal */
export function notationIndex(notation: Notation | undefined): number {
  const index = NOTATIONS.indexOf(notation);
  if (index < 0) throw invalid("notation", '"braces", "spaced" or "compact"', notation);
  return index;
}

/** @internal */
export function costText(cost: CostInput): string {
  return cost instanceof Cost ? cost.toString() : text(cost, "cost");
}

/** A parsed mana cost. Parse it once to ask about it often. */
export class Cost extends Handle {
  /**
   * Reads a cost. With no notation named, text with spaces between bare tokens is spaced, a lone `GW` is
   * the hybrid symbol, and a lone `2W` or `WW` is compact. Empty text is no cost, which cannot be paid.
   */
  constructor(cost: string, notation?: Notation) {
    super(native.cost_new(text(cost, "cost"), notationIndex(notation)), native.cost_free);
  }

  /** The same as the constructor. */
  static parse(cost: string, notation?: Notation): Cost {
    return new Cost(cost, notation);
  }

  /** Reads the costs of a split card, such as `{1}{R} // {1}{U}`. */
  static parseSplit(costs: string, notation?: Notation): Cost[] {
    const halves = native.cost_split(text(costs, "cost"), notationIndex(notation));
    return halves
      .split("//")
      .slice(0, -1)
      .map((half) => new Cost(half));
  }

  /** The symbols in the order written, each in braces. */
  get symbols(): string[] {
    return this.toString().match(/\{.+?\}/g) ?? [];
  }

  /** The mana value, with X as 0. */
  get manaValue(): number {
    return native.cost_mana_value(this.id, 0);
  }

  /** The colors, in the order `WUBRG`. */
  get colors(): string {
    return native.cost_colors(this.id);
  }

  /** The mana value on the stack. */
  manaValueWithX(x: number): number {
    return native.cost_mana_value(this.id, whole(x, "x"));
  }

  /** How many symbols are of at least one of these colors, such as `"UB"`. */
  devotion(colors: string): number {
    return native.cost_devotion(this.id, text(colors, "colors"));
  }

  /** The cost with its numbers summed and its symbols sorted. */
  normalized(): Cost {
    return new Cost(native.cost_normalized(this.id));
  }

  /** The symbols of this cost, then those of the other. */
  plus(other: CostInput): Cost {
    return new Cost(native.cost_plus(this.id, costText(other)));
  }

  /** The cost in a notation, braces by default. */
  override toString(notation?: Notation): string {
    return native.cost_print(this.id, notationIndex(notation));
  }

  /** The cost in braces. */
  toJSON(): string {
    return this.toString();
  }
}

/** Parsed costs, such as a hand, for questions about all of them in one call. */
export class CostList extends Handle {
  constructor(costs: readonly CostInput[] = []) {
    super(native.costs_new(), native.costs_free);
    this.fill(() => {
      for (const cost of list(costs, "costs")) this.push(cost);
    });
  }

  /** Adds a cost, and returns its index. */
  push(cost: CostInput): number {
    return native.costs_push(this.id, costText(cost));
  }
}
