// Auto-tap for an engine that has its own types. All that a permanent needs is its mana as text.

import { pay } from "manasolve";

interface Card {
  name: string;
  cost: string;
}

interface Permanent {
  name: string;
  mana: string;
  tapped?: boolean;
  summoningSick?: boolean;
}

interface Player {
  life: number;
  battlefield: Permanent[];
}

/** Taps for the card and says what was tapped, or changes nothing and says why. */
function autoTap(player: Player, card: Card): string {
  const ready = player.battlefield.filter((permanent) => !permanent.tapped && !permanent.summoningSick);
  const sources = ready.map((permanent) => permanent.mana);
  const reply = pay(card.cost, sources, { life: player.life });
  if (!reply.payable) return reply.reason.message;

  const used = reply.activations.flatMap((step) => ready[step.source] ?? []);
  for (const permanent of used) permanent.tapped = true;
  player.life -= reply.life;
  return `tapped ${used.map((permanent) => permanent.name).join(", ")}; life is ${String(player.life)}`;
}

const player: Player = {
  life: 3,
  battlefield: [
    { name: "Forest", mana: "G" },
    { name: "Island", mana: "U", tapped: true },
    { name: "Briny Ford", mana: "C; 1 life: W|U" },
    { name: "Ember Seal", mana: "{1}: BR" },
    { name: "Moss Tender", mana: "G", summoningSick: true },
  ],
};

for (const card of [
  { name: "Twin Tides", cost: "{U}{U}" },
  { name: "Cinder Pact", cost: "{U}{B}{R}" },
  { name: "Pale Shoot", cost: "{G/P}" },
]) {
  console.log(`${card.name}: ${autoTap(player, card)}`);
}
