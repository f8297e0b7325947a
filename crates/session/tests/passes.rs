use irstat_core::{Document, Format};
use irstat_session::{Panel, Session, Snapshot, View, Window, open_link};
use serde_json::Value;

const TEXT: &str = "define internal i32 @twice(i32 %x) {
  %p = alloca i32
  store i32 %x, ptr %p
  %y = load i32, ptr %p
  %z = add i32 %y, %y
  ret i32 %z
}
define i32 @main(i32 %x) {
  %y = call i32 @twice(i32 %x)
  ret i32 %y
}
";

fn view(entries: &str) -> View {
    let entries = entries.split_whitespace().map(|it| it.split_once('=').unwrap());
    View::of(&entries.map(|(name, value)| (name.to_owned(), value.to_owned())).collect::<Vec<_>>())
}

fn session(text: &str) -> Session {
    let mut session = Session::new(|| 0.0);
    session.open(text.to_owned(), None);
    session
}

fn show(session: &mut Session, entries: &str, cursor: usize) -> Snapshot {
    session.follow(&view(entries), &mut |_, _| {});
    session.snapshot(&view(entries), Window { rows: 10, cursor, ..Window::default() })
}

fn drawing(snapshot: Snapshot) -> Value {
    let (Panel::Drawing(json) | Panel::Inlining(_, json)) = snapshot.panel else {
        panic!("{snapshot:?}")
    };
    serde_json::from_str(&json).unwrap()
}

#[test]
fn each_stage_has_its_counters_and_follows_edits() {
    let session = &mut session(TEXT);
    let total = |session: &mut Session, step| {
        show(session, &format!("passes=mem2reg,inline step={step}"), 0).counters.totals[0].value
    };
    assert_eq!([0, 1, 2, 9].map(|step| total(session, step)), [7, 4, 2, 2]);
    let place = TEXT.find("  ret i32 %z").unwrap();
    session.edit(place..place, "  fence seq_cst\n");
    assert_eq!(total(session, 2), 3);
    assert_eq!(
        session.verdicts().iter().map(|it| (it.line, it.inlined)).collect::<Vec<_>>(),
        [(10, true)]
    );
    assert_eq!(show(session, "", 0).counters.totals[0].value, 8);
}

#[test]
fn a_run_is_repeated_only_for_a_new_setup() {
    let mut session = session(TEXT);
    let mut phases = |entries| {
        let mut count = 0;
        session.follow(&view(entries), &mut |_, _| count += 1);
        count
    };
    assert_eq!(
        ["passes=inline", "passes=inline step=0 tab=flow", "passes=inline inline-threshold=1"]
            .map(&mut phases),
        [4, 0, 4]
    );
}

#[test]
fn a_refused_run_says_why_and_leaves_the_counters_of_the_input() {
    let snapshot = show(
        &mut session(&format!("target triple = \"aarch64-linux\"\n{TEXT}")),
        "passes=x86-64",
        0,
    );
    assert!(snapshot.problems[0].message.contains("aarch64"), "{:?}", snapshot.problems);
    assert_eq!((snapshot.counters.totals[0].value, snapshot.stages.len()), (7, 0));
}

#[test]
fn a_link_carries_the_passes_and_the_modules_and_numbers_only_carries_their_result() {
    let (own, other) = TEXT
        .replace("internal ", "")
        .split_once("}\n")
        .map(|(a, b)| (format!("declare i32 @twice(i32)\n{b}"), format!("{a}}}\n")))
        .unwrap();
    let mut session = Session::new(|| 0.0);
    session.add_file("a.ll".into(), Ok(&own));
    session.add_file("b.ll".into(), Ok(&other));
    session.open(own.clone(), Some("a.ll".into()));
    let entries = "passes=import,inline,x86-32 x86-opt=m1 registers=4 inline-threshold=300 ignore-optnone=on call=1";
    show(&mut session, entries, 0);
    let links = session.links(&view(entries), "", None);
    let opened = open_link(&links.whole.unwrap()).unwrap();
    assert_eq!(
        (View::of(&opened.view), opened.text, opened.modules),
        (view(entries), own, vec![("b.ll".into(), other)])
    );
    let numbers = Document::new(open_link(&links.numbers.unwrap()).unwrap().text).into_report();
    assert_eq!(numbers.statistic("inline.NumInlined"), 1);
    assert!(numbers.statistic("x86.Spills") > 0 && numbers.functions.is_empty());
}

#[test]
fn a_baseline_goes_through_the_same_passes() {
    let mut session = session(TEXT);
    session.set_baseline(Some(TEXT.replace("  ret i32 %z", "  fence seq_cst\n  ret i32 %z")));
    show(&mut session, "passes=mem2reg tab=compare", 0);
    assert!(session.export(&view("tab=compare"), Format::Table).starts_with("Instructions: 5 → 4"));
}

#[test]
fn a_long_function_is_drawn_around_the_cursor() {
    let blocks: String = (0..1000).map(|it| format!("b{it}:\n  br label %b{}\n", it + 1)).collect();
    let text = format!("define void @f() {{\n{blocks}b1000:\n  ret void\n}}\n");
    let graph = drawing(show(&mut session(&text), "tab=flow", 2 + 2 * 700));
    let nodes = graph["nodes"].as_array().unwrap();
    let current = nodes.iter().position(|it| it["is_current"] == true).unwrap();
    assert_eq!(
        (graph["size"].as_u64(), nodes.len(), nodes[current]["title"].as_str()),
        (Some(1001), 100, Some("b700"))
    );
    assert!((45..55).contains(&current));
}

#[test]
fn the_plot_has_the_size_that_each_threshold_gives() {
    let text = TEXT
        .replace("internal ", "")
        .replace("  ret i32 %z", &("  call void @g()\n".repeat(9) + "  ret i32 %z"));
    let session = &mut session(&format!("declare void @g()\n{text}"));
    let plot = drawing(show(session, "passes=inline tab=inlining detail=sizes", 0));
    let points: Vec<(i64, i64)> = serde_json::from_value(plot["points"].clone()).unwrap();
    assert!(points[0].1 < points[points.len() - 1].1);
    for (threshold, size) in points {
        let view = view(&format!("passes=inline inline-threshold={threshold}"));
        assert_eq!(session.measure(&view, &[], "instructions"), Ok(size));
    }
}

#[test]
fn a_lesson_cannot_ask_for_a_number_that_does_not_exist() {
    let session = &mut session(TEXT);
    assert_eq!(session.measure(&view("passes=mem2reg"), &[], "inline.NumInlined"), Ok(0));
    for (entries, name) in
        [("", "laod"), ("", "inline.NumInline"), ("function=nobody", "load"), ("", "cost")]
    {
        assert!(session.measure(&view(entries), &[], name).is_err(), "{name}");
    }
}
