//! What an operation means for each of its inputs.
//!
//! `opt` gives every value, and says where the operation itself gives poison. It folds as if there
//! were no flags, and it makes poison of undefined behaviour too. So what the flags promise, and what
//! is undefined, are written beside each operation as the language reference has them.

use assert_cmd::Command;

use super::operation::{Flag, Operand, Operation};
use crate::support::stdout;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    Value(u128),
    Poison,
    Undefined,
}

pub(super) struct Truth<'a> {
    pub operation: &'a Operation,
    /// What `opt` makes of the operation without flags, with a row for each first operand.
    table: Vec<Vec<Meaning>>,
}

impl<'a> Truth<'a> {
    pub(super) fn ask_opt(operation: &'a Operation) -> Self {
        let row = |x| operation.values(1).map(|y| [x, y].map(Operand::Constant)).collect();
        let rows: Vec<_> = operation.values(0).map(row).collect();
        let folded = stdout(
            Command::new("opt-22")
                .args(["-S", "-passes=instsimplify", "-disable-verify"])
                .write_stdin(operation.module(&[], &rows)),
        );
        let table = folded.lines().filter_map(|line| {
            let results = line.strip_prefix("  call void (...) @sink(")?.strip_suffix(')')?;
            let constants = results.split(' ').skip(1).step_by(2);
            Some(constants.map(|constant| read(constant, operation.result_width)).collect())
        });
        Self { operation, table: table.collect() }
    }

    pub(super) fn at(&self, flags: &[Flag], [x, y]: [u8; 2]) -> Meaning {
        let folded = self.table[usize::from(x)][usize::from(y)];
        if (self.operation.is_undefined)(x, y) {
            assert_eq!(folded, Meaning::Poison, "opt finds a value for {x} and {y}");
            return Meaning::Undefined;
        }
        if flags.iter().any(|flag| (flag.is_broken)(x, y)) { Meaning::Poison } else { folded }
    }
}

fn read(constant: &str, width: u32) -> Meaning {
    match constant.strip_suffix(',').unwrap_or(constant) {
        "poison" => Meaning::Poison,
        "true" => Meaning::Value(1),
        "false" => Meaning::Value(0),
        signed => Meaning::Value(signed.parse::<i128>().expect(signed) as u128 % (1 << width)),
    }
}
