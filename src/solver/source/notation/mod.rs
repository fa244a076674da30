//! The text notation of abilities, sources and pools. [`Source`](crate::Source) documents it.

mod expenses;
mod read;
#[cfg(feature = "std")]
mod recent;
mod words;
mod write;
