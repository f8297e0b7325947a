use irstat_core::{Format, Pass, View};
use irstat_session::panels::Panel;
use irstat_session::panels::inlining::Drawing;
use irstat_session::state::Baseline;
use irstat_session::worker::{Annotate, Export, Show};

use crate::{Page, TWICE, WINDOW, file, view};

#[test]
fn each_stage_has_its_counters_and_follows_edits() {
    let mut page = Page::of(TWICE);
    let totals = [0, 1, 2, 9].map(|step| page.total(&format!("passes=mem2reg,inline step={step}")));
    assert_eq!(totals, [7, 4, 2, 2]);
    let place = TWICE.find("  ret i32 %z").unwrap();
    page.edit(place, place, "  fence seq_cst\n");
    assert_eq!(page.total("passes=mem2reg,inline"), 3);
    let verdicts = page.ask(&view("passes=mem2reg,inline"), Annotate {}).verdicts;
    assert_eq!(
        verdicts.iter().map(|verdict| (verdict.line, verdict.passed.unwrap())).collect::<Vec<_>>(),
        [(10, true)]
    );
    assert_eq!(page.total(""), 8);
}

#[test]
fn what_is_selected_runs_no_pass_again() {
    let mut page = Page::of(&format!(
        "{TWICE}{}",
        TWICE.replace("@twice", "@again").replace("@main", "@other")
    ));
    let mut has_run = |entries: &str| {
        page.show(&format!("passes=inline {entries}"));
        std::mem::take(&mut page.phases) > 0
    };
    let views = ["", "step=0 tab=flow", "tab=inlining call=1", "inline-threshold=1"];
    assert_eq!(views.map(&mut has_run), [true, false, false, true]);
}

#[test]
fn a_back_end_that_refuses_says_why_and_leaves_the_stages_before_it() {
    let mut page = Page::of(&format!("target triple = \"aarch64-linux\"\n{TWICE}"));
    let alone = page.show("passes=x86-64");
    assert!(alone.problems[0].message.contains("aarch64"), "{:?}", alone.problems);
    assert_eq!((alone.counters.totals[0].value, alone.stages.len()), (7, 0));
    let last = page.show("passes=mem2reg,x86-64");
    assert_eq!(last.problems, alone.problems);
    assert_eq!((last.passes, last.stages), (vec![Pass::Mem2reg], vec![7, 4]));
}

#[test]
fn a_baseline_goes_through_the_same_passes() {
    let mut page = Page::of(TWICE);
    let files =
        vec![file("old.ll", &TWICE.replace("  ret i32 %z", "  fence seq_cst\n  ret i32 %z"))];
    page.inputs.baseline = Some(Baseline { files, ..Baseline::default() });
    let table = page.ask(&view("passes=mem2reg tab=compare"), Export { format: Format::Table });
    assert!(table.starts_with("Instructions: 5 → 4"), "{table}");
}

/// `@outer` calls `@inner` only once a threshold lets `@middle` be inlined into it.
fn nested_calls() -> String {
    let work = "  call void @external()\n";
    format!(
        "declare void @external()
         define void @inner() {{\n{}  ret void\n}}
         define void @middle() {{\n{}  call void @inner()\n  ret void\n}}
         define void @outer() {{\n  call void @middle()\n  ret void\n}}
         define void @last() {{\n  call void @inner()\n  ret void\n}}\n",
        work.repeat(60),
        work.repeat(5)
    )
}

#[test]
fn the_explained_call_stays_the_same_at_another_threshold() {
    let mut page = Page::of(&nested_calls());
    let Panel::Inlining(calls, _) =
        page.show("passes=inline tab=inlining inline-threshold=0").panel
    else {
        panic!()
    };
    for row in calls.rows {
        let view =
            View { call: row.key, ..view("passes=inline tab=inlining inline-threshold=400") };
        let Panel::Inlining(_, Drawing::Explanation(explained)) =
            page.ask(&view, Show { window: WINDOW }).panel
        else {
            panic!()
        };
        assert_eq!((explained.callee, format!("in {}", explained.caller)), (row.label, row.remark));
    }
}

#[test]
fn the_plot_has_the_size_that_each_threshold_gives() {
    let mut page = Page::of(&nested_calls());
    let Panel::Inlining(_, Drawing::Sizes(plot)) =
        page.show("passes=inline tab=inlining detail=sizes").panel
    else {
        panic!()
    };
    assert!(plot.points[0].instructions < plot.points[plot.points.len() - 1].instructions);
    for point in plot.points {
        assert_eq!(
            page.total(&format!("passes=inline inline-threshold={}", point.threshold)),
            point.instructions
        );
    }
}

#[test]
fn a_function_is_followed_up_to_its_deletion() {
    let snapshot = Page::of(TWICE).show("passes=mem2reg,inline function=twice");
    let Panel::Timeline(timeline) = snapshot.panel else { panic!() };
    assert_eq!(
        timeline.points.iter().map(|point| point.instructions).collect::<Vec<_>>(),
        [5, 2, 0]
    );
    assert_eq!(snapshot.counters.absent_function.as_deref(), Some("twice"));
}

#[test]
fn empty_imports_say_which_file_should_import() {
    let mut page =
        Page::of_files(&[("leaf.ll", "define void @leaf() { ret void }"), ("main.ll", TWICE)]);
    let Panel::Nothing(hint) = page.show("passes=import tab=imports").panel else { panic!() };
    assert!(hint.contains("Choose another one to import"), "{hint}");
}
