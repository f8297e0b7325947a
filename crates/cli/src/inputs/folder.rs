//! Finds the inputs in a folder.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::origin::Origin;

/// What a folder is searched for. It gives the files of the first kind that it has, so that a
/// build's statistics are not added to its IR. Bitcode is here to get its own message.
const EXTENSIONS: [&str; 6] = ["ll", "wasm", "wat", "stats", "s", "bc"];

pub(super) fn origins(folder: &Path) -> Vec<Origin> {
    let mut files = Vec::new();
    let mut inputs = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            // The `._name` files that macOS leaves in archives hold no part of the real one.
            Ok(entry) if entry.file_name().as_encoded_bytes().starts_with(b"._") => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                let reason = error.io_error().map_or(error.to_string(), io::Error::to_string);
                inputs.push(Origin::Unlisted(path, reason));
            }
        }
    }
    let has = |path: &PathBuf, wanted: &str| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    };
    match EXTENSIONS.into_iter().find(|wanted| files.iter().any(|path| has(path, wanted))) {
        Some(wanted) => {
            inputs.extend(files.into_iter().filter(|path| has(path, wanted)).map(Origin::File))
        }
        None => inputs.push(Origin::Unlisted(
            folder.to_owned(),
            "this folder has no .ll, .wasm, .wat or .stats file".to_owned(),
        )),
    }
    inputs
}
