//! The tests that `build.rs` makes of the manual.

include!(concat!(env!("OUT_DIR"), "/tests.rs"));
