//! Holds the readers of parts and of remarks to the whole that real tools made them from.

use serde_json::{Value, json};

use crate::support::workshop::{Workshop, counters};

const LOOP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/remarks/loop.cpp");

fn changes(comparison: &Value) -> Vec<(&String, i64)> {
    let difference =
        |change: &Value| change["after"].as_i64().unwrap() - change["before"].as_i64().unwrap();
    let all = comparison["statistics"].as_object().unwrap().iter();
    all.map(|(name, change)| (name, difference(change)))
        .filter(|&(_, change)| change != 0)
        .collect()
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_listing_has_the_instructions_of_its_assembly() {
    for shop in Workshop::each() {
        shop.run("$CLANG -O2 -S $SOURCES/frames.c && $CLANG -c frames.s");
        let report = shop.report("frames.s");
        let whole =
            counters(&report).into_iter().map(|(name, [code, saved, ..])| (name, code, saved));
        for command in [
            "objdump -dr",
            "objdump -drw -Mintel --no-show-raw-insn",
            "llvm-objdump-22 -dr",
            "llvm-objdump-22 -d -Mintel --no-leading-addr",
        ] {
            shop.run(&format!("{command} frames.o > listing.txt"));
            let listing = shop.report("listing.txt");
            let listed =
                counters(&listing).into_iter().map(|(name, [code, saved, ..])| (name, code, saved));
            assert_eq!(Vec::from_iter(listed), Vec::from_iter(whole.clone()), "{command}");
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_patch_has_the_change_of_its_files() {
    let shop = Workshop::new("x86-64");
    shop.run("for level in 1 2; do clang++-22 -O$level -g -S -emit-llvm $SOURCES/../unwind.cpp -o $level.ll; done; \
              clang++-22 -S -emit-llvm $SOURCES/../unwind.cpp -o 0.ll");
    let compared = |files: &str| -> Value {
        serde_json::from_str(&shop.run(&format!("$IRSTAT diff --format json {files}"))).unwrap()
    };
    for files in ["0.ll 1.ll", "2.ll 0.ll"] {
        let whole = compared(files);
        assert_ne!(changes(&whole), []);
        for command in ["diff -u", "diff -U1 -F^define", "git diff --no-index --color"] {
            shop.run(&format!("{command} {files} > change.diff; true"));
            assert_eq!(changes(&compared("change.diff")), changes(&whole), "{command}");
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn llcs_webassembly_has_the_operators_of_its_object() {
    let shop = Workshop::new("x86-64");
    shop.run(&format!(
        "clang-22 --target=wasm32 -O2 -msimd128 -DSTEP=scale -S {LOOP} && clang-22 --target=wasm32 -msimd128 -c loop.s"
    ));
    let [assembly, object] = ["loop.s", "loop.o"].map(|file| shop.report(file));
    assert_eq!(assembly["diagnostics"], json!([]));
    for key in ["blocks", "memory", "opcodes"] {
        assert_eq!(assembly["totals"][key], object["totals"][key]);
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn no_remark_is_lost() {
    let shop = Workshop::new("x86-64");
    shop.run(&format!(
        "clang++-22 -O2 -c -DSTEP=scale {LOOP} -fsave-optimization-record &&
         clang++-22 -O2 -c -DSTEP=scale {LOOP} '-Rpass=.*' '-Rpass-missed=.*' '-Rpass-analysis=.*' 2> clang.txt"
    ));
    let counted = shop.run("llvm-remarkutil-22 count --parser=yaml --group-by=total loop.opt.yaml");
    let total = |file: &str| shop.report(file)["remarks"].as_array().unwrap().len();
    assert_eq!(counted.lines().last().unwrap(), format!("Total,{}", total("loop.opt.yaml")));
    assert_eq!(total("clang.txt"), shop.read("clang.txt").matches(": remark:").count());
}

#[test]
#[ignore = "needs LLVM 22"]
fn bitcode_has_the_aliases_of_its_text() {
    let shop = Workshop::new("x86-64");
    shop.run("llvm-as-22 $SOURCES/../../files/names/alias.ll -o alias.bc");
    assert_eq!(shop.report("alias.bc")["aliases"], json!({ "first": "real", "second": "first" }));
}
