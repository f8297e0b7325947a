//! Runs clang on one file.

use std::collections::BTreeSet;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{LazyLock, Mutex};

use anyhow::{Context, Result, anyhow, ensure};
use regex_lite::Regex;

use super::database::Entry;
use super::flags;
use crate::{arguments, llvm, output};

/// The flags of GCC's that clang has refused. Later entries go without them from the start.
static DROPPED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

pub(crate) struct Compilation {
    pub name: String,
    program: PathBuf,
    directory: PathBuf,
    /// Those of the build.
    flags: Vec<String>,
    /// Those of irstat's command line, which are never dropped.
    further_flags: Vec<String>,
}

impl Compilation {
    pub(super) fn new(
        name: String,
        entry: &Entry,
        arguments: &arguments::Compile,
        installed: Option<&Path>,
    ) -> Result<Self> {
        let (compiler, mut flags) = flags::split(&entry.command);
        let compiler_name = Path::new(compiler).file_name().unwrap_or_default().to_string_lossy();
        let own =
            compiler_name.contains("clang").then(|| located(compiler.as_ref(), &entry.directory));
        // The build may be from a machine that had its clang elsewhere.
        let own = own.transpose()?.filter(|path| path.is_relative() || path.exists());
        let chosen =
            arguments.clang.as_deref().map(|path| located(path, ".".as_ref())).transpose()?;
        let program = chosen.or(own).or(installed.map(Path::to_owned));
        let program = program
            .context("this takes clang, which is not on the PATH: name it with `--clang`")?;
        if compiler_name.contains("++") {
            flags.insert(0, "--driver-mode=g++".to_owned());
        }
        let further_flags = arguments.flags.clone();
        Ok(Self { name, program, directory: entry.directory.clone(), flags, further_flags })
    }

    /// The text of the IR.
    pub(crate) fn run(&self) -> Result<Vec<u8>> {
        // Whatever else clang writes goes beside its output.
        let folder = tempfile::tempdir()?;
        let text = folder.path().join("unit.ll");
        loop {
            let flags = self.accepted_flags();
            let mut command = Command::new(&self.program);
            command.args(&flags).args(&self.further_flags).current_dir(&self.directory);
            command.args([
                "-S",
                "-emit-llvm",
                "-w",
                "-fno-color-diagnostics",
                "-fno-crash-diagnostics",
                "-o",
            ]);
            let output = command.arg(&text).stdin(Stdio::null()).output().map_err(|error| {
                anyhow!(
                    "`{}` does not start in {}: {error}",
                    self.program.display(),
                    self.directory.display()
                )
            })?;
            if output.status.success() {
                return fs::read(&text).context("clang made no IR of this");
            }
            let refused = refused_flags(&String::from_utf8_lossy(&output.stderr), &flags);
            ensure!(!refused.is_empty(), "this does not compile: {}", llvm::complaint(&output));
            DROPPED.lock().expect("no holder panics").extend(refused);
        }
    }

    fn accepted_flags(&self) -> Vec<&String> {
        let dropped = DROPPED.lock().expect("no holder panics");
        self.flags.iter().filter(|&flag| !dropped.contains(flag)).collect()
    }
}

pub(super) fn mention_dropped_flags() {
    let dropped = Vec::from_iter(DROPPED.lock().expect("no holder panics").clone());
    if !dropped.is_empty() {
        output::warning(&format!(
            "clang does not take these flags, so they were left out: {}",
            dropped.join(" ")
        ));
    }
}

/// Those of the `flags` that clang's driver complains of in its `log`.
fn refused_flags(log: &str, flags: &[&String]) -> Vec<String> {
    static REFUSAL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("error: (?:unknown argument|unsupported option):? '([^']+)'")
            .expect("it is well formed")
    });
    let refusals: Vec<_> = REFUSAL.captures_iter(log).map(|found| found[1].to_owned()).collect();
    let names = |refusal: &String, flag: &str| {
        flag == refusal || refusal.ends_with('=') && flag.starts_with(refusal)
    };
    let refused = flags.iter().filter(|flag| refusals.iter().any(|refusal| names(refusal, flag)));
    refused.map(|&flag| flag.clone()).collect()
}

/// A bare name is left for the `PATH`. Any other has to hold from whichever folder it is run in.
fn located(program: &Path, from: &Path) -> Result<PathBuf> {
    Ok(if program.components().count() > 1 {
        path::absolute(from.join(program))?
    } else {
        program.to_owned()
    })
}
