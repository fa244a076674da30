// The palette, and the examples.

export const PALETTE: readonly (readonly [name: string, source: string])[] = [
  ["Plains", "W"],
  ["Island", "U"],
  ["Swamp", "B"],
  ["Mountain", "R"],
  ["Forest", "G"],
  ["Dual land", "W|U"],
  ["Dual land", "U|B"],
  ["Dual land", "B|R"],
  ["Dual land", "R|G"],
  ["Dual land", "W|G"],
  ["Rainbow land", "W|U|B|R|G"],
  ["Snow Forest", "snow G"],
  ["Pain land", "C; 1 life: B|G"],
  ["Filter land", "C; {W/U}: WW|WU|UU"],
  ["Mana rock", "CC"],
  ["Signet", "{1}: WU"],
  ["Signet", "{1}: RG"],
  ["Lotus", "WWW|UUU|BBB|RRR|GGG"],
  ["Treasure", "consume: W|U|B|R|G"],
];

export interface Example {
  title: string;
  trap: string;
  cost: string;
  sources: string[];
}

export const EXAMPLES: readonly Example[] = [
  {
    title: "The dual that looks right",
    trap: "The first land makes white, but nothing else makes blue.",
    cost: "W U G",
    sources: ["W|U", "W|G", "R|G"],
  },
  {
    title: "Spending the color you need",
    trap: "Both Plains go into Signets, and one gives the white back.",
    cost: "W U R G",
    sources: ["W", "W", "{1}: WU", "{1}: RG"],
  },
  {
    title: "Blue from nowhere",
    trap: "No land taps for blue until the Plains feeds the filter.",
    cost: "1 U U",
    sources: ["G", "W", "C; {W/U}: WW|WU|UU"],
  },
  {
    title: "Life for the right symbol",
    trap: "The one Swamp has to skip the Phyrexian symbol.",
    cost: "B/P B",
    sources: ["B"],
  },
  {
    title: "Enough mana, and still no",
    trap: "Counting says yes, but the Lotus makes one color.",
    cost: "1 U B",
    sources: ["WWW|UUU|BBB|RRR|GGG", "G"],
  },
];
