//! Prints constants and constant expressions.

use super::{Names, Printer};
use crate::constant::spell_double;
use crate::intern::quote;
use crate::{
    Class, Const, Constant, Global, Instruction, Name, Opcode, Type, TypeKind, sign_extend,
};

impl Printer<'_> {
    pub(super) fn typed_constant(&mut self, constant: Const) {
        self.put_all([self.context.spelling(self.context.type_of_constant(constant)), " "]);
        self.constant(constant);
    }

    /// LLVM wants no type before an expression here.
    pub(super) fn aliasee(&mut self, constant: Const) {
        match self.context[constant] {
            Constant::Expression(..) => self.constant(constant),
            _ => self.typed_constant(constant),
        }
    }

    pub(super) fn constant(&mut self, constant: Const) {
        let (context, ty) = (self.context, self.context.type_of_constant(constant));
        match context[constant] {
            Constant::Int(value) => match context.whole_number_width(ty) {
                _ if ty == Type::I1 => self.put(if value == 1 { "true" } else { "false" }),
                Some(width @ ..=64) => self.number(sign_extend(value, width) as i64),
                width => self.number(sign_extend(value, width.unwrap_or(128))),
            },
            Constant::Float(bits) => self.put(&spell_double(bits)),
            Constant::Zero if context.is_pointer(ty) => self.put("null"),
            Constant::Zero => self.put(if ty == Type::TOKEN { "none" } else { "zeroinitializer" }),
            Constant::Undef => self.put("undef"),
            Constant::Poison => self.put("poison"),
            Constant::Global(global) => self.put_all(["@", &context[context[global].name]]),
            Constant::Aggregate(ref members) => self.aggregate(ty, members),
            Constant::Bytes(ref bytes) => {
                self.put("c");
                quote(bytes, &mut self.text);
            }
            Constant::Splat(lane) => {
                self.put("splat (");
                self.typed_constant(lane);
                self.put(")");
            }
            Constant::Expression(ref instruction, ref operands) => {
                self.expression(instruction, operands)
            }
            Constant::BlockAddress(function, label) => self.block_address(function, label),
            Constant::Marked(mark, global) => {
                self.put_all([&context[mark], " @", &context[context[global].name]]);
            }
            Constant::Assembly(text) | Constant::Text(text) => self.put(&context[text]),
        }
    }

    fn aggregate(&mut self, ty: Type, members: &[Const]) {
        let [open, close] = match self.context[self.context.structure(ty)] {
            TypeKind::Array(..) => ["[", "]"],
            TypeKind::Struct { is_packed: true, .. } => ["<{ ", " }>"],
            TypeKind::Struct { .. } => ["{ ", " }"],
            _ => ["<", ">"],
        };
        self.put(open);
        self.separated(members, |printer, &member| printer.typed_constant(member));
        self.put(close);
    }

    fn expression(&mut self, instruction: &Instruction, operands: &[Const]) {
        self.keyword(instruction);
        self.attributes(" ", instruction.attachments);
        self.put(" (");
        if instruction.opcode == Opcode::GetElementPtr {
            self.put_all([self.context.spelling(instruction.element()), ", "]);
        }
        self.separated(operands, |printer, &operand| printer.typed_constant(operand));
        if instruction.opcode.class() == Class::Cast {
            self.put_all([" to ", self.context.spelling(instruction.ty)]);
        }
        self.put(")");
    }

    fn block_address(&mut self, function: Global, label: Name) {
        let context = self.context;
        self.put_all(["blockaddress(@", &context[context[function].name], ", %"]);
        match label {
            Name::Text(text) | Name::After(text) => self.put(&context[text]),
            Name::None | Name::Number(_) => {
                let number = self.number_of_block(function, label);
                self.number(number);
            }
        }
        self.put(")");
    }

    fn number_of_block(&mut self, function: Global, label: Name) -> u32 {
        if !self.labels.contains_key(&(function, label))
            && let Some(body) = self.module.body(function)
        {
            let names = Names::new(self.context, body, self.numbering);
            let addressed = body.blocks().filter(|&block| body.is_address_taken(block));
            self.labels.extend(
                addressed.map(|block| ((function, body.name(block.into())), names.blocks[block])),
            );
        }
        let written = if let Name::Number(number) = label { number } else { 0 };
        *self.labels.entry((function, label)).or_insert(written)
    }
}
