//! Makes programs that read like a C front end's output. Each ends, has no undefined behaviour, and
//! prints a checksum of what it computed, so it can test any pass.
//!
//! A link carries only the options. So the text for given options never changes: a frozen test holds
//! it, and anything new needs a new option whose default leaves it as it is.
//!
//! This crate is a part of `irstat-core` and makes no promise of stability on its own.

mod expression;
mod function;
mod random;
mod statement;
mod writer;

use irstat_ssa::X86;

use function::{Function, Helper};
use random::Random;

pub struct Options {
    pub seed: u64,
    pub target: X86,
    /// Statements in each function.
    pub size: u32,
    /// Those beside `main`.
    pub functions: u32,
    pub loop_depth: u32,
    /// The percentage of statements that are calls.
    pub calls: u32,
    /// From 0 for mostly arithmetic, to 100 for mostly arrays, fields and globals.
    pub memory: u32,
    /// How many local variables stay live through each function.
    pub pressure: u32,
}

const GLOBALS: &str = "%struct.item = type { i32, i8, double, i64 }

@counter = dso_local global i32 7, align 4
@table = dso_local global [8 x i32] [i32 2, i32 3, i32 5, i32 7, i32 11, i32 13, i32 17, i32 19], align 4
@shared = dso_local global %struct.item { i32 1, i8 2, double 2.500000e+00, i64 4 }, align 8
@.format = private unnamed_addr constant [17 x i8] c\"checksum = %08x\\0A\\00\", align 1
";

pub fn program(options: &Options) -> String {
    let (layout, triple) = (options.target.linux_layout(), options.target.linux_triple());
    let mut text =
        format!("target datalayout = \"{layout}\"\ntarget triple = \"{triple}\"\n\n{GLOBALS}");
    let mut helpers: Vec<Helper> = Vec::new();
    for index in 0..options.functions {
        // Each function has a stream of its own, so adding one leaves the others as they were.
        let random = Random::new(options.seed, index + 1);
        let (helper, definition) = Function::new(options, random, &helpers).helper(index);
        helpers.push(helper);
        text += &definition;
    }
    text += &Function::new(options, Random::new(options.seed, 0), &helpers).main();
    let cpu = if options.target == X86::Bits32 { "pentium4" } else { "x86-64" };
    text + &format!(
        "\ndeclare i32 @printf(ptr, ...)\n\nattributes #0 = {{ nounwind \"target-cpu\"=\"{cpu}\" }}\n"
    )
}
