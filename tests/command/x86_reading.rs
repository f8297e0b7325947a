//! Reads the assembly that LLVM and irstat write.

use crate::support::recount;
use crate::support::workshop::{LEVELS, Workshop};
use serde_json::{Value, json};

/// Each function's name, and its counters in the order of `--format szstats`.
fn counters(report: &Value) -> Vec<(&str, [u64; 5])> {
    let keys = ["instructions", "regs_saved", "frame_bytes", "spills", "fills"];
    let functions = report["functions"].as_array().unwrap().iter();
    functions
        .map(|it| (it["name"].as_str().unwrap(), keys.map(|key| it["x86"][key].as_u64().unwrap())))
        .collect()
}

fn read(assembly: &str) -> Value {
    let shop = Workshop::new("x86-64");
    shop.write("in.s", assembly);
    shop.report("in.s")
}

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
                let starts = remarks.lines().filter_map(|it| Some(it.split_once(what)?.0));
                starts.map(|it| it.rsplit(' ').next().unwrap().parse().unwrap()).collect()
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
                    .filter(|it| it.contains("Folded Spill") && !it.starts_with("\tmov"));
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

#[test]
fn irstats_own_assembly_reads_as_it_was_counted() {
    for shop in Workshop::each() {
        shop.run("$IRSTAT generate --seed 5 --target $TARGET --register-pressure 20 | $IRSTAT - --passes mem2reg --emit in.ll");
        for level in LEVELS {
            let (compiled, read) = (shop.compile("in.ll", level), shop.report("out.s"));
            assert_eq!(counters(&compiled), counters(&read));
            assert_eq!(compiled["totals"]["x86"], read["totals"]["x86"]);
            assert!(
                read["statistics"]["x86-weighted.Fills"].as_u64()
                    > read["statistics"]["x86.Fills"].as_u64()
            );
            assert_eq!(read["diagnostics"], json!([]));
        }
    }
}

#[test]
fn compiler_explorers_listing_is_read() {
    let report = read(
        "sum(int)::{lambda#1}::operator()(int) const: # @sum(int)::{lambda#1}::operator()(int) const
        push    rbp
        push    rbx
        sub     rsp, 0x18
        mov     dword ptr [rsp + 12], edi       # 4-byte Spill
.LBB0_1:                                # =>This Loop Header: Depth=1
                                        #     Child Loop BB0_2 Depth 2
        mov     ebx, dword ptr [rsp + 12]       # 4-byte Reload
.LBB0_2:                                #   Parent Loop BB0_1 Depth=1
                                        # =>  This Inner Loop Header: Depth=2
        lock            inc     dword ptr [rip + count]
        add     dword ptr [rsp + 12], ebx       # 4-byte Folded Spill
        jne     .LBB0_2
# %bb.3:
        sete    byte ptr [rsp + 11]             # 1-byte Folded Spill
        ud2
_empty:                                 ## @empty
        ret
",
    );
    let lambda = "sum(int)::{lambda#1}::operator()(int) const";
    assert_eq!(counters(&report), [(lambda, [10, 2, 24, 3, 2]), ("empty", [1, 0, 0, 0, 0])]);
    let weighted =
        ["x86-weighted.Spills", "x86-weighted.Fills"].map(|it| &report["statistics"][it]);
    assert_eq!(weighted, [102, 110]);
}

#[test]
fn assembly_without_llvms_comments_gets_a_warning() {
    let report = read("größe:\n\tpushq %rbx\naé:\n\tretq\n");
    assert_eq!(recount::NAMES.map(|it| &report["statistics"][it]), [2, 1, 0, 0, 0]);
    assert!(
        report["diagnostics"][0]["message"].as_str().unwrap().contains("lacks LLVM's comments")
    );
}
