//! Pinning, choosing and unpinning what the open files are compared with.

use std::rc::Rc;

use irstat_session::state::{Baseline, File, Inputs, title_of};
use web_sys::HtmlInputElement;

use super::{Action, now, opening, spawn, update};
use crate::browser::glue::content_of;

pub(crate) fn pin() {
    update(|model| model.state.pin());
}

/// Nothing else may have a baseline's text, so this can be undone.
pub(crate) fn unpin() {
    update(|model| {
        let Some(baseline) = model.state.inputs.baseline.take() else { return };
        let text = format!("Unpinned {}", baseline.name);
        let run = Rc::new(move || set(baseline.clone()));
        model.show_toast(text, Some(Action { label: "Undo".to_owned(), run }));
    });
}

pub(crate) fn paste(text: &str) {
    let name = "Pasted text".to_owned();
    set(of_files(vec![File { name, content: content_of(text) }]));
}

pub(crate) fn choose(input: HtmlInputElement) {
    spawn(async {
        let files = Inputs::of(opening::readable(opening::picked_in(input).await?).await?).files;
        if !files.is_empty() {
            set(of_files(files));
        }
        Ok(())
    });
}

fn set(baseline: Baseline) {
    update(|model| model.state.inputs.baseline = Some(baseline));
}

/// If they are source, they get the flags of what is open.
fn of_files(files: Vec<File>) -> Baseline {
    Baseline {
        name: title_of(&files),
        files,
        shown: 0,
        compiling: now().state.view.general().compiling,
    }
}
