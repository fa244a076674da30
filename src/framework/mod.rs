//! Zones, phases, hidden information and records, for any card game. It knows nothing of mana.
//!
//! A game declares its [`Zone`]s and [`Step`]s and implements [`Game`]. The game itself never changes in a
//! match. What does is a [`State`], which is plain data: copy it to search.
//!
//! | To | Start at |
//! |---|---|
//! | Declare zones and steps | [`Plan`], [`Zone`], [`Step`] |
//! | Write the rules | [`Game`], and [`Dealer`] to move cards |
//! | Search | [`Game::legal_actions`], [`Game::apply`], [`Game::sample`] |
//! | Host a match, with undo and saves | [`Session`], [`Record`] |
//! | Show a player what they may know | [`View`], [`Event::seen_by`] |
//! | Test a game | [`conform`] |
//!
//! `docs/framework.md` has the rules, and a whole game as an example.

mod card;
mod conformance;
mod dealer;
mod digest;
mod event;
mod flow;
mod game;
mod json;
mod layout;
mod lifecycle;
mod metrics;
mod piles;
mod position;
mod random;
mod receipt;
mod record;
mod session;
mod slots;
mod table;
mod view;
mod zone;

pub use card::{Card, Player, Players};
pub use conformance::{Violation, conform};
pub use dealer::{Dealer, Refused, To};
pub use digest::digest_of;
pub use event::{Event, Note, Observer, Place};
pub use flow::{Outcome, Step};
#[cfg(feature = "rules")]
pub(crate) use game::finish_action;
pub use game::{Game, IllegalAction, State};
pub use layout::{Layout, Plan, SetupError, WhenEmpty};
pub use lifecycle::{Stage, Transition, Transitions};
pub use metrics::{Metrics, Tally};
pub use position::Position;
pub use random::Random;
pub(crate) use receipt::{Receipt, Rejection};
pub use record::{Occupant, Record, RecordError, fingerprint};
pub use session::Session;
pub use slots::{Slot, Slots};
pub use table::{Spot, Table};
pub use view::View;
pub use zone::{Area, Visibility, Zone};
