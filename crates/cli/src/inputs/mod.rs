//! Which inputs make up a report, or one side of a comparison.

mod folder;

use std::path::PathBuf;

use crate::origin::Origin;

pub(crate) struct Inputs {
    /// What they are, for the top of a report.
    pub title: String,
    pub origins: Vec<Origin>,
}

impl Inputs {
    /// The files, folders and links that a command line names.
    pub(crate) fn of_arguments(arguments: &[PathBuf]) -> Self {
        let origins = arguments.iter().flat_map(|argument| match Origin::of_argument(argument) {
            Origin::File(path) if path.is_dir() => folder::origins(&path),
            origin => vec![origin],
        });
        Self { title: title(arguments), origins: origins.collect() }
    }
}

fn title(arguments: &[PathBuf]) -> String {
    const MOST_NAMES: usize = 3;
    let name = |path: &PathBuf| Origin::of_argument(path).name();
    let names: Vec<_> = arguments.iter().take(MOST_NAMES).map(name).collect();
    match arguments.len().saturating_sub(MOST_NAMES) {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}
