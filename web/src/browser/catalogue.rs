//! The examples and the lessons that come with the page.

use std::sync::LazyLock;

use irstat_core::Entries;
use irstat_session::state::File;
use serde::Deserialize;
use wasm_bindgen::UnwrapThrowExt;

use super::Outcome;
use super::convert::from_js;
use super::glue::{self, content_of};

/// The example that is the page's own worker has this for its file.
const WORKER_FILE: &str = "worker.wasm";

pub(crate) static EXAMPLES: LazyLock<Vec<Example>> = LazyLock::new(|| {
    let mut examples: Vec<_> =
        serde_json::from_str(include_str!("../../examples/index.json")).unwrap_throw();
    examples.push(Example {
        title: "irstat's own worker".to_owned(),
        about: "the WebAssembly module that counts for this page".to_owned(),
        files: vec![WORKER_FILE.to_owned()],
        ..Example::default()
    });
    examples
});

pub(crate) static LESSONS: LazyLock<Vec<Offered>> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../lessons/index.json")).unwrap_throw());

#[derive(Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct Example {
    pub title: String,
    pub about: String,
    /// The first names the example.
    pub files: Vec<String>,
    /// What `command` makes the files from.
    pub sources: Vec<String>,
    pub command: String,
    pub view: Entries,
}

#[derive(Deserialize)]
pub(crate) struct Offered {
    pub name: String,
    pub title: String,
    pub about: String,
}

impl Example {
    pub(crate) fn named(file: &str) -> Option<&'static Self> {
        EXAMPLES.iter().find(|example| example.files[0] == file)
    }

    pub(crate) async fn load(&self) -> Outcome<Vec<File>> {
        let mut files = Vec::new();
        for name in &self.files {
            let content = match name.as_str() {
                WORKER_FILE => from_js(glue::own_worker().await?),
                _ => content_of(&String::from(glue::example_text(name).await?)),
            };
            files.push(File { name: name.clone(), content });
        }
        Ok(files)
    }

    pub(crate) async fn source_code(&self) -> Outcome<String> {
        let mut texts = Vec::new();
        for name in &self.sources {
            let text = String::from(glue::example_text(name).await?);
            texts.push(if self.sources.len() > 1 { format!("// {name}\n{text}") } else { text });
        }
        Ok(texts.join("\n"))
    }
}
