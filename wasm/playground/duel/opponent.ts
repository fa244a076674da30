// Asks the AI for its moves, in a worker, so that the page stays responsive while it thinks.

import type { Action, Agent, CardSetOptions, Seed } from "manasolve/duel";

export interface Question {
  /** They are the same in every question to one worker. */
  cards: CardSetOptions;
  record: string;
  agent: Agent;
  seed: Seed;
}

/** Before each move, so that a person can follow them. */
const PAUSE_MILLIS = 250;

export class Opponent {
  readonly #worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

  constructor(onMove: (action: Action) => void, onError: (message: string) => void) {
    this.#worker.onmessage = ({ data }: MessageEvent<Action>) => {
      onMove(data);
    };
    this.#worker.onerror = ({ message }) => {
      onError(`The AI has stopped: ${message || "its script did not load"}`);
    };
  }

  ask(question: Question): void {
    setTimeout(() => {
      this.#worker.postMessage(question);
    }, PAUSE_MILLIS);
  }

  /** Stops it in mid-thought. No move comes afterward. */
  dismiss(): void {
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }
}
