// What the page shows, and the link that brings it back.

import { Board, ManasolveError } from "manasolve";

export interface State {
  cost: string;
  x: number;
  life: number;
  /** Each in the notation as the solver prints it, and without a count. */
  sources: string[];
  isByHand: boolean;
}

const MOST_SOURCES = 250;
const START = "cost=2/G+RB+X+U&x=2&s=G&s=B&s=U&s=W|U&s=CC&s=R";

/** The error's message, if it is one of the solver's. */
export function messageOf(error: unknown): string {
  if (error instanceof ManasolveError) return error.message.replace(/^sources\[0\]: | at byte \d+/g, "");
  throw error;
}

/** Adds each copy of a source, or else says what is wrong with it. */
export function addSource(state: State, text: string): string {
  try {
    using one = new Board([text]);
    const [count, notation] = [one.untapped(0), one.source(0)];
    if (count === 0 || state.sources.length + count > MOST_SOURCES)
      return `This page holds 1 to ${String(MOST_SOURCES)} sources.`;
    state.sources.push(...Array<string>(count).fill(count === 1 ? notation : notation.replace(/^\d+ /, "")));
    return "";
  } catch (error) {
    return messageOf(error);
  }
}

/** Reads a link's fragment. The second result names whatever in it could not be used. */
export function fromLink(fragment: string): [State, string] {
  const [fields, problems] = [new URLSearchParams(fragment.slice(1) || START), [] as string[]];
  const number = (name: string, absent: number): number => {
    const text = fields.get(name) ?? String(absent);
    if (/^\d{1,3}$/.test(text)) return Number(text);
    problems.push(`${name} is not a number from 0 to 999`);
    return absent;
  };
  const state: State = {
    cost: fields.get("cost") ?? "",
    x: number("x", 0),
    life: number("life", 20),
    sources: [],
    isByHand: fields.has("hand"),
  };
  problems.push(...fields.getAll("s").map((source) => addSource(state, source)));
  const problem = problems.find(Boolean);
  return [state, problem === undefined ? "" : `Part of the link was left out: ${problem}`];
}

export function toLink({ cost, x, life, sources, isByHand }: State): string {
  const fields = new URLSearchParams([
    ["cost", cost],
    ["x", String(x)],
    ["life", String(life)],
    ...sources.map((source) => ["s", source]),
  ]);
  return `#${fields.toString()}${isByHand ? "&hand" : ""}`;
}
