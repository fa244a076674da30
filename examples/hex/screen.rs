//! The game, as text.

use crate::cards::Face;
use crate::game::{Action, DECK, Data, HAND, PLAYS, Setup, Solitaire};
use crate::laws::{Laws, WaterLaw};
use crate::objective::Objective;
use crate::world::{Terrain, Village};
use crate::{map, news};
use manasolve::framework::{Event, Game, Player, State, View};
use manasolve::terminal::Presenter;
use std::fmt::Display;

pub(crate) struct Screen;

impl Presenter<Solitaire> for Screen {
    fn board(&self, game: &Solitaire, view: &View<Data>) -> String {
        let (Setup { laws, level }, State { table, data }) = (game.setup(), view.visible());
        let (world, limits) = (&data.world, level.limits);
        let mut lines =
            vec![format!("{}, year {}", level.name, of(table.turn(), limits.years)), map::draw(world)];
        lines.extend(world.villages().map(|(cell, village)| {
            let Village { kind, houses, age, level, points } = village;
            let points = of(points, Some(laws.villages.gauge));
            format!("{kind:?} at {cell}: houses {houses}, age {age}, level {level}, points {points}")
        }));
        for (objective, is_met) in level.objectives.iter().zip(data.met) {
            lines.push(format!("[{}] {}", if is_met { 'x' } else { ' ' }, objective.describe(laws, world)));
            for part in objective.parts() {
                if let Objective::Picture(picture) = part {
                    lines.push(map::draw_picture(picture));
                }
            }
        }
        lines.push(format!(
            "Cards played: {}. Types played: {}. Plays left this year: {}. Deck: {}.",
            of(data.cards_played(), limits.cards),
            of(data.types_played(), limits.card_types),
            table.plays_left(PLAYS),
            table.pile(DECK.area()).len()
        ));
        let hand: Vec<_> = table.pile(HAND.area()).map(|card| Face::of(card).to_string()).collect();
        lines.push(format!("Hand: {}", hand.join(", ")));
        lines.join("\n")
    }

    fn label(&self, _: &Solitaire, _: &View<Data>, action: Action) -> String {
        match action {
            Action::Play(face, cell) => format!("Play {face} at {cell}"),
            Action::Use(ability, cell) => format!("Use {ability:?} of the village at {cell}"),
            Action::EndYear => "End the year".into(),
        }
    }

    fn narrate(&self, _: &Solitaire, event: Event, _: Player) -> Option<String> {
        news::narrate(event)
    }

    /// All of them, since any terrain can come about and villages use the abilities.
    fn cards(&self, game: &Solitaire, _: &View<Data>) -> String {
        Vec::from_iter(Face::all().map(|face| format!("{face}: {}", text(&game.setup().laws, face))))
            .join("\n")
    }
}

fn of(count: impl Display, limit: Option<impl Display>) -> String {
    limit.map_or(count.to_string(), |limit| format!("{count} of {limit}"))
}

fn text(laws: &Laws, face: Face) -> String {
    let law = match face {
        Face::Ability(ability) => return ability.text().into(),
        Face::Terrain(terrain) => &laws.terrain[terrain],
    };
    let parts = [
        Some(format!("Green {}", law.green)),
        law.rises.map(|(threshold, terrain)| format!("rises to {terrain:?} at {threshold}")),
        law.falls.map(|(threshold, terrain)| format!("falls to {terrain:?} below {threshold}")),
        (face == Face::Terrain(Terrain::Water)).then(|| {
            let WaterLaw { capacity, fills_at, drains_below } = laws.water;
            format!("fills up to {capacity} at {fills_at}; drains to Playa below {drains_below}")
        }),
        law.village.map(|kind| format!("holds a {kind:?}")),
        Some(format!("houses {:+} a year.", law.growth)),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join("; ")
}
