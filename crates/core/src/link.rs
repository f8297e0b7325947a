//! Links that carry their own content in the URL's fragment, which browsers never send to a server.
//!
//! A fragment is a version tag and a payload. Version 1 is `v1.` and then, in URL-safe base64, the
//! zlib stream of a [`Link`] as JSON. Links end up in print, so a tag's meaning never changes.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use irstat_report::{names, printable};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use crate::input::to_json;
use crate::{
    Comparison, Diagnostic, Document, Function, Generator, Invocation, Kind, OptionValue, Pass,
    PassOption, Pipeline, Report, Tally,
};

const TAG: &str = "v1.";
const PASSES_KEY: &str = "passes";
const RUN_KEY: &str = "run";
const CALL_KEY: &str = "run-call";
const INPUT_KEY: &str = "run-input";
const MOST_BYTES: usize = 16 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
pub struct Share {
    /// Only the function at this index in the report.
    pub function: Option<usize>,
    /// Only the counters: no code and no names.
    pub numbers_only: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Firefox opens no URL that is longer than this, and Chromium none of twice the length.
    pub const BROWSER_LENGTH: usize = 1 << 20;

    /// A link to as much of `document`, and of what it is compared with, as `share` says.
    ///
    /// # Panics
    ///
    /// If `share` has a function that the document's report lacks.
    pub fn of(document: &Document<'_>, baseline: Option<&Document<'_>>, share: Share) -> Self {
        Self::of_functions(document, baseline, share.function.as_slice(), share.numbers_only)
    }

    /// A link to the functions at the given indices, such as the copies of a generic. With none, it is
    /// to the whole document.
    ///
    /// # Panics
    ///
    /// If the document's report lacks one of them.
    pub fn of_functions(
        document: &Document<'_>,
        baseline: Option<&Document<'_>>,
        functions: &[usize],
        numbers_only: bool,
    ) -> Self {
        let baseline = baseline.map(|baseline| {
            let before = counterparts(baseline.report(), document.report(), functions);
            if before.is_empty() && !functions.is_empty() {
                return to_json(&Report::of(baseline.report().kind, Vec::new()));
            }
            excerpt(baseline, &before, numbers_only)
        });
        Self { text: excerpt(document, functions, numbers_only), baseline, ..Self::default() }
    }

    /// The options in its `view`, and the passes up to the step that it shows. The modules to import from are not in it.
    pub(crate) fn pipeline(&self) -> Result<Pipeline, String> {
        let list = self.view.get(PASSES_KEY).map_or("", String::as_str);
        let names = list.split(',').map(str::trim).filter(|name| !name.is_empty());
        let passes = names.map(|name| {
            let unknown =
                || format!("this link has the pass `{}`, which this irstat lacks", printable(name));
            Pass::named(name).ok_or_else(unknown)
        });
        let mut pipeline = Pipeline::of(passes.collect::<Result<Vec<_>, _>>()?);
        let step = self.view.get("step").and_then(|step| step.parse().ok());
        pipeline.passes.truncate(step.unwrap_or(usize::MAX));
        for option in PassOption::all() {
            // As on the page, a number is brought into range and any other strange value is ignored.
            let Some(value) = self.view.get(option.name) else { continue };
            let _ = match (&option.value, value.parse::<i64>()) {
                (&OptionValue::Number { least, most, .. }, Ok(number)) => {
                    pipeline.set(option.name, &number.clamp(least, most).to_string())
                }
                _ => pipeline.set(option.name, value),
            };
        }
        let entry = |key| self.view.get(key).map_or("", String::as_str);
        let invocation = || Invocation {
            input: entry(INPUT_KEY).into(),
            ..Invocation::of_call(entry(CALL_KEY))
        };
        pipeline.invocation = (entry(RUN_KEY) == "on").then(invocation);
        Ok(pipeline)
    }

    /// Makes the link open with the passes of `pipeline`, its options, its modules and its run.
    pub fn set_pipeline(&mut self, pipeline: &Pipeline) {
        let names: Vec<_> = pipeline.passes.iter().map(|pass| pass.name()).collect();
        let passes = (PASSES_KEY, (!names.is_empty()).then(|| names.join(",")));
        let options = PassOption::all().map(|option| (option.name, pipeline.get(option.name)));
        let invocation = pipeline.invocation.as_ref();
        let input =
            invocation.map(|invocation| String::from_utf8_lossy(&invocation.input).into_owned());
        let run = [
            (RUN_KEY, invocation.map(|_| "on".to_owned())),
            (CALL_KEY, invocation.and_then(Invocation::written)),
            (INPUT_KEY, input.filter(|input| !input.is_empty())),
        ];
        for (key, value) in options.chain([passes]).chain(run) {
            self.view.remove(key);
            self.view.extend(value.map(|value| (key.to_owned(), value)));
        }
        self.modules.clone_from(&pipeline.modules);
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
                None if fragment == "v" => LinkError::Damaged,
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

/// The text for the `functions` of a document, or for all of it if none is given.
fn excerpt(document: &Document<'_>, functions: &[usize], is_numbers_only: bool) -> String {
    let report = document.report();
    if functions.is_empty() {
        return if is_numbers_only { numbers_only(report) } else { document.as_link_text() };
    }
    let code = |&index: &usize| document.text_of(&report.functions[index]).into_owned() + "\n";
    match is_numbers_only {
        true => numbers_only(&report.part_of(functions)),
        false if document.is_ir() => functions.iter().map(code).collect(),
        false => to_json(&report.part_of(functions)),
    }
}

/// The functions of `before` that those at `indices` in `after` are compared with.
fn counterparts(before: &Report, after: &Report, indices: &[usize]) -> Vec<usize> {
    if indices.is_empty() {
        return Vec::new();
    }
    let changes = Comparison::of(before, after).functions;
    let mut found = BTreeSet::new();
    for &index in indices {
        if let Some(change) = changes.iter().find(|change| change.indices[1] == Some(index)) {
            found.extend(change.indices[0]);
            continue;
        }
        let function = &after.functions[index];
        let identity = names::identity(&function.name);
        let is_twin = |other: &Function| {
            other.counts.opcodes == function.counts.opcodes
                && names::identity(&other.name) == identity
        };
        let mut candidates = (0..before.functions.len()).filter(|other| !found.contains(other));
        let twin = candidates.find(|&other| is_twin(&before.functions[other]));
        found.extend(twin);
    }
    found.into_iter().collect()
}

/// A saved report with the totals of `report`, and no code, name or path.
fn numbers_only(report: &Report) -> String {
    // An intrinsic's name ends with the types that it takes, which can be the user's own.
    let callees = report.totals.callees.iter().map(|(name, count)| {
        let family = if name.starts_with("llvm.") { 2 } else { 1 };
        (name.split('.').take(family).collect::<Vec<_>>().join("."), count)
    });
    let mut numbers = Report::default();
    // A diagnostic's own words may quote the input.
    if report.has_errors() {
        numbers = Report::failed("the input had errors, so these counts may be too low");
    } else if report.diagnostics.iter().any(|diagnostic| diagnostic.incomplete) {
        numbers.diagnostics.push(Diagnostic::gap("the input showed only a part of the code"));
    }
    numbers.subject = report.subject.as_ref().map(|_| "a function that is not named".to_owned());
    numbers.kind = if report.kind == Kind::PassLog { Kind::LlvmIr } else { report.kind };
    numbers.statistics.clone_from(&report.statistics);
    numbers.totals.clone_from(&report.totals);
    numbers.totals.callees = Tally::of(callees);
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
