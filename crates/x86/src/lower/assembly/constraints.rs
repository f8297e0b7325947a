//! Reads the constraints of inline assembly, such as `=&r,{di},0,*m,~{cx}`.

use regalloc2::{OperandConstraint, PReg, RegClass};

use crate::lower::Result;
use crate::machine::Condition;
use crate::registers::{self, AX, DX, Registers};
use crate::target::Target;

#[derive(Default)]
pub(super) struct Constraints<'a> {
    /// In the order in which the text numbers them.
    pub operands: Vec<Constraint<'a>>,
    pub clobbers: Registers,
}

pub(super) struct Constraint<'a> {
    pub is_output: bool,
    /// Whether it is written before all the inputs have been read.
    pub is_early: bool,
    /// Whether the call gives its address.
    pub is_indirect: bool,
    /// The letters of the places that it can be in, or one place in braces.
    pub codes: &'a str,
}

impl<'a> Constraints<'a> {
    pub(super) fn read(text: &'a str, target: &Target) -> Self {
        let mut constraints = Self::default();
        for item in text.split(',').filter(|item| !item.is_empty()) {
            let codes = item.trim_start_matches(['~', '=', '&', '*', '%']);
            let (marks, codes) =
                (&item[..item.len() - codes.len()], codes.split('|').next().unwrap_or(codes));
            if marks.contains('~') {
                // Memory and the flags are taken to be overwritten anyway, and no value stays in any other.
                let named = registers::named(codes.trim_matches(['{', '}']));
                constraints.clobbers |= target.registers() & named.into_iter().collect();
            } else {
                let [is_output, is_early, is_indirect] =
                    ['=', '&', '*'].map(|mark| marks.contains(mark));
                constraints.operands.push(Constraint { is_output, is_early, is_indirect, codes });
            }
        }
        constraints
    }
}

impl Constraint<'_> {
    fn allows(&self, letters: &str) -> bool {
        !self.codes.starts_with('{') && self.codes.contains(|code| letters.contains(code))
    }

    pub(super) fn allows_constant(&self) -> bool {
        self.allows("inIJKLMNOeZsXg")
    }

    pub(super) fn allows_memory(&self) -> bool {
        self.allows("moVXg")
    }

    pub(super) fn allows_register(&self) -> bool {
        self.codes.starts_with('{') || self.allows("rqQRlxvYAXgp")
    }

    /// The output that an input has to share a place with.
    pub(super) fn tied_output(&self) -> Option<usize> {
        self.codes.parse().ok()
    }

    /// For an output that is taken from the flags.
    pub(super) fn condition(&self) -> Option<Condition> {
        Condition::named(self.codes.strip_prefix("{@cc")?.strip_suffix('}')?)
    }

    /// A register for each of a value's words. `class` is the one that the value is in now.
    pub(super) fn registers(
        &self,
        class: RegClass,
        bits: u32,
        target: &Target,
    ) -> Result<Vec<(RegClass, OperandConstraint)>> {
        let fixed = |register: PReg| (register.class(), OperandConstraint::FixedReg(register));
        let named = registers::named(self.codes.trim_matches(['{', '}']))
            .filter(|&register| target.registers().contains(register));
        let int = |constraint| vec![(RegClass::Int, constraint)];
        let byte_limit = target.byte_registers.filter(|_| bits <= 8 || self.allows("q"));
        Ok(match named {
            Some(register) => vec![fixed(register)],
            None if self.codes == "A" && bits > target.word.bits() => vec![fixed(AX), fixed(DX)],
            None if self.codes == "A" => vec![fixed(AX)],
            None if self.allows("xvY") || class == RegClass::Float && self.allows("X") => {
                vec![(RegClass::Float, OperandConstraint::Reg)]
            }
            None if self.allows("rqlXgp") => {
                int(byte_limit.map_or(OperandConstraint::Reg, OperandConstraint::Limit))
            }
            None if self.allows("Q") => int(OperandConstraint::Limit(4)),
            None if self.allows("R") => int(OperandConstraint::Limit(byte_limit.unwrap_or(8))),
            None => return Err(self.refusal()),
        })
    }

    pub(super) fn refusal(&self) -> String {
        format!("inline assembly with the constraint `{}` on this type", self.codes)
    }
}
