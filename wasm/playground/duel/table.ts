// Draws the board from a view. Every card and every free slot is a button.

import type { Card, CardInPlay, Side, Space, View } from "manasolve/duel";
import { button, type Child, element } from "../dom.js";
import { withSymbols } from "../symbols.js";
import * as draw from "./card.js";
import { cardKey, type Choices, type Key, slotKey } from "./choices.js";

export interface Controls {
  choices: Choices;
  selected: Key | undefined;
  onClick: (key: Key) => void;
  onInspect: (card: Card) => void;
}

/** The word on a piece that can be clicked, so that no mark relies on its color. */
function badge(key: Key, { choices, selected }: Controls): string | undefined {
  const action = choices.clicks.get(key);
  if (action !== undefined) return action.type === "slot" ? "choose" : action.type;
  if (key === selected) return "active";
  return choices.selectable.has(key) ? "ready" : undefined;
}

function piece(key: Key, label: string, card: Card | null, face: Child[], controls: Controls): HTMLElement {
  const [word, action] = [badge(key, controls), controls.choices.clicks.get(key)];
  const made = button(key, action?.label ?? (word === undefined ? label : `${label}, ${word}`), () => {
    controls.onClick(key);
  });
  made.classList.add("piece");
  made.classList.toggle("free", card === null);
  made.append(...face);
  if (word !== undefined) made.dataset["badge"] = word;
  if (controls.choices.selectable.has(key)) made.ariaPressed = String(key === controls.selected);
  if (card === null) {
    made.disabled = word === undefined;
    return made;
  }
  for (const type of ["pointerenter", "focus"]) {
    made.addEventListener(type, () => {
      controls.onInspect(card);
    });
  }
  return made;
}

/** Draws one player's cards. */
class SideDrawer {
  constructor(
    private readonly side: Side,
    private readonly whose: "Your" | "Enemy" | "Player 1's" | "Player 2's",
    private readonly controls: Controls,
  ) {}

  private space({ slot, name, card }: Space, face: (card: CardInPlay) => Child[]): HTMLElement {
    const label = `${this.whose} ${name}: ${card === null ? "free" : draw.summary(card)}`;
    const made = piece(slotKey(slot), label, card, card === null ? [] : face(card), this.controls);
    made.classList.toggle("tapped", card?.is_tapped ?? false);
    return made;
  }

  private pile(cards: (Card | null)[], face: (card: Card) => Child[]): HTMLElement[] {
    return cards
      .filter((card) => card !== null)
      .map((card) => piece(cardKey(card.id), draw.summary(card), card, face(card), this.controls));
  }

  private shelf(name: string, children: Child[]): Child {
    return children.length === 0 ? "" : element("div", "shelf", element("h3", "", name), ...children);
  }

  row(zone: "lanes" | "works"): HTMLElement {
    return element("div", `row ${zone}`, ...this.side[zone].map((space) => this.space(space, draw.tile)));
  }

  hand(): HTMLElement {
    return element("div", "hand", ...this.pile(this.side.hand, draw.whole));
  }

  home(seat: number): HTMLElement {
    const { side, whose } = this;
    const counts = (["hand", "deck", "discard"] as const).map(
      (pile) => `${pile}\u00a0${String(side[pile].length)}`,
    );
    const role = whose === "Your" ? "You, player" : whose === "Enemy" ? "Enemy, player" : "Player";
    const sources = side.sources.filter(({ card }) => card !== null);
    return element(
      "div",
      "home",
      element(
        "div",
        "who",
        element("h2", "", `${role} ${String(seat + 1)}`),
        element("small", "", [...counts, ...side.mods].join(" · ")),
      ),
      element("div", "base", ...side.base.map((space) => this.space(space, draw.base))),
      this.shelf("Reserve", this.pile(side.reserve, draw.chip)),
      element(
        "div",
        "mana",
        this.shelf(
          "Sources",
          sources.map((space) => this.space(space, draw.source)),
        ),
        this.shelf("Floating", side.pool === "" ? [] : withSymbols(side.pool.replace(/./g, "{$&}"))),
        this.shelf("Seen in hand", whose === "Enemy" ? this.pile(side.hand, draw.chip) : []),
      ),
    );
  }
}

/** An onlooker has player 1's view, and neither side is theirs. */
export function table(view: View, isOnlooker: boolean, controls: Controls): HTMLElement[] {
  const [seat, enemySeat] = [view.player, view.player === 0 ? 1 : 0] as const;
  const yours = new SideDrawer(view.sides[seat], isOnlooker ? "Player 1's" : "Your", controls);
  const theirs = new SideDrawer(view.sides[enemySeat], isOnlooker ? "Player 2's" : "Enemy", controls);
  const numbers = view.sides[seat].lanes.map((_, lane) => element("span", "", String(lane + 1)));
  const middle = element("div", "row middle", ...numbers);
  middle.ariaHidden = "true";
  return [
    theirs.home(enemySeat),
    theirs.row("works"),
    theirs.row("lanes"),
    middle,
    yours.row("lanes"),
    yours.row("works"),
    yours.home(seat),
    yours.hand(),
  ];
}
