//! Runs parts two at a time, since each has long stretches of downloading, linking or optimising that
//! keep at most one core busy. Each is a process with a log, which is printed whole when it ends.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Result, bail};
use xshell::Shell;

use super::{LEFT_OUT, Part};
use crate::tools;

/// A failure does not stop the other parts, so that one run tells of all that is wrong.
pub(super) fn run(shell: &Shell, parts: &[Part]) -> Result<()> {
    let runner = Runner {
        xtask: env::current_exe()?,
        logs: shell.create_dir(tools::target_folder(shell).join("test-logs"))?,
    };
    // The browser tests have deadlines, so they get the machine to themselves.
    let (alone, together): (Vec<_>, Vec<_>) =
        parts.iter().partition(|&&part| part == Part::Browser);
    let mut outcomes = runner.run_in_pairs(together)?;
    outcomes.extend(runner.run_in_pairs(alone)?);
    summarise(&outcomes)
}

struct Runner {
    xtask: PathBuf,
    logs: PathBuf,
}

struct Outcome {
    part: Part,
    has_passed: bool,
    time: Duration,
    log: String,
}

impl Runner {
    fn run_in_pairs(&self, parts: Vec<Part>) -> Result<Vec<Outcome>> {
        let waiting = Mutex::new(parts.into_iter());
        let work = || -> Result<Vec<Outcome>> {
            let next = || waiting.lock().ok()?.next();
            std::iter::from_fn(next).map(|part| self.run(part)).collect()
        };
        thread::scope(|scope| {
            let other = scope.spawn(work);
            let mut outcomes = work()?;
            outcomes.extend(other.join().expect("running a part does not panic")?);
            Ok(outcomes)
        })
    }

    fn run(&self, part: Part) -> Result<Outcome> {
        let path = self.logs.join(format!("{part}.log"));
        println!("==> {part} has started, and writes to {}", path.display());
        let file = File::create(&path)?;
        let started = Instant::now();
        let status = Command::new(&self.xtask)
            .args(["test", &part.to_string()])
            .stdin(Stdio::null())
            .stdout(file.try_clone()?)
            .stderr(file)
            .status()?;
        let log = String::from_utf8_lossy(&fs::read(path)?).into_owned();
        writeln!(io::stdout().lock(), "==> {part} has ended\n{log}")?;
        Ok(Outcome { part, has_passed: status.success(), time: started.elapsed(), log })
    }
}

fn summarise(outcomes: &[Outcome]) -> Result<()> {
    for Outcome { part, has_passed, time, log } in outcomes {
        let warnings: Vec<_> = log.lines().filter(|line| line.starts_with(LEFT_OUT)).collect();
        let verdict = match has_passed {
            true if warnings.is_empty() => "passed",
            true => "incomplete",
            false => "FAILED",
        };
        println!("{part:<8} {verdict:<10} {:>4} s", time.as_secs());
        for warning in warnings {
            println!("  {warning}");
        }
    }
    let failures = outcomes.iter().filter(|outcome| !outcome.has_passed);
    let names: Vec<_> = failures.map(|outcome| outcome.part.to_string()).collect();
    if !names.is_empty() {
        bail!("to try again what failed, run `cargo xtask test {}`", names.join(" "));
    }
    Ok(())
}
