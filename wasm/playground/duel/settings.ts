// The form for a new game.

import type { Agent, CardSet, DuelOptions, Player, Recipe, Tactic } from "manasolve/duel";
import { find } from "../dom.js";

type Choices = Record<string, string>;

const COLORS = { W: "White", U: "Blue", B: "Black", R: "Red", G: "Green" };
const TACTICS: Record<Tactic, string> = {
  balanced: "Balanced",
  units: "Units",
  defensive: "Defensive",
  control: "Control",
};
const AGENTS: Choices = {
  random: "Random",
  greedy: "Greedy",
  "mcts:1000": "Short search",
  "mcts:20000": "Long search",
  "mcts:2000ms": "Two seconds a move",
};

const menu = (id: string): HTMLSelectElement => find(id, HTMLSelectElement);
const named = (names: string[]): Choices => Object.fromEntries(names.map((name) => [name, name]));

function fill(id: string, choices: Choices, chosen: string): void {
  const options = Object.entries(choices).map(
    ([value, name]) => new Option(name, value, false, value === chosen),
  );
  menu(id).replaceChildren(...options);
}

fill("major", COLORS, "R");
fill("minor", COLORS, "G");
fill("tactic", TACTICS, "balanced");
fill("difficulty", named(Array.from({ length: 10 }, (_, level) => String(level))), "0");
fill("agent", AGENTS, "mcts:1000");
fill("seat", { 0: "You", 1: "The AI" }, "0");

export function offerEnvironments(cards: CardSet): void {
  const names = cards.mods().flatMap((mod) => (mod.is_environment ? [mod.name] : []));
  fill("environment", { "": "None", ...named(names) }, menu("environment").value);
}

/** Shows a saved game's opponent in the menu, which gets an entry for one that it lacks. */
export function chooseAgent(agent: Agent): void {
  fill("agent", { ...AGENTS, [agent]: AGENTS[agent] ?? agent }, agent);
}

export const chosenAgent = (): Agent => menu("agent").value as Agent;
export const chosenSeat = (): Player => Number(menu("seat").value) as Player;

function chosenSeed(): bigint {
  const typed = find("seed", HTMLInputElement).value;
  return typed === "" ? BigInt(Math.floor(Math.random() * 2 ** 53)) : BigInt(typed);
}

/** The seed picks the enemy's colors and tactic, among those for which the set has a deck. */
function enemyDeck(cards: CardSet, seed: bigint): string {
  const [colors, difficulty] = [Object.keys(COLORS), Number(menu("difficulty").value)];
  const recipes = (Object.keys(TACTICS) as Tactic[]).flatMap((tactic) =>
    colors.flatMap((major) => colors.map((minor) => ({ colors: major + minor, tactic, difficulty, seed }))),
  );
  const first = Number(seed % BigInt(recipes.length));
  let failure: unknown;
  for (const recipe of [...recipes.slice(first), ...recipes.slice(0, first)]) {
    try {
      return cards.generateDeck(recipe).text;
    } catch (error) {
      failure = error;
    }
  }
  throw failure;
}

export function chosenDuel(cards: CardSet): DuelOptions {
  const [seed, environment] = [chosenSeed(), menu("environment").value];
  const yours: Recipe = {
    colors: menu("major").value + menu("minor").value,
    tactic: menu("tactic").value as Tactic,
    seed,
  };
  const theirs = enemyDeck(cards, seed);
  return {
    decks: chosenSeat() === 0 ? [yours, theirs] : [theirs, yours],
    seed,
    ...(environment === "" ? {} : { environment }),
  };
}
