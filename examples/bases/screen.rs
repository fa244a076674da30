//! The table, as text.

use crate::board::{self, BASE, BREAKPOINT, DECK, DISCARD, HAND, POWER, PRIZES, VOCABULARY};
use crate::rules::{Bases, POINTS_TO_WIN};
use manasolve::framework::{Event, Game, Player, Slot, View};
use manasolve::rules::{Action, Data, Match, Scene};
use manasolve::terminal::Presenter;

pub(crate) struct Screen;

impl Presenter<Match<Bases>> for Screen {
    fn board(&self, game: &Match<Bases>, view: &View<Data<Bases>>) -> String {
        let (state, you) = (view.visible(), view.player());
        let scene = game.scene(state);
        let mut lines: Vec<_> = scene.of_type(BASE).flat_map(|base| site(&scene, base)).collect();
        for player in game.layout().players().iter() {
            let [deck, hand, discard] =
                [DECK, HAND, DISCARD].map(|zone| state.table.pile(zone.of(player)).len());
            let points = state.data.own.points[player.index()];
            lines.push(format!(
                "{player}: {points}/{POINTS_TO_WIN} points; deck {deck}, hand {hand}, discard {discard}"
            ));
        }
        lines.push(format!("You are {you}, and hold:"));
        let hand = state.table.pile(HAND.of(you));
        lines.extend(hand.map(|card| format!("  {}", VOCABULARY.describe(game.definition(card)))));
        lines.extend(game.prompt(state));
        lines.join("\n")
    }

    fn label(&self, game: &Match<Bases>, view: &View<Data<Bases>>, action: Action<()>) -> String {
        game.describe(view.visible(), action)
    }

    fn narrate(&self, game: &Match<Bases>, event: Event, viewer: Player) -> Option<String> {
        game.narrate(event, Some(viewer))
    }

    fn cards(&self, game: &Match<Bases>, view: &View<Data<Bases>>) -> String {
        Vec::from_iter(game.describe_cards(view.visible())).join("\n")
    }
}

/// A line for a base, and one for each player who has units there.
fn site(scene: &Scene<'_>, base: Slot) -> Vec<String> {
    let card = |slot| scene.definition(scene.table().card(slot).unwrap_or_default());
    let units = board::units_at(scene, base);
    let title = format!(
        "{}: power {}/{}, prizes {}. {}",
        card(base).name(),
        board::power(scene, units),
        scene.stat(base, BREAKPOINT),
        PRIZES.map(|prize| scene.stat(base, prize).to_string()).join("-"),
        card(base).text().join(" ")
    );
    let sides = scene.layout().players().iter().filter_map(|player| {
        let own = units & scene.owned(player);
        let names: Vec<_> =
            own.map(|unit| format!("{} {}", card(unit).name(), scene.stat(unit, POWER))).collect();
        (!own.is_empty())
            .then(|| format!("  {player} has {}: {}", board::power(scene, own), names.join(", ")))
    });
    [title.trim_end().into()].into_iter().chain(sides).collect()
}
