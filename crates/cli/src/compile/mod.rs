//! `irstat compile`. It is the only subcommand that runs what a file says, and it uses no shell.

mod clang;
mod database;
mod flags;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
pub(crate) use clang::Compilation;
use database::Entry;
use irstat_core::Status;
use irstat_report::files::skip;

use crate::arguments::{self, Comparing};
use crate::inputs::{self, Found};
use crate::origin::Origin;
use crate::system::System;
use crate::{answer, llvm};

/// The extensions of what a build lists beside C and its relatives.
const OTHER_LANGUAGES: [&str; 10] =
    ["s", "sx", "asm", "nasm", "rc", "f", "for", "f90", "swift", "rs"];

pub(crate) fn run(arguments: &arguments::Compile) -> Result<Status> {
    let (flags, mut system) = (&arguments.reporting, System::default());
    let mut request = flags.request(&Comparing::default())?;
    request.check()?;
    request.inputs = system.inputs(inputs(arguments)?);
    let status = answer::print(request, &system, flags);
    clang::mention_dropped_flags();
    status
}

fn inputs(arguments: &arguments::Compile) -> Result<Found> {
    let mut inputs = Found { title: inputs::title(&arguments.inputs), ..Found::default() };
    let mut entries = Vec::new();
    for path in &arguments.inputs {
        if path.is_dir() || path.extension().is_some_and(|extension| extension == "json") {
            let path = if path.is_dir() { &path.join("compile_commands.json") } else { path };
            inputs.is_build = true;
            entries.extend(database::read(path).with_context(|| path.display().to_string())?);
        } else {
            path.metadata().with_context(|| path.display().to_string())?;
            entries.push(Entry::of_source(path));
        }
    }
    let installed = llvm::installed("clang").into_iter().next();
    let mut seen = HashSet::new();
    for entry in &entries {
        let name = shown(&entry.directory.join(&entry.file));
        let extension = entry.file.extension().unwrap_or_default();
        if OTHER_LANGUAGES.iter().any(|other| extension.eq_ignore_ascii_case(other)) {
            skip(&mut inputs.skipped, name, "clang makes IR only of C and its relatives");
        } else if entry.command.iter().any(|word| word == "c-header" || word == "c++-header") {
            skip(&mut inputs.skipped, name, "a precompiled header has no code");
        } else if !seen.insert(entry) {
            skip(&mut inputs.skipped, name, "a command that is listed twice counts once");
        } else {
            let compilation = Compilation::new(name, entry, arguments, installed.as_deref())?;
            inputs.origins.push(Origin::Compiled(compilation));
        }
    }
    ensure!(!inputs.origins.is_empty(), "{} has no C or C++ to compile", inputs.title);
    Ok(inputs)
}

/// From the current folder, if it is in that.
fn shown(path: &Path) -> String {
    let here = Path::new(".").canonicalize().unwrap_or_default();
    let path: PathBuf = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    path.strip_prefix(here).unwrap_or(&path).display().to_string()
}
