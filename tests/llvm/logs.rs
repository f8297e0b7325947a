//! Holds what is read from a pass log to the output of the pipeline that wrote it.

use std::collections::BTreeMap;
use std::fs;

use irstat_core::{Document, Report, Tally};
use tempfile::TempDir;

use crate::support::{EXAMPLES, shell};

/// Runs `-O2` on one of the examples.
struct Optimiser(TempDir);

impl Optimiser {
    fn of(source: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let flags = "-O2 -Xclang -disable-llvm-passes -S -emit-llvm";
        shell(&folder, &format!("clang-22 {flags} {EXAMPLES}/{source} -o in.ll"));
        Self(folder)
    }

    fn log(&self, flags: &str) -> String {
        shell(&self.0, &format!("opt-22 -passes='default<O2>' {flags} in.ll -S -o out.ll 2>&1"))
    }

    /// That of the last log.
    fn output(&self) -> Report {
        read(&fs::read_to_string(self.0.path().join("out.ll")).unwrap())
    }
}

fn read(text: &str) -> Report {
    Document::new(text).into_report()
}

fn opcodes(report: &Report) -> BTreeMap<&str, &Tally> {
    report.functions.iter().map(|function| (&*function.name, &function.counts.opcodes)).collect()
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_log_of_any_style_ends_at_the_output_of_its_pipeline() {
    for source in ["sort.c", "shapes.cpp"] {
        let optimiser = Optimiser::of(source);
        for flags in [
            "-print-changed",
            "-print-changed=diff",
            "-print-changed=cdiff",
            "-print-after-all",
            "-print-changed -print-module-scope",
        ] {
            let log = read(&optimiser.log(flags));
            assert_eq!(opcodes(&log), opcodes(&optimiser.output()), "{source} {flags}");
            assert_eq!(log.incompleteness(), None, "{source} {flags}");
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_filtered_log_says_that_it_is_partial() {
    let optimiser = Optimiser::of("sort.c");
    optimiser.log("");
    let function = optimiser.output().functions[0].name.clone();
    for filter in [&format!("-filter-print-funcs={function}"), "-filter-passes=instcombine"] {
        for style in ["-print-changed", "-print-changed=diff"] {
            let log = read(&optimiser.log(&format!("{style} {filter}")));
            assert!(log.incompleteness().is_some(), "{style} {filter}");
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_log_that_is_cut_anywhere_is_right_or_says_that_it_may_not_be() {
    let optimiser = Optimiser::of("sort.c");
    let (log, output) = (optimiser.log("-print-changed"), optimiser.output());
    let second_dump = log.match_indices("*** IR").nth(1).unwrap().0;
    // A log that ends with a whole line between two module passes is that of a shorter pipeline.
    let lengths = (second_dump + 100..log.len()).step_by(log.len() / 40);
    for length in lengths.filter(|&length| !log[..length].trim_end().ends_with("change ***")) {
        let cut = read(&log[..length]);
        assert!(
            cut.incompleteness().is_some() || opcodes(&cut) == opcodes(&output),
            "cut at {length}"
        );
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_logs_of_two_processes_are_summed_unless_they_are_interleaved() {
    let optimisers = ["sort.c", "geometry.c"].map(Optimiser::of);
    let [first, second] = optimisers.each_ref().map(|optimiser| optimiser.log("-print-changed"));
    let total: u64 =
        optimisers.iter().map(|optimiser| optimiser.output().totals.instructions).sum();

    let in_turn = read(&format!("{first}{second}"));
    assert_eq!((in_turn.totals.instructions, in_turn.incompleteness()), (total, None));

    let middle = first[..first.len() / 2].rfind("*** IR").unwrap();
    let at_once = read(&[&first[..middle], &second, &first[middle..]].concat());
    assert!(at_once.incompleteness().is_some() || at_once.totals.instructions == total);
}
