//! What is known about a value from how it is made: where it points, and what it cannot be.

use crate::{
    Body, Constant, Context, Definition, Flags, Global, Instruction, Key, Linkage, Opcode, Type,
    Value,
};

/// How many `getelementptr`s are looked through, which keeps a long chain of them linear.
const LONGEST_CHAIN: usize = 32;

/// A pointer as so many bytes from another, within one object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub base: Value,
    pub offset: i64,
}

impl Address {
    pub fn plus(self, bytes: i64) -> Self {
        Self { offset: self.offset.wrapping_add(bytes), ..self }
    }
}

impl Context {
    /// Strips from `pointer` the `getelementptr`s that stay in bounds and add a constant.
    pub fn address(&self, body: &Body, pointer: Value) -> Address {
        let mut address = Address { base: pointer, offset: 0 };
        for _ in 0..LONGEST_CHAIN {
            let step = match (address.base, self.as_constant(address.base)) {
                (Value::Inst(inst), _) => {
                    self.constant_step(&body[inst], body.operands(inst).iter().copied())
                }
                (_, Some(Constant::Expression(instruction, operands))) => {
                    self.constant_step(instruction, operands.iter().copied().map(Value::Const))
                }
                _ => None,
            };
            let Some(step) = step else { break };
            address = step.plus(address.offset);
        }
        address
    }

    fn constant_step(
        &self,
        instruction: &Instruction,
        mut operands: impl Iterator<Item = Value>,
    ) -> Option<Address> {
        // Only a `getelementptr` has this flag.
        if !instruction.flags.contains(Flags::INBOUNDS) || instruction.ty != Type::PTR {
            return None;
        }
        let base = operands.next()?;
        let offset = self.offset(instruction.element(), operands)?;
        offset.scaled.is_empty().then_some(Address { base, offset: offset.constant })
    }

    /// Whether `pointer` is inside an `alloca` or a global, and nothing can lie at the address 0.
    pub fn is_never_null(&self, function: Global, body: &Body, pointer: Value) -> bool {
        let base = self.address(body, pointer).base;
        let is_present = |global: Global| {
            let value = &self[global];
            let is_absolute = |list| self.has(list, Key::AbsoluteSymbol);
            !matches!(value.definition, Definition::Opaque(_))
                && value.linkage != Linkage::ExternWeak
                && !is_absolute(value.options)
                && !is_absolute(value.attachments)
        };
        let is_object = body.defined_by(base, Opcode::Alloca).is_some()
            || self.as_global(base).is_some_and(is_present);
        is_object
            && self.type_of(body, base) == Type::PTR
            && !self.traits(function).has(Key::NullPointerIsValid)
    }

    pub fn is_never_poison(&self, function: Global, body: &Body, value: Value) -> bool {
        let is_promised = |list| self.value_traits(list).has(Key::NoUndef);
        match value {
            Value::Const(constant) => {
                let is_sound = |&part| self.is_never_poison(function, body, Value::Const(part));
                match &self[constant] {
                    Constant::Poison | Constant::Expression(..) => false,
                    Constant::Aggregate(members) => members.iter().all(is_sound),
                    Constant::Splat(lane) => is_sound(lane),
                    _ => true,
                }
            }
            Value::Parameter(index) => self
                .header(function)
                .is_some_and(|header| is_promised(header.arguments[index as usize])),
            Value::Inst(inst) => {
                let instruction = &body[inst];
                matches!(instruction.opcode, Opcode::Alloca | Opcode::Freeze)
                    || self.has(instruction.attachments, Key::LoadsNoUndef)
                    || self.call(instruction).is_some_and(|call| is_promised(call.leading))
            }
            Value::Block(_) => false,
        }
    }
}
