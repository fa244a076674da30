//! The checks that every game must pass.

use super::{Card, Event, Game, Player, Random, Record, Session, State, Table};
use std::collections::HashSet;
use std::ops::Range;

/// A promise of the framework that a game broke.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("with seed {seed}, after {actions} actions: {broken}")]
pub struct Violation {
    /// The seed of the match.
    pub seed: u64,
    /// How many actions had been taken.
    pub actions: usize,
    /// What does not hold.
    pub broken: String,
}

/// Plays a match at random for each seed, and checks at every move that:
///
/// - there is a legal action, none is offered twice, each applies, and others are refused and change nothing;
/// - cards are conserved, and events tell of each spawned card that comes or goes;
/// - a copy plays on as the original does, and hashes alike;
/// - a sample has the same view, cards and legal actions, and depends on the view and the seed alone;
/// - no event names a card to a player who has not seen it;
/// - undo restores the state, a save loads to it, and the record replays.
pub fn conform<G: Game + Clone>(game: &G, seeds: Range<u64>) -> Result<(), Violation> {
    seeds.into_iter().try_for_each(|seed| {
        let mut session = Session::new(game.clone(), seed);
        play(&mut session, &mut Random::stream(seed, 1)).map_err(|broken| Violation {
            seed,
            actions: session.actions().len(),
            broken,
        })
    })
}

macro_rules! ensure {
    ($holds:expr, $($broken:tt)*) => {
        if !$holds {
            return Err(format!($($broken)*));
        }
    };
}

fn play<G: Game + Clone>(session: &mut Session<G>, random: &mut Random) -> Result<(), String> {
    let game = &session.game().clone();
    check_cards(game, &game.position().table, &session.state().table, session.events())?;
    let (mut earlier, mut known_kinds) = (Vec::new(), Default::default());
    check_events(game, &game.position().table, session.events(), &mut known_kinds)?;
    while let Some(player) = session.to_act() {
        let (before, known, legal) = (*session.state(), session.events().len(), session.legal_actions());
        check_actions(game, &before, &legal, random.pick(earlier.iter()))?;
        game.layout()
            .players()
            .iter()
            .try_for_each(|viewer| check_view(game, &before, viewer, random.bits()))?;
        // A save replays the whole match, so saves thin out as it grows.
        if random.below(4 + earlier.len()) < 4 {
            check_save(session)?;
        }
        let (action, mut copy) = (legal[random.below(legal.len())], before);
        ensure!(session.apply(action).is_ok(), "{action:?} is offered but refused");
        ensure!(
            game.apply(&mut copy, action, &mut ()).is_ok()
                && copy == *session.state()
                && game.hash(&copy) == game.hash(session.state()),
            "{action:?} does something else to a copy, or when nobody observes"
        );
        check_cards(game, &before.table, &copy.table, &session.events()[known..])?;
        check_events(game, &before.table, &session.events()[known..], &mut known_kinds)?;
        if random.below(16) == 0 && session.undo(player).is_some() {
            ensure!(*session.state() == before, "undoing {action:?} does not restore the state");
            ensure!(session.apply(action).is_ok(), "{action:?} is refused once it has been undone");
        }
        earlier.push(action);
    }
    check_actions(game, session.state(), &[], earlier.last())?;
    check_save(session)
}

fn check_actions<G: Game>(
    game: &G,
    state: &State<G::Data>,
    legal: &[G::Action],
    earlier: Option<&G::Action>,
) -> Result<(), String> {
    ensure!(
        legal.is_empty() == game.outcome(state).is_some(),
        "the game is not over, but no action is legal"
    );
    ensure!(
        legal.iter().collect::<HashSet<_>>().len() == legal.len(),
        "an action is offered twice: {legal:?}"
    );
    for &action in legal {
        ensure!(game.apply(&mut { *state }, action, &mut ()).is_ok(), "{action:?} is offered but refused");
    }
    if let Some(&action) = earlier.filter(|action| !legal.contains(action)) {
        let mut copy = *state;
        let is_refused = game.apply(&mut copy, action, &mut ()).is_err();
        ensure!(
            is_refused && copy == *state,
            "{action:?} is not offered, but it applies or changes the state"
        );
    }
    Ok(())
}

fn cards<G: Game>(game: &G, table: &Table) -> impl Iterator<Item = (Card, super::Players)> {
    let layout = game.layout();
    layout.areas().flat_map(|area| table.cards(layout, area)).map(|(spot, card)| (card, table.seen_by(spot)))
}

fn check_cards<G: Game>(game: &G, before: &Table, after: &Table, events: &[Event]) -> Result<(), String> {
    let mut missing = [0; 512];
    cards(game, before).for_each(|(card, _)| missing[usize::from(card.face())] += 1);
    cards(game, after).for_each(|(card, _)| missing[usize::from(card.face())] -= 1);
    for event in events {
        if let Event::Moved { card, from, to, .. } = *event {
            ensure!(card.is_spawned() || (from.is_some() && to.is_some()), "{card:?} appears or vanishes");
            missing[usize::from(card.face())] += i32::from(from.is_none()) - i32::from(to.is_none());
        }
    }
    let kind = missing.iter().position(|&count| count != 0).map(|face| face % 256);
    kind.map_or(Ok(()), |kind| Err(format!("the cards of kind {kind} are not conserved")))
}

fn check_view<G: Game>(game: &G, state: &State<G::Data>, player: Player, seed: u64) -> Result<(), String> {
    let view = game.view(state, player);
    let leaks = |(card, seen_by): (Card, super::Players)| card.is_hidden() == seen_by.contains(player);
    ensure!(!cards(game, &view.visible().table).any(leaks), "{player}'s view does not hide what is unseen");
    let sample = game.sample(&view, seed);
    let again = game.view(&sample, player);
    ensure!(again == view, "a sample of {player}'s view has another view");
    ensure!(game.sample(&again, seed) == sample, "equal views of {player} give different samples");
    check_cards(game, &state.table, &sample.table, &[])?;
    ensure!(game.to_act(&sample) == game.to_act(state), "in a sample, another player has to act");
    let [legal, sampled] = [state, &sample].map(|state| {
        let mut actions = Vec::new();
        game.legal_actions(state, &mut actions);
        actions
    });
    let is_same = legal.len() == sampled.len() && legal.iter().all(|action| sampled.contains(action));
    ensure!(is_same || game.to_act(state) != Some(player), "{player}'s legal actions depend on a secret");
    let action = Random::new(seed).pick(sampled.into_iter());
    ensure!(
        action.is_some_and(|action| game.apply(&mut { sample }, action, &mut ()).is_ok()),
        "a sample of {player}'s view cannot be played on"
    );
    Ok(())
}

fn check_events<G: Game>(
    game: &G,
    before: &Table,
    events: &[Event],
    known_kinds: &mut [HashSet<u8>; Player::MOST],
) -> Result<(), String> {
    for (player, known) in game.layout().players().iter().zip(known_kinds) {
        let seen = cards(game, before).filter(|(_, seen_by)| seen_by.contains(player));
        known.extend(seen.map(|(card, _)| card.kind()));
        for event in events {
            let named = match event.seen_by(player) {
                Event::Moved { card, .. } | Event::Revealed { card, .. } => {
                    known.insert(card.kind());
                    continue;
                }
                Event::Secured { card, .. } => [Some(card), None],
                Event::Note(note) => [note.card, note.by],
                _ => continue,
            };
            let is_known = |card: &Card| known.contains(&card.kind());
            ensure!(
                named.iter().flatten().all(is_known),
                "{event:?} names a card that {player} has not seen"
            );
        }
    }
    Ok(())
}

fn check_save<G: Game + Clone>(session: &Session<G>) -> Result<(), String> {
    let record = session.record().to_string().parse::<Record>();
    let loaded = record.and_then(|record| Session::resume(session.game().clone(), &record));
    let loaded = loaded.map_err(|error| format!("a save does not load: {error}"))?;
    ensure!(loaded.state() == session.state(), "a save loads to another state");
    ensure!(loaded.events() == session.events(), "a replay has other events");
    Ok(())
}
