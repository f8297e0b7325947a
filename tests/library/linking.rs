//! Several documents, or several modules in one text, run as one program.

use irstat_core::{
    Document, Input, Invocation, Pass, Phase, Pipeline, Report, Returned, Run, RunError,
    RunErrorKind, moment_of, run_together,
};

const MAIN: &str = "declare i32 @share(i32)
define internal i32 @own() {
  ret i32 2
}
define linkonce_odr i32 @same() {
  ret i32 10
}
define i32 @main() {
  %by = call i32 @own()
  %part = call i32 @share(i32 %by)
  ret i32 %part
}
";
const LIBRARY: &str = "define linkonce_odr i32 @same() {
  ret i32 10
}
define internal i32 @own() {
  %whole = call i32 @same()
  ret i32 %whole
}
define i32 @share(i32 %by) {
  %whole = call i32 @own()
  %part = sdiv i32 %whole, %by
  ret i32 %part
}
";

fn named<'a>(name: &str, text: &'a str) -> Document<'a> {
    Input::new(name, text.as_bytes()).open().remove(0)
}

fn calling(call: &str, passes: &[Pass]) -> Pipeline {
    let mut pipeline = Pipeline::of(passes.iter().copied());
    pipeline.invocation = Some(Invocation::of_call(call));
    pipeline
}

fn run([first, second]: [&str; 2], pipeline: &Pipeline) -> Result<Vec<Run>, RunError> {
    run_together(&[&named("a.ll", first), &named("b.ll", second)], pipeline, &mut |_| {})
}

fn executed(report: &Report) -> Vec<(&str, u64)> {
    let functions = report.functions.iter();
    functions
        .map(|each| (&*each.name, each.counts.executed.as_ref().unwrap().instructions))
        .collect()
}

fn joined(modules: &[&str]) -> Document<'static> {
    Document::new(modules.iter().flat_map(|text| ["; ModuleID = 'm'\n", text]).collect::<String>())
}

#[test]
fn each_report_has_what_its_own_functions_executed() {
    let runs = run([LIBRARY, MAIN], &calling("main", &[])).unwrap();
    let [library, main] = [0, 1].map(|file| runs[file].report());
    assert_eq!(executed(library), [("same", 1), ("own", 2), ("share", 3)]);
    assert_eq!(executed(main), [("own", 1), ("same", 0), ("main", 3)]);
    assert_eq!((&library.execution, main.execution.as_ref().unwrap().status), (&None, Some(5)));
    assert_eq!(library.functions[2].profile().unwrap().lines, [(9, 1), (10, 1), (11, 1)]);
    assert_eq!(main.totals.instructions, Document::new(MAIN).report().totals.instructions);
}

#[test]
fn passes_see_one_document_and_each_step_has_its_share() {
    let mut pipeline = calling("main", &[Pass::Inline, Pass::Simplify]);
    pipeline.keep_stages = true;
    let runs = run([MAIN, LIBRARY], &pipeline).unwrap();
    assert!(runs[0].output().unwrap().contains("call i32 @share(i32 2)"));
    for (run, before) in runs.iter().zip([5, 5]) {
        assert_eq!(run.stages()[0].report().statistic("executed.TotalInsts"), before);
        assert!(run.report().steps.iter().all(|step| step.executed == Some(2)));
    }
}

#[test]
fn a_stop_is_on_the_report_of_its_document_and_names_each_file() {
    let main = MAIN.replace("ret i32 2", "ret i32 0");
    let runs = run([&main, LIBRARY], &calling("main", &[Pass::X86_64])).unwrap();
    let [main, library] = [0, 1].map(|file| runs[file].report());
    assert!(main.partial && library.partial && main.diagnostics.is_empty());
    assert_eq!(library.diagnostics[0].line, 10);
    assert_eq!(
        main.execution.as_ref().unwrap().stopped.as_deref().unwrap(),
        "there is a division by zero, in `share` on line 10 of b.ll, called from `main` on line 10 of a.ll"
    );
    assert!(runs.iter().all(|run| run.output().is_ok()), "the assembly is whole");
}

#[test]
fn a_call_finds_its_function_in_any_document() {
    let runs = run([MAIN, LIBRARY], &calling("share(5)", &[])).unwrap();
    assert_eq!(runs[1].report().execution.as_ref().unwrap().result, Some(Returned::Int(2)));
    let runs = run([MAIN, LIBRARY], &calling("same()", &[])).unwrap();
    assert!(runs[0].report().execution.is_some() && runs[1].report().execution.is_none());
    for (call, expected) in [("own()", "a.ll and b.ll each have"), ("shar(1)", "`share`")] {
        let error = run([MAIN, LIBRARY], &calling(call, &[])).err().unwrap();
        assert_eq!(error.kind, RunErrorKind::WrongCall);
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn what_cannot_be_linked_names_both_files() {
    let triple = |name| format!("target triple = \"{name}\"\ndefine void @{name}() {{ ret void }}");
    for (texts, expected, line) in [
        ([MAIN, MAIN], "`@main` is defined in both a.ll and b.ll", 8),
        ([&*triple("i686"), &*triple("wasm32")], "a.ll is for i686 and b.ll for wasm32", 0),
    ] {
        let error = run(texts, &calling("main", &[])).err().unwrap();
        assert!(error.to_string().starts_with(expected), "{error}");
        assert_eq!(error.diagnostic.file, Some(1));
        assert!(line == 0 || error.diagnostic.line == line);
        assert!(run(texts, &Pipeline::of([Pass::Inline])).is_ok(), "passes alone link nothing");
    }
}

#[test]
fn the_inliner_starts_from_its_checkpoint_until_any_document_changes() {
    let (main, mut library) = (Document::new(MAIN), Document::new(LIBRARY));
    let mut pipeline = calling("main", &[Pass::Mem2reg, Pass::Inline]);
    pipeline.keep_stages = true;
    let promotions_and_status = |library: &Document<'_>| {
        let mut promotions = 0;
        let mut watch = |phase| promotions += usize::from(phase == Phase::Pass(Pass::Mem2reg));
        let runs = run_together(&[&main, library], &pipeline, &mut watch).unwrap();
        (promotions, runs[0].stages()[0].report().execution.as_ref().unwrap().status)
    };
    assert_eq!(promotions_and_status(&library), (2, Some(5)));
    assert_eq!(promotions_and_status(&library), (0, Some(5)));
    let division = LIBRARY.find("sdiv").unwrap();
    library.edit(division..division + 4, "mul");
    assert_eq!(promotions_and_status(&library), (2, Some(20)));
}

#[test]
fn a_moment_has_the_file_of_each_frame() {
    let documents = [&Document::new(MAIN), &Document::new(LIBRARY)];
    let moment = moment_of(&documents, &Invocation::default(), 4).unwrap();
    let frames = moment.frames.iter().map(|frame| (&*frame.function, frame.file, frame.line));
    assert_eq!(Vec::from_iter(frames), [("own", 1, 5), ("share", 1, 9), ("main", 0, 10)]);
}

#[test]
fn joined_modules_keep_the_lines_of_their_text() {
    let report = joined(&[MAIN, LIBRARY]).run(&calling("main", &[])).unwrap().into_report();
    assert_eq!(report.execution.as_ref().unwrap().status, Some(5));
    let lines = Vec::from_iter(report.functions.iter().map(|each| (&*each.name, each.line)));
    assert_eq!(lines, [("own", 3), ("same", 6), ("main", 9), ("own.module.2", 18), ("share", 22)]);
}

#[test]
fn of_two_definitions_in_a_joined_text_the_first_stays_with_a_warning() {
    let main = |status| format!("define i32 @main() {{\n  ret i32 {status}\n}}\n");
    let report = joined(&[&main(1), &main(2)]).run(&calling("main", &[])).unwrap().into_report();
    assert_eq!((report.execution.as_ref().unwrap().status, report.has_errors()), (Some(1), false));
    let warning = report.diagnostics.iter().find(|each| each.message.contains("modules 1 and 2"));
    assert_eq!(warning.unwrap().line, 6);
}

#[test]
fn a_joined_module_may_use_what_only_an_earlier_one_declares() {
    let code = "%inner = type { i8, i32 }\n%outer = type { i8, %inner }\n\
                define internal i32 @one() {\n  ret i32 1\n}\n";
    let harness = "define i32 @main() {\n  %one = call i32 @one()\n\
                   %field = getelementptr %outer, ptr null, i32 %one, i32 1, i32 1\n\
                   %offset = ptrtoint ptr %field to i32\n  ret i32 %offset\n}\n";
    let report = joined(&[code, harness]).run(&calling("main", &[])).unwrap().into_report();
    assert_eq!((report.execution.unwrap().status, report.diagnostics.len()), (Some(20), 1));
}
