//! The framework, through games that know nothing of mana.

mod actions;
mod hidden;
mod records;
mod tricks;
mod turns;
