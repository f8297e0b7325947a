//! Finds the inputs in a folder.

use std::io;
use std::path::Path;

use irstat_core::{Document, Kind, Skipped};
use irstat_report::files::folder::{self, NOTHING_TO_COUNT, Sought};
use irstat_report::files::skipped_note;
use walkdir::WalkDir;

use crate::origin::Origin;

pub(super) fn origins(folder: &Path, sought: Sought, skipped: &mut Vec<Skipped>) -> Vec<Origin> {
    let mut files = Vec::new();
    let mut origins = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        match entry {
            Ok(entry) if entry.path().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                let reason = error.io_error().map_or(error.to_string(), io::Error::to_string);
                origins.push(Origin::Unlisted(path, reason));
            }
        }
    }
    let names: Vec<_> = files.iter().map(|path| path.display().to_string()).collect();
    let choice = folder::choose(&names, sought, |index| {
        // One that cannot be read is chosen, and so gets its error.
        let bytes = Origin::File(files[index].clone()).read();
        bytes.ok().is_none_or(|bytes| Document::from_bytes(&bytes).report().kind != Kind::Unknown)
    });
    if choice.chosen.is_empty() {
        let notes: String =
            choice.skipped.iter().map(|skipped| format!(". {}", skipped_note(skipped))).collect();
        origins.push(Origin::Unlisted(folder.to_owned(), format!("{NOTHING_TO_COUNT}{notes}")));
    }
    origins.extend(choice.chosen.into_iter().map(|index| Origin::File(files[index].clone())));
    skipped.extend(choice.skipped);
    origins
}
