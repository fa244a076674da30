// Starts, saves and loads games.

import { CardSet, type CardFile, Duel, type Player } from "manasolve/duel";
import { element, find } from "../dom.js";
import { Game } from "./game.js";
import { chooseAgent, chosenDuel, chosenSeat, offerEnvironments } from "./settings.js";

const [errorBox, builtIn] = [find("error", HTMLElement), find("built-in", HTMLInputElement)];

let files: CardFile[] = [];
let game: Game | undefined;

function showError(message: string): void {
  errorBox.textContent = message;
}

/** Whatever goes wrong is shown, and the game in progress stays. */
async function attempt(job: () => void | Promise<void>): Promise<void> {
  try {
    await job();
    showError("");
    find("settings", HTMLDetailsElement).open = false;
  } catch (error) {
    showError(error instanceof Error ? error.message : String(error));
  }
}

function begin(make: (cards: CardSet) => [Duel, Player | null]): void {
  const options = { files, built_in: builtIn.checked || files.length === 0 };
  using cards = new CardSet(options);
  offerEnvironments(cards);
  const [duel, seat] = make(cards);
  game?.end();
  game = new Game(duel, seat, options, showError);
}

function newGame(): void {
  begin((cards) => [new Duel(chosenDuel(cards), cards), chosenSeat()]);
}

function onFiles(id: string, use: (chosen: CardFile[]) => void): void {
  const input = find(id, HTMLInputElement);
  input.addEventListener("change", () => {
    const chosen = [...(input.files ?? [])];
    // Otherwise the same file could not be chosen again.
    input.value = "";
    if (chosen.length === 0) return;
    void attempt(async () => {
      use(await Promise.all(chosen.map(async (file) => ({ name: file.name, text: await file.text() }))));
    });
  });
}

onFiles("cards", (chosen) => {
  new CardSet({ files: chosen, built_in: builtIn.checked }).free();
  files = chosen;
  newGame();
});

/** The person's seat. If the record does not say, they take the one that has to act, or none in a finished game. */
function seatIn(duel: Duel): Player | null {
  const seats = [duel.toAct ?? 0, 0, 1] as const;
  return seats.find((seat) => duel.players?.[seat] === "human") ?? duel.toAct;
}

onFiles("record", ([file]) => {
  begin((cards) => {
    const duel = Duel.load(file?.text ?? "", cards);
    const seat = seatIn(duel);
    const opponent = seat === null ? undefined : duel.players?.[1 - seat];
    if (opponent !== undefined && opponent !== "human") chooseAgent(opponent);
    return [duel, seat];
  });
});

find("download", HTMLElement).addEventListener("click", () => {
  if (game === undefined || game.isThinking) return;
  const link = element("a", "");
  link.href = `data:application/json,${encodeURIComponent(game.record())}`;
  link.download = "duel.json";
  link.click();
});

find("setup", HTMLElement).addEventListener("submit", (event) => {
  event.preventDefault();
  void attempt(newGame);
});

void attempt(newGame);
