//! What a report is of, where that is not simply all of its input.

use serde::{Deserialize, Serialize};

use super::is_default;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scope {
    /// Whether it has only the lines that a patch shows.
    #[serde(skip_serializing_if = "is_default")]
    pub patch: bool,
}
