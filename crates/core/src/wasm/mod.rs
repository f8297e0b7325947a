//! WebAssembly, as bytes or as text. Without the `wasm` feature it is recognised and not read.

#[cfg_attr(not(feature = "wasm"), path = "absent.rs")]
mod read;
mod retention;

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
pub(crate) use read::{
    add_retention, binary_report, describe, is_memory, listing, places_of, text_report,
};
pub use retention::{Keeper, Retention};

use crate::{Group, Report};

pub(crate) const MAGIC: &[u8] = b"\0asm";
pub(crate) const CODE_BYTES: &str = "wasm.CodeBytes";

/// How a binary travels where only text can: in a link, a draft or a baseline.
const DATA_URL: &str = "data:application/wasm;base64,";

pub(crate) fn to_data_url(binary: &[u8]) -> String {
    let mut url = DATA_URL.to_owned();
    STANDARD.encode_string(binary, &mut url);
    url
}

pub(crate) fn from_data_url(text: &str) -> Option<Vec<u8>> {
    STANDARD.decode(text.strip_prefix(DATA_URL)?.trim_end()).ok()
}

/// The part of `text` that is in the text format: from its first form to a closing fence, if it has one.
pub(crate) fn text_format_in(text: &str) -> Option<Range<usize>> {
    const FORMS: &str =
        "module component func type import export memory global table tag rec data elem";
    let opens_form = |&(start, _): &(usize, &str)| {
        let word = text[start + 1..].trim_start().split(|it: char| !it.is_alphabetic()).next();
        let before = text[..start].trim_end_matches(|it: char| it.is_whitespace() && it != '\n');
        (before.is_empty() || before.ends_with('\n') || before.ends_with(";)"))
            && FORMS.split(' ').any(|it| Some(it) == word)
    };
    let (start, _) = text.match_indices('(').find(opens_form)?;
    Some(start..text[start..].find("\n```").map_or(text.len(), |length| start + length))
}

impl Report {
    /// For each WebAssembly proposal in use, the functions that use it. Unlike other groups, they overlap.
    pub fn proposal_users(&self) -> Vec<Group> {
        let users = |proposal: &String| {
            let mut group = Group::named(proposal);
            let functions = self.functions.iter().enumerate();
            functions
                .filter(|(_, it)| it.proposals.iter().any(|it| it == proposal))
                .for_each(|(index, it)| group.add(index, it));
            group
        };
        self.proposals.iter().map(users).collect()
    }
}
