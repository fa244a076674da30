//! The raw bindings. `js/` wraps them, and checks the type of each argument first: wasm-bindgen would
//! coerce it in silence.
//!
//! Objects live in slabs and are passed as indices, which is several times faster than wasm-bindgen's
//! classes. `js/handle.ts` sees to it that an index is live.

#![cfg(any(feature = "solver", feature = "cards", feature = "duel"))]
#![allow(unreachable_pub, reason = "wasm-bindgen exports what is `pub`")]

#[cfg(feature = "cards")]
mod cards;
#[cfg(feature = "duel")]
mod duel;
#[cfg(feature = "cards")]
mod odds;
#[cfg(any(feature = "cards", feature = "duel"))]
mod seed;
#[cfg(feature = "solver")]
mod solver;

use manasolve::protocol::{self, Problem};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../../js/error.ts")]
extern "C" {
    #[wasm_bindgen(js_name = errorFromJson)]
    fn error_from_json(problem: &str) -> JsValue;
}

/// Anything that becomes a `ManasolveError`.
pub struct Thrown(Box<Problem>);

impl<E: Into<Problem>> From<E> for Thrown {
    #[cold]
    #[inline(never)]
    fn from(error: E) -> Self {
        Self(Box::new(error.into()))
    }
}

impl From<Thrown> for JsValue {
    #[cold]
    #[inline(never)]
    fn from(Thrown(problem): Thrown) -> Self {
        error_from_json(&protocol::to_json(&problem))
    }
}

#[cfg(any(feature = "solver", feature = "cards"))]
type Outcome<T> = Result<T, Thrown>;
