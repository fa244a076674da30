import type { MoveReply, PendingReply, Reply, VerifyRequest } from "../build/protocol.js";
import { invalid, record, whole } from "./check.js";
import { ManasolveError } from "./error.js";

interface Position {
  made: Required<VerifyRequest>;
  status: PendingReply;
}

/** A payment in progress on a board, for a player who taps by hand. `Board.byHand` starts one. */
export class PendingPayment {
  /** @internal */
  private readonly ask: (made: VerifyRequest) => Reply;
  /** @internal */
  private readonly earlier: Position[] = [];
  /** @internal */
  private now: Position;

  /** @internal */
  constructor(ask: (made: VerifyRequest) => Reply) {
    this.ask = ask;
    this.now = this.reach({ activations: [], life: 0 });
  }

  /** What floats, what is left, the `moves` that can be made now, and the payment that would `finish` it. */
  get status(): PendingReply {
    return this.now.status;
  }

  /** Makes one of the `moves`, or any other that is legal. Otherwise this throws the fault, and nothing changes. */
  make(move: Pick<MoveReply, "activation" | "life">): void {
    const { activation, life } = record(move, "move");
    if (activation === undefined && life === undefined) throw invalid("move", "an activation or life", move);
    const { made } = this.now;
    const next = this.reach({
      activations: activation === undefined ? made.activations : [...made.activations, activation],
      life: made.life + whole(life ?? 0, "life"),
    });
    this.earlier.push(this.now);
    this.now = next;
  }

  /** Takes back the last move, and says whether there was one. */
  undo(): boolean {
    const earlier = this.earlier.pop();
    this.now = earlier ?? this.now;
    return earlier !== undefined;
  }

  /** @internal */
  private reach(made: Required<VerifyRequest>): Position {
    const reply = this.ask(made);
    if ("fault" in reply) throw new ManasolveError(reply.fault);
    return { made, status: reply as PendingReply };
  }
}
