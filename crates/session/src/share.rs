//! Links to the session, and from one.

use std::cmp::Reverse;

use irstat_core::{Document, Link, Share};
use serde::{Deserialize, Serialize};

use crate::{Links, Session, View};

/// The content of a link.
#[derive(Debug, Serialize, Deserialize)]
pub struct Opened {
    pub text: String,
    pub baseline: Option<String>,
    pub view: View,
}

/// Reads a link, or says what is wrong with it.
pub fn open_link(url: &str) -> Result<Opened, String> {
    let Link { text, baseline, view, .. } =
        Link::from_url(url).map_err(|error| error.to_string())?;
    let tab = baseline.is_some().then_some(crate::Tab::Compare);
    let view = View::from_link(&view);
    Ok(Opened { text, baseline, view: View { tab: view.tab.or(tab), ..view } })
}

impl Session {
    /// The one-function link is of the chosen function, or else of the largest in the editor.
    pub fn links(&self, view: &View, base: &str) -> Links {
        let report = self.report();
        let all_files = (!self.files.is_empty()).then(|| Document::saved(report));
        let whole = all_files.as_ref().unwrap_or(&self.document);
        let url = |document: &Document<'_>, function, numbers_only, view: &View| {
            let mut share = Share::default();
            (share.function, share.numbers_only) = (function, numbers_only);
            let mut link = Link::of(document, self.baseline.as_ref(), share);
            link.view = view.to_link();
            link.to_url(base).map_err(|error| error.to_string())
        };

        let functions = &self.document.report().functions;
        let chosen =
            view.function.as_ref().and_then(|it| it.among(functions, |function| &function.name));
        let largest =
            || (0..functions.len()).min_by_key(|&it| Reverse(functions[it].counts.instructions));
        let function = chosen.or_else(largest).map(|index| {
            let view = View { tab: view.tab, opcode: view.opcode.clone(), ..View::default() };
            (
                functions[index].demangled().to_owned(),
                url(&self.document, Some(index), false, &view),
            )
        });
        // The view names functions, which a link of numbers only must not.
        let numbers = url(whole, view.function_in(report), true, &View::default());
        Links { whole: url(whole, None, false, view), function, numbers }
    }
}
