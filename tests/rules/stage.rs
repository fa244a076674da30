//! Setting a scene, and playing it by the names of cards.

use manasolve::duel::{self, Duel, Move, VOCABULARY};
use manasolve::framework::{Event, Game, Note, Player, Session, Slot, Transition, Zone};
use manasolve::rules::{Action, Match, Placement, Scene, Seat, Setup};

/// Cards that every test has.
const COMMON: &str = r#"(version: 1, cards: [
    (name: "Keep", type: "base", stats: {"health": 20}),
    (name: "Pawn", type: "unit", cost: "0", stats: {"attack": 1, "health": 1}),
    (name: "Ox", type: "unit", tags: "beast", cost: "0", stats: {"attack": 2, "health": 5}),
    (name: "Wall", type: "structure", cost: "0", stats: {"health": 5}),
    (name: "Slay", type: "action", cost: "0", abilities: [OnPlay(target: "unit", do: [Destroy(Target)])]),
    (name: "Zap", type: "action", cost: "0", abilities: [OnPlay(target: "unit|base", do: [Damage(Target, 3)])]),
    (name: "W", type: "source", abilities: [Mana("W")]),
    (name: "U", type: "source", abilities: [Mana("U")]),
    (name: "B", type: "source", abilities: [Mana("B")]),
])"#;

pub(crate) const ME: Player = Player::FIRST;
pub(crate) const YOU: Player = Player::SECOND;

pub(crate) struct Stage {
    pub(crate) session: Session<Match<Duel>>,
    told: usize,
}

/// The first player's main step. Each side is such as `hand: Zap, Zap; lane: Ox; mod: Drill`.
pub(crate) fn stage(cards: &str, mine: &str, yours: &str) -> Stage {
    with_mods(cards, "", mine, yours)
}

pub(crate) fn with_mods(cards: &str, mods: &str, mine: &str, yours: &str) -> Stage {
    let file = format!("(version: 1, cards: [{cards}], mods: [{mods}])");
    let set = duel::load_cards(&[("common", COMMON), ("test", &file)]).unwrap();
    let seat = |text: &str| {
        let mut seat = Seat::default().with(duel::BASE, "Keep", 1);
        for (zone, names) in text.split(';').filter_map(|part| part.split_once(':')) {
            for name in names.split(',').map(str::trim) {
                match zone.trim() {
                    "mod" => seat.mods.push(name.into()),
                    zone => seat
                        .cards
                        .push(Placement { zone: zone.into(), ..Placement::new(duel::DECK, name, 1) }),
                }
            }
        }
        seat.with(duel::DECK, "W", 3)
    };
    let setup = Setup {
        seats: vec![seat(mine), seat(yours)],
        turn: 3,
        step: Some("main".into()),
        ..Setup::default()
    };
    Stage::of(Session::new(Match::new(&set, setup).unwrap(), 1))
}

impl Stage {
    pub(crate) fn of(session: Session<Match<Duel>>) -> Self {
        Self { session, told: 0 }
    }

    pub(crate) fn scene(&self) -> Scene<'_> {
        self.session.game().scene(self.session.state())
    }

    pub(crate) fn labels(&self) -> Vec<String> {
        let label = |action| self.session.game().describe(self.session.state(), action);
        self.session.legal_actions().into_iter().map(label).collect()
    }

    /// The first legal action whose English has these words.
    pub(crate) fn find(&self, words: &str) -> Option<Action<Move>> {
        self.labels()
            .iter()
            .position(|label| label.contains(words))
            .map(|index| self.session.legal_actions()[index])
    }

    /// Takes actions, such as `Play Zap > enemy Ox`.
    pub(crate) fn act(&mut self, actions: &str) -> &mut Self {
        for words in actions.split(" > ") {
            let action = self.find(words).unwrap_or_else(|| panic!("no `{words}` among {:?}", self.labels()));
            self.session.apply(action).unwrap();
        }
        self
    }

    pub(crate) fn slot(&self, player: Player, name: &str) -> Slot {
        let scene = self.scene();
        scene
            .owned(player)
            .find(|&slot| scene.definition(scene.table().card(slot).unwrap()).name() == name)
            .expect(name)
    }

    pub(crate) fn stat(&self, player: Player, name: &str, stat: &str) -> i16 {
        self.scene().stat(self.slot(player, name), VOCABULARY.stat(stat))
    }

    /// A card's attack, and the health that it has left.
    pub(crate) fn body(&self, player: Player, name: &str) -> (i16, i16) {
        (self.stat(player, name, "attack"), self.scene().health_left(self.slot(player, name)))
    }

    pub(crate) fn life(&self, player: Player) -> i16 {
        self.body(player, "Keep").1
    }

    /// From the bottom, or from the lowest slot.
    pub(crate) fn names(&self, player: Player, zone: Zone) -> Vec<&'static str> {
        let (game, table) = (self.session.game(), &self.session.state().table);
        table
            .cards(game.layout(), zone.of(player))
            .map(|(_, card)| &*game.definition(card).name().to_owned().leak())
            .collect()
    }

    pub(crate) fn tapped(&self) -> Vec<&str> {
        let scene = self.scene();
        scene.tapped().map(|slot| scene.definition(scene.table().card(slot).unwrap()).name()).collect()
    }

    fn news(&mut self) -> Vec<Event> {
        let events = self.session.events();
        events[std::mem::replace(&mut self.told, events.len())..].to_vec()
    }

    /// The triggers and the damage since the last log.
    pub(crate) fn log(&mut self) -> Vec<String> {
        let (news, game) = (self.news(), self.session.game());
        let name = |card| game.definition(card).name();
        let line = |event| match event {
            Event::Note(Note { what: "trigger", by: Some(by), .. }) => Some(name(by).to_owned()),
            Event::Note(Note { what: "damage", by: Some(by), card: Some(card), amount, .. }) => {
                Some(format!("{} {amount} {}", name(by), name(card)))
            }
            _ => None,
        };
        news.into_iter().filter_map(line).collect()
    }

    /// The transitions of the cards with this name since the last log.
    pub(crate) fn transitions(&mut self, name: &str) -> Vec<Transition> {
        let (news, game) = (self.news(), self.session.game());
        news.iter()
            .filter_map(Event::transition)
            .filter(|(card, _)| game.definition(*card).name() == name)
            .map(|(_, class)| class)
            .collect()
    }
}

/// A 1/9 unit that costs nothing, with these abilities.
pub(crate) fn unit(name: &str, abilities: &str) -> String {
    format!(
        r#"(name: "{name}", type: "unit", cost: "0", stats: {{"attack": 1, "health": 9}}, abilities: [{abilities}]),"#
    )
}

/// An action with this cost and these abilities.
pub(crate) fn spell(name: &str, cost: &str, abilities: &str) -> String {
    format!(r#"(name: "{name}", type: "action", cost: "{cost}", abilities: [{abilities}]),"#)
}

/// A free action with these effects.
pub(crate) fn doing(name: &str, effects: &str) -> String {
    spell(name, "0", &format!("OnPlay(do: [{effects}])"))
}
