//! An input that was cut, filtered, joined or prefixed gets its right numbers, or says that it may not.

use irstat_core::{By, Comparison, Document, Format, Kind, Layout, Pass, Pipeline, Report};

const IR: &str = "define i32 @pick(i1 %flag) {
  br i1 %flag, label %yes, label %no

yes:
  ret i32 1

no:
  ret i32 0
}
";

const ASSEMBLY: &str = "\t.text
\t.globl\tsum
sum:                                    # @sum
\t.cfi_startproc
# %bb.0:
\tmovl\t%edi, %eax
\taddl\t%esi, %eax
\tretq
.Lfunc_end0:
\t.size\tsum, .Lfunc_end0-sum
\t.cfi_endproc
";

fn report(text: &str) -> Report {
    Document::new(text).into_report()
}

fn prefixed(text: &str, prefix: impl Fn(usize) -> String) -> String {
    (1..).zip(text.lines()).map(|(number, line)| format!("{}{line}\n", prefix(number))).collect()
}

/// A module with one function, whose one instruction is from `line` of `file`.
fn with_debug_info(function: &str, file: &str, line: u32) -> String {
    format!(
        "define void @{function}() !dbg !1 {{\n  ret void, !dbg !2\n}}\n\
         !0 = !DIFile(filename: \"{file}\", directory: \"\")\n\
         !1 = distinct !DISubprogram(name: \"{function}\", file: !0)\n\
         !2 = !DILocation(line: {line}, scope: !1)\n"
    )
}

fn names_of_lines(text: &str) -> Vec<String> {
    let groups = Document::new(text).report_for(By::Line).groups(By::Line).unwrap();
    groups.into_iter().map(|group| group.name).collect()
}

#[test]
fn a_prefix_on_every_line_changes_no_number() {
    let prefixes: [fn(usize) -> String; 6] = [
        |_| "out/pick.ll:".to_owned(),
        |number| format!("pick.ll:{number}:"),
        |_| "remote: ".to_owned(),
        |_| "INFO:root:".to_owned(),
        |_| "> ".to_owned(),
        |number| format!("2026-03-01T10:00:{number:02}.1234567Z "),
    ];
    for text in [IR, ASSEMBLY] {
        for prefix in prefixes {
            let found = report(&prefixed(text, prefix));
            assert_eq!(found.statistics, report(text).statistics, "{}", prefix(1));
            assert_eq!(found.incompleteness(), None, "{}", prefix(1));
        }
    }
}

#[test]
fn joined_modules_keep_their_own_source_lines() {
    let joined = with_debug_info("first", "one.c", 3) + &with_debug_info("second", "two.c", 8);
    assert_eq!(names_of_lines(&joined), ["one.c:3", "two.c:8"]);
}

#[test]
fn joined_modules_keep_their_own_attributes() {
    let module = |name: &str, attribute: &str| {
        format!(
            "; ModuleID = '{name}'\ndefine void @{name}() #0 {{\n  ret void\n}}\n\
             define void @uses_{name}() {{\n  call void @{name}()\n  ret void\n}}\n\
             attributes #0 = {{ {attribute} }}\n"
        )
    };
    let joined = module("kept", "noinline") + &module("taken", "nounwind");
    let run = Document::new(joined).run(&Pipeline::of([Pass::Inline])).unwrap();
    let calls: Vec<_> =
        run.report().calls.iter().map(|call| (&*call.callee, call.inlined)).collect();
    assert_eq!(calls, [("kept", false), ("taken", true)]);
}

#[test]
fn instructions_without_a_line_are_blamed_on_the_right_cause() {
    let debug_build = with_debug_info("f", "f.c", 3).replace("  ret", "  fence seq_cst\n  ret");
    let without_metadata = &debug_build[..debug_build.find("!0 =").unwrap()];
    for (text, cause) in [
        (IR, "compile with -g"),
        (&debug_build, "the compiler gave these instructions none"),
        (without_metadata, "lacks metadata"),
    ] {
        let names = names_of_lines(text);
        assert!(names.iter().any(|name| name.contains(cause)), "{names:?}");
    }
}

#[test]
fn machine_ir_is_not_passed_over_in_silence() {
    let ir = prefixed(IR, |_| "  ".to_owned());
    let found =
        report(&format!("--- |\n{ir}...\n---\nname: pick\nbody: |\n  bb.0:\n    RET 0\n...\n"));
    assert_eq!(found.totals.instructions, 3);
    assert!(found.diagnostics[0].message.contains("machine"), "{:?}", found.diagnostics);
}

#[test]
fn assembly_that_is_cut_inside_a_function_says_so() {
    assert_eq!(report(ASSEMBLY).incompleteness(), None);
    for cut in ["\taddl", "\tretq"] {
        let found = report(&ASSEMBLY[..ASSEMBLY.find(cut).unwrap()]);
        assert!(found.functions[0].incomplete && found.incompleteness().is_some(), "{cut}");
    }
}

#[test]
fn a_frame_that_is_made_through_a_probe_has_its_size() {
    let probe = "\tmovl\t$8232, %eax\n\tcallq\t__chkstk\n\tsubq\t%rax, %rsp\n\tmovl\t%edi";
    let found = report(&ASSEMBLY.replace("\tmovl\t%edi", probe));
    assert_eq!(found.statistic("x86.FrameBytes"), 8232);
}

#[test]
fn statistics_that_are_empty_or_cut_say_which() {
    for (text, cause) in
        [("{\n}\n", "release builds"), ("{\n\t\"licm.NumHoisted\": 12", "closing `}`")]
    {
        let found = report(text);
        assert_eq!(found.kind, Kind::Statistics);
        assert!(found.incompleteness().unwrap().contains(cause), "{:?}", found.diagnostics);
    }
}

#[test]
fn every_table_says_that_its_counts_are_incomplete() {
    let cut = report(&IR[..IR.find("no:").unwrap()]);
    for format in [Format::Table, Format::Markdown, Format::Csv] {
        let layout = Layout { format, ..Layout::default() };
        assert!(cut.render(&layout).contains("incomplete"), "{format:?}");
        assert!(!report(IR).render(&layout).contains("incomplete"), "{format:?}");
    }
}

#[test]
fn statistics_as_text_and_as_json_are_not_taken_for_different_counters() {
    let text = "===-------------------------------------------------------------------------===\n\
        ... Statistics Collected ...\n\
        ===-------------------------------------------------------------------------===\n\n\
        12 licm - Number of instructions hoisted out of loop\n";
    let comparison = Comparison::of(&report(text), &report("{\n\t\"licm.NumHoisted\": 12\n}\n"));
    assert!(comparison.statistics.is_empty(), "{:?}", comparison.statistics);
    assert!(comparison.notes[0].contains("Compare text with text"), "{:?}", comparison.notes);
}
