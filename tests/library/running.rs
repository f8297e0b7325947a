//! Runs programs through the library, which makes the interpreter a judge of the passes.

use irstat_core::{
    Document, File, Generator, Invocation, Link, Pipeline, Report, Request, Returned, Target,
};

use crate::support::registry::{ir_passes, ir_passes_twice};
use crate::support::workshop::seeds;

fn called(text: &str, call: &str) -> Report {
    let mut pipeline = Pipeline::default();
    pipeline.invocation = Some(Invocation::of_call(call));
    Document::new(text).run(&pipeline).unwrap().into_report()
}

#[test]
fn no_pass_changes_what_a_program_does() {
    for seed in seeds(40) {
        let mut generator = Generator::new(seed);
        generator.target = Target::ALL[seed as usize % 2];
        generator.set("call-density", 10 + seed as u32 % 40);
        let mut pipeline = match seed % 3 {
            0 => Pipeline::of(ir_passes().into_iter().rev()),
            _ => Pipeline::of(ir_passes_twice()),
        };
        pipeline.keep_stages = true;
        pipeline.set("inline-threshold", &(seed % 5 * 300).to_string()).unwrap();
        pipeline.invocation = Some(Invocation::default());
        let run = Document::new(generator.generate().unwrap()).run(&pipeline).unwrap();
        let [input, .., last] = run.stages() else { panic!() };
        let expected = input.report().execution.as_ref().unwrap();
        assert!(expected.stopped.is_none() && !expected.output.is_empty(), "{seed}");
        for stage in run.stages() {
            assert_eq!(stage.report().execution.as_ref(), Some(expected), "{seed}");
        }
        let memory = |report: &Report| report.statistic("executed.TotalMemInst");
        assert!(memory(last.report()) < memory(input.report()), "{seed}");
    }
}

#[test]
fn a_variable_of_one_joined_module_is_that_of_the_other() {
    let user = "; ModuleID = 'a'\n@v = external global i32\ndefine i32 @f() {\n%x = load i32, ptr @v\nret i32 %x\n}\n";
    let owner = "; ModuleID = 'b'\n@v = global i32 7\n";
    for text in [[user, owner].concat(), [owner, user].concat()] {
        assert_eq!(called(&text, "f()").execution.unwrap().result, Some(Returned::Int(7)));
    }
}

#[test]
fn a_relative_table_leads_to_the_global_that_it_names() {
    let text = "@before = constant i8 1\n\
        @table = constant [1 x i32] [i32 trunc (i64 sub (i64 ptrtoint (ptr @after to i64), i64 ptrtoint (ptr @table to i64)) to i32)]\n\
        @after = constant i8 7\ndeclare ptr @llvm.load.relative.i32(ptr, i32)\n\
        define i8 @f() {\n%p = call ptr @llvm.load.relative.i32(ptr @table, i32 0)\n%x = load i8, ptr %p\nret i8 %x\n}";
    assert_eq!(called(text, "f()").execution.unwrap().result, Some(Returned::Int(7)));
}

#[test]
fn a_link_of_numbers_has_neither_the_call_nor_the_output() {
    let text = "@s = constant [7 x i8] c\"secret\\00\"\ndeclare i32 @puts(ptr)\n\
                define void @hidden() {\ncall i32 @puts(ptr @s)\nret void\n}";
    let mut request = Request::of([File::new("a.ll", text)]);
    request.pipeline.invocation = Some(Invocation::of_call("hidden()"));
    let (link, _) = Link::to_request(&request, true, &()).unwrap();
    assert!(link.text.contains("executed.TotalInsts"));
    assert!(!link.text.contains("secret") && !link.text.contains("hidden"));
}
