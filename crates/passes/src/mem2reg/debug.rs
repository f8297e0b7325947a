//! Keeps a promoted variable visible to a debugger, by noting each value that it takes.

use irstat_ssa::{Detail, Inst, Instruction, Signature, Type, TypeKind, Value};

use super::{Promotion, Variable};

impl Promotion<'_> {
    pub(super) fn is_declaration(&self, inst: Inst) -> bool {
        matches!(self.body[inst].detail, Detail::Debug { kind, .. } if self.context[kind].ends_with("declare"))
    }

    /// Says, before `next`, that `variable` now holds `value`.
    pub(super) fn describe(&mut self, variable: &Variable, value: Value, next: Inst) {
        for &declaration in &variable.declarations {
            let (instruction, mut operands) =
                (self.body[declaration], self.body.operands(declaration).to_vec());
            let Detail::Debug { kind, listed } = instruction.detail else { continue };
            let kind = self.context[kind].replace("declare", "value");
            if let Some(intrinsic) = kind.strip_prefix('@') {
                self.declare_debug_intrinsic(intrinsic);
            }
            let detail = Detail::Debug { kind: self.context.symbol(&kind), listed };
            operands[0] = value;
            self.body.insert(next, Instruction { detail, ..instruction }, &operands);
        }
    }

    fn declare_debug_intrinsic(&mut self, name: &str) {
        let parameters = [Type::METADATA; 3].into();
        let signature = Signature { result: Type::VOID, parameters, is_variadic: false };
        let signature = self.context.ty(TypeKind::Function(signature));
        self.context.declare(name, signature);
    }
}
