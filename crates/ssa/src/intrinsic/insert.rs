//! Writes calls to intrinsics, and declares each one that the module lacks.

use crate::{
    Body, Constant, Context, Detail, Inst, Instruction, Node, Opcode, Signature, Type, TypeKind,
    Value,
};

const LIFETIME_START: &str = "llvm.lifetime.start.p0";
const LIFETIME_END: &str = "llvm.lifetime.end.p0";

/// Every pointer that it is given has to be in address space 0.
pub struct IntrinsicInserter<'a> {
    pub context: &'a mut Context,
    pub body: &'a mut Body,
    /// The calls go before this statement.
    pub before: Inst,
    /// The calls get this instruction's place in the source.
    pub on_behalf_of: Inst,
}

impl IntrinsicInserter<'_> {
    pub fn copy_memory(&mut self, to: Value, from: Value, bytes: u64) {
        let length = self.context.int(Type::I64, bytes.into());
        let is_volatile = self.context.boolean(false);
        self.call("llvm.memcpy.p0.p0.i64", Type::VOID, &[to, from, length, is_volatile]);
    }

    pub fn save_stack(&mut self) -> Value {
        self.call("llvm.stacksave.p0", Type::PTR, &[]).into()
    }

    pub fn restore_stack(&mut self, saved: Value) {
        self.call("llvm.stackrestore.p0", Type::VOID, &[saved]);
    }

    /// `list` has the one scope that starts here.
    pub fn declare_scope(&mut self, list: Node) {
        let text = Constant::Text(self.context.symbol(&list.to_string()));
        let list = self.context.value(Type::METADATA, text);
        self.call("llvm.experimental.noalias.scope.decl", Type::VOID, &[list]);
    }

    pub fn start_lifetime(&mut self, alloca: Inst) {
        self.mark_lifetime(LIFETIME_START, alloca);
    }

    pub fn end_lifetime(&mut self, alloca: Inst) {
        self.mark_lifetime(LIFETIME_END, alloca);
    }

    /// LLVM 22 drops the size and still reads it, so it stays unless the module has dropped it.
    fn mark_lifetime(&mut self, name: &str, alloca: Inst) {
        let header = |name| self.context.header(self.context.find_global(name)?);
        let declared = header(LIFETIME_START).or_else(|| header(LIFETIME_END));
        if declared.is_some_and(|header| header.arguments.len() == 1) {
            self.call(name, Type::VOID, &[alloca.into()]);
        } else {
            let whole = self.context.int(Type::I64, u128::MAX);
            self.call(name, Type::VOID, &[whole, alloca.into()]);
        }
    }

    fn call(&mut self, name: &str, result: Type, arguments: &[Value]) -> Inst {
        let (context, body) = (&mut *self.context, &mut *self.body);
        let parameters = arguments.iter().map(|&value| context.type_of(body, value)).collect();
        let signature = Signature { result, parameters, is_variadic: false };
        let signature = context.ty(TypeKind::Function(signature));
        let function = context.declare(name, signature);
        let callee = context.value(Type::PTR, Constant::Global(function));
        let call = Instruction {
            detail: Detail::Call(context.plain_call(signature)),
            ..Instruction::new(Opcode::Call, result).located_at(&body[self.on_behalf_of])
        };
        body.insert(self.before, call, &[&[callee], arguments].concat())
    }
}
