//! The stored form of a match: a replay, or a save.

use super::json::Json;
use super::{Game, State, Table};
use crate::abridge::abridged;
use serde::{Deserialize, de::DeserializeOwned};
use std::{fmt, str::FromStr};

const FORMAT: &str = "manasolve record";
const VERSION: u32 = 1;

/// A hash of some bytes that is the same on every platform and in every version.
pub fn fingerprint(bytes: impl AsRef<[u8]>) -> u64 {
    xxhash_rust::xxh64::xxh64(bytes.as_ref(), 0)
}

/// A match as its setup, seed and actions. It prints as JSON and parses back.
///
/// A save is the record of an unfinished match, so it can be made at any moment. It holds the seed, and
/// with that every secret of the match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record(Fields);

/// Numbers of 64 bits are text, which JavaScript would otherwise round.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    format: String,
    version: u32,
    game: String,
    cards: String,
    setup: Json,
    seed: String,
    actions: Json,
    /// A digest of the table after the last action, which shows a replay that has gone another way.
    table: String,
    checksum: String,
}

/// Why a record cannot be read or replayed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant")]
pub enum RecordError {
    #[error("this is not a record of a game: {0}")]
    NotARecord(String),
    #[error("a record has at most {} bytes", Record::BYTES)]
    TooLarge,
    #[error("the record has format version {0}, and this program reads version {VERSION}: upgrade it")]
    Version(u32),
    #[error("the record is damaged: {0}")]
    Damaged(String),
    #[error("the record is of the game `{found}`, not `{expected}`")]
    OtherGame { found: String, expected: &'static str },
    #[error(
        "the record was made with other cards: their fingerprint is {found}, and that of these is {expected}"
    )]
    OtherCards { found: String, expected: String },
    #[error("the record was made with another setup")]
    OtherSetup,
    #[error("action {number} of the record, {action}, is not legal there")]
    IllegalAction { number: usize, action: String },
    #[error("the replay does not end as the recorded game did: the rules have changed")]
    Diverged,
}

impl RecordError {
    /// A stable name for the cause.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NotARecord(_) => "not_a_record",
            Self::TooLarge => "limit",
            Self::Version(_) => "record_version",
            Self::Damaged(_) => "damaged_record",
            Self::OtherGame { .. } | Self::OtherCards { .. } | Self::OtherSetup => "mismatched_record",
            Self::IllegalAction { .. } | Self::Diverged => "diverged_record",
        }
    }
}

impl Record {
    /// The most bytes that a record may have. A long duel takes about 10,000.
    pub const BYTES: usize = 16 << 20;

    pub(super) fn new<G: Game>(game: &G, seed: u64, actions: &[G::Action], state: &State<G::Data>) -> Self {
        let mut fields = Fields {
            format: FORMAT.into(),
            version: VERSION,
            game: G::NAME.into(),
            cards: hex(game.fingerprint()),
            setup: Json::of(game.setup()),
            seed: seed.to_string(),
            actions: Json::of(actions),
            table: digest(&state.table),
            checksum: String::new(),
        };
        fields.checksum = fields.checksum();
        Self(fields)
    }

    /// The setup from which to make the match again, if the record is of this game.
    pub fn setup<G: Game>(&self) -> Result<G::Setup, RecordError> {
        if self.0.game != G::NAME {
            return Err(RecordError::OtherGame { found: abridged(&self.0.game), expected: G::NAME });
        }
        read(&self.0.setup, "setup")
    }

    /// The seed and the actions, if the record is of this very match.
    pub(super) fn open<G: Game>(&self, game: &G) -> Result<(u64, Vec<G::Action>), RecordError> {
        let Fields { cards, seed, actions, .. } = &self.0;
        if Json::of(self.setup::<G>()?) != Json::of(game.setup()) {
            return Err(RecordError::OtherSetup);
        }
        if *cards != hex(game.fingerprint()) {
            return Err(RecordError::OtherCards {
                found: abridged(cards),
                expected: hex(game.fingerprint()),
            });
        }
        let seed = seed.parse().map_err(|_| RecordError::Damaged("its seed is not a number".into()))?;
        Ok((seed, read(actions, "actions")?))
    }

    pub(super) fn check_ending(&self, table: &Table) -> Result<(), RecordError> {
        if self.0.table == digest(table) { Ok(()) } else { Err(RecordError::Diverged) }
    }
}

impl Fields {
    fn checksum(&self) -> String {
        let Self { game, cards, setup, seed, actions, table, .. } = self;
        let [game, cards, seed, table] = [game, cards, seed, table].map(Json::of);
        hex(fingerprint(format!("[{game},{cards},{setup},{seed},{actions},{table}]")))
    }
}

impl FromStr for Record {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u32,
        }
        if text.len() > Self::BYTES {
            return Err(RecordError::TooLarge);
        }
        let text = text.trim_start_matches('\u{feff}');
        let damaged = |error: serde_json::Error| RecordError::Damaged(abridged(error));
        let header: Header = serde_json::from_str(text).map_err(|error| match text.contains(FORMAT) {
            true => damaged(error),
            false => RecordError::NotARecord(abridged(error)),
        })?;
        if header.format != FORMAT {
            return Err(RecordError::NotARecord(format!("its `format` is not `{FORMAT}`")));
        }
        if header.version != VERSION {
            return Err(RecordError::Version(header.version));
        }
        let fields: Fields = serde_json::from_str(text).map_err(damaged)?;
        if fields.checksum != fields.checksum() {
            return Err(RecordError::Damaged("its contents do not match its checksum".into()));
        }
        Ok(Self(fields))
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fields { format, version, game, cards, setup, seed, actions, table, checksum } = &self.0;
        let [format, game, cards, seed, table, checksum] =
            [format, game, cards, seed, table, checksum].map(Json::of);
        write!(
            f,
            r#"{{"format":{format},"version":{version},"game":{game},"cards":{cards},"setup":{setup},"#
        )?;
        write!(f, r#""seed":{seed},"actions":{actions},"table":{table},"checksum":{checksum}}}"#)
    }
}

fn hex(number: u64) -> String {
    format!("{number:016x}")
}

fn read<T: DeserializeOwned>(value: &Json, field: &str) -> Result<T, RecordError> {
    value.read().map_err(|error| RecordError::Damaged(format!("{} of its `{field}`", abridged(error))))
}

/// It is part of the format, so it depends on what the table holds and not on how that is stored.
fn digest(table: &Table) -> String {
    let mut bytes = [&table.random.state()[..], &table.turn().to_le_bytes()].concat();
    for slot in table.occupied {
        bytes.extend([slot.index() as u8, table.slot(slot).kind()]);
    }
    for (area, cells) in table.piles.stocked() {
        let mut kinds: Vec<_> = cells.iter().map(|cell| cell.card().kind()).collect();
        kinds.sort_unstable();
        bytes.extend([area.index() as u8, kinds.len() as u8].into_iter().chain(kinds));
    }
    hex(fingerprint(bytes))
}
