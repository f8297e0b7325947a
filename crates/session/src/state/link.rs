//! The state that a link opens.

use irstat_core::Link;

use super::{Baseline, Content, File, Origin, State, Tab, View};

const TITLE: &str = "Shared link";

/// Whether a text that starts with `start` is one of irstat's links, of any version.
pub fn is_link(start: &str) -> bool {
    let first_word = start.split_whitespace().next().unwrap_or_default();
    let tag = first_word.split_once("#v").and_then(|(_, rest)| rest.split_once('.'));
    tag.is_some_and(|(version, payload)| version.parse::<u32>().is_ok() && !payload.is_empty())
}

impl State {
    /// The name in a link's view for the place of its `text` among its `modules`.
    pub(crate) const SHOWN_KEY: &str = "shown";
    pub(crate) const BASELINE_LANGUAGE_KEY: &str = "baseline-language";
    pub(crate) const BASELINE_FLAGS_KEY: &str = "baseline-flags";

    /// `store` keeps a text, and gives the content that names it.
    pub fn of_link(link: Link, mut store: impl FnMut(&str) -> Content) -> Self {
        let mut file = |name: String, text: &str| File { name, content: store(text) };
        let modules = link.modules.into_iter().map(|(name, text)| file(name, &text));
        let mut files: Vec<_> = modules.collect();
        let shown = link.view.get(Self::SHOWN_KEY).and_then(|index| index.parse().ok());
        let shown = shown.unwrap_or(0).min(files.len());
        files.insert(shown, file(link.name.unwrap_or(TITLE.to_owned()), &link.text));

        let mut state = Self::new(TITLE, Origin::Link, files);
        state.inputs.shown = shown;
        let mut of_baseline = View::default();
        for (name, key) in
            [("language", Self::BASELINE_LANGUAGE_KEY), ("flags", Self::BASELINE_FLAGS_KEY)]
        {
            let _ = of_baseline.set(name, link.view.get(key).map_or("", String::as_str));
        }
        state.view = View::from(link.view);
        if let Some(text) = link.baseline {
            let name = "The link's baseline".to_owned();
            let files = vec![file(name.clone(), &text)];
            state.inputs.baseline =
                Some(Baseline { name, files, shown: 0, compiling: of_baseline.compiling });
            state.view.tab.get_or_insert(Tab::Compare);
        }
        state
    }
}
