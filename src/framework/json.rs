//! JSON in the one form that a record's checksum is taken of.

use serde::de::{Deserialize, DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fmt::{self, Write};

/// A value as text, with no white space and its keys in order. As a tree it could take a hundred times the memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Json(String);

impl Json {
    pub(super) fn of(value: impl serde::Serialize) -> Self {
        serde_json::to_value(value)
            .and_then(Self::deserialize)
            .expect("a game's setup, actions and data can be written as JSON")
    }

    pub(super) fn read<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        serde_json::from_str(&self.0)
    }

    /// An array of values, each of which prints in this form.
    pub(super) fn array(items: impl Iterator<Item = impl fmt::Display>) -> Self {
        let Ok(array) = Self::list::<std::convert::Infallible>(['[', ']'], items.map(Ok));
        array
    }

    fn scalar<E>(value: impl Into<Value>) -> Result<Self, E> {
        Ok(Self(value.into().to_string()))
    }

    fn list<E>(
        [open, close]: [char; 2],
        items: impl Iterator<Item = Result<impl fmt::Display, E>>,
    ) -> Result<Self, E> {
        let mut text = String::from(open);
        for (index, item) in items.enumerate() {
            let _ = write!(text, "{}{}", if index > 0 { "," } else { "" }, item?);
        }
        text.push(close);
        Ok(Self(text))
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Any)
    }
}

struct Any;

macro_rules! scalars {
    ($($visit:ident: $kind:ty),*) => {$(
        fn $visit<E>(self, value: $kind) -> Result<Json, E> {
            Json::scalar(value)
        }
    )*};
}

impl<'de> Visitor<'de> for Any {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON")
    }

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Json, E> {
        Json::scalar(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        Json::list(['[', ']'], std::iter::from_fn(|| items.next_element::<Json>().transpose()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Json, A::Error> {
        let sorted: BTreeMap<String, Json> =
            std::iter::from_fn(|| fields.next_entry().transpose()).collect::<Result<_, _>>()?;
        let field = |(key, value): (String, Json)| Ok(format!("{}:{value}", Value::from(key)));
        Json::list(['{', '}'], sorted.into_iter().map(field))
    }
}
