//! The decklists of Magic Online (`.dek`) and Cockatrice (`.cod`).

use super::{DeckError, Entry, Section, line};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use std::{format, string::String, string::ToString, vec::Vec};

const COUNT: [&str; 2] = ["number", "quantity"];

pub(super) fn entries(text: &str) -> Result<Vec<Entry>, DeckError> {
    let (mut reader, mut entries) = (Reader::from_str(text), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    let (mut zone, mut depth, mut line, mut counted) = (Section::Main, 0usize, 1, 0);
    loop {
        let event = reader.read_event();
        let end = if event.is_ok() { reader.buffer_position() } else { reader.error_position() } as usize;
        line += text.bytes().take(end).skip(counted).filter(|&byte| byte == b'\n').count();
        counted = end;
        let mistake = |message| DeckError::new(line, message);
        match event.map_err(|error| mistake(format!("not well-formed XML: {error}")))? {
            Event::Start(element) => {
                depth += 1;
                entries.extend(read(&element, &mut zone, line).map_err(mistake)?);
            }
            Event::End(_) => depth -= 1,
            Event::Eof if depth > 0 => return Err(mistake("the XML is cut off".into())),
            Event::Eof => return Ok(entries),
            _ => {}
        }
    }
}

fn read(element: &BytesStart<'_>, zone: &mut Section, line: usize) -> Result<Option<Entry>, String> {
    let is = |name: &str| element.name().as_ref().eq_ignore_ascii_case(name);
    let get = |names: &[&str]| attribute(element, names).map_err(|error| error.to_string());
    if is("zone") {
        let name = get(&["name"])?.unwrap_or_default();
        *zone = line::section(&name).ok_or_else(|| format!("the zone `{name}` is not one that is known"))?;
    }
    if !is("card") && !is("cards") {
        return match get(&COUNT)? {
            Some(_) => Err(format!("`{:.40}` has a count, but is not a card", element.name().as_ref())),
            None => Ok(None),
        };
    }
    let name = get(&["name"])?.ok_or("the card has no name")?;
    let count = get(&COUNT)?.map_or(Ok(1), |count| {
        count.trim().parse().map_err(|_| format!("`{count}` is not a count of cards"))
    })?;
    let section = match get(&["sideboard"])?.map(|flag| flag.to_lowercase()).as_deref() {
        Some("true" | "1") => Section::Sideboard,
        Some("false" | "0") | None => *zone,
        Some(flag) => return Err(format!("`Sideboard` is true or false, not `{flag}`")),
    };
    Ok(Some(Entry { line, count, name, section, follows_gap: false }))
}

fn attribute(element: &BytesStart<'_>, names: &[&str]) -> quick_xml::Result<Option<String>> {
    for attribute in element.attributes() {
        let attribute = attribute?;
        if names.iter().any(|name| attribute.key.as_ref().eq_ignore_ascii_case(name)) {
            return Ok(Some(attribute.normalized_value(quick_xml::XmlVersion::Implicit1_0)?.into()));
        }
    }
    Ok(None)
}
