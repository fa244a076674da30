import type { SimulationOptions, Transition } from "../../build/duel.js";
import { type CardSet, setId } from "./card-set.js";
import * as native from "./native.js";
import { seededJson } from "../seeded.js";

/** The results of a simulation, as `manasolve duel simulate --json` prints them. */
export interface Report {
  games: number;
  /** By player, in the order given. */
  wins: [number, number];
  /** The games that nobody won, the `endless` and the `stalled` included. */
  draws: number;
  /** The moves that were chosen among two or more. */
  decisions: number;
  /** Only this differs from run to run. */
  seconds: number;
  /** The games that were stopped at a limit. */
  endless: number;
  /** The games in which no action was legal. */
  stalled: number;
  players: [Standing, Standing];
  /** By the colors of a generated deck, or as `deck 1` and `deck 2`. */
  sides: Standing[];
}

/** How one player or side did. */
export interface Standing {
  name: string;
  games: number;
  wins: number;
  /** The 95% interval of the win rate. */
  interval: [low: number, high: number];
  /** If it was asked for. */
  lifecycle?: Lifecycle;
}

/** How a player's cards moved. */
export interface Lifecycle {
  /** The mean number in a game. */
  transitions: Record<Transition, number>;
  /** The transitions for each card in the deck, the hand or play at the end. */
  lifespan: number;
  /** The mean of each gauge, such as `total power`, after each own turn. */
  by_turn: Record<string, number[]>;
}

/** Plays whole games on this thread. With the same options, the command line gets the same results. */
export function simulate(options: SimulationOptions, cards?: CardSet): Report {
  return JSON.parse(native.simulate(setId(cards), seededJson(options, "options"))) as Report;
}
