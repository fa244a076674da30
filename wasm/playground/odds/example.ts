// A deck of invented cards, so that the page shows something before a card file is opened.

const TAPPED = "This land enters tapped";

const CARDS: [count: number, name: string, types: string, cost: string, text?: string][] = [
  [4, "Fern Tender", "Creature", "{G}", "{T}: Add {G}."],
  [4, "Quiet Rebuke", "Instant", "{W}"],
  [4, "Lantern Warden", "Creature", "{W}{W}"],
  [4, "Hedge Knight", "Creature", "{G}{W}"],
  [2, "Orchard Stone", "Artifact", "{2}", "{1}, {T}: Add {G}{W}."],
  [4, "Dawn Marshal", "Creature", "{1}{W}{W}"],
  [4, "Bramble Ox", "Creature", "{2}{G}"],
  [4, "Clear the Field", "Sorcery", "{2}{W}{W}"],
  [4, "Canopy Giant", "Creature", "{3}{G}{G}"],
  [2, "Harvest Angel", "Creature", "{4}{G}{W}"],
  [4, "Sunlit Glade", "Land", "", `${TAPPED} unless you control a Forest or a Plains.\n{T}: Add {G} or {W}.`],
  [3, "Misty Meadow", "Land", "", `${TAPPED}.\n{T}: Add {G} or {W}.`],
  [11, "Forest", "Basic Land — Forest", ""],
  [6, "Plains", "Basic Land — Plains", ""],
];

export const exampleCards = JSON.stringify(
  CARDS.map(([, name, types, cost, text = ""]) => ({
    name,
    type_line: types,
    mana_cost: cost,
    oracle_text: text,
  })),
);

export const exampleDeck = CARDS.map(([count, name]) => `${String(count)} ${name}`).join("\n");
