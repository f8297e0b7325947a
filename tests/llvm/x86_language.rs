//! Runs irstat's code for the sources in `x86/`, which must print what clang's prints.

use crate::support::workshop::{LEVELS, Workshop};

#[test]
#[ignore = "needs LLVM 22"]
fn calls_to_and_from_clang_keep_the_abi() {
    for shop in Workshop::each() {
        shop.run(
            "$CLANG -O1 -c $SOURCES/abi.c -o caller.o && $CLANG -O1 -c -DCALLEE $SOURCES/abi.c -o callee.o",
        );
        let expected = shop.output_of("caller.o callee.o");
        for (side, other) in [("-DCALLEE", "caller.o"), ("", "callee.o")] {
            for level in ["-O0", "-O1"] {
                let file = format!("abi{side}{level}.ll");
                shop.run(&format!("$CLANG {level} {side} -S -emit-llvm $SOURCES/abi.c -o {file}"));
                shop.check(&file, other, &LEVELS[..2], &expected);
            }
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_rest_of_c_runs() {
    for shop in Workshop::each() {
        for level in ["-O0", "-O1", "-O2 -g"] {
            shop.run(&format!("$CLANG {level} -fno-math-errno -S -emit-llvm $SOURCES/features.c"));
            shop.check_against_clang("features.ll", "-pthread");
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn code_with_landing_pads_runs_and_says_what_it_lacks() {
    for shop in Workshop::each() {
        for level in ["-O0", "-O1"] {
            shop.run(&format!("$CLANG {level} -S -emit-llvm $SOURCES/classes.cpp"));
            shop.check_against_clang("classes.ll", "-l:libstdc++.so.6 -lgcc_s");
            let report = shop.compile("classes.ll", "");
            assert!(report["diagnostics"].to_string().contains("unwind tables are not written"));
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn ir_that_clang_does_not_write_runs() {
    for shop in Workshop::each() {
        shop.check_against_clang("$SOURCES/rare.ll", "");
        let report = shop.compile("$SOURCES/rare.ll", "");
        assert!(report["diagnostics"].to_string().contains("vectors are split into scalars"));
    }
}
