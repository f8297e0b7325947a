//! Runs irstat's code for seeded programs. Each test names the variable that gives it more seeds.

use crate::support::workshop::{LEVELS, Workshop, seeds};
use crate::support::{expressions, pass_list, registry, vectors};

/// Keeps programs small, so that most end at once.
pub(super) const CSMITH: &str = "csmith --max-funcs 3 --max-block-depth 3 --max-array-dim 2 --max-array-len-per-dim 4 --no-argc";

#[test]
#[ignore = "needs LLVM 22"]
fn generated_programs_print_their_checksums() {
    let passes = pass_list(&registry::ir_passes_twice());
    for seed in seeds("IRSTAT_X86_GENERATED", 3) {
        for shop in Workshop::each() {
            let [plain, passed] = [format!("{seed}.ll"), format!("{seed}-passed.ll")];
            let pressure = 2 + seed % 16;
            shop.run(&format!(
                "$IRSTAT generate --seed {seed} --target $TARGET --register-pressure {pressure} > {plain} &&
                 $IRSTAT {plain} --passes {passes} --emit {passed}"
            ));
            let expected = shop.output_of(&plain);
            let limit = format!("--registers {}", 3 + seed % 4);
            shop.check(&plain, "", &LEVELS[..2], &expected);
            shop.check(&passed, "", &[LEVELS[0], LEVELS[1], &limit], &expected);
        }
    }
}

#[test]
#[ignore = "needs LLVM 22 and Csmith"]
fn csmith_programs_print_their_checksums() {
    let mut ended = 0;
    for seed in seeds("IRSTAT_X86_CSMITH", 2) {
        for shop in Workshop::each() {
            shop.run(&format!(
                "{CSMITH} --seed {seed} > in.c && for level in 0 1; do
                   $CLANG -I/usr/include/csmith -O$level -S -emit-llvm in.c -o {seed}-O$level.ll || exit
                 done && $CLANG {seed}-O0.ll -o judge"
            ));
            let judged = shop.attempt("timeout 1 ./judge");
            // Csmith does not promise that a program ends.
            if judged.status.code() == Some(124) {
                break;
            }
            let expected = String::from_utf8(judged.stdout).unwrap();
            for file in [format!("{seed}-O0.ll"), format!("{seed}-O1.ll")] {
                shop.check(&file, "", &LEVELS[..2], &expected);
            }
            ended += 1;
        }
    }
    println!("{} programs ended, and were checked", ended / 2);
    assert!(ended > 0);
}

#[test]
#[ignore = "needs LLVM 22"]
fn every_operation_is_right_at_every_width() {
    for shop in Workshop::each() {
        shop.run("$CLANG -O1 -c $SOURCES/expressions.c");
        for seed in seeds("IRSTAT_X86_EXPRESSIONS", 2) {
            let file = format!("{seed}.ll");
            shop.write(&file, &expressions::module(seed, 30, shop.target));
            shop.check_against_clang(&file, "expressions.o");
            shop.write(&file, &vectors::module(seed, 40));
            shop.check_against_clang(&file, "expressions.o");
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_division_by_a_constant_multiplies() {
    let divisors = [
        1,
        2,
        3,
        5,
        6,
        7,
        10,
        14,
        24,
        25,
        64,
        127,
        641,
        1_000_000_007,
        i32::MAX,
        -1,
        -2,
        -3,
        -7,
        -10,
        -128,
        i32::MIN,
    ];
    for shop in Workshop::each() {
        let wide = if shop.target == "x86-64" { "long" } else { "short" };
        let mut text = "#include <stdio.h>\nint main(void) { for (unsigned long long i = 2, n = 1; i < 300; n = n * 0x9E3779B97F4A7C15 + i++) {\n\
             volatile long long x = i < 130 ? (1ULL << i / 2 % 64) - i % 2 : i < 140 ? -i : (long long)n >> i % 64;\n".to_owned();
        for divisor in divisors {
            for ty in ["int", "unsigned", wide, &format!("unsigned {wide}")] {
                let guard = if divisor == -1 { "| 1" } else { "" };
                text += &format!(
                    "if (({ty}){divisor}) {{ {ty} a = x {guard}, b = ({ty}){divisor}; printf(\"%llx %llx\\n\", (long long)(a / b), (long long)(a % b)); }}\n"
                );
            }
        }
        shop.write("in.c", &(text + "}}"));
        shop.run("$CLANG -O1 -S -emit-llvm in.c");
        shop.check("in.ll", "", &LEVELS[1..2], &shop.output_of("in.c"));
        assert!(!shop.read("out.s").contains("\tdiv") && !shop.read("out.s").contains("\tidiv"));
    }
}
