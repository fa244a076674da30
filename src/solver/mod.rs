//! Sources, boards and the payment solver. `docs/solver.md` explains the method.

mod ability;
mod amounts;
mod board;
mod choices;
mod error;
mod greedy;
mod matching;
mod meter;
pub(crate) mod notation;
mod others;
mod payer;
mod payment;
mod payments;
mod pending;
mod pool;
mod query;
mod regions;
mod restriction;
mod route;
mod search;
mod shortfall;
mod singles;
mod slot;
mod source;
mod spell;
mod supply;
mod together;
mod unpaid;
mod verify;

pub use ability::{Ability, UnsupportedSymbol};
#[cfg(feature = "cards")]
pub(crate) use ability::{Bundle, Units};
pub use amounts::Amounts;
#[cfg(feature = "rules")]
pub(crate) use board::Spare;
pub use board::{Board, TapError};
pub use choices::Colors;
pub use error::PayError;
pub use payer::Payer;
pub use payment::{Activation, Origin, Payment, Spend, Target};
pub use payments::Payments;
pub use pending::{NotNeeded, PendingCost, Tender};
pub use pool::{Mana, Pool};
pub use query::Query;
pub use restriction::{Purpose, Restriction, Tags};
pub use shortfall::Shortfall;
pub use source::Source;
pub use spell::Spell;
use supply::Supply;
pub use together::Selection;
pub use unpaid::Unpaid;
pub use verify::Fault;
