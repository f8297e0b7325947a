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
        state.view = View::from(link.view);
        if let Some(text) = link.baseline {
            let name = "The link's baseline".to_owned();
            let files = vec![file(name.clone(), &text)];
            state.inputs.baseline = Some(Baseline { name, files, shown: 0 });
            state.view.tab.get_or_insert(Tab::Compare);
        }
        state
    }
}
