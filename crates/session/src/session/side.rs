//! One side of a comparison: the open files, or those of the baseline.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::LazyLock;

use irstat_core::{By, Document, Function, Link, Report, Share};

use super::open_file::OpenFile;
use crate::state::{BaseId, File, title_of_names};

/// Documents that no side has, by their bases.
pub(crate) type Pool = HashMap<BaseId, Vec<OpenFile>>;

static EMPTY: LazyLock<Document<'static>> = LazyLock::new(|| Document::new(""));

#[derive(Default)]
pub(crate) struct Side {
    pub files: Vec<OpenFile>,
    /// The index of the file that passes run on, which is the one in the editor.
    pub shown: usize,
    /// The sum of several files.
    pub(super) merged: OnceCell<Report>,
}

impl Side {
    pub(super) fn has(&self, files: &[File], shown: usize) -> bool {
        let is_same = |(open, file): (&OpenFile, &File)| {
            open.name == file.name
                && open.base == file.content.base
                && open.has(&file.content.edits)
        };
        self.shown == shown
            && self.files.len() == files.len()
            && self.files.iter().zip(files).all(is_same)
    }

    /// Takes the documents of `files` from `arrived` or from its own, and closes the rest of its own.
    /// Returns the bases that it found in neither, and then it is not whole.
    pub(super) fn follow(
        &mut self,
        files: &[File],
        shown: usize,
        arrived: &mut Pool,
    ) -> Vec<BaseId> {
        let mut own = Pool::new();
        for open in std::mem::take(self).files {
            own.entry(open.base.clone()).or_default().push(open);
        }
        let mut missing = Vec::new();
        for File { name, content } in files {
            let take = |pool: &mut Pool| pool.get_mut(&content.base)?.pop();
            match take(&mut own).or_else(|| take(arrived)) {
                Some(mut open) => {
                    open.name.clone_from(name);
                    open.follow(&content.edits);
                    self.files.push(open);
                }
                None => missing.push(content.base.clone()),
            }
        }
        self.shown = shown;
        missing
    }

    pub(crate) fn is_several(&self) -> bool {
        self.files.len() > 1
    }

    pub(crate) fn title(&self) -> String {
        title_of_names(&Vec::from_iter(self.files.iter().map(|file| file.name.as_str())))
    }

    /// The document in the editor, or the IR that it compiles to.
    pub(crate) fn document(&self) -> &Document<'static> {
        self.files.get(self.shown).map_or(&EMPTY, OpenFile::document)
    }

    pub(crate) fn written(&self) -> &Document<'static> {
        self.files.get(self.shown).map_or(&EMPTY, |file| &file.written)
    }

    pub(crate) fn report(&self) -> &Report {
        if !self.is_several() {
            return self.document().report();
        }
        self.merged.get_or_init(|| self.merge(|document| document.report().clone()))
    }

    pub(crate) fn report_for(&self, by: By) -> Report {
        let report = |document: &Document<'_>| document.report_for(by);
        if self.is_several() { self.merge(report) } else { report(self.document()) }
    }

    fn merge(&self, report: impl Fn(&Document<'_>) -> Report) -> Report {
        Report::merge(self.files.iter().map(|file| (file.name.clone(), report(file.document()))))
    }

    /// The index of the open file that a function or a diagnostic of the report is from. A saved
    /// report has files of its own, and they are none of these.
    pub(crate) fn file_of(&self, in_report: Option<usize>) -> Option<usize> {
        let Some(index) = in_report.filter(|_| self.is_several()) else { return Some(self.shown) };
        let name = self.report().files.get(index)?;
        let is_in_place = self.files.get(index).is_some_and(|file| file.name == *name);
        if is_in_place {
            Some(index)
        } else {
            self.files.iter().position(|file| file.name == *name)
        }
    }

    pub(crate) fn document_of(&self, function: &Function) -> Option<&Document<'static>> {
        Some(self.files.get(self.file_of(function.file)?)?.document())
    }

    /// The code of one of the report's functions. Empty if only its counts are known.
    pub(crate) fn text_of(&self, function: &Function) -> Cow<'_, str> {
        self.document_of(function).map(|document| document.text_of(function)).unwrap_or_default()
    }

    /// The name and the text of each file that is not in the editor, if `choose` gives a document of it.
    pub(crate) fn others(
        &self,
        choose: fn(&OpenFile) -> Option<&Document<'static>>,
    ) -> Vec<(String, String)> {
        let others = self.files.iter().enumerate().filter(|&(index, _)| index != self.shown);
        let entry = |(_, file): (_, &OpenFile)| {
            Some((file.name.clone(), Link::of(choose(file)?, None, Share::default()).text))
        };
        others.filter_map(entry).collect()
    }
}
