//! `irstat compile`, with the real clang.

use serde_json::json;

use crate::support::scratch::Scratch;

const SOURCES: [(&str, &str); 3] = [
    ("src/a.c", "int a(int x) { return x * FACTOR; }"),
    (
        "src/b file.cpp",
        "template <class T> T twice(T x) { return x + x; }\nint b(int x) { return twice(x); }",
    ),
    ("src/broken.c", "int broken( {"),
];

fn project(entries: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::with(&SOURCES);
    let entry = |(file, command): &(&str, &str)| json!({ "directory": ".", "file": file, "command": command });
    let entries: Vec<_> = entries.iter().map(entry).collect();
    scratch.write("build/compile_commands.json", &json!(entries).to_string());
    scratch
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_file_counts_as_its_ir_does() {
    let scratch = Scratch::with(&[]);
    let own = scratch.run("irstat compile $EXAMPLES/sort.c --format stats -- -O2");
    assert_eq!(
        own,
        scratch.run("clang-22 -O2 -S -emit-llvm $EXAMPLES/sort.c -o - | irstat --format stats")
    );
}

#[test]
#[ignore = "needs LLVM 22"]
fn commands_for_gcc_work_and_leave_the_build_as_it_is() {
    let scratch = project(&[
        (
            "../src/a.c",
            "ccache /usr/bin/gcc -O2 -DFACTOR=3 -fconserve-stack -MD -MF a.d -save-temps --coverage -o a.o -c ../src/a.c",
        ),
        (
            "../src/b file.cpp",
            "g++ -Werror -Wduplicated-cond -Wp,-MMD,b.d -gsplit-dwarf -ob.o -c '../src/b file.cpp'",
        ),
        ("../src/start.S", "gcc -c ../src/start.S"),
    ]);
    let report = scratch.json("irstat compile build");
    assert_eq!(report["files"], json!(["src/a.c", "src/b file.cpp"]));
    assert_eq!(report["skipped"][0]["files"].as_array().unwrap().len(), 1);
    assert_eq!(report["totals"]["opcodes"]["mul"], 1);
    assert_eq!(scratch.run("ls build"), "compile_commands.json\n");
    assert!(scratch.attempt("irstat compile build").stderr.contains("left out: -fconserve-stack"));
}

#[test]
#[ignore = "needs LLVM 22"]
fn an_entry_that_fails_is_named_and_no_shell_runs() {
    let scratch = project(&[
        ("../src/a.c", "cc -DFACTOR=3 -c ../src/a.c"),
        ("../src/broken.c", "cc -c ../src/broken.c"),
        ("../src/a.c", "cc -DFACTOR=3 -c ../src/a.c; touch marker"),
    ]);
    let printed = scratch.attempt("irstat compile build/compile_commands.json");
    assert_eq!(printed.status, 1);
    assert!(printed.stderr.contains("src/broken.c: this does not compile"), "{printed:?}");
    assert!(printed.stdout.contains("1 function") && printed.stdout.contains("may be incomplete"));
    assert_eq!(scratch.run("ls build"), "compile_commands.json\n");
}

#[test]
#[ignore = "needs LLVM 22"]
fn inlined_code_can_be_charged_to_its_call() {
    let source = "static int inner(int x) { return x * x; }\n\
                  static int middle(int x) { return inner(x) ^ 5; }\n\
                  int outer(int x) { return middle(x); }";
    let scratch = Scratch::with(&[("f.c", source)]);
    let lines = |flags: &str| {
        scratch.run(&format!("irstat compile f.c --format csv {flags} -- -O1 -g | cut -d, -f1,2"))
    };
    assert_eq!(lines("--by line"), "line,instructions\n./f.c:1,1\n./f.c:2,1\n./f.c:3,1\n");
    assert_eq!(lines("--by line --outermost"), "line,instructions\n./f.c:3,3\n");
}
