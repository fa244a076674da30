//! The year, the player's moves, and winning.

use crate::cards::{Ability, Face};
use crate::file::Document;
use crate::grid::Cell;
use crate::laws::Laws;
use crate::level::{Level, MOST_OBJECTIVES, Mode};
use crate::news::News;
use crate::world::{Village, World};
use crate::{climate, disasters, villages};
use enum_map::EnumMap;
use manasolve::framework::{
    Dealer, Event, Game, Layout, Note, Observer, Outcome, Plan, Player, Position, SetupError, Stage, State,
    Step, To, WhenEmpty, Zone, digest_of,
};
use serde::{Deserialize, Serialize};

pub(crate) const DECK: Zone = Zone::new(0, "deck", Stage::Deck);
pub(crate) const HAND: Zone = Zone::new(1, "hand", Stage::Hand);
const PLAYED: Zone = Zone::new(2, "played", Stage::Play);
const DISCARD: Zone = Zone::new(3, "discard", Stage::Discard);
/// The allowance of the plan that every card counts against.
pub(crate) const PLAYS: usize = 0;

/// A save holds both, so it needs no other file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    pub(crate) laws: Laws,
    pub(crate) level: Level,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Data {
    pub(crate) world: World,
    pub(crate) met: [bool; MOST_OBJECTIVES],
    /// How often each card has been played.
    played: EnumMap<Face, u32>,
}

impl Data {
    pub(crate) fn cards_played(&self) -> u32 {
        self.played.values().sum()
    }

    pub(crate) fn types_played(&self) -> usize {
        self.played.values().filter(|&&times| times > 0).count()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Action {
    Play(Face, Cell),
    /// The village of this cell empties its gauge to use an ability there.
    Use(Ability, Cell),
    EndYear,
}

#[derive(Clone, Copy)]
pub(crate) enum Phase {
    Input,
    Averages,
    Water,
    Change,
    Disasters,
    Villages,
    Points,
    Review,
}

#[derive(Clone, Debug)]
pub(crate) struct Solitaire {
    setup: Setup,
    layout: Layout,
    position: State<Data>,
}

impl Solitaire {
    pub(crate) fn new(setup: Setup) -> Result<Self, SetupError> {
        let Setup { laws, level } = &setup;
        laws.check().and(level.check()).map_err(SetupError::new)?;
        let (pile, when_empty) =
            if level.has(Mode::FaceUp) { (HAND, WhenEmpty::Nothing) } else { (DECK, WhenEmpty::Reshuffle) };
        let zones = &[DECK, HAND, PLAYED, DISCARD];
        let layout =
            Layout::new(&Plan { zones, plays: &[level.hand.plays], when_empty, turn_limit: u16::MAX }, 1)?;
        let cards = level.deck(laws).map_err(SetupError::new)?.into_iter().map(Face::card);
        let (table, _) = Position::default().add(pile.area(), cards).validate(&layout, Self::STEPS)?;
        let world = level.world(laws).map_err(SetupError::new)?;
        let data = Data { world, met: Default::default(), played: EnumMap::default() };
        Ok(Self { setup, layout, position: State { table, data } })
    }

    fn is_within_limits(&self, data: &Data, face: Face) -> bool {
        let limits = self.setup.level.limits;
        limits.cards.is_none_or(|most| data.cards_played() < most.into())
            && limits.card_types.is_none_or(|most| data.played[face] > 0 || data.types_played() < most.into())
    }

    fn usable_abilities(&self, village: Village) -> &[Ability] {
        let law = &self.setup.laws.villages;
        match &law.abilities[village.kind] {
            _ if village.points < law.gauge => &[],
            all if self.setup.level.has(Mode::Sandbox) => all,
            all => &all[..village.level.into()],
        }
    }

    fn check_objectives(&self, State { table, data }: &mut State<Data>) {
        let Setup { laws, level: Level { objectives, .. } } = &self.setup;
        for (objective, is_met) in objectives.iter().zip(&mut data.met) {
            *is_met = *is_met || objective.progress(laws, &data.world) == 1.0;
        }
        if !objectives.is_empty() && !data.met[..objectives.len()].contains(&false) {
            table.finish(Outcome::Won(Player::FIRST));
        }
    }
}

impl Game for Solitaire {
    type Data = Data;
    type Action = Action;
    type Step = Phase;
    type Setup = Setup;

    const NAME: &'static str = "hex";
    const STEPS: &'static [Step<Phase>] = &[
        Step::input(Phase::Input, "input"),
        Step::automatic(Phase::Averages, "averages"),
        Step::automatic(Phase::Water, "water"),
        Step::automatic(Phase::Change, "change"),
        Step::automatic(Phase::Disasters, "disasters"),
        Step::automatic(Phase::Villages, "villages"),
        Step::automatic(Phase::Points, "points"),
        Step::automatic(Phase::Review, "review"),
    ];
    const HORIZON: usize = 3;

    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn position(&self) -> &State<Data> {
        &self.position
    }

    fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The names of a tile's fields are thus part of the format of saves.
    fn digest(&self, State { data, .. }: &State<Data>) -> u64 {
        let tiles: Vec<_> = data.world.tiles().collect();
        let met = &data.met[..self.setup.level.objectives.len()];
        let played: Vec<_> = data.played.iter().filter(|&(_, &times)| times > 0).collect();
        digest_of((tiles, met, played))
    }

    fn begin_step(&self, state: &mut State<Data>, step: Phase, observer: &mut impl Observer) {
        let (Setup { laws, level }, table, world) = (&self.setup, &mut state.table, &mut state.data.world);
        let tell = |news: News, cell| observer.observe(Event::Note(news.at(cell)));
        match step {
            Phase::Input => {
                Dealer::new(&self.layout, table, observer).refill(Player::FIRST, level.hand.size.into())
            }
            Phase::Averages => climate::store_averages(laws, world),
            Phase::Water => climate::store_inflows(laws, world),
            Phase::Change => climate::change_tiles(laws, world),
            Phase::Disasters => disasters::run(laws, world, table.random(), tell),
            Phase::Villages => villages::run(laws, world, table.random(), tell),
            Phase::Points => villages::earn_points(laws, world, tell),
            Phase::Review => {
                Dealer::new(&self.layout, table, observer).send_all(PLAYED.area(), To::Discard);
                self.check_objectives(state);
                if level.limits.years == Some(state.table.turn()) {
                    state.table.finish(Outcome::Lost);
                }
            }
        }
    }

    fn offer(&self, State { table, data }: &State<Data>, mut offer: impl FnMut(Action)) {
        let (laws, world) = (&self.setup.laws, &data.world);
        offer(Action::EndYear);
        for (cell, village) in world.villages() {
            self.usable_abilities(village).iter().for_each(|&ability| offer(Action::Use(ability, cell)));
        }
        let hand = table.distinct(HAND.area()).map(Face::of);
        for face in hand.filter(|&face| table.plays_left(PLAYS) > 0 && self.is_within_limits(data, face)) {
            let play = |cell| offer(Action::Play(face, cell));
            match face {
                Face::Terrain(_) => world.frontier().for_each(play),
                Face::Ability(ability) => {
                    let cells = world.tiles().map(|(cell, _)| cell);
                    cells.filter(|&cell| ability.has_effect(laws, world, cell)).for_each(play);
                }
            }
        }
    }

    fn perform(&self, state: &mut State<Data>, action: Action, observer: &mut impl Observer) {
        let (laws, State { table, data }) = (&self.setup.laws, &mut *state);
        match action {
            Action::EndYear => table.end_step(),
            Action::Play(face, cell) => {
                let held =
                    table.find(&self.layout, HAND.area(), face.card()).expect("an offered card is held");
                let mut dealer = Dealer::new(&self.layout, table, observer);
                dealer.play(held, To::Area(PLAYED.area()), PLAYS).expect("an offered card can be played");
                dealer.note(Note { card: Some(face.card()), ..News::CardLands.at(cell) });
                face.play(laws, &mut data.world, cell);
                data.played[face] += 1;
            }
            Action::Use(ability, cell) => {
                observer.observe(Event::Note(News::VillageActs.at(cell)));
                ability.apply(laws, &mut data.world, cell);
                if let Some(village) = data.world.tile_mut(cell).and_then(|tile| tile.village.as_mut()) {
                    village.points = 0;
                }
            }
        }
        self.check_objectives(state);
    }

    /// How far the objectives are ahead of the calendar. A tile's place matters only from the next year on,
    /// so the forecast counts as much as the present.
    fn promise(&self, State { table, data }: &State<Data>, _: Player) -> f32 {
        let Setup { laws, level: Level { objectives, limits, .. } } = &self.setup;
        let coming = climate::forecast(laws, data.world);
        let progress = objectives.iter().zip(data.met).map(|(objective, is_met)| match is_met {
            true => 1.0,
            false => objective.progress(laws, &data.world).midpoint(objective.progress(laws, &coming)),
        });
        let done = progress.sum::<f32>() / objectives.len().max(1) as f32;
        let years_gone = table.turn() - u16::from(table.outcome().is_none());
        let elapsed = limits.years.map_or(0.0, |years| f32::from(years_gone) / f32::from(years));
        done.midpoint(1.0 - elapsed)
    }
}
