//! The `#dbg_` records, and the calls to `llvm.dbg.*` that they replaced in LLVM 19.

use crate::{Body, Context, Detail, Inst, Instruction, Signature, Symbol, Type, TypeKind, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DebugRecord {
    pub kind: DebugKind,
    /// Whether it is written as a call to an intrinsic.
    pub is_call: bool,
    /// With its sigil.
    pub(crate) spelling: Symbol,
    /// How many of the first operands are in a `!DIArgList`.
    pub(crate) listed: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DebugKind {
    /// Gives the address at which a variable lives.
    Declare,
    /// Gives the value that a variable has from here on.
    Value,
    /// Gives both, and is tied to a store by a `!DIAssignID`.
    Assign,
    Other,
}

impl DebugRecord {
    /// `spelling` is such as `#dbg_value` or `@llvm.dbg.value`.
    pub(crate) fn new(context: &mut Context, spelling: &str, listed: Option<u16>) -> Self {
        let as_call = spelling.strip_prefix("@llvm.dbg.");
        let kind = match as_call.or(spelling.strip_prefix("#dbg_")) {
            Some("declare") => DebugKind::Declare,
            Some("value") => DebugKind::Value,
            Some("assign") => DebugKind::Assign,
            _ => DebugKind::Other,
        };
        Self { kind, is_call: as_call.is_some(), spelling: context.symbol(spelling), listed }
    }
}

impl Instruction {
    pub fn debug_kind(&self) -> Option<DebugKind> {
        match self.detail {
            Detail::Debug(record) => Some(record.kind),
            _ => None,
        }
    }
}

impl Context {
    /// Says, before `next`, that the variable of a [`DebugKind::Declare`] record now holds `value`.
    pub fn describe_value(&mut self, body: &mut Body, declaration: Inst, value: Value, next: Inst) {
        let instruction = body[declaration];
        let Detail::Debug(declared) = instruction.detail else { return };
        let mut operands = body.operands(declaration).to_vec();
        let Some(address) = operands.first_mut() else { return };
        *address = value;
        let spelling = if declared.is_call { self.declare_value_intrinsic() } else { "#dbg_value" };
        let detail = Detail::Debug(DebugRecord::new(self, spelling, declared.listed));
        body.insert(next, Instruction { detail, ..instruction }, &operands);
    }

    /// Gives its name.
    fn declare_value_intrinsic(&mut self) -> &'static str {
        const NAME: &str = "@llvm.dbg.value";
        let parameters = [Type::METADATA; 3].into();
        let signature = Signature { result: Type::VOID, parameters, is_variadic: false };
        let signature = self.ty(TypeKind::Function(signature));
        self.declare(&NAME[1..], signature);
        NAME
    }
}
