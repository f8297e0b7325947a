//! A program that was written against the released `irstat-core`. It never changes, and has to go on
//! compiling and passing. It spells out types, which cargo-semver-checks does not compare.

#![allow(deprecated)]

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::Arc;

use irstat_core::{
    Assembly, Block, By, Call, Change, Code, Comparison, Diagnostic, Document, Format, Function,
    Generator, Group, Keeper, Kind, Layout, Link, LinkError, OpcodeInfo, Pass, Pipeline,
    PricedLine, Report, Run, RunError, Severity, Share, Sort, Stage, Target, X86Opt, percent,
};

const PROGRAM: &str = "\
define internal i32 @double(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %value = load i32, ptr %slot
  %sum = add i32 %value, %value
  ret i32 %sum
}
define i32 @main(i32 %n) {
  %result = call i32 @double(i32 %n)
  ret i32 %result
}
";

#[test]
fn counts_and_edits() {
    let mut document: Document<'_> = Document::new(PROGRAM);
    let report: &Report = document.report();
    let statistics: &BTreeMap<String, u64> = &report.statistics;
    assert_eq!((report.kind, statistics["instcount.TotalInsts"]), (Kind::LlvmIr, 7));
    assert_eq!(percent(report.totals.opcodes.get("ret"), 8), 25.0);

    let function: &Function = &report.functions[report.find("double").unwrap()];
    assert_eq!((function.demangled(), function.line, function.counts.memory), ("double", 1, 3));
    assert_eq!(document.lines_of(function, "load"), [4]);
    let blocks: Vec<Block> = Block::all_in(&document.text_of(function));
    assert_eq!(blocks[0].instructions, 5);
    let load: OpcodeInfo = report.opcode_info("load").unwrap();
    assert_eq!((load.counter.as_str(), load.class), ("instcount.NumLoadInst", "memory"));
    let groups: Vec<Group> = report.groups(By::Generic).unwrap();
    assert_eq!(groups.iter().map(|group| group.instructions).sum::<u64>(), 7);

    let start = PROGRAM.find("add").unwrap();
    document.edit(start..start + 3, "plus");
    let fault: &Diagnostic = &document.report().diagnostics[0];
    assert_eq!((fault.severity, fault.line), (Severity::Error, 5));
}

#[test]
fn renders() {
    let mut layout = Layout::default();
    layout.format = Format::named("csv").unwrap();
    layout.by = Some(By::Function);
    layout.sort = Some(Sort::Name);
    layout.filter = Some(Arc::new(|name: &str| name == "main"));
    let table: String = Document::new(PROGRAM).into_report().render(&layout);
    assert!(table.contains("main") && !table.contains("double"), "{table}");
}

#[test]
fn runs_passes_and_compares() -> Result<(), Box<dyn Error>> {
    let document = Document::new(PROGRAM);
    let mut pipeline = Pipeline::of([Pass::Mem2reg, Pass::Inline]);
    pipeline.inline_threshold = Some(Pipeline::DEFAULT_INLINE_THRESHOLD);
    pipeline.keep_stages = true;
    pipeline.listed_call = Some(0);
    let run: Run = document.run(&pipeline)?;
    let output: Result<&str, RunError> = run.output();
    assert!(!output?.contains("call"));

    let stages: &[Stage] = run.stages();
    assert!(stages[0].text().contains("alloca"));
    let call: &Call = &run.report().calls[0];
    assert_eq!((call.demangled(), call.inlined), (["main", "double"].map(String::from), true));
    let listing: &[PricedLine] = run.listing();
    assert!(listing.iter().any(|line| line.text.contains("add")));

    let change: Change = Comparison::of(document.report(), run.report()).instructions;
    assert_eq!((change.before, change.after, change.difference()), (7, 2, -5));
    Ok(())
}

#[test]
fn compiles() -> Result<(), Box<dyn Error>> {
    let mut pipeline = Pipeline::of(Pass::named("x86-64"));
    pipeline.keep_stages = true;
    let run = Document::new(PROGRAM).run(&pipeline)?;
    let code: &Code = run.report().code().unwrap();
    let counters: [(&str, &str, u64); 7] = code.counters();
    assert_eq!(counters[0].2, code.instructions);

    let target = Target::named("x86-64").unwrap();
    let assembly: Result<Assembly, String> = run.assembly("double", target, X86Opt::O2, None);
    let Assembly { lines, frame, .. } = assembly?;
    let frame: Vec<(String, String, u32)> = frame;
    assert!(frame.iter().any(|(_, _, bytes)| *bytes == 4));
    let kinds: Vec<String> = lines.into_iter().map(|line| line.kind).collect();
    assert!(kinds.iter().any(|kind| kind == "plain"), "{kinds:?}");
    Ok(())
}

#[test]
fn reads_webassembly() {
    let document = Document::from_bytes(br#"(module (func (export "f")) (func))"#);
    let report: Report = document.report_for(By::Retained);
    assert_eq!(report.functions[0].retention.as_ref().unwrap().kept_by, Keeper::Export);
    assert!(report.functions[1].is_unreachable());
}

#[test]
fn generates_and_links() -> Result<(), Box<dyn Error>> {
    let text: String = Generator::new(7).generate()?;
    assert_eq!(Generator::of_text(&text).map(|generator| generator.seed), Some(7_u64));

    let link = Link::of(&Document::new(PROGRAM), None, Share::default());
    let url: String = link.to_url("https://example.org/")?;
    assert_eq!(Link::from_url(&url)?.text, PROGRAM);
    assert!(matches!(Link::from_url("https://example.org/"), Err(LinkError::NoContent)));
    Ok(())
}
