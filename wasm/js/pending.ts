import { flag, nothing, record, text, whole } from "./check.js";
import { type CostInput, costText, type Notation, notationIndex } from "./cost.js";
import { Handle } from "./handle.js";
import * as native from "./native.js";

/** A type of mana. */
export type ManaType = "W" | "U" | "B" | "R" | "G" | "C";

/**
 * A cost that a player pays one mana at a time. Colored symbols are paid first, but no mana is committed
 * to a symbol, so the order never matters.
 */
export class PendingCost extends Handle {
  constructor(cost: CostInput, variables: { x?: number; y?: number; z?: number } = {}) {
    const { x = 0, y = 0, z = 0, ...others } = record(variables, "variables");
    nothing(others);
    super(
      native.pending_new(costText(cost), whole(x, "x"), whole(y, "y"), whole(z, "z")),
      native.pending_free,
    );
  }

  /** Whether this mana can help to pay what is left. */
  isNeeded(mana: ManaType, snow = false): boolean {
    return native.pending_is_needed(this.id, text(mana, "mana"), flag(snow, "snow"));
  }

  /** Hands over one mana. If it is not needed, this throws with the code `not_needed`, and nothing changes. */
  addMana(mana: ManaType, snow = false): void {
    native.pending_add_mana(this.id, text(mana, "mana"), flag(snow, "snow"));
  }

  /** Whether 2 life can help to pay what is left. */
  isLifeNeeded(): boolean {
    return native.pending_is_life_needed(this.id);
  }

  /** Pays 2 life for a Phyrexian symbol, or throws as `addMana` does. */
  payLife(): void {
    native.pending_pay_life(this.id);
  }

  /** Takes back the last mana or life, and says whether there was any. */
  undo(): boolean {
    return native.pending_undo(this.id);
  }

  /** Whether nothing is left to pay. */
  isPaid(): boolean {
    return native.pending_is_paid(this.id);
  }

  /** What is left to pay, such as `2 W`. */
  override toString(notation: Notation = "spaced"): string {
    return native.pending_print(this.id, notationIndex(notation));
  }
}
