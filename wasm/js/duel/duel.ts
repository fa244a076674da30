import type {
  Action,
  Agent,
  DuelEvent,
  DuelOptions,
  LegalAction,
  Outcome,
  Player,
  Playouts,
  Seed,
  Slot,
  View,
} from "../../build/duel.js";
import * as check from "../check.js";
import { Handle } from "../handle.js";
import { type CardSet, setId } from "./card-set.js";
import * as native from "./native.js";
import { seededJson } from "../seeded.js";

/** Random games from the current position to their end. */
export interface PlayoutOptions {
  games: number;
  /**
   * With a player, each game starts from a fresh guess at all that the player has not seen, as a fair AI's
   * must. With `truth`, each starts from the real hands, decks and random state.
   */
  from: Player | "truth";
  /** It decides the guesses and the moves. */
  seed: Seed;
}

/** Who has a seat: a person, or an AI. */
export type Occupant = "human" | Agent;

/** A duel that WebAssembly has made already, and that only needs its object. */
class Made {
  constructor(readonly id: number) {}
}

function seat(value: unknown, field = "player", expected = "0 or 1"): Player {
  if (value === 0 || value === 1) return value;
  throw check.invalid(field, expected, value);
}

/**
 * A duel in progress, with its history. It holds every secret, so give a player only their `view`, their
 * `events`, and on their turn the `legalActions`.
 */
export class Duel extends Handle {
  /** Shuffles and deals. The cards are the built-in ones by default. */
  constructor(options: DuelOptions, cards?: CardSet);
  /** @internal */
  constructor(made: Made);
  constructor(from: DuelOptions | Made, cards?: CardSet) {
    const id = from instanceof Made ? from.id : native.duel_new(setId(cards), seededJson(from, "options"));
    super(id, native.duel_free);
  }

  /** Replays a record, whether it was made here or natively. The cards are those that it was made with. */
  static load(record: string, cards?: CardSet): Duel {
    return new Duel(new Made(native.duel_load(setId(cards), check.text(record, "record"))));
  }

  /** Who has each seat, or `null` if nobody has said, as in a record of format version 1. */
  get players(): [Occupant, Occupant] | null {
    const players = JSON.parse(native.duel_players(this.id)) as [Occupant, Occupant] | [];
    return players.length === 0 ? null : players;
  }

  /** Says who has each seat, for the record to store. It changes nothing in the duel. */
  setPlayers(first: Occupant, second: Occupant): void {
    native.duel_set_players(this.id, check.text(first, "players[0]"), check.text(second, "players[1]"));
  }

  /** The player who has to act, or `null` once the duel is over. */
  get toAct(): Player | null {
    return (native.duel_to_act(this.id) ?? null) as Player | null;
  }

  /** How the duel ended, or `null` while it goes on. */
  get outcome(): Outcome | null {
    return JSON.parse(native.duel_outcome(this.id)) as Outcome | null;
  }

  /** What the player to act may do. There is nothing only when the duel is over. */
  legalActions(): LegalAction[] {
    return JSON.parse(native.duel_legal_actions(this.id)) as LegalAction[];
  }

  /**
   * Takes an action for the player to act. If it is not legal, this throws with the code `illegal_action`,
   * and nothing changes.
   *
   * @param sources The slots of exactly the sources to pay with. By default the solver chooses.
   */
  apply(action: Action, sources?: readonly Slot[]): void {
    const unlabeled = { ...check.record(action, "action"), label: undefined };
    native.duel_apply(this.id, check.json({ action: unlabeled, sources }, "action"));
  }

  /** Whether the last action was this player's, and neither showed them a new card nor drew on chance. */
  canUndo(player: Player): boolean {
    return native.duel_can_undo(this.id, seat(player));
  }

  /** Takes the last action back if the player can, and says whether they could. */
  undo(player: Player): boolean {
    return native.duel_undo(this.id, seat(player));
  }

  /** All that a player may know of the position. */
  view(player: Player): View {
    return JSON.parse(native.duel_view(this.id, seat(player))) as View;
  }

  /**
   * What has happened, as a player may know it.
   *
   * @param first How many events to leave out, such as those that were read before.
   */
  events(player: Player, first = 0): DuelEvent[] {
    return JSON.parse(native.duel_events(this.id, seat(player), check.whole(first, "first"))) as DuelEvent[];
  }

  /** An independent copy, with the history. */
  clone(): Duel {
    return new Duel(new Made(native.duel_clone(this.id)));
  }

  /** The duel so far, as JSON text for `load` or the command line. It has the seed, and so every secret. */
  record(): string {
    return native.duel_record(this.id);
  }

  /**
   * The AI's move for the player to act, or `null` once the duel is over. It is not applied. The AI sees only
   * that player's view, and draws only on this seed.
   */
  choose(agent: Agent, seed: Seed): LegalAction | null {
    const chosen = native.duel_choose(this.id, check.text(agent, "agent"), check.seed(seed, "seed"));
    return JSON.parse(chosen) as LegalAction | null;
  }

  /** Plays many random games in one call, and leaves this one as it is. */
  playouts(options: PlayoutOptions): Playouts {
    const { games, from, seed, ...others } = check.record(options, "options");
    check.nothing(others);
    const viewer = from === "truth" ? undefined : seat(from, "from", '0, 1 or "truth"');
    const results = native.duel_playouts(
      this.id,
      check.whole(games, "games"),
      check.seed(seed, "seed"),
      viewer,
    );
    return JSON.parse(results) as Playouts;
  }
}
