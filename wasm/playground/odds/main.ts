// The page's two forms: a deck to rate, and a cost to find the sources for.

import { type OddsOptions, sourcesNeeded } from "manasolve/cards";
import { element, find } from "../dom.js";
import { exampleCards, exampleDeck } from "./example.js";
import { draw, percent } from "./table.js";
import type { Answer, Question } from "./worker.js";

const input = (id: string): HTMLInputElement => find(id, HTMLInputElement);
const [deck, form] = [find("deck", HTMLTextAreaElement), find("deck-form", HTMLFormElement)];
const [results, problem] = [find("odds", HTMLElement), find("odds-error", HTMLElement)];
const progress = find("progress", HTMLProgressElement);
const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

let cards = new Blob([exampleCards]);
/** The file that the worker has read, or is reading. */
let sent: Blob | undefined;
/** Whether the form was submitted again during a run. */
let isStale = false;

function options(): OddsOptions {
  const [seat, commander] = [find("seat", HTMLSelectElement).value, input("commander").value.trim()];
  return {
    ...(seat === "" ? {} : { draw: seat === "draw" }),
    commanders: commander === "" ? [] : [commander],
    mulligan: input("mulligan").value,
    x: input("x").valueAsNumber,
    suggest: input("suggest").checked,
  };
}

function rate(): void {
  isStale = !progress.hidden;
  if (isStale) return;
  progress.removeAttribute("value");
  [progress.hidden, results.ariaBusy] = [false, "true"];
  const question: Question = {
    cards: sent === cards ? undefined : cards,
    deck: deck.value,
    options: options(),
  };
  worker.postMessage(question);
  sent = cards;
}

function finish(error: string, ...shown: HTMLElement[]): void {
  [progress.hidden, results.ariaBusy, problem.textContent] = [true, "false", error];
  results.replaceChildren(...shown);
  if (isStale) rate();
}

worker.onmessage = ({ data }: MessageEvent<Answer>) => {
  if ("progress" in data) {
    progress.value = data.progress;
  } else if ("odds" in data) {
    finish("", ...draw(data.odds));
  } else {
    if (!data.hasCards) sent = undefined;
    finish(data.hasCards ? data.error : `The card file: ${data.error}`);
  }
};
worker.onerror = ({ message }) => {
  finish(`The dealer has stopped: ${message || "its script did not load"}`);
};

form.addEventListener("submit", (event) => {
  event.preventDefault();
  rate();
});
input("card-file").addEventListener("change", () => {
  cards = input("card-file").files?.[0] ?? cards;
  if (deck.value === exampleDeck) {
    deck.value = "";
    finish("", element("p", "note", "Now paste or open a decklist."));
  } else {
    form.requestSubmit();
  }
});
input("deck-file").addEventListener("change", () => {
  const file = input("deck-file").files?.[0];
  // Unlike `file.text()`, this honors the byte order mark of UTF-16.
  const reader = new FileReader();
  reader.onload = () => {
    deck.value = reader.result as string;
    form.requestSubmit();
  };
  if (file) reader.readAsText(file);
});

function showSources(): void {
  const [list, error] = [find("sources", HTMLElement), find("sources-error", HTMLElement)];
  try {
    const library = { deck_size: input("size").valueAsNumber, lands: input("lands").valueAsNumber };
    const { colors } = sourcesNeeded(input("cost").value, library);
    const lines = colors.map(({ color, sources, probabilities }) => [
      element("strong", "", `${String(sources)} ${color} sources`),
      ` pay on curve ${percent(probabilities[sources] ?? 1)}% of the time`,
    ]);
    list.replaceChildren(
      ...(lines.length > 0 ? lines : [["Any lands will do."]]).map((line) => element("li", "", ...line)),
    );
    error.textContent = "";
  } catch (thrown) {
    list.replaceChildren();
    error.textContent = (thrown as Error).message;
  }
}

find("sources-form", HTMLFormElement).addEventListener("input", showSources);
deck.value = exampleDeck;
showSources();
rate();
