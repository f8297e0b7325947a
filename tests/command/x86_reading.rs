//! Reads the assembly that irstat writes, and listings that are pasted.

use crate::support::recount;
use crate::support::workshop::{LEVELS, Workshop, counters};
use serde_json::{Value, json};

fn read(assembly: &str) -> Value {
    let shop = Workshop::new("x86-64");
    shop.write("in.s", assembly);
    shop.report("in.s")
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
        ["x86-weighted.Spills", "x86-weighted.Fills"].map(|name| &report["statistics"][name]);
    assert_eq!(weighted, [102, 110]);
}

#[test]
fn assembly_without_llvms_comments_gets_a_warning() {
    let report = read("größe:\n\tpushq %rbx\naé:\n\tretq\n");
    assert_eq!(recount::NAMES.map(|name| &report["statistics"][name]), [2, 1, 0, 0, 0]);
    assert!(
        report["diagnostics"][0]["message"].as_str().unwrap().contains("lacks LLVM's comments")
    );
}
