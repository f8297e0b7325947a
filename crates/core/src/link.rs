//! Links that carry their own content in the URL's fragment, which browsers never send to a server.
//!
//! A fragment is a version tag and a payload. Version 1 is `v1.` and then, in URL-safe base64, the
//! zlib stream of a [`Link`] as JSON. Links end up in print, so a tag's meaning never changes.

use std::collections::BTreeMap;
use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use irstat_report::{building, names};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use crate::input::to_json;
use crate::{Comparison, Document, Function, Generator, Kind, Report};

const TAG: &str = "v1.";
const MOST_BYTES: usize = 16 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Link {
    /// Any text that irstat reads. For numbers only, a saved report.
    pub text: String,
    /// The text that `text` is compared with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<String>,
    /// The name of the file that `text` is, when there are `modules`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The name and the text of each other module, for [`Pass::Import`](crate::Pass::Import).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modules: Vec<(String, String)>,
    /// The Markdown of a lesson, which the page opens in the place of `text`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lesson: Option<String>,
    /// What the page shows, such as `function` and `opcode`. It ignores the keys it does not know.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub view: BTreeMap<String, String>,
    /// On the way, a generated text is only its first line, which has the generator's options.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    generated: bool,
}

/// How much of a document a link carries. By default, all of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Share {
    /// Only the function at this index in the report.
    pub function: Option<usize>,
    /// Only the counters: no code and no names.
    pub numbers_only: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkError {
    /// The URL has no fragment that starts with a version tag.
    NoContent,
    UnknownVersion,
    Damaged,
    TooLarge,
}

impl Link {
    /// Chat programs cut off or refuse a message that is longer than this.
    pub const CHAT_LENGTH: usize = 2000;
    /// Firefox opens no address that is longer than this.
    pub const BROWSER_LENGTH: usize = 1 << 20;

    /// A link to as much of `document`, and of what it is compared with, as `share` says.
    ///
    /// # Panics
    ///
    /// If `share` has a function that the document's report lacks.
    pub fn of(document: &Document<'_>, baseline: Option<&Document<'_>>, share: Share) -> Self {
        let baseline = baseline.map(|baseline| match share.function {
            None => excerpt(baseline, share),
            Some(index) => match counterpart(baseline.report(), document.report(), index) {
                None => {
                    let mut nothing = Report::default();
                    nothing.kind = baseline.report().kind;
                    to_json(&nothing)
                }
                function => excerpt(baseline, Share { function, ..share }),
            },
        });
        Self { text: excerpt(document, share), baseline, ..Self::default() }
    }

    /// The URL that opens this link on the page at `base`.
    pub fn to_url(&self, base: &str) -> Result<String, LinkError> {
        if self.text.len() > MOST_BYTES {
            return Err(LinkError::TooLarge);
        }
        let is_generated = generated(&self.text).is_some_and(|text| text == self.text);
        let short = self.text.lines().next().filter(|_| is_generated);
        let short =
            short.map(|line| Self { text: line.to_owned(), generated: true, ..self.clone() });
        let json = serde_json::to_vec(short.as_ref().unwrap_or(self))
            .ok()
            .filter(|json| json.len() <= MOST_BYTES);
        let json = json.ok_or(LinkError::TooLarge)?;
        // The best level takes several times as long, which only a short text does not notice.
        let level = if json.len() < 1 << 18 { 9 } else { 4 };
        let payload =
            URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&json, level));
        Ok(format!("{}#{TAG}{payload}", base.split('#').next().unwrap_or(base)))
    }

    /// Reads the fragment of `url`. Nothing is fetched.
    pub fn from_url(url: &str) -> Result<Self, LinkError> {
        let fragment = url.split_once('#').ok_or(LinkError::NoContent)?.1;
        let Some(payload) = fragment.strip_prefix(TAG) else {
            let version =
                fragment.strip_prefix('v').map(|rest| rest.split('.').next().unwrap_or(rest));
            return Err(match version.and_then(|version| version.parse::<u32>().ok()) {
                Some(2..) => LinkError::UnknownVersion,
                Some(_) => LinkError::Damaged,
                None => LinkError::NoContent,
            });
        };
        // Mail wraps long lines, and a sentence leaves its punctuation on the end.
        let payload = ["%20", "%0A", "%0D"]
            .iter()
            .fold(payload.to_owned(), |kept, gap| kept.replace(gap, ""));
        let payload = payload.replace(char::is_whitespace, "");
        let payload = payload.trim_end_matches(['.', ',', ';', ')', '>', ']', '"', '\'', '!', '?']);
        let deflated = URL_SAFE_NO_PAD.decode(payload).map_err(|_| LinkError::Damaged)?;
        let json =
            decompress_to_vec_zlib_with_limit(&deflated, MOST_BYTES).map_err(
                |error| match error.status {
                    TINFLStatus::HasMoreOutput => LinkError::TooLarge,
                    _ => LinkError::Damaged,
                },
            )?;
        let mut link: Self = serde_json::from_slice(&json).map_err(|_| LinkError::Damaged)?;
        if std::mem::take(&mut link.generated) {
            link.text = generated(&link.text).ok_or(LinkError::Damaged)?;
        }
        Ok(link)
    }
}

/// What the options on the first line of `text` generate, if it has such a line and that fits in a link.
fn generated(text: &str) -> Option<String> {
    const MOST_STATEMENTS: u64 = 20_000;
    let generator =
        Generator::of_text(text).filter(|generator| generator.statements() <= MOST_STATEMENTS)?;
    generator.generate().ok()
}

fn excerpt(document: &Document<'_>, share: Share) -> String {
    let report = document.report();
    match (share.function, share.numbers_only) {
        (None, false) => document.as_link_text(),
        (None, true) => numbers_only(report),
        (Some(index), true) => numbers_only(&report.only(index)),
        (Some(index), false) => match document.text_of(&report.functions[index]) {
            code if code.is_empty() || report.kind != Kind::LlvmIr => to_json(&report.only(index)),
            code => format!("{code}\n"),
        },
    }
}

/// The function of `before` that the one at `index` in `after` is compared with.
fn counterpart(before: &Report, after: &Report, index: usize) -> Option<usize> {
    let changes = Comparison::of(before, after).functions;
    if let Some(change) = changes.iter().find(|change| change.indices[1] == Some(index)) {
        return change.indices[0];
    }
    let function = &after.functions[index];
    let identity = names::identity(&function.name);
    let is_twin = |other: &Function| {
        other.counts.opcodes == function.counts.opcodes && names::identity(&other.name) == identity
    };
    before.functions.iter().position(is_twin)
}

/// A saved report with the totals of `report`, and no code, name or path.
fn numbers_only(report: &Report) -> String {
    // An intrinsic's name ends with the types that it takes, which can be the user's own.
    let callees = report.totals.callees.iter().map(|(name, count)| {
        let family = if name.starts_with("llvm.") { 2 } else { 1 };
        (name.split('.').take(family).collect::<Vec<_>>().join("."), count)
    });
    let incomplete = "the input had errors, so these counts may be too low";
    let mut numbers =
        if report.has_errors() { Report::failed(incomplete) } else { Report::default() };
    numbers.kind = if report.kind == Kind::PassLog { Kind::LlvmIr } else { report.kind };
    numbers.statistics.clone_from(&report.statistics);
    numbers.totals.clone_from(&report.totals);
    numbers.totals.callees = building::tally(callees);
    numbers.definitions = report.definitions;
    numbers.declarations = report.declarations;
    numbers.proposals.clone_from(&report.proposals);
    numbers.partial = report.partial;
    to_json(&numbers)
}

impl fmt::Display for LinkError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::NoContent => {
                "this is not an irstat link, which has `#v1.` in it, and irstat fetches nothing"
            }
            Self::UnknownVersion => "this link was made by a newer irstat than this one",
            Self::Damaged => {
                "this link is cut off or damaged, as chat and mail can do to a long one: ask for it \
                 again, or for a link with one function or numbers only"
            }
            Self::TooLarge => {
                "a link holds at most 16 MiB of text: share one function or numbers only"
            }
        })
    }
}

impl std::error::Error for LinkError {}
