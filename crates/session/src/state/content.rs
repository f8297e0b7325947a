//! What is open. The state only names its bytes, which keeps it small enough to store at each keystroke.

use irstat_core::Compiling;
use serde::{Deserialize, Serialize};

/// Names bytes that the page has stored. They never change.
pub type BaseId = String;

/// A text or a binary: some stored bytes, and what the user has typed since.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Content {
    pub base: BaseId,
    /// How many bytes the base has.
    pub size: usize,
    /// In order, and apart from each other.
    pub edits: Vec<Edit>,
}

/// Replaces a range of the base's text, in UTF-16 units and with line feeds for its line ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Edit {
    pub from: usize,
    pub to: usize,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct File {
    pub name: String,
    pub content: Content,
}

/// All that the numbers depend on, but for the passes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Inputs {
    pub files: Vec<File>,
    /// The index of the file that is in the editor.
    pub shown: usize,
    pub baseline: Option<Baseline>,
}

/// What the open files are compared with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Baseline {
    pub name: String,
    pub files: Vec<File>,
    /// The index of the file that was in the editor when it was pinned.
    pub shown: usize,
    #[serde(skip_serializing_if = "Compiling::is_default")]
    pub compiling: Compiling,
}

impl Content {
    /// About how many bytes it has with its edits.
    pub fn edited_size(&self) -> usize {
        self.edits.iter().fold(self.size, |size, edit| {
            (size + edit.text.len()).saturating_sub(edit.to.saturating_sub(edit.from))
        })
    }
}

impl Inputs {
    /// Files that share a name get a number after it, as the name is how the user tells them apart.
    pub fn of(files: Vec<File>) -> Self {
        let mut inputs = Self::default();
        inputs.add(files);
        inputs
    }

    pub fn add(&mut self, files: Vec<File>) {
        let names = self.files.iter().map(|file| file.name.clone());
        let mut names: std::collections::HashSet<_> = names.collect();
        for mut file in files {
            if !names.insert(file.name.clone()) {
                file.name = format!("{} ({})", file.name, self.files.len() + 1);
            }
            self.files.push(file);
        }
    }

    /// With no baseline pinned, the same source can be its own, compiled in another way.
    pub(crate) fn add_twin(&mut self, compiling: &Compiling) {
        if let Some(compiling) = compiling.twin()
            && self.baseline.is_none()
        {
            self.baseline = Some(Baseline {
                name: String::new(),
                files: self.files.clone(),
                shown: self.shown,
                compiling,
            });
        }
    }

    pub fn shown_file(&self) -> Option<&File> {
        self.files.get(self.shown)
    }

    pub fn baseline_files(&self) -> &[File] {
        self.baseline.as_ref().map_or(&[], |baseline| &baseline.files)
    }

    /// About how many bytes the open files have.
    pub fn size(&self) -> usize {
        self.files.iter().map(|file| file.content.edited_size()).fold(0, usize::saturating_add)
    }
}
