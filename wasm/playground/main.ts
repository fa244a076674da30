// Ties the controls to the state, and redraws the page from it.

import { Cost, ManasolveError } from "manasolve";
import { byHand, type Move } from "./by-hand.js";
import { button, element, find } from "./dom.js";
import { EXAMPLES, PALETTE } from "./presets.js";
import { solved } from "./solved.js";
import { addSource, fromLink, messageOf, type State, toLink } from "./state.js";
import { abilities, withSymbols } from "./symbols.js";
import { nameOf, note, verdict, type View } from "./view.js";

const box = (id: string): HTMLElement => find(id, HTMLElement);
const [costInput, xInput, lifeInput, sourceInput] = [
  find("cost", HTMLInputElement),
  find("x", HTMLInputElement),
  find("life", HTMLInputElement),
  find("source", HTMLInputElement),
];
const modes = [...box("mode").querySelectorAll("input")];
const STATUS = { tapped: "Tapped", competing: "Not enough", idle: "" };

let state: State;
let moves: Move[] = [];

/** Draws the cost, or points at what is wrong with it, and says whether it could be read. */
function drawCost(): boolean {
  box("symbols").replaceChildren();
  box("cost-error").replaceChildren();
  costInput.ariaInvalid = "false";
  try {
    using cost = new Cost(state.cost);
    box("symbols").append(...withSymbols(cost.toString()));
    box("x-row").hidden = !cost.symbols.includes("{X}");
    return cost.symbols.length > 0;
  } catch (error) {
    const [text, [start, end] = [0, 0]] = [
      state.cost,
      error instanceof ManasolveError ? error.span : undefined,
    ];
    const marked = element(
      "code",
      "",
      text.slice(0, start),
      element("mark", "", text.slice(start, end)),
      text.slice(end),
    );
    box("cost-error").append(marked, " ", messageOf(error));
    costInput.ariaInvalid = "true";
    return false;
  }
}

function view(): View {
  if (!drawCost()) return { result: [note("Type a cost, such as 2 W W or {1}{G/P}.")], tiles: [] };
  try {
    return state.isByHand ? byHand(state, moves, draw) : solved(state);
  } catch (error) {
    return { result: [verdict("no", messageOf(error))], tiles: [] };
  }
}

function tile(
  source: string,
  index: number,
  { status, foot }: View["tiles"][number] = { status: "idle", foot: [] },
): HTMLElement {
  const remove = button(
    `remove ${String(index)}`,
    `Remove ${nameOf(source)}`,
    () => {
      state.sources.splice(index, 1);
      change();
    },
    "×",
  );
  const head = element("div", "head", element("h3", "", nameOf(source)), remove);
  return element(
    "li",
    `tile ${status}`,
    head,
    element("div", "body", ...abilities(source)),
    element("div", "foot", element("b", "status", STATUS[status]), ...foot),
  );
}

function draw(): void {
  const focused =
    document.activeElement instanceof HTMLElement ? document.activeElement.dataset["key"] : undefined;
  const { result, tiles } = view();
  box("x-value").textContent = String(state.x);
  box("result").replaceChildren(...result);
  box("board").replaceChildren(...state.sources.map((source, index) => tile(source, index, tiles[index])));
  if (state.sources.length === 0)
    box("board").append(element("li", "note", "No sources yet. Add some below."));
  if (focused !== undefined)
    (document.querySelector<HTMLElement>(`[data-key="${focused}"]`) ?? box("clear")).focus();
}

function change(): void {
  moves = [];
  box("share").textContent = "Copy link";
  history.replaceState(null, "", toLink(state));
  draw();
}

function load(fragment: string): void {
  [state, box("source-error").textContent] = fromLink(fragment);
  [costInput.value, xInput.max, lifeInput.value] = [
    state.cost,
    String(Math.max(12, state.x)),
    String(state.life),
  ];
  xInput.value = String(state.x);
  for (const mode of modes) mode.checked = (mode.value === "hand") === state.isByHand;
  moves = [];
  draw();
}

function add(text: string): boolean {
  const problem = addSource(state, text);
  box("source-error").textContent = problem;
  change();
  return problem === "";
}

async function share(): Promise<void> {
  change();
  try {
    await navigator.clipboard.writeText(location.href);
    box("share").textContent = "Copied";
  } catch {
    box("share").textContent = "Copy it from the address bar";
  }
}

for (const [name, source] of PALETTE) {
  box("palette").append(
    button(
      `add ${source}`,
      `Add ${name}, ${source}`,
      () => add(source),
      element("small", "", name),
      ...abilities(source),
    ),
  );
}
for (const { title, trap, cost, sources } of EXAMPLES) {
  const link = element("a", "", element("b", "", title), element("span", "", trap));
  link.href = toLink({ cost, sources, x: 0, life: 20, isByHand: false });
  link.addEventListener("click", () => {
    scrollTo({ top: 0 });
  });
  box("examples").append(element("li", "", link));
}
for (const input of [costInput, xInput, lifeInput, ...modes]) {
  input.addEventListener("input", () => {
    const life = lifeInput.value !== "" && lifeInput.reportValidity() ? lifeInput.valueAsNumber : state.life;
    state = {
      ...state,
      cost: costInput.value,
      x: xInput.valueAsNumber,
      life,
      isByHand: modes.some((mode) => mode.checked && mode.value === "hand"),
    };
    change();
  });
}
box("custom").addEventListener("submit", (event) => {
  event.preventDefault();
  if (add(sourceInput.value)) sourceInput.value = "";
});
box("clear").addEventListener("click", () => {
  state.sources = [];
  change();
});
box("share").addEventListener("click", () => void share());
addEventListener("hashchange", () => {
  load(location.hash);
});
load(location.hash);
