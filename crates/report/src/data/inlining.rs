//! What the inliner decided, and what was imported for it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::names;

/// The inliner's last decision on one call.
///
/// ```
/// use irstat_core::{Document, Pass, Pipeline};
///
/// let text = "define void @small() { ret void }
///             define void @main() { call void @small()  ret void }";
/// let run = Document::new(text).run(&Pipeline::of([Pass::Inline]))?;
/// let call = &run.report().calls[0];
/// assert_eq!((call.inlined, call.cost, call.threshold), (true, Some(-30), Some(337)));
/// # Ok::<(), irstat_core::RunError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Call {
    pub caller: String,
    pub callee: String,
    /// `None` if a rule settled the call at any cost, as `noinline` does.
    pub cost: Option<i64>,
    /// A call is inlined if its cost is under this.
    pub threshold: Option<i64>,
    pub inlined: bool,
    /// A few words, a colon, and one sentence on what decided it.
    pub reason: String,
    /// Where the call is written, from 1. 0 if that is in another module.
    pub line: usize,
    /// The function whose inlining brought the call into the caller.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub through: Option<String>,
    /// They add up to the cost.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cost_parts: Vec<Part>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub threshold_parts: Vec<Part>,
    /// The lowest base threshold at which it would be inlined, if all else stayed as it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub least_threshold: Option<i64>,
    /// Whether pricing stopped at the threshold, as it does once a very large input has had its share.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at_least: bool,
    /// Among several files, an index into [`Report::files`](crate::Report::files).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<usize>,
}

/// A share of a cost or of a threshold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Part {
    pub name: Cow<'static, str>,
    pub amount: i64,
}

/// A label or an instruction of a callee, as it was priced.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PricedLine {
    pub text: String,
    pub cost: Option<i64>,
    /// Why it is free, if that is not plain.
    pub note: String,
    /// Whether the call's arguments keep it from running.
    pub is_dead: bool,
}

/// A function of another module that was considered for import.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Import {
    pub name: String,
    pub module: String,
    pub instructions: u64,
    /// The most instructions that it could have, at its distance from the importing module.
    pub limit: u64,
    /// Why it was not imported. `None` if it was.
    pub refusal: Option<String>,
    /// `None` until the inliner has run.
    pub inlines: Option<u64>,
    /// Those of its inlines whose code ends up in the importing module's own functions.
    pub real_inlines: u64,
    /// Among several files, an index into [`Report::files`](crate::Report::files).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<usize>,
}

impl Call {
    /// Such as `f inlined into g; cheap enough: …`.
    pub(crate) fn decision(&self) -> String {
        let verdict = if self.inlined { "inlined into" } else { "not inlined into" };
        let bound = if self.at_least { "; the cost is a lower bound" } else { "" };
        format!("{}; {}{bound}", self.joined_by(verdict), self.reason)
    }

    /// Such as `f in g`.
    pub(crate) fn site(&self) -> String {
        self.joined_by("in")
    }

    fn joined_by(&self, words: &str) -> String {
        let [caller, callee] = self.demangled();
        let through =
            self.through.as_ref().map(|name| format!(" (through {})", names::demangle(name)));
        format!("{callee} {words} {caller}{}", through.unwrap_or_default())
    }

    /// The caller's name and the callee's, as source code would spell them.
    pub fn demangled(&self) -> [String; 2] {
        [&self.caller, &self.callee].map(|name| names::demangle(name))
    }
}

impl Import {
    pub(crate) fn decision(&self) -> String {
        format!("{} from {}; {}", self.demangled(), self.module, self.fate())
    }

    pub fn demangled(&self) -> String {
        names::demangle(&self.name)
    }

    /// What became of it, in a few words.
    pub fn fate(&self) -> String {
        match (&self.refusal, self.inlines, self.real_inlines) {
            (Some(refusal), ..) => return format!("not imported: {refusal}"),
            (_, None, _) => "imported",
            (_, Some(0), _) => "imported for nothing: never inlined",
            (_, _, 0) => "imported for nothing: inlined only into other imports",
            _ => "reached the importing module",
        }
        .to_owned()
    }
}
