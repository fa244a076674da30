//! The stored form of a match: a replay, or a save.

use super::json::Json;
use super::{Game, Receipt, State, digest};
use crate::abridge::abridged;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{fmt, str::FromStr};

const FORMAT: &str = "manasolve record";
const VERSION: u32 = 2;

/// A hash of some bytes that is the same on every platform and in every version.
pub fn fingerprint(bytes: impl AsRef<[u8]>) -> u64 {
    xxhash_rust::xxh64::xxh64(bytes.as_ref(), 0)
}

/// A match as its setup, seed, actions and payments. It prints as JSON and parses back.
///
/// A save is the record of an unfinished match, so it can be made at any moment. It holds the seed, and
/// with that every secret of the match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record(Fields);

/// Who has a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occupant {
    /// A person.
    Person,
    /// The AI of this name, such as `mcts:1000`.
    Ai(String),
}

/// Numbers of 64 bits are text, which JavaScript would otherwise round.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    #[serde(rename = "format")]
    _format: String,
    version: u32,
    game: String,
    cards: String,
    setup: Json,
    seed: String,
    actions: Json,
    /// Since version 2.
    occupants: Option<Json>,
    payments: Option<Json>,
    /// A digest of the last state, which shows a replay that has gone another way.
    state: Option<String>,
    /// What version 1 has in place of `state`.
    table: Option<String>,
    checksum: String,
}

/// What a record holds of a match, besides its setup.
pub(super) struct History<A> {
    pub(super) seed: u64,
    pub(super) occupants: Vec<Occupant>,
    pub(super) actions: Vec<A>,
    /// Each with the number of its action, from 1 and in order. Version 1 stored none.
    pub(super) payments: Option<Vec<(usize, Receipt)>>,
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
    #[error("the record has format version {0}, and this program reads versions 1 to {VERSION}: upgrade it")]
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
    #[error("action {number} of the record cannot be paid for as it was: {cause}")]
    IllegalPayment { number: usize, cause: String },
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
            Self::IllegalAction { .. } | Self::IllegalPayment { .. } | Self::Diverged => "diverged_record",
        }
    }
}

impl Record {
    /// The most bytes that a record may have. A long duel takes about 20,000.
    pub const BYTES: usize = 16 << 20;

    pub(super) fn new<G: Game>(game: &G, history: History<G::Action>, state: &State<G::Data>) -> Self {
        let mut fields = Fields {
            _format: FORMAT.into(),
            version: VERSION,
            game: G::NAME.into(),
            cards: hex(game.fingerprint()),
            setup: Json::of(game.setup()),
            seed: history.seed.to_string(),
            actions: Json::of(history.actions),
            occupants: Some(Json::of(history.occupants)),
            payments: history.payments.as_deref().map(Receipt::list),
            state: Some(hex(digest::of_state(game, state))),
            table: None,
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

    /// What there is to replay, if the record is of this very match.
    pub(super) fn open<G: Game>(&self, game: &G) -> Result<History<G::Action>, RecordError> {
        let Fields { cards, seed, actions, occupants, payments, .. } = &self.0;
        if Json::of(self.setup::<G>()?) != Json::of(game.setup()) {
            return Err(RecordError::OtherSetup);
        }
        if *cards != hex(game.fingerprint()) {
            return Err(RecordError::OtherCards {
                found: abridged(cards),
                expected: hex(game.fingerprint()),
            });
        }
        Ok(History {
            seed: seed.parse().map_err(|_| RecordError::Damaged("its seed is not a number".into()))?,
            occupants: occupants.as_ref().map_or(Ok(Vec::new()), |list| read(list, "occupants"))?,
            actions: read(actions, "actions")?,
            payments: payments.as_ref().map(|list| read(list, "payments")).transpose()?,
        })
    }

    pub(super) fn check_ending<G: Game>(&self, game: &G, state: &State<G::Data>) -> Result<(), RecordError> {
        let is_same = match &self.0.table {
            Some(table) => *table == hex(digest::of_version_1(&state.table)),
            None => self.0.state == Some(hex(digest::of_state(game, state))),
        };
        if is_same { Ok(()) } else { Err(RecordError::Diverged) }
    }
}

impl Fields {
    /// The fields that the checksum covers, in their order, of either version.
    fn contents(&self) -> impl Iterator<Item = (&'static str, Json)> {
        let fields = [
            ("game", Some(Json::of(&self.game))),
            ("cards", Some(Json::of(&self.cards))),
            ("setup", Some(self.setup.clone())),
            ("seed", Some(Json::of(&self.seed))),
            ("occupants", self.occupants.clone()),
            ("actions", Some(self.actions.clone())),
            ("payments", self.payments.clone()),
            ("state", self.state.as_ref().map(Json::of)),
            ("table", self.table.as_ref().map(Json::of)),
        ];
        fields.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }

    fn checksum(&self) -> String {
        hex(fingerprint(Json::array(self.contents().map(|(_, value)| value)).to_string()))
    }

    /// Checks that it has the fields of its version, and none of the other's.
    fn check_version(&self) -> Result<(), RecordError> {
        let fields = [
            ("occupants", 2, self.occupants.is_some()),
            ("payments", 2, self.payments.is_some()),
            ("state", 2, self.state.is_some()),
            ("table", 1, self.table.is_some()),
        ];
        for (name, version, is_present) in fields {
            if is_present != (version == self.version) {
                let flaw = if is_present { "has no" } else { "needs the" };
                return Err(RecordError::Damaged(format!("version {} {flaw} field `{name}`", self.version)));
            }
        }
        Ok(())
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
        if !(1..=VERSION).contains(&header.version) {
            return Err(RecordError::Version(header.version));
        }
        let fields: Fields = serde_json::from_str(text).map_err(damaged)?;
        fields.check_version()?;
        if fields.checksum != fields.checksum() {
            return Err(RecordError::Damaged("its contents do not match its checksum".into()));
        }
        Ok(Self(fields))
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#"{{"format":"{FORMAT}","version":{},"#, self.0.version)?;
        self.0.contents().try_for_each(|(name, value)| write!(f, r#""{name}":{value},"#))?;
        write!(f, r#""checksum":"{}"}}"#, self.0.checksum)
    }
}

fn hex(number: u64) -> String {
    format!("{number:016x}")
}

fn read<T: DeserializeOwned>(value: &Json, field: &str) -> Result<T, RecordError> {
    value.read().map_err(|error| RecordError::Damaged(format!("{} of its `{field}`", abridged(error))))
}
