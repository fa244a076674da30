// The AI's thread. It replays the record that it is sent, and answers with its move.

import { CardSet, Duel } from "manasolve/duel";
import type { Question } from "./opponent.js";

let cards: CardSet | undefined;

addEventListener("message", ({ data }: MessageEvent<Question>) => {
  cards ??= new CardSet(data.cards);
  using duel = Duel.load(data.record, cards);
  postMessage(duel.choose(data.agent, data.seed));
});
