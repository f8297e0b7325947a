//! Keeps a run as it was just before the inliner, as people try one threshold after another.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::passes::inline;
use super::runner::Work;
use super::{Pass, Pipeline};

/// A copy of a module takes several times its text, which the page can spare only so far.
const LONGEST_TEXT: usize = 32 << 20;

#[derive(Default)]
pub(crate) struct Checkpoint(Mutex<Option<Box<Kept>>>);

struct Kept {
    /// The pipeline without the inliner's options. Later passes stay in, as a back end sets the layout.
    pipeline: Pipeline,
    work: Work,
}

impl Checkpoint {
    pub(super) fn resume(&self, pipeline: &Pipeline) -> Option<Work> {
        let kept = self.lock();
        let kept = kept.as_ref().filter(|kept| kept.pipeline == without_inlining_options(pipeline));
        kept.map(|kept| kept.work.clone())
    }

    /// Keeps `work` if the inliner is about to run on it, in a run that is there to be looked at.
    pub(super) fn offer(&self, pipeline: &Pipeline, work: &Work, text: &str) {
        let inliner = pipeline.passes.iter().position(|&pass| pass == Pass::Inline);
        if pipeline.keep_stages && inliner == Some(work.passes_done) && text.len() <= LONGEST_TEXT {
            let (mut kept, pipeline) = (self.lock(), without_inlining_options(pipeline));
            // One that is outdated goes first, so that the new one can have its memory.
            kept.take_if(|kept| kept.pipeline != pipeline);
            kept.get_or_insert_with(|| Box::new(Kept { pipeline, work: work.clone() }));
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Box<Kept>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn without_inlining_options(pipeline: &Pipeline) -> Pipeline {
    let mut rest = pipeline.clone();
    for option in inline::OPTIONS {
        rest.options.0.remove(option.name);
    }
    rest
}
