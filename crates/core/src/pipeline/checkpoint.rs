//! Keeps a run as it was just before the inliner, as people try one threshold after another.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::passes::inline;
use super::runner::Work;
use super::{Pass, Pipeline};
use crate::Document;

/// A copy of a module takes several times its text, which the page can spare only so far.
const LONGEST_TEXT: usize = 32 << 20;

/// It belongs to one text. An edit replaces it.
pub(crate) struct Checkpoint {
    /// No other checkpoint has the same.
    id: u64,
    kept: Mutex<Option<Box<(Key, Work)>>>,
}

/// All that the work before the inliner depends on, beside the document's own text.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Key(Option<Arc<(Pipeline, Vec<u64>)>>);

impl Key {
    /// It is empty unless the run has an inliner and is there to be looked at.
    pub(super) fn of(documents: &[&Document<'_>], pipeline: &Pipeline) -> Self {
        if !pipeline.keep_stages || !pipeline.passes.contains(&Pass::Inline) {
            return Self(None);
        }
        // Later passes stay in, as a back end sets the layout.
        let mut pipeline = pipeline.clone();
        for option in inline::OPTIONS {
            pipeline.options.0.remove(option.name);
        }
        // What a document executes depends on the rest of its program.
        let program = if pipeline.invocation.is_some() { documents } else { &[] };
        let ids = program.iter().map(|document| document.checkpoint().id).collect();
        Self(Some(Arc::new((pipeline, ids))))
    }
}

impl Default for Checkpoint {
    fn default() -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), kept: Mutex::default() }
    }
}

impl Checkpoint {
    pub(super) fn resume(&self, key: &Key) -> Option<Work> {
        self.lock().as_ref().filter(|kept| kept.0 == *key).map(|kept| kept.1.clone())
    }

    /// Keeps `work` if the inliner is about to run on it for the first time.
    pub(super) fn offer(&self, key: &Key, work: &Work, text: &str) {
        let Some((pipeline, _)) = key.0.as_deref() else { return };
        let inliner = pipeline.passes.iter().position(|&pass| pass == Pass::Inline);
        if inliner == Some(work.passes_done) && text.len() <= LONGEST_TEXT {
            let mut kept = self.lock();
            // One that is outdated goes first, so that the new one can have its memory.
            kept.take_if(|kept| kept.0 != *key);
            kept.get_or_insert_with(|| Box::new((key.clone(), work.clone())));
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Box<(Key, Work)>>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
