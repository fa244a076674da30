// The thread that reads the cards and deals the hands, so that the page stays responsive.

import { Cards, type Odds, type OddsOptions } from "manasolve/cards";

export interface Question {
  /** Only when they have changed. */
  cards: Blob | undefined;
  deck: string;
  options: OddsOptions;
}

export type Answer = { progress: number } | { odds: Odds } | { error: string; hasCards: boolean };

let cards: Cards | undefined;

async function answer(question: Question): Promise<Answer> {
  try {
    if (question.cards) {
      cards?.free();
      cards = undefined;
    }
    cards ??= new Cards(new Uint8Array((await question.cards?.arrayBuffer()) ?? new ArrayBuffer(0)));
    const report = (done: number, all: number): void => {
      postMessage({ progress: done / all } satisfies Answer);
    };
    return { odds: cards.odds(question.deck, question.options, report) };
  } catch (error) {
    return { error: (error as Error).message, hasCards: cards !== undefined };
  }
}

addEventListener("message", ({ data }: MessageEvent<Question>) => {
  void answer(data).then((reply) => {
    postMessage(reply);
  });
});
