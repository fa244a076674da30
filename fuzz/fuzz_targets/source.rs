//! The same for the notation of sources, abilities, pools and amounts.

#![no_main]

use manasolve::{Ability, Amounts, ParseError, Pool, Source};
use std::fmt::{Debug, Display};
use std::str::FromStr;

fn reads_back<T: FromStr<Err = ParseError> + Display + Debug + PartialEq>(text: &str) {
    match text.parse::<T>() {
        Ok(value) => assert_eq!(value.to_string().parse(), Ok(value)),
        Err(error) => assert!(text.get(error.span()).is_some()),
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    reads_back::<Source>(text);
    reads_back::<Ability>(text);
    reads_back::<Pool>(text);
    if let Some(amounts) = text.parse::<Amounts>().ok().filter(|amounts| amounts.total() > 0) {
        assert_eq!(amounts.to_string().parse(), Ok(amounts));
    }
});
