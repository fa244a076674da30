//! One JSON request, one JSON reply: what `manasolve batch`, JavaScript and C all speak.
//! `docs/protocol.md` describes each field.
//!
//! ```
//! let reply = manasolve::protocol::solve_json(br#"{"cost": "{U}", "sources": ["G", "W|U"]}"#, Default::default());
//! assert_eq!(reply, r#"{"payable":true,"life":0,"activations":[{"source":1,"ability":0,"adds":"U"}]}"#);
//! ```

mod answer;
mod error;
pub mod names;
mod prepare;
mod reply;
mod request;
mod shapes;

pub use error::Problem;
pub use prepare::{Cards, NamedSpell, read_board, read_source};
pub use reply::{
    ActivationReply, CostReply, MoveReply, Paid, PaymentReply, Pays, PendingReply, Reason, Refused, Reply,
    SpendReply,
};
pub use request::{
    AbilityIndex, AbilityRequest, ActionRequest, ActivationRequest, CardFacts, ColorsRequest,
    FrequencyRequest, Id, NotationRequest, PermanentsRequest, Reduction, Request, SourceRequest,
    SpellRequest, SpendAsRequest, TaggedIncrease, VerifyRequest,
};
pub use shapes::TextOr;

use crate::Board;
use crate::abridge::abridged;
use alloc::{format, string::String};

/// The work that one question may take unless the request says otherwise.
pub const DEFAULT_BUDGET: u32 = 200_000_000;

/// The most bytes in one request.
pub const MAX_REQUEST_BYTES: usize = 4 << 20;

/// What a front end has at hand besides the request.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    /// The cards that a request may name.
    pub cards: Option<&'a dyn Cards>,
    /// A prepared board, in place of the request's `sources`.
    pub board: Option<&'a Board>,
}

/// Answers a request. A bad one gets [`Reply::Error`].
pub fn solve(request: &Request, context: Context<'_>) -> Reply {
    answer::answer(request, context).unwrap_or_else(Reply::from)
}

/// Answers a request in JSON, on one line. The reply repeats the request's `id`, even if all else in it is bad.
pub fn solve_json(request: &[u8], context: Context<'_>) -> String {
    #[derive(serde::Deserialize)]
    struct Identified {
        id: Id,
    }
    let (reply, id) = match from_json::<Request>(request) {
        Ok(request) => (solve(&request, context), request.id),
        Err(problem) => (problem.into(), from_json(request).ok().map(|Identified { id }| id)),
    };
    // Every reply is an object with some field. Serde's way to add one would slow down those without an id.
    let reply = to_json(&reply);
    match id {
        Some(id) => format!(r#"{{"id":{},{}"#, to_json(&id), &reply[1..]),
        None => reply,
    }
}

/// Reads one of the protocol's objects.
pub fn from_json<T: serde::de::DeserializeOwned>(json: &[u8]) -> Result<T, Problem> {
    if json.len() > MAX_REQUEST_BYTES {
        return Err(Problem::new(
            "limit",
            format_args!("the request is past the limit of {MAX_REQUEST_BYTES} bytes"),
        ));
    }
    let text = core::str::from_utf8(json)
        .map_err(|error| Problem::new("invalid_json", format_args!("the request is not UTF-8: {error}")))?;
    match serde_json::from_str(text) {
        Ok(shapes::Object(value)) => Ok(value),
        Err(error) if error.is_data() => {
            Err(locate::<T>(text, Problem::new("invalid_request", abridged(error))))
        }
        Err(error) => Err(Problem::new("invalid_json", error)),
    }
}

/// Names the field at fault. Tracking fields is slow, so only a bad request is read that way.
#[cold]
fn locate<T: serde::de::DeserializeOwned>(json: &str, problem: Problem) -> Problem {
    let mut reader = serde_json::Deserializer::from_str(json);
    match serde_path_to_error::deserialize::<_, shapes::Object<T>>(&mut reader) {
        Err(error) if error.path().iter().len() > 0 => problem.within(abridged(error.path())),
        _ => problem,
    }
}

/// Writes one of the protocol's objects.
pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("the protocol's types hold nothing that JSON cannot")
}
