//! Pipelines, the inliner's explanations and the generator, through the library.

use irstat_core::{
    Document, Generator, Pass, Phase, Pipeline, Report, Severity, Target, run_together,
};

use crate::support::registry::ir_passes_twice;

fn program(seed: u64) -> String {
    let mut generator = Generator::new(seed);
    generator.set("functions", 8);
    generator.set("call-density", 30);
    generator.generate().unwrap()
}

fn inlined(text: &str, threshold: Option<i32>) -> Report {
    let mut pipeline = Pipeline::of([Pass::Mem2reg, Pass::Inline]);
    if let Some(threshold) = threshold {
        pipeline.set("inline-threshold", &threshold.to_string()).unwrap();
    }
    Document::new(text).run(&pipeline).unwrap().into_report()
}

/// Links carry only the options, so these numbers never change.
#[test]
fn the_text_of_a_seed_is_frozen() {
    let digests = [0, 1, 2, u64::MAX].map(|seed| {
        let mut generator = Generator::new(seed);
        generator.target = Target::ALL[seed as usize % 2];
        for knob in Generator::KNOBS {
            generator.set(knob.name, knob.default * (seed % 4) as u32);
        }
        let text = generator.generate().unwrap();
        assert_eq!(Generator::of_text(&text), Some(generator));
        text.bytes().fold(0u32, |digest, byte| digest.wrapping_mul(31).wrapping_add(byte.into()))
    });
    assert_eq!(digests, [1_367_992_095, 2_898_409_830, 2_036_579_970, 3_056_582_921]);
}

#[test]
fn each_knob_moves_what_it_names() {
    type Measure = fn(&Report) -> u64;
    let measures: [(&str, [u32; 2], Measure); 6] = [
        ("size", [4, 40], |report| report.totals.instructions),
        ("functions", [1, 9], |report| report.definitions),
        ("loop-depth", [0, 4], |report| report.totals.blocks),
        ("call-density", [0, 80], |report| report.totals.opcodes.get("call")),
        ("memory-share", [0, 100], |report| report.totals.opcodes.get("getelementptr")),
        ("register-pressure", [1, 30], |report| report.totals.opcodes.get("alloca")),
    ];
    for (name, values, measure) in measures {
        let [low, high] = values.map(|value| {
            let mut generator = Generator::new(5);
            generator.set("functions", 9);
            generator.set(name, value);
            measure(Document::new(generator.generate().unwrap()).report())
        });
        assert!(low < high, "{name}: {low} and {high}");
    }
}

#[test]
fn a_stage_has_the_counts_of_its_own_text() {
    let mut pipeline = Pipeline::of(ir_passes_twice());
    pipeline.keep_stages = true;
    let document = Document::new(program(3));
    let run = document.run(&pipeline).unwrap();
    assert_eq!(run.stages()[0].report().totals, document.report().totals);
    for (stage, step) in run.stages()[1..].iter().zip(&run.report().steps) {
        let alone = Document::new(stage.text());
        assert_eq!(alone.check(), []);
        assert_eq!(alone.report().totals, stage.report().totals);
        assert_eq!(alone.report().totals.instructions, step.instructions);
    }
    pipeline.keep_stages = false;
    let plain = document.run(&pipeline).unwrap();
    assert_eq!(plain.report().statistics, run.report().statistics);
    let changes = |report: &Report| Vec::from_iter(report.steps.iter().map(|step| step.change()));
    assert_eq!(changes(plain.report()), changes(run.report()));
}

#[test]
fn passes_go_on_around_a_function_that_does_not_parse() {
    let text = "define i8 @broken() {\n  %p = alloca i8\n  ret i8 %nowhere\n}\n\
        define void @whole() {\n  %p = alloca i8\n  ret void\n}\n";
    let document = Document::new(text);
    let [fault] = &document.check()[..] else { panic!() };
    assert_eq!((fault.severity, fault.line, fault.column), (Severity::Error, 3, 10));
    let report = document.run(&Pipeline::of([Pass::Mem2reg])).unwrap().into_report();
    assert_eq!(report.totals.opcodes.get("alloca"), 1);
    assert!(report.diagnostics[0].message.starts_with("passes leave `@broken` as it is"));
}

#[test]
fn a_breakdown_adds_up_to_the_cost_and_the_threshold() {
    let calls = (0..10).flat_map(|seed| inlined(&program(seed), None).calls);
    let mut verdicts = [0, 0];
    for call in calls {
        let [cost, threshold] = [&call.cost_parts, &call.threshold_parts]
            .map(|parts| Some(parts.iter().map(|part| part.amount).sum()));
        assert_eq!((call.cost, call.threshold), (cost, threshold));
        assert_eq!(call.inlined, cost < threshold);
        verdicts[usize::from(call.inlined)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
}

#[test]
fn the_least_threshold_turns_the_verdict() {
    let mut turned = 0;
    for text in (0..10).map(program) {
        // Nothing has been inlined before the first call, at any threshold.
        let first = |threshold| inlined(&text, threshold).calls.swap_remove(0);
        if let Some(least @ 1..) = first(None).least_threshold.map(|least| least as i32) {
            assert!(first(Some(least)).inlined && !first(Some(least - 1)).inlined);
            turned += 1;
        }
    }
    assert!(turned > 3);
}

#[test]
fn a_listing_prices_each_instruction_and_shows_what_is_dead() {
    let text = "declare void @log()
        define i32 @callee(i32 %x, i32 %level) {
          %loud = icmp sgt i32 %level, 0
          br i1 %loud, label %say, label %end
        say:
          call void @log()
          br label %end
        end:
          %y = mul i32 %x, %x
          ret i32 %y
        }
        define i32 @caller(i32 %x) { %y = call i32 @callee(i32 %x, i32 0)  ret i32 %y }";
    let mut pipeline = Pipeline::of([Pass::Inline]);
    pipeline.keep_stages = true;
    let run = Document::new(text).run(&pipeline).unwrap();
    let listing = run.listing_of(0);
    let line = |start: &str| listing.iter().find(|line| line.text.trim().starts_with(start));
    let [loud, call, square] = ["%loud", "call", "%y"].map(|start| line(start).unwrap());
    assert_eq!((loud.cost, &*loud.note), (Some(0), "is false"));
    assert_eq!((call.cost, call.is_dead), (None, true));
    assert_eq!((square.cost, square.is_dead), (Some(5), false));
    assert_eq!(run.report().calls[0].cost, Some(5 - 40));
}

#[test]
fn a_fault_in_another_module_is_named_with_its_line() {
    let mut pipeline = Pipeline::of([Pass::Import]);
    pipeline.modules.push(("b.ll".into(), "define i8 @g() {\n  ret i8 %lost\n}\n".into()));
    let text = "declare i8 @g()\ndefine i8 @f() { %x = call i8 @g()  ret i8 %x }";
    let report = Document::new(text).run(&pipeline).unwrap().into_report();
    let message = &report.diagnostics[0].message;
    assert!(message.contains("b.ll") && message.contains("line 2: `%lost`"), "{message}");
}

#[test]
fn another_threshold_starts_at_the_inliner_and_gives_what_a_fresh_run_does() {
    let mut document = Document::new(program(1));
    let mut pipeline = Pipeline::of([Pass::Mem2reg, Pass::Inline, Pass::Simplify]);
    pipeline.keep_stages = true;
    let runs_mem2reg = |document: &Document<'_>, pipeline: &Pipeline| {
        let mut phases = Vec::new();
        let run =
            run_together(&[document], pipeline, &mut |phase| phases.push(phase)).unwrap().remove(0);
        let fresh = Document::new(document.text()).run(pipeline).unwrap();
        assert_eq!(run.stages().len(), fresh.stages().len());
        for (stage, fresh) in run.stages().iter().zip(fresh.stages()) {
            assert_eq!((stage.report(), stage.text()), (fresh.report(), fresh.text()));
        }
        phases.contains(&Phase::Pass(Pass::Mem2reg))
    };
    assert!(runs_mem2reg(&document, &pipeline));
    for threshold in [0, 1000] {
        pipeline.set("inline-threshold", &threshold.to_string()).unwrap();
        assert!(!runs_mem2reg(&document, &pipeline));
    }
    pipeline.set("ignore-optnone", "on").unwrap();
    assert!(runs_mem2reg(&document, &pipeline));
    document.edit(0..0, "define void @new() {\n  ret void\n}\n");
    assert!(runs_mem2reg(&document, &pipeline));
}
