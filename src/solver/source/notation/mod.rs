//! The text notation of abilities, sources and pools. [`Source`](crate::Source) documents it.

mod read;
#[cfg(feature = "std")]
mod recent;
mod write;
