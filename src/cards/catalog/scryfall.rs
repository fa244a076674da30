//! The fields of Scryfall's objects that matter here.

use super::printing::{Alias, Printing};
use crate::cards::{Card, Face};
use serde::Deserialize;
use serde::de::{Error, IgnoredAny, MapAccess};
use std::{format, string::String, vec::Vec};

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
pub(super) enum Field {
    Object,
    Name,
    Layout,
    ManaCost,
    TypeLine,
    OracleText,
    Colors,
    CardFaces,
    PrintedName,
    FlavorName,
    SetType,
    PromoTypes,
    Data,
    HasMore,
    TotalCards,
    Details,
    Meta,
    #[serde(other)]
    Other,
}

/// A JSON object as far as it has been read. Its fields come in any order, so only the end shows what it is.
#[derive(Default)]
pub(super) struct Object {
    /// Scryfall's word for it, such as `card`, `list` or `error`.
    pub(super) kind: Option<String>,
    pub(super) name: Option<String>,
    pub(super) has_more: Option<bool>,
    pub(super) total_cards: Option<u64>,
    /// Whether it has the field that MTGJSON's files begin with.
    pub(super) has_meta: bool,
    /// An error's explanation.
    details: Option<serde_json::Value>,
    printing: Printing,
    faces: Option<Vec<PrintedFace>>,
}

#[derive(Deserialize)]
struct PrintedFace {
    name: String,
    mana_cost: Option<String>,
    type_line: Option<String>,
    oracle_text: Option<String>,
    colors: Option<Vec<char>>,
    printed_name: Option<String>,
    flavor_name: Option<String>,
}

impl Object {
    /// Reads the value of one field.
    pub(super) fn read<'de, A: MapAccess<'de>>(&mut self, field: Field, map: &mut A) -> Result<(), A::Error> {
        let card = &mut self.printing.card;
        match field {
            // A second name is most likely a second card, which would be lost.
            Field::Name if self.name.is_some() => return Err(Error::duplicate_field("name")),
            Field::Name => self.name = Some(map.next_value()?),
            Field::Object => self.kind = map.next_value()?,
            Field::Layout => card.layout = map.next_value()?,
            Field::ManaCost => card.mana_cost = map.next_value()?,
            Field::TypeLine => card.type_line = map.next_value()?,
            Field::OracleText => card.oracle_text = map.next_value()?,
            Field::Colors => card.colors = map.next_value()?,
            Field::CardFaces => self.faces = map.next_value()?,
            Field::PrintedName | Field::FlavorName => {
                let name: Option<String> = map.next_value()?;
                self.printing.aliases.extend(name.map(|name| Alias { name, face: None }));
            }
            Field::SetType => self.printing.set_type = map.next_value()?,
            Field::PromoTypes => {
                let types: Option<Vec<String>> = map.next_value()?;
                self.printing.is_playtest = types.iter().flatten().any(|kind| kind == "playtest");
            }
            Field::HasMore => self.has_more = map.next_value()?,
            Field::TotalCards => self.total_cards = map.next_value()?,
            Field::Details if self.name.is_none() => self.details = map.next_value()?,
            Field::Meta => self.has_meta = map.next_value::<Option<IgnoredAny>>()?.is_some(),
            Field::Details | Field::Data | Field::Other => drop(map.next_value::<IgnoredAny>()?),
        }
        Ok(())
    }

    /// What it is, if it says that it is neither a card nor a list.
    pub(super) fn other_kind(&self) -> Option<String> {
        Some(match self.kind.as_deref()? {
            "card" | "list" => return None,
            "bulk_data" => "this is Scryfall's index of bulk data, not the cards; download the file that \
                            its `jsonl_download_uri` names"
                .into(),
            "error" => match &self.details {
                Some(details) => format!("this is an error from Scryfall, which says {details}"),
                None => "this is an error from Scryfall".into(),
            },
            kind => format!("this is Scryfall's `{kind}` object, not a card"),
        })
    }

    /// `None` if it has no name.
    pub(super) fn into_printing(self) -> Option<Printing> {
        let Printing { card, mut aliases, .. } = self.printing;
        if let Some(faces) = &self.faces {
            aliases.extend(face_aliases(faces, |face| face.printed_name.as_deref()));
            aliases.extend(face_aliases(faces, |face| face.flavor_name.as_deref()));
        }
        let card_faces = self.faces.map(|faces| faces.into_iter().map(Face::from).collect());
        Some(Printing { card: Card { name: self.name?, card_faces, ..card }, aliases, ..self.printing })
    }
}

/// The faces' aliases of one kind, and the full name that those make, which Scryfall does not list.
fn face_aliases(faces: &[PrintedFace], alias_of: fn(&PrintedFace) -> Option<&str>) -> Vec<Alias> {
    let named = |(index, face)| Some(Alias { name: alias_of(face)?.into(), face: Some(index) });
    let mut aliases: Vec<_> = faces.iter().enumerate().filter_map(named).collect();
    if !aliases.is_empty() {
        let names: Vec<_> = faces.iter().map(|face| alias_of(face).unwrap_or(&face.name)).collect();
        aliases.push(Alias { name: names.join(" // "), face: None });
    }
    aliases
}

impl From<PrintedFace> for Face {
    fn from(PrintedFace { name, mana_cost, type_line, oracle_text, colors, .. }: PrintedFace) -> Self {
        Self { name, mana_cost, type_line, oracle_text, colors }
    }
}
