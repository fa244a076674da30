// Tapping by hand. The solver says what each source can add, and `PendingCost` what is left.

import { Board, type ManaType, PendingCost } from "manasolve";
import { button, element } from "./dom.js";
import type { State } from "./state.js";
import { symbol, withSymbols } from "./symbols.js";
import { nameOf, note, verdict, type View } from "./view.js";

/** A source tapped for some mana, or 2 life for a Phyrexian symbol. */
export type Move = { source: number; adds: ManaType[]; life: number } | "life";

const TYPES: readonly ManaType[] = ["W", "U", "B", "R", "G", "C"];
const known = new Map<string, { adds: ManaType[]; life: number }[]>();

/** What a source can add by itself, found by asking it for as much as it has of each type, and of each pair. */
function options(source: string): { adds: ManaType[]; life: number }[] {
  if (!known.has(source)) {
    using board = new Board([source]);
    const found = new Map<string, number>();
    for (const [first, second] of TYPES.flatMap((a) => ["", ...TYPES].map((b) => [a, b]))) {
      const payment = board.pay(`${first ?? ""} ${second ?? ""}`, { life: 999 });
      const activation = payment?.activations[0];
      if (payment && activation?.adds?.match(/^\D+$/)) found.set(activation.adds, payment.life);
    }
    known.set(
      source,
      [...found].map(([adds, life]) => ({ adds: Array.from(adds) as ManaType[], life })),
    );
  }
  return known.get(source) ?? [];
}

export function byHand(state: State, moves: Move[], redraw: () => void): View {
  using pending = new PendingCost(state.cost, { x: state.x });
  const isSnow = (source: number): boolean => state.sources[source]?.startsWith("snow ") ?? false;
  const floating: ManaType[] = [];
  let life = state.life;
  for (const move of moves) {
    life -= move === "life" ? 2 : move.life;
    if (move === "life") pending.payLife();
    else
      for (const mana of move.adds) {
        if (pending.isNeeded(mana, isSnow(move.source))) pending.addMana(mana, isSnow(move.source));
        else floating.push(mana);
      }
  }
  const offer = (
    key: string,
    label: string,
    isAllowed: boolean,
    act: () => unknown,
    ...face: (Node | string)[]
  ): HTMLElement => {
    const made = button(
      key,
      label,
      () => {
        if (isAllowed) act();
        redraw();
      },
      ...face,
    );
    // It stays focusable, so that the keyboard keeps its place.
    made.ariaDisabled = String(!isAllowed);
    return made;
  };
  const left = element("span", "symbols", ...withSymbols(pending.toString("braces")));
  const payLife = offer(
    "life",
    "Pay 2 life",
    pending.isLifeNeeded() && life > 2,
    () => moves.push("life"),
    "Pay 2 life",
  );
  return {
    result: [
      pending.isPaid() ? verdict("yes", "Paid") : verdict("wait", "Left to pay ", left),
      element(
        "p",
        "actions",
        offer("undo", "Undo", moves.length > 0, () => moves.pop(), "Undo"),
        state.cost.match(/p/i) ? payLife : "",
      ),
      life < state.life ? note(`Life paid: ${String(state.life - life)}`) : "",
      floating.length > 0 ? note("Left floating: ", ...floating.map(symbol)) : "",
      state.sources.some((source) => /\{|covers|only/.test(source))
        ? note("Only the solver uses abilities that cost mana, stand-ins and restricted mana.")
        : "",
    ],
    tiles: state.sources.map((notation, source) => {
      const isTapped = moves.some((move) => move !== "life" && move.source === source);
      const foot = (/covers|only|nongeneric/.test(notation) ? [] : options(notation)).map((option) => {
        const isAllowed =
          !isTapped &&
          option.life < life &&
          option.adds.some((mana) => pending.isNeeded(mana, isSnow(source)));
        const mana = option.adds.join("");
        const face = /^(.)\1\1+$/.test(mana)
          ? [String(mana.length), symbol(mana.charAt(0))]
          : option.adds.map(symbol);
        const tap = (): unknown => moves.push({ source, ...option });
        return offer(
          `tap ${String(source)} ${mana}`,
          `Tap ${nameOf(notation)} for ${mana}`,
          isAllowed,
          tap,
          ...face,
        );
      });
      return { status: isTapped ? "tapped" : "idle", foot };
    }),
  };
}
