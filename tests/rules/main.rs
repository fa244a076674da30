//! The rules engine and its card language, with the duel's vocabulary and cards made for each test.

mod abilities;
mod duel;
mod language;
mod layers;
mod paying;
mod properties;
mod random_cards;
mod records;
mod references;
mod sequences;
mod stage;
