//! Sources, boards and the payment solver. `docs/solver.md` explains the method, and has a glossary.
//!
//! A [`source`] is worked out once, and a [`board`] adds sources up as tables. A question takes the [`route`]: the
//! tables answer most, [`pay`] plans a payment, and the [`search`] takes what is left. [`choose`] builds on those.

mod board;
mod choose;
mod classes;
mod error;
mod life;
mod meter;
mod pay;
mod payer;
mod query;
mod route;
mod search;
mod source;
mod spell;

pub use board::{Board, TapError};
pub use choose::{AbilityRank, Colors, Payments, Selection};
pub use error::PayError;
pub use pay::by_hand::{Move, PaymentStatus, PendingPayment};
pub use pay::payment::{Activation, Origin, Payment, Spend, Step, Target};
pub use pay::pending::{NotNeeded, PendingCost, Tender};
pub use pay::refusal::{Shortfall, Unpaid};
pub use pay::verify::Fault;
pub use payer::Payer;
pub use query::Query;
pub use source::Source;
pub use source::ability::{Ability, AbilityError, UnsupportedSymbol};
pub use source::amounts::Amounts;
pub use source::permanents::PermanentCost;
pub use source::pool::{Mana, Pool};
pub use source::restriction::{Purpose, Restriction};
pub use spell::Spell;
