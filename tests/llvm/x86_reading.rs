//! Holds the reader of assembly to what llc says about its own output.

use serde_json::json;

use crate::support::workshop::{Workshop, counters};

#[test]
#[ignore = "needs LLVM 22"]
fn the_counters_are_those_of_llcs_remarks_and_comments() {
    for shop in Workshop::each() {
        shop.run("$CLANG -O1 -fstack-clash-protection -S -emit-llvm $SOURCES/frames.c");
        let word = if shop.target == "x86-32" { 4 } else { 8 };
        for flags in ["-O0", "-O2", "-O2 -frame-pointer=all"] {
            let llc = format!("llc-22 {flags} -no-x86-call-frame-opt frames.ll");
            let remarks = shop.run(&format!(
                "{llc} -x86-asm-syntax=intel -o intel.s &&
                 {llc} -o att.s -pass-remarks-analysis='asm-printer|prologepilog' 2>&1"
            ));
            let remarked = |what: &str| -> Vec<u64> {
                let starts = remarks.lines().filter_map(|remark| Some(remark.split_once(what)?.0));
                starts.map(|start| start.rsplit(' ').next().unwrap().parse().unwrap()).collect()
            };
            let (instructions, stack) = (remarked(" instructions in"), remarked(" stack bytes"));
            let (text, report) = (shop.read("att.s"), shop.report("att.s"));
            let found = counters(&report);
            assert_eq!(found, counters(&shop.report("intel.s")));
            assert_eq!((found.len(), &report["diagnostics"]), (8, &json!([])));
            for (index, text) in text.split("-- Begin function").skip(1).enumerate() {
                let count = |piece: &str| text.matches(piece).count() as u64;
                let (name, [code, saved, frame, spills, fills]) = found[index];
                let (pushes, place) =
                    (count(".cfi_offset"), format!("{} {flags} {name}", shop.target));
                let has_pointer = text.contains(".cfi_def_cfa_register %ebp")
                    || text.contains(".cfi_def_cfa_register %rbp");
                let updates = text
                    .lines()
                    .filter(|line| line.contains("Folded Spill") && !line.starts_with("\tmov"));
                assert_eq!(
                    [code, saved, frame, spills, fills],
                    [
                        instructions[index],
                        pushes - u64::from(has_pointer),
                        (stack[index] - word * pushes).next_multiple_of(if name == "aligned" {
                            64
                        } else {
                            1
                        }),
                        count(" Spill"),
                        count(" Reload") + updates.count() as u64
                    ],
                    "{place}"
                );
            }
        }
    }
}
