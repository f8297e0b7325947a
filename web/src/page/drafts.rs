//! Saves the state to its draft, and keeps the list of drafts.

use irstat_session::glue::{Draft, Saving};
use irstat_session::state::State;

use super::{Model, Notice, now, opening, spawn, update};
use crate::browser::convert::{from_stored, to_stored};
use crate::browser::glue;

#[derive(Clone, PartialEq)]
pub(crate) struct Listed {
    pub draft: Draft,
    /// It stays in the list until that is read again, so that it can be brought back.
    pub is_deleted: bool,
}

pub(super) fn follow(before: &Model, after: &Model) {
    let without_cursor = |model: &Model| State { cursor: 0, ..model.state.clone() };
    let Some(draft) = Draft::of(&after.state) else { return };
    let is_same_entry = before.entry == after.entry;
    match before.state.draft.as_ref().filter(|old| is_same_entry && old.id == draft.id) {
        // What was only looked at gives way to another tab's edits, and what was typed goes beside them.
        Some(old) if without_cursor(before) != without_cursor(after) => {
            let fork = (old.saved_at != draft.saved_at).then(glue::new_id);
            // The list may have been opened before the last edit was counted.
            let is_listed = |listed: &Listed| listed.draft.id == draft.id && !listed.is_deleted;
            let has_new_summary =
                after.state.draft.as_ref().is_some_and(|mark| mark.summary != old.summary);
            if has_new_summary && after.drafts.iter().any(is_listed) {
                relist(&draft, false);
            }
            save(draft, old.saved_at, fork);
        }
        None if is_same_entry => keep(draft),
        _ => {}
    }
}

/// Stores a draft that the browser does not have.
pub(super) fn keep(draft: Draft) {
    let seen_at = draft.saved_at;
    save(draft, seen_at, Some(glue::new_id()));
}

pub(super) fn note_storage(is_stored: bool) {
    let is_reported = matches!(now().notice, Some(Notice::Unsaved { .. }));
    if is_stored == is_reported {
        update(|model| {
            model.notice = (!is_stored).then_some(Notice::Unsaved { is_dismissed: false })
        });
    }
}

pub(super) fn note_fork(from: &str, to: String) {
    update(|model| {
        if let Some(mark) = model.state.draft.as_mut().filter(|mark| mark.id == from) {
            mark.id = to;
        }
    });
}

/// The state of the draft that was edited last.
pub(super) async fn latest() -> Option<State> {
    let draft = all().await.into_iter().next()?;
    glue::load_bases(draft.bases.clone()).await.ok()?;
    Some(draft.into_state())
}

pub(crate) fn list() {
    spawn(async {
        let listed = all().await.into_iter().map(|draft| Listed { draft, is_deleted: false });
        update(|model| model.drafts = listed.collect());
        Ok(())
    });
}

pub(crate) fn open(draft: Draft) {
    opening::open(async {
        glue::load_bases(draft.bases.clone()).await?;
        Ok(draft.into_state())
    });
}

/// A draft that the user has named is kept for good.
pub(crate) fn rename(mut draft: Draft, title: &str) {
    let rename = |state: &mut State| {
        title.clone_into(&mut state.title);
        if let Some(mark) = &mut state.draft {
            mark.is_pristine = false;
        }
    };
    rename(&mut draft.state);
    draft.is_pristine = false;
    relist(&draft, false);
    if is_open(&now(), &draft) {
        update(|model| rename(&mut model.state));
    } else {
        save(draft.clone(), draft.saved_at, None);
    }
}

pub(crate) fn delete(draft: Draft) {
    relist(&draft, true);
    spawn(async move { Ok(glue::delete_draft(&draft.id).await?) });
}

pub(crate) fn restore(draft: Draft) {
    relist(&draft, false);
    keep(draft);
}

pub(crate) fn is_open(model: &Model, draft: &Draft) -> bool {
    model.state.draft.as_ref().is_some_and(|mark| mark.id == draft.id)
}

fn relist(draft: &Draft, is_deleted: bool) {
    let changed = Listed { draft: draft.clone(), is_deleted };
    update(|model| {
        let listed =
            model.drafts.iter().map(|old| if old.draft.id == draft.id { &changed } else { old });
        model.drafts = listed.cloned().collect();
    });
}

fn save(draft: Draft, seen_at: u64, fork: Option<String>) {
    glue::save_draft(to_stored(&Saving { draft, seen_at, fork }));
}

async fn all() -> Vec<Draft> {
    from_stored(glue::list_drafts().await)
}
