// The solver's payment, or its reason for refusing.

import { type Paid, type Refused, solve, type SpendReply } from "manasolve";
import { type Child, element } from "./dom.js";
import type { State } from "./state.js";
import { symbol, withSymbols } from "./symbols.js";
import { nameOf, note, verdict, type View } from "./view.js";

function given({ mana, amount, from }: SpendReply): Child[] {
  if (mana === undefined) return [from === "life" ? `${String(amount)} life` : "stands in"];
  return amount > 4
    ? [`${String(amount)} × `, symbol(mana)]
    : Array.from({ length: amount }, () => symbol(mana));
}

function target(spend: SpendReply, { sources }: State): Child[] {
  if (spend.to === "ability") return [nameOf(sources[spend.index ?? 0] ?? "")];
  return spend.symbol === undefined ? ["floats"] : withSymbols(spend.symbol);
}

function paid(reply: Paid, state: State): View {
  const spends = reply.spends ?? [];
  const from = (spend: SpendReply): Child =>
    element(
      "span",
      "from",
      ...given(spend),
      " ",
      spend.source === undefined ? "" : nameOf(state.sources[spend.source] ?? ""),
    );
  const rows: Child[] = [];
  for (const index of [
    ...new Set(spends.flatMap((spend) => (spend.to === "symbol" ? [spend.index ?? 0] : []))),
  ].sort((a, b) => a - b)) {
    const same = spends.filter((spend) => spend.to === "symbol" && spend.index === index);
    rows.push(element("dt", "", ...withSymbols(same[0]?.symbol ?? "")), element("dd", "", ...same.map(from)));
  }
  const count = reply.activations.length;
  const taps = count === 0 ? "Nothing to tap" : `Tap ${String(count)} ${count === 1 ? "source" : "sources"}`;
  const floating = spends.filter((spend) => spend.to === "floating");
  return {
    result: [
      verdict("yes", reply.life > 0 ? `${taps}, and pay ${String(reply.life)} life` : taps),
      element("dl", "", ...rows),
      floating.length > 0 ? note("Left floating: ", ...floating.flatMap(given)) : "",
    ],
    tiles: state.sources.map((_, source) => {
      const own = spends.filter((spend) => spend.source === source);
      const foot = own.map((spend) =>
        element("span", "flow", ...given(spend), " → ", ...target(spend, state)),
      );
      return { status: own.length > 0 ? "tapped" : "idle", foot };
    }),
  };
}

function refused({ reason }: Refused, state: State): View {
  const competes = (source: number): boolean => reason.sources?.includes(source) ?? false;
  return {
    result: [verdict("no", "Cannot be paid"), element("p", "reason", ...withSymbols(`${reason.message}.`))],
    tiles: state.sources.map((_, source) => ({ status: competes(source) ? "competing" : "idle", foot: [] })),
  };
}

export function solved(state: State): View {
  const { cost, x, life, sources } = state;
  const reply = solve({ cost, x, life, sources, details: true });
  if (!("payable" in reply))
    return { result: [verdict("no", "error" in reply ? reply.error.message : "")], tiles: [] };
  const view = reply.payable ? paid(reply, state) : refused(reply, state);
  if (typeof reply.max_x === "number")
    view.result.push(note("The largest ", symbol("X"), ` is ${String(reply.max_x)}.`));
  return view;
}
