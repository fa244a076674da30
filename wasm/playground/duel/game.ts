// One game between the person and the AI, and its part of the page.

import type { Action, CardSetOptions, Duel, Player, View } from "manasolve/duel";
import { button, element, find } from "../dom.js";
import { withSymbols } from "../symbols.js";
import { whole } from "./card.js";
import { type Choices, type Key, sortChoices } from "./choices.js";
import { Opponent } from "./opponent.js";
import { chosenAgent } from "./settings.js";
import { table } from "./table.js";

const CHOOSABLE = '[data-badge="choose"]';

const box = (id: string): HTMLElement => find(id, HTMLElement);

function prompt(view: View, isSelecting: boolean, isOnlooker: boolean): string {
  const { outcome, player, question } = view;
  if (outcome?.winner === null) return `Nobody won: ${outcome.text}.`;
  if (outcome !== null && isOnlooker)
    return `Game over: ${outcome.text}. The record does not say which seat was yours.`;
  if (outcome !== null) return outcome.winner === player ? "You won." : "The AI won.";
  if (view.to_act !== player) return "The AI is thinking…";
  if (question !== null) return question.text;
  if (view.turn === 0) return "Keep this hand, or take a mulligan.";
  if (isSelecting) return "Choose what it does, or click it again to cancel.";
  return `${[`Turn ${String(view.turn)}`, ...view.environments].join(", ")}: play a card, or pick one that is ready.`;
}

/** Redraws, and keeps the keyboard's place. If that is gone, it goes to the first thing to choose. */
function keepingFocus(redraw: () => void): void {
  const key = (document.activeElement as HTMLElement | null)?.dataset["key"];
  redraw();
  if (key === undefined) return;
  const places = [CHOOSABLE, `[data-key="${key}"]:enabled`, "[data-badge]", '[data-key="undo"]'];
  const next = places
    .map((place) => document.querySelector<HTMLElement>(place))
    .find((found) => found !== null);
  next?.focus({ preventScroll: true });
}

export class Game {
  readonly #opponent: Opponent;
  readonly #seat: Player;
  /** Whether the game is a finished one, in which the person is not known to have had a seat. */
  readonly #isOnlooker: boolean;
  #selected: Key | undefined;
  /** How many events the log has been through. */
  #logged = 0;

  constructor(
    readonly duel: Duel,
    seat: Player | null,
    private readonly cards: CardSetOptions,
    onError: (message: string) => void,
  ) {
    this.#seat = seat ?? 0;
    this.#isOnlooker = seat === null;
    this.#opponent = new Opponent((action) => {
      this.#take(action);
    }, onError);
    this.#rewindLog();
    this.#goOn();
  }

  get isThinking(): boolean {
    return this.duel.toAct !== null && this.duel.toAct !== this.#seat;
  }

  /** The record, with the person's seat and the opponent that the menu shows. A finished game keeps its own. */
  record(): string {
    if (this.duel.toAct !== null) this.#notePlayers();
    return this.duel.record();
  }

  #notePlayers(): void {
    if (this.#seat === 0) this.duel.setPlayers("human", chosenAgent());
    else this.duel.setPlayers(chosenAgent(), "human");
  }

  end(): void {
    this.#opponent.dismiss();
    this.duel.free();
  }

  #take(action: Action): void {
    this.#notePlayers();
    this.duel.apply(action);
    this.#goOn();
  }

  #undo(): void {
    if (this.isThinking || this.#isOnlooker || !this.duel.undo(this.#seat)) return;
    this.#rewindLog();
    this.#goOn();
  }

  #goOn(): void {
    this.#selected = undefined;
    box("details").replaceChildren();
    this.#log();
    this.#draw();
    // On a phone, the board is out of sight from the hand.
    document.querySelector(CHOOSABLE)?.scrollIntoView({ block: "nearest" });
    if (!this.isThinking) return;
    this.#opponent.ask({
      cards: this.cards,
      record: this.duel.record(),
      agent: chosenAgent(),
      seed: this.#logged,
    });
  }

  #click(key: Key, { clicks, selectable }: Choices): void {
    const action = clicks.get(key);
    if (action !== undefined) {
      this.#take(action);
    } else {
      this.#selected = selectable.has(key) && key !== this.#selected ? key : undefined;
      this.#draw();
    }
  }

  #draw(): void {
    const [view, selected] = [this.duel.view(this.#seat), this.#selected];
    const choices = sortChoices(this.isThinking ? [] : this.duel.legalActions(), selected);
    const board = table(view, this.#isOnlooker, {
      choices,
      selected,
      onClick: (key) => {
        this.#click(key, choices);
      },
      onInspect: (card) => {
        box("details").replaceChildren(...whole(card));
      },
    });
    keepingFocus(() => {
      box("table").replaceChildren(...board);
      box("choices").replaceChildren(...this.#buttons(choices));
    });
    box("prompt").textContent = prompt(view, selected !== undefined, this.#isOnlooker);
    box("table").ariaBusy = box("download").ariaDisabled = String(this.isThinking);
  }

  #buttons({ buttons }: Choices): HTMLElement[] {
    const undo = button("undo", "Undo", this.#undo.bind(this), "Undo");
    undo.ariaDisabled = String(this.isThinking || this.#isOnlooker || !this.duel.canUndo(this.#seat));
    const others = buttons.map((action) =>
      button(action.type, action.label, this.#take.bind(this, action), ...withSymbols(action.label)),
    );
    return [...others, undo];
  }

  #rewindLog(): void {
    this.#logged = 0;
    box("lines").replaceChildren();
  }

  #log(): void {
    const [log, events] = [box("lines"), this.duel.events(this.#seat, this.#logged)];
    this.#logged += events.length;
    // The lines speak to one player, as in "your card".
    if (this.#isOnlooker) return;
    for (const { type, text } of events) if (text !== null) log.append(element("p", `event-${type}`, text));
  }
}
