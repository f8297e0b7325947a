//! Prints one statement.

use super::Printer;
use crate::debug::{DebugKind, DebugRecord};
use crate::{
    Atomic, Attributes, Body, Call, Class, Detail, Flags, Inst, Instruction, Opcode, Type,
    TypeKind, Value,
};

impl<'a> Printer<'a> {
    fn body(&self) -> &'a Body {
        self.body.expect("a function was entered")
    }

    pub(super) fn statement(&mut self, inst: Inst) {
        let instruction = &self.body()[inst];
        let mut location = instruction.location;
        match instruction.detail {
            Detail::Debug(record) => {
                self.debug(inst, record);
                if let Some(node) = location.take_if(|_| !record.is_call) {
                    self.node(", ", node);
                }
                self.put(")");
            }
            _ => {
                self.put("  ");
                self.bare_instruction(inst);
            }
        }
        if let Some(node) = location {
            self.node(", !dbg ", node);
        }
        self.attributes(", ", instruction.attachments);
        self.put("\n");
    }

    /// Leaves the bracket open.
    fn debug(&mut self, inst: Inst, record: DebugRecord) {
        let DebugRecord { kind, is_call, spelling, listed } = record;
        let operands = self.body().operands(inst);
        let prefix = if is_call { "metadata " } else { "" };
        self.put_all([if is_call { "  call void " } else { "    " }, &self.context[spelling], "("]);
        let (values, rest) = operands.split_at(listed.unwrap_or(0).into());
        if listed.is_some() {
            self.put_all([prefix, "!DIArgList("]);
            self.separated(values, |printer, &value| printer.metadata_operand(value));
            self.put(if rest.is_empty() { ")" } else { "), " });
        }
        // Before LLVM 6, `llvm.dbg.value` had an offset for its second argument.
        let has_offset = listed.is_none() && rest.len() == 4 && kind == DebugKind::Value;
        self.separated(rest.iter().enumerate(), |printer, (index, &value)| {
            printer.put(if has_offset && index == 1 { "" } else { prefix });
            printer.metadata_operand(value);
        });
    }

    fn metadata_operand(&mut self, value: Value) {
        let context = self.context;
        let mut is_gone = value.inst().is_some_and(|inst| !self.body().is_placed(inst));
        if let Some(constant) = value.constant() {
            context.globals_in(constant, &mut |global| {
                is_gone |= matches!(context[global].definition, crate::Definition::Missing)
            });
        }
        match context.type_of(self.body(), value) {
            Type::METADATA => self.value(value),
            ty if is_gone => self.put_all([context.spelling(ty), " poison"]),
            _ => self.typed(value),
        }
    }

    pub(super) fn value(&mut self, value: Value) {
        match value {
            Value::Const(constant) => self.constant(constant),
            _ => {
                self.put("%");
                self.local(value);
            }
        }
    }

    fn typed(&mut self, value: Value) {
        self.ty(self.context.type_of(self.body(), value));
        self.put(" ");
        self.value(value);
    }

    fn typed_list(&mut self, values: &[Value]) {
        self.separated(values, |printer, &value| printer.typed(value));
    }

    fn enclosed(&mut self, open: &str, values: &[Value], close: &str) {
        self.put(open);
        self.typed_list(values);
        self.put(close);
    }

    /// The opcode with its flags and its predicate.
    pub(super) fn keyword(&mut self, instruction: &Instruction) {
        let &Instruction { opcode, flags, .. } = instruction;
        let has = |entry: &&(Flags, &str)| flags.contains(entry.0);
        Flags::TAIL_MARKERS.iter().filter(has).for_each(|entry| self.put_all([entry.1, " "]));
        self.put(opcode.keyword());
        if !flags.is_empty() {
            Flags::KEYWORDS.iter().filter(has).for_each(|entry| self.put_all([" ", entry.1]));
        }
        instruction
            .predicate()
            .into_iter()
            .for_each(|predicate| self.put_all([" ", predicate.keyword(opcode)]));
    }

    pub(super) fn bare_instruction(&mut self, inst: Inst) {
        let (instruction, operands) = (&self.body()[inst], self.body().operands(inst));
        if instruction.ty != Type::VOID {
            self.value(inst.into());
            self.put(" = ");
        }
        self.keyword(instruction);
        match (self.context.call(instruction), instruction.opcode.class()) {
            (Some(call), _) => self.call(instruction, call, operands),
            (_, Class::Terminator) => self.terminator(instruction, operands),
            (_, Class::Memory) => self.memory_access(instruction, operands),
            _ => self.computation(instruction, operands),
        }
    }

    fn computation(&mut self, instruction: &Instruction, operands: &[Value]) {
        use Opcode::*;
        let (opcode, ty) = (instruction.opcode, self.context.spelling(instruction.ty));
        match (opcode, opcode.class()) {
            (ICmp | FCmp, _) | (_, Class::Binary) => {
                self.enclosed(" ", &operands[..1], ", ");
                self.value(operands[1]);
            }
            (VAArg, _) | (_, Class::Cast) => {
                self.enclosed(" ", operands, if opcode == VAArg { ", " } else { " to " });
                self.put(ty);
            }
            (PHI, _) => {
                self.put_all([" ", ty, " "]);
                self.separated(operands.chunks(2), |printer, pair| {
                    printer.put("[ ");
                    printer.separated(pair, |printer, &value| printer.value(value));
                    printer.put(" ]");
                });
            }
            (ExtractValue | InsertValue, _) => {
                let (values, indices) =
                    operands.split_at(if opcode == InsertValue { 2 } else { 1 });
                self.enclosed(" ", values, ", ");
                self.separated(indices, |printer, &index| {
                    printer.number(printer.context.unsigned(index).unwrap_or(0))
                });
            }
            (LandingPad, _) => {
                let is_cleanup = instruction.flags.contains(Flags::CLEANUP);
                self.put_all([" ", ty, if is_cleanup { "\n          cleanup" } else { "" }]);
                for &clause in operands {
                    let kind = &self.context[self.context.type_of(self.body(), clause)];
                    let word =
                        if matches!(kind, TypeKind::Array(..)) { "filter " } else { "catch " };
                    self.put_all(["\n          ", word]);
                    self.typed(clause);
                }
            }
            (_, Class::FuncletPad) => {
                self.put(" within ");
                self.value(operands[0]);
                self.enclosed(" [", &operands[1..], "]");
            }
            _ => self.enclosed(" ", operands, ""),
        }
    }

    fn terminator(&mut self, instruction: &Instruction, operands: &[Value]) {
        use Opcode::*;
        match instruction.opcode {
            Unreachable => {}
            Ret if operands.is_empty() => self.put(" void"),
            Switch => {
                self.enclosed(" ", &operands[..2], " [\n");
                operands[2..].chunks(2).for_each(|case| self.enclosed("    ", case, "\n"));
                self.put("  ]");
            }
            IndirectBr => {
                self.enclosed(" ", &operands[..1], ", ");
                self.enclosed("[", &operands[1..], "]");
            }
            opcode @ (CatchRet | CleanupRet | CatchSwitch) => {
                self.put(if opcode == CatchSwitch { " within " } else { " from " });
                self.value(operands[0]);
                let to_caller = instruction.flags.contains(Flags::UNWINDS_TO_CALLER);
                let (handlers, last) =
                    operands[1..].split_at(operands.len() + usize::from(to_caller) - 2);
                if opcode == CatchSwitch {
                    self.enclosed(" [", handlers, "]");
                }
                let link = if opcode == CatchRet { " to " } else { " unwind " };
                self.enclosed(link, last, if to_caller { "to caller" } else { "" });
            }
            _ => self.enclosed(" ", operands, ""),
        }
    }

    fn memory_access(&mut self, instruction: &Instruction, operands: &[Value]) {
        let context = self.context;
        match (instruction.opcode, instruction.detail) {
            (Opcode::Load, _) => self.put_all([" ", context.spelling(instruction.ty), ","]),
            (_, Detail::Element(ty)) => {
                self.put_all([
                    " ",
                    context.spelling(ty),
                    if operands.is_empty() { "" } else { "," },
                ]);
            }
            (_, Detail::Atomic(Atomic { operation: Some(operation), .. })) => {
                self.put_all([" ", operation.keyword(context)])
            }
            _ => {}
        }
        self.enclosed(if operands.is_empty() { "" } else { " " }, operands, "");
        if let Detail::Atomic(Atomic { ordering, on_failure, scope, .. }) = instruction.detail {
            if let Some(scope) = scope {
                self.put_all([" syncscope(", &context[scope], ")"]);
            }
            [ordering]
                .into_iter()
                .chain(on_failure)
                .for_each(|ordering| self.put_all([" ", ordering.keyword()]));
        }
        if let Some(align) = instruction.align() {
            self.put(", align ");
            self.number(align);
        }
        if let (Opcode::Alloca, TypeKind::Pointer(space @ 1..)) =
            (instruction.opcode, &context[instruction.ty])
        {
            self.put(&format!(", addrspace({space})"));
        }
    }

    fn call(&mut self, instruction: &Instruction, call: &Call, operands: &[Value]) {
        let signature = self.context.signature(call.signature);
        self.attributes(" ", call.leading);
        let ty = if signature.is_variadic { call.signature } else { signature.result };
        self.put_all([" ", self.context.spelling(ty), " "]);
        self.value(operands[0]);
        let (arguments, mut rest) = operands[1..].split_at(call.arguments.len());
        self.put("(");
        self.separated(arguments.iter().enumerate(), |printer, (index, &value)| {
            let is_metadata = signature.parameters.get(index) == Some(&Type::METADATA);
            printer.argument(value, call.arguments[index], is_metadata);
        });
        if signature.is_variadic && instruction.flags.contains(Flags::MUSTTAIL) {
            self.put(if arguments.is_empty() { "..." } else { ", ..." });
        }
        self.put(")");
        self.attributes(" ", call.trailing);
        if !call.bundles.is_empty() {
            self.put(" [ ");
            self.separated(&call.bundles, |printer, bundle| {
                printer.put_all([&printer.context[bundle.tag], "("]);
                let values = rest.split_off(..bundle.operand_count).unwrap_or_default();
                printer.separated(values, |printer, &value| {
                    printer.argument(value, Attributes::default(), false)
                });
                printer.put(")");
            });
            self.put(" ]");
        }
        if let Some((normal, others)) = rest.split_at_checked(1) {
            self.enclosed("\n          to ", normal, "");
            match instruction.opcode {
                Opcode::Invoke => self.enclosed(" unwind ", others, ""),
                _ => self.enclosed(" [", others, "]"),
            }
        }
    }

    fn argument(&mut self, value: Value, attributes: Attributes, is_metadata: bool) {
        let ty = self.context.type_of(self.body(), value);
        if is_metadata || ty == Type::METADATA {
            self.put("metadata ");
            return self.metadata_operand(value);
        }
        self.ty(ty);
        self.attributes(" ", attributes);
        self.put(" ");
        self.value(value);
    }
}
