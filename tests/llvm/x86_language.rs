//! Runs irstat's code for the sources in `samples/x86/`, which must print what clang's prints.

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

#[test]
#[ignore = "needs LLVM 22"]
fn extremes_of_floats_order_zeros_and_treat_nans_as_llvm_does() {
    Workshop::each().for_each(|shop| shop.check_against_clang("$SOURCES/extremes.ll", ""));
}

/// The C library's own functions can be written with them.
#[test]
#[ignore = "needs LLVM 22"]
fn inline_copies_and_fills_call_nothing() {
    let text = r#"@source = global [301 x i8] zeroinitializer
        @target = global [301 x i8] zeroinitializer
        declare i32 @puts(ptr)
        define i32 @main() {
          call void @llvm.memset.inline.p0.i32(ptr @source, i8 42, i32 300, i1 false)
          call void @llvm.memcpy.inline.p0.p0.i64(ptr @target, ptr @source, i64 299, i1 false)
          call i32 @puts(ptr @target)
          ret i32 0
        }"#;
    for shop in Workshop::each() {
        shop.write("in.ll", text);
        shop.check("in.ll", "", &LEVELS, &format!("{}\n", "*".repeat(299)));
        assert_eq!(shop.read("out.s").matches("call").count(), 1);
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn any_name_stays_a_name() {
    let names = r#"a b|a\22b|a\5C|a\0A.byte 1|a#b|a;b|/*|%eax|eax|$1|1|1f|.|.LBB0_1|.LCPI0_0|.L_x|a@PLT|a,b|a+1|(a)|a:|*a|\01raw|\1B[31m|\FF|größe|'"#;
    let names: Vec<_> = names.split('|').collect();
    let mut text =
        "@format = constant [4 x i8] c\"%d\\0A\\00\"\ndeclare i32 @printf(ptr, ...)\n".to_owned();
    let mut main = String::new();
    for (number, name) in names.iter().enumerate() {
        let linkage = ["", "internal", "private"][number % 3];
        text += &format!(
            r#"@"{name}{name}." = private global {{ i32, ptr }} {{ i32 {number}, ptr @"{name}" }}, section "{name}!"
define {linkage} i32 @"{name}"(i1 %again) section "{name}?" {{
  br i1 %again, label %"{name}", label %end
"{name}":
  %itself = load ptr, ptr getelementptr ({{ i32, ptr }}, ptr @"{name}{name}.", i32 0, i32 1)
  %same = icmp eq ptr %itself, @"{name}"
  %other = xor i1 %same, true
  %inner = call i32 %itself(i1 %other)
  ret i32 %inner
end:
  %value = load i32, ptr @"{name}{name}."
  ret i32 %value
}}
"#
        );
        main += &format!(
            "%v{number} = call i32 @\"{name}\"(i1 true)\ncall i32 (ptr, ...) @printf(ptr @format, i32 %v{number})\n"
        );
    }
    let expected: String = (0..names.len()).map(|number| format!("{number}\n")).collect();
    for shop in Workshop::each() {
        shop.write("in.ll", &format!("{text}define i32 @main() {{\n{main}ret i32 0\n}}\n"));
        shop.check("in.ll", "", &LEVELS[..2], &expected);
        assert!(
            !shop
                .read("out.s")
                .contains(|letter: char| letter.is_control() && !"\t\n".contains(letter))
        );
    }
}
