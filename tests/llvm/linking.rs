//! Holds the linker to `llvm-link`.

use irstat_core::{Document, Invocation, Pipeline, run_together};

use crate::support::workshop::Workshop;

const C: [&str; 2] = [
    r#"
#include <stdio.h>
struct item { char tag; };
static struct item items[2] = {{1}, {2}};
int shared[2];
static int total(void) { return items[0].tag + items[1].tag; }
__attribute__((weak)) int hook(void) { return 1; }
int first_hook(void) __attribute__((alias("hook")));
__attribute__((constructor, used)) static void start(void) { puts("first"); }
int other(void);
int main(void) { printf("%d %d %d %d\n", total(), other(), hook(), shared[1]); }
"#,
    r#"
#include <stdio.h>
struct item { long long tag, more; };
static struct item items[2] = {{10, 20}, {30, 40}};
int shared[8];
static int total(void) { return items[0].more + items[1].tag; }
int hook(void) { return 2; }
__attribute__((constructor, used)) static void start(void) { puts("second"); shared[1] = shared[7] = 7; }
int other(void) { return total(); }
"#,
];

const HEADER: &str = r#"
#include <stdio.h>
inline int next() { static int count; return ++count; }
template <class T> struct Box { static int id; T value; virtual T twice() { return value + value; } };
template <class T> int Box<T>::id = next();
namespace { struct Noisy { Noisy() { printf("%s %d\n", __BASE_FILE__, next()); } ~Noisy() { puts("gone"); } } noisy; }
"#;

const CPP: [&str; 2] = [
    r#"
#include "header.h"
int other();
int main() { Box<int> box; box.value = 4; printf("%d %d %d\n", box.twice(), Box<int>::id, other()); }
"#,
    r#"
#include "header.h"
int other() { Box<int> a; Box<long> b; a.value = b.value = 5; return a.twice() + b.twice() + Box<int>::id + Box<long>::id + next(); }
"#,
];

/// What the program printed, and how many instructions it executed.
fn outcome(texts: &[String]) -> (String, u64) {
    let documents = Vec::from_iter(texts.iter().map(Document::new));
    let mut pipeline = Pipeline::default();
    pipeline.invocation = Some(Invocation::default());
    let runs = run_together(&Vec::from_iter(&documents), &pipeline, &mut |_| {}).unwrap();
    let execution = runs[0].report().execution.clone().unwrap();
    assert_eq!((execution.status, execution.stopped), (Some(0), None));
    (execution.output, runs.iter().map(|run| run.report().statistic("executed.TotalInsts")).sum())
}

#[test]
#[ignore = "needs LLVM 22"]
fn files_and_joined_modules_run_as_what_llvm_link_makes_of_them() {
    let shop = Workshop::new("x86-64");
    shop.write("header.h", HEADER);
    for (sources, language) in [(C, "-xc -fcommon"), (CPP, "-xc++")] {
        for level in ["-O0 -g", "-O2", "-O1 -g -fPIC"] {
            let texts =
                Vec::from_iter(["a", "b"].into_iter().zip(sources).map(|(name, source)| {
                    shop.write(name, source);
                    shop.run(&format!(
                        "$CLANG {language} {level} -S -emit-llvm {name} -o {name}.ll"
                    ));
                    shop.read(&format!("{name}.ll"))
                }));
            shop.run("llvm-link-22 -S a.ll b.ll -o judge.ll");
            let expected = outcome(&[shop.read("judge.ll")]);
            assert_eq!(outcome(&texts), expected, "{language} {level}");

            let joined = Document::new(texts.concat()).run(&Pipeline::default()).unwrap();
            shop.write("joined.ll", joined.output().unwrap());
            // Broken debug info is only a warning.
            assert_eq!(shop.run("opt-22 -passes=verify -disable-output joined.ll 2>&1"), "");
            assert_eq!(outcome(&[shop.read("joined.ll")]), expected, "{language} {level}");
            let [ours, theirs] =
                ["joined", "judge"].map(|name| shop.output_of(&format!("{name}.ll -lstdc++")));
            assert_eq!(ours, theirs, "{language} {level}");
        }
    }
}
