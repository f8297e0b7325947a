//! Comparing, grouping, and following a pass log.

use expect_test::expect;
use irstat_core::{By, Comparison, Document, Layout, Measure, Report, Sides, Table};

fn function(name: &str, size: usize) -> String {
    format!("define void @{name}() {{\n{}  ret void\n}}\n", "  fence seq_cst\n".repeat(size - 1))
}

fn module(functions: &[(&str, usize)]) -> Report {
    Document::new(functions.iter().map(|&(name, size)| function(name, size)).collect::<String>())
        .into_report()
}

fn changes(before: &[(&str, usize)], after: &[(&str, usize)]) -> Vec<(String, u64, u64)> {
    let changes = Comparison::of(&module(before), &module(after)).functions.into_iter();
    changes
        .map(|change| (change.demangled, change.instructions.before, change.instructions.after))
        .collect()
}

#[test]
fn changes_come_largest_first_without_what_stayed() {
    let found =
        changes(&[("same", 4), ("grew", 2), ("went", 5)], &[("same", 4), ("grew", 3), ("came", 9)]);
    assert_eq!(found, [("came".into(), 0, 9), ("went".into(), 5, 0), ("grew".into(), 2, 3)]);
}

#[test]
fn hashes_and_clone_numbers_are_no_change() {
    let rust = |hash: char| format!("_ZN1a1f17h{}E", hash.to_string().repeat(16));
    let [one, two, three, four] = ['1', '2', '3', '4'].map(rust);
    let before = [(&*one, 2), (&two, 7), ("g.llvm.123", 3), ("h.4", 2)];
    assert_eq!(changes(&before, &[(&three, 7), (&four, 2), ("g.llvm.9", 3), ("h.17", 2)]), []);
    assert_eq!(changes(&before[..2], &[(&three, 7), (&four, 3)]), [("a::f".into(), 2, 3)]);
}

#[test]
fn copies_fall_into_their_generic_and_their_module() {
    let report = module(&[
        ("_ZN2ns3maxIiEET_S1_S1_", 2),
        ("_ZN2ns3maxIdEET_S1_S1_", 3),
        ("_ZN5alloc3vec3run17h0000000000000001E", 4),
        ("_RINvNtCs1_5alloc3vec3runhEB4_", 5),
        ("main", 1),
    ]);
    let groups = |by| {
        let groups = report.groups(by).unwrap().into_iter();
        groups
            .map(|group| format!("{} {} {}\n", group.instructions, group.copies, group.name))
            .collect::<String>()
    };
    expect![[r#"
        9 2 alloc::vec::run
        5 2 ns::max<...>
        1 1 main
    "#]]
    .assert_eq(&groups(By::Generic));
    expect![[r#"
        9 2 alloc
        5 2 ns
        1 1 (names with no crate or namespace, as in C)
    "#]]
    .assert_eq(&groups(By::Module));
}

fn log(dumps: &[(&str, &str)]) -> Report {
    let text: String =
        dumps.iter().map(|(banner, dump)| format!("*** IR Dump {banner} ***\n{dump}")).collect();
    Document::new(text).into_report()
}

fn timeline(report: &Report) -> Vec<(&str, u64, i64)> {
    report.steps.iter().map(|step| (&*step.pass, step.instructions, step.change())).collect()
}

#[test]
fn a_dump_replaces_the_functions_that_it_shows() {
    let header = "source_filename = \"a.c\"\n";
    let report = log(&[
        ("At Start", &[header, &function("f", 5), &function("g", 3)].concat()),
        ("After SROAPass on f", &function("f", 2)),
        ("After GVNPass on g omitted because no change", ""),
        ("After GlobalDCEPass on [module]", &[header, &function("f", 2), "!0 = !{}\n"].concat()),
    ]);
    assert_eq!(
        timeline(&report),
        [("(start)", 8, 0), ("SROAPass", 5, -3), ("GVNPass", 5, 0), ("GlobalDCEPass", 2, -3)]
    );
    assert_eq!((report.definitions, report.diagnostics.len()), (1, 0));
}

#[test]
fn a_loop_dump_never_replaces_its_function() {
    let report = log(&[
        ("After SROAPass on f", &function("f", 5)),
        (
            "After LICMPass on loop %l in function f",
            "; Preheader:\np:\n  br label %l\n; Loop:\nl:\n  br label %l\n",
        ),
        ("After GVNPass on f", &function("f", 4)),
    ]);
    assert_eq!(timeline(&report), [("SROAPass", 5, 0), ("LICMPass", 5, 0), ("GVNPass", 4, -1)]);
    assert!(report.steps[1].note.is_some() && report.steps[2].mixed);
}

#[test]
fn a_dump_before_a_pass_shows_the_work_of_the_one_before() {
    let report = log(&[
        ("Before SROA", &function("f", 5)),
        ("Before Early CSE", &function("f", 2)),
        ("Before X86 DAG->DAG Instruction Selection", "# Machine code for function f: IsSSA\n"),
    ]);
    let passes = Table::of(&Sides::of(&report), &Layout::by([By::Pass])).unwrap();
    let first = passes.items().next().unwrap();
    assert_eq!(
        (report.totals.instructions, &*first.name(), passes.value(first, Measure::Removed)),
        (2, "SROA", Some(3))
    );
    assert!(report.diagnostics.iter().any(|diagnostic| diagnostic.message.contains("machine IR")));
}
