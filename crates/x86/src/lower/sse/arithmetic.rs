//! The arithmetic that SSE2 has for all the lanes of a register at once.

use irstat_ssa::{Arithmetic, Intrinsic, Opcode, Value};

use super::{Packing, Parts};
use crate::lower::compare::less;
use crate::lower::value::{Kind, Part};
use crate::lower::{Lowering, Result};
use crate::machine::Role;

fn mnemonic(opcode: Opcode, packing: Packing) -> Option<&'static str> {
    packing.pick(match opcode {
        Opcode::And => ["pand"; 4],
        Opcode::Or => ["por"; 4],
        Opcode::Xor => ["pxor"; 4],
        _ if packing.is_mask() || packing.lane == Kind::Half => return None,
        Opcode::Add => ["paddb", "paddw", "paddd", "paddq"],
        Opcode::Sub => ["psubb", "psubw", "psubd", "psubq"],
        Opcode::Mul => ["", "pmullw", "pmuludq", ""],
        Opcode::Shl => ["", "psllw", "pslld", "psllq"],
        Opcode::LShr => ["", "psrlw", "psrld", "psrlq"],
        Opcode::AShr => ["", "psraw", "psrad", ""],
        Opcode::FAdd => ["", "", "addps", "addpd"],
        Opcode::FSub => ["", "", "subps", "subpd"],
        Opcode::FMul => ["", "", "mulps", "mulpd"],
        Opcode::FDiv => ["", "", "divps", "divpd"],
        Opcode::FNeg => ["", "", "xorps", "xorpd"],
        _ => return None,
    })
}

impl Lowering<'_> {
    pub(super) fn arithmetic(
        &mut self,
        opcode: Opcode,
        packing: Packing,
        operands: &[Value],
    ) -> Result<Option<Parts>> {
        let Some(name) = mnemonic(opcode, packing) else { return Ok(None) };
        match opcode {
            Opcode::FNeg => self.each_register(operands, |lowering, parts| {
                let signs = lowering.splat(1 << (packing.bits - 1), packing.bits);
                Some(lowering.sse(name, parts[0], signs))
            }),
            // All the lanes move by one count.
            Opcode::Shl | Opcode::LShr | Opcode::AShr => {
                let counts = self.as_held(operands[1])?;
                let count = counts[0]
                    .unsigned(self.word)
                    .filter(|_| counts.iter().all(|count| *count == counts[0]));
                self.each_register(&operands[..1], |lowering, parts| {
                    Some(lowering.sse_with(name, count?.min(64) as u32, parts[0]))
                })
            }
            // It multiplies the even lanes only, into twice their width.
            Opcode::Mul if packing.bits == 32 => self.each_register(operands, |lowering, parts| {
                let odd = [parts[0], parts[1]].map(|part| lowering.permute(part, [1, 1, 3, 3]));
                let [even, odd] = [[parts[0], parts[1]], odd].map(|[left, right]| {
                    let products = lowering.sse(name, left, right);
                    lowering.permute(products, [0, 2, 0, 0])
                });
                Some(lowering.sse("punpckldq", even, odd))
            }),
            _ => self.each_register(operands, |lowering, parts| {
                Some(lowering.sse(name, parts[0], parts[1]))
            }),
        }
    }

    /// The arguments all have the type of the result.
    pub(super) fn intrinsic_on_registers(
        &mut self,
        intrinsic: Intrinsic,
        packing: Packing,
        arguments: &[Value],
    ) -> Result<Option<Parts>> {
        self.each_register(arguments, |lowering, parts| match (intrinsic, packing.lane, parts) {
            (Intrinsic::Saturating(arithmetic), Kind::Int(_), &[left, right]) => {
                Some(lowering.sse(packing.pick(saturating(arithmetic))?, left, right))
            }
            (Intrinsic::Extreme(extreme), Kind::Int(_), &[left, right]) => {
                let is_less =
                    lowering.compare_ints(less(extreme.is_signed), packing, left, right)?;
                let [yes, no] = if extreme.is_maximum { [right, left] } else { [left, right] };
                Some(lowering.blend(is_less, yes, no))
            }
            (Intrinsic::Sqrt, Kind::Float(_), &[value]) => Some(
                lowering
                    .bare(packing.pick(["", "", "sqrtps", "sqrtpd"])?, Role::Pure)
                    .register(value)
                    .float(),
            ),
            (Intrinsic::FAbs, Kind::Float(_), &[value]) => {
                let magnitudes = lowering.splat(!(1 << (packing.bits - 1)), packing.bits);
                Some(lowering.sse("andps", value, magnitudes))
            }
            (Intrinsic::FMulAdd, Kind::Float(_), &[left, right, more]) => {
                let product = lowering.sse(mnemonic(Opcode::FMul, packing)?, left, right);
                Some(lowering.sse(mnemonic(Opcode::FAdd, packing)?, product, more))
            }
            _ => None,
        })
    }

    /// Gives `operation` the first register of each operand, then the second, and so on.
    fn each_register(
        &mut self,
        operands: &[Value],
        operation: impl Fn(&mut Self, &[Part]) -> Option<Part>,
    ) -> Result<Option<Parts>> {
        let operands: Vec<_> =
            operands.iter().map(|&operand| self.parts(operand)).collect::<Result<_>>()?;
        let Some(first) = operands.first() else { return Ok(None) };
        let nth = |index: usize| operands.iter().map(|parts| parts[index]).collect::<Parts>();
        Ok((0..first.len()).map(|index| operation(self, &nth(index))).collect())
    }
}

fn saturating(Arithmetic { opcode, is_signed }: Arithmetic) -> [&'static str; 4] {
    match (opcode, is_signed) {
        (Opcode::Add, true) => ["paddsb", "paddsw", "", ""],
        (Opcode::Add, false) => ["paddusb", "paddusw", "", ""],
        (Opcode::Sub, true) => ["psubsb", "psubsw", "", ""],
        (Opcode::Sub, false) => ["psubusb", "psubusw", "", ""],
        _ => [""; 4],
    }
}
