//! Runs each file in the folders beside this one as a test of its own.
//!
//! A case has one or more lines with `RUN: irstat ARGUMENT...`, and all that those commands print
//! must be what the `.expected` file beside it has. `UPDATE_EXPECT=1` writes that file, for you to
//! review.
//!
//! An input has such lines in its comments. They run in its folder, where `%s` stands for its name
//! and `inputs/` has any other modules. A `.run` file has only commands, which run in `samples/`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use irstat_core::Pass;
use libtest_mimic::{Arguments, Failed, Trial};

const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/files");
const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples");

fn main() -> ExitCode {
    let folders = entries(Path::new(FILES)).into_iter().filter(|path| path.is_dir());
    let mut trials = Vec::new();
    for case in folders.flat_map(|folder| cases(&folder)) {
        let name = case.strip_prefix(FILES).unwrap().display().to_string();
        trials.push(Trial::test(name, move || check(&case)));
    }
    for pass in Pass::ALL {
        trials.push(Trial::test(format!("{} has cases", pass.name()), || has_cases(*pass)));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// An expectation that has lost its case is taken for one, and fails for its lack of commands.
fn cases(folder: &Path) -> Vec<PathBuf> {
    let files: Vec<_> = entries(folder).into_iter().filter(|path| path.is_file()).collect();
    let is_expectation =
        |path: &PathBuf| files.iter().any(|case| case != path && expectation_of(case) == *path);
    files.iter().filter(|path| !is_expectation(path)).cloned().collect()
}

fn expectation_of(case: &Path) -> PathBuf {
    case.with_extension("expected")
}

fn check(case: &Path) -> Result<(), Failed> {
    let (text, name) = (fs::read_to_string(case)?, case.file_name().unwrap().to_string_lossy());
    let folder = if name.ends_with(".run") { Path::new(SAMPLES) } else { case.parent().unwrap() };
    let mut transcripts = Vec::new();
    for (_, command) in text.lines().filter_map(|line| line.split_once("RUN:")) {
        let arguments = command.strip_prefix(" irstat ").ok_or("only `irstat` can be run")?;
        transcripts.push(transcript(folder, &arguments.replace("%s", &name))?);
    }
    if transcripts.is_empty() {
        return Err("it has no `RUN:` line".into());
    }
    expect_test::expect_file![expectation_of(case)].assert_eq(&transcripts.join("\n"));
    Ok(())
}

/// The command line, its standard error, its standard output and its exit status.
fn transcript(folder: &Path, arguments: &str) -> Result<String, Failed> {
    let output = Command::new(env!("CARGO_BIN_EXE_irstat-under-test"))
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .env_remove("CLICOLOR_FORCE")
        .env_remove("IRSTAT_BASE")
        .output()?;
    let printed = String::from_utf8([output.stderr, output.stdout].concat())?;
    Ok(format!("$ irstat {arguments}\n{printed}[{}]\n", output.status))
}

fn has_cases(pass: Pass) -> Result<(), Failed> {
    if cases(&Path::new(FILES).join(pass.name())).is_empty() {
        return Err(format!("add a file test to tests/files/{}/", pass.name()).into());
    }
    Ok(())
}
