//! The text notation of abilities, sources and pools. [`Source`](crate::Source) documents it.

mod read;
#[cfg(feature = "std")]
mod recent;
mod write;

#[cfg(feature = "protocol")]
pub(crate) use read::{adds_from_text, covers_from_text};
