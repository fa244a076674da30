//! The JSON shapes that serde's derive does not offer, or offers only with vague errors.

use alloc::{string::String, vec, vec::Vec};
use core::{fmt, marker::PhantomData};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

/// A value in its short form, as text, or in full, as an object.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), serde(untagged))]
pub enum TextOr<T> {
    /// The short form.
    Text(String),
    /// The full form.
    Full(T),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for TextOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Either<T> {
            type Value = TextOr<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string or an object")
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
                Ok(TextOr::Text(text.into()))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map)).map(TextOr::Full)
            }
        }

        deserializer.deserialize_any(Either(PhantomData))
    }
}

/// A struct that must be written as an object. By itself, serde would also take an array of its fields.
pub(super) struct Object<T>(pub(super) T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Fields<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Fields<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map))
            }
        }

        deserializer.deserialize_map(Fields(PhantomData)).map(Self)
    }
}

/// Reads a field that is an object.
pub(super) fn object<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    field: D,
) -> Result<Option<T>, D::Error> {
    Object::deserialize(field).map(|Object(value)| Some(value))
}

/// Reads a field that is an array of objects.
pub(super) fn objects<'de, T: Deserialize<'de>, U: From<Vec<T>>, D: Deserializer<'de>>(
    field: D,
) -> Result<U, D::Error> {
    Ok(Vec::deserialize(field)?.into_iter().map(|Object(value)| value).collect::<Vec<_>>().into())
}

/// Reads a field that may be left out but not be `null`, which is what JavaScript makes of NaN.
pub(super) fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    field: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

/// Reads a list of uses, each a tag or a list of tags.
pub(super) fn uses<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Vec<Vec<String>>>, D::Error> {
    struct Use(Vec<String>);

    impl<'de> Visitor<'de> for Use {
        type Value = Self;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a tag or a list of tags")
        }

        fn visit_str<E: Error>(self, tag: &str) -> Result<Self, E> {
            Ok(Self(vec![tag.into()]))
        }

        fn visit_seq<A: SeqAccess<'de>>(self, tags: A) -> Result<Self, A::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(tags)).map(Self)
        }
    }

    impl<'de> Deserialize<'de> for Use {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_any(Self(Vec::new()))
        }
    }

    Ok(Some(Vec::deserialize(field)?.into_iter().map(|Use(tags)| tags).collect()))
}
