//! Links to the session, and from one.

use std::cmp::Reverse;

use irstat_core::{Document, Link, Pass, Share};
use serde::Serialize;

use crate::{Entries, Links, Session, View};

/// The content of a link.
#[derive(Debug, Serialize)]
pub struct Opened {
    pub text: String,
    pub name: Option<String>,
    pub modules: Vec<(String, String)>,
    pub baseline: Option<String>,
    pub lesson: Option<String>,
    pub view: Entries,
}

/// Reads a link, or says what is wrong with it.
pub fn open_link(url: &str) -> Result<Opened, String> {
    let Link { text, name, modules, baseline, lesson, view, .. } =
        Link::from_url(url).map_err(|error| error.to_string())?;
    let tab = baseline.is_some().then(|| ("tab".to_owned(), "compare".to_owned()));
    let view = tab.into_iter().chain(view).collect();
    Ok(Opened { text, name, modules, baseline, lesson, view })
}

impl Session {
    /// The one-function link is of the chosen function, or else of the largest in the editor.
    pub fn links(&self, view: &View, base: &str, lesson: Option<String>) -> Links {
        let report = self.report();
        let finish = |link: Link| link.to_url(base).map_err(|error| error.to_string());
        let url = |document: &Document<'_>, function, numbers_only, view: &View| {
            let mut share = Share::default();
            (share.function, share.numbers_only) = (function, numbers_only);
            let before = self
                .baseline_stage()
                .filter(|_| numbers_only)
                .map(|it| Document::saved(it.report()));
            let mut link = Link::of(document, before.as_ref().or(self.baseline.as_ref()), share);
            link.view = view.entries().into_iter().collect();
            if view.setup.passes.contains(&Pass::Import) && function.is_none() {
                (link.name, link.modules) = (self.shown_file.clone(), self.other_modules());
            }
            finish(link)
        };
        let is_derived = !self.files.is_empty() || self.run().is_some();
        let saved = is_derived.then(|| Document::saved(report));
        let counted = saved.as_ref().unwrap_or(&self.document);
        // Passes are run again by whoever opens the link.
        let whole = if view.setup.passes.is_empty() { counted } else { &self.document };

        let functions = &self.document.report().functions;
        let chosen =
            view.function.as_ref().and_then(|it| it.among(functions, |function| &function.name));
        let largest =
            || (0..functions.len()).min_by_key(|&it| Reverse(functions[it].counts.instructions));
        let function = chosen.or_else(largest).map(|index| {
            let View { tab, opcode, setup, .. } = view.clone();
            let view = View { tab, opcode, setup, ..View::default() };
            (
                functions[index].demangled().to_owned(),
                url(&self.document, Some(index), false, &view),
            )
        });
        // The view names functions, which a link of numbers only must not.
        let numbers = url(counted, view.function_in(report), true, &View::default());
        let lesson = lesson.map(|markdown| {
            let mut link = Link::default();
            link.lesson = Some(markdown);
            finish(link)
        });
        Links { whole: url(whole, None, false, view), function, numbers, lesson }
    }
}
