//! How an action was paid for. The framework stores it, and only the game can read it.

use super::IllegalAction;
use super::json::Json;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// A payment as a record holds it.
#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub struct Receipt(Json);

impl Receipt {
    /// The receipt for a payment.
    pub fn new<T: Serialize>(payment: &T) -> Self {
        Self(Json::of(payment))
    }

    /// The payment.
    ///
    /// # Errors
    /// The receipt is not of this type.
    pub fn read<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        self.0.read()
    }

    /// A record's list of payments, each after the number of its action.
    pub(super) fn list(numbered: &[(usize, Self)]) -> Json {
        Json::array(numbered.iter().map(|(number, receipt)| format!("[{number},{}]", receipt.0)))
    }
}

/// Why an action cannot be taken with a receipt. The state is as it was.
#[derive(Debug)]
pub enum Rejection {
    /// The action is not legal.
    Action,
    /// The action is, but not with this receipt, for this reason.
    Payment(String),
}

impl Rejection {
    /// For a receipt with an action that needs none.
    pub fn nothing_to_pay() -> Self {
        Self::Payment("it costs nothing".into())
    }
}

impl From<IllegalAction> for Rejection {
    fn from(IllegalAction: IllegalAction) -> Self {
        Self::Action
    }
}
