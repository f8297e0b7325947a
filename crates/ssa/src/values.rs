//! What is known about a value from how it is made: where it points, and what it cannot be.

use crate::{
    Attributes, Body, Constant, Context, Definition, Flags, Global, Instruction, Key, Linkage,
    Opcode, Type, Value,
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

    /// What `pointer` is an address in, as far as `getelementptr`s tell.
    pub fn object_of(&self, body: &Body, pointer: Value) -> Value {
        let base = |&pointer: &Value| {
            Some(body.operands(body.defined_by(pointer, Opcode::GetElementPtr)?)[0])
        };
        std::iter::successors(Some(pointer), base).take(LONGEST_CHAIN).last().unwrap_or(pointer)
    }

    /// Whether the two are inside different `alloca`s.
    pub fn are_apart(&self, body: &Body, first: Address, second: Address) -> bool {
        let is_inside = |Address { base, offset }| {
            let alloca = body
                .defined_by(base, Opcode::Alloca)
                .filter(|&alloca| body.operands(alloca).is_empty());
            alloca
                .and_then(|alloca| self.size(body[alloca].element()))
                .is_some_and(|size| (offset as u64) < size)
        };
        first.base != second.base && is_inside(first) && is_inside(second)
    }

    /// The attributes of a parameter or of a call's result, and an instruction's metadata.
    fn promises(
        &self,
        function: Global,
        body: &Body,
        value: Value,
    ) -> impl Iterator<Item = Attributes> {
        let lists = match value {
            Value::Parameter(index) => {
                [self.header(function).map(|header| header.arguments[index as usize]), None, None]
            }
            Value::Inst(inst) => {
                let declared =
                    self.direct_callee(body, inst).and_then(|callee| self.header(callee));
                let [own, declared] =
                    [self.call(&body[inst]), declared].map(|call| Some(call?.leading));
                [Some(body[inst].attachments), own, declared]
            }
            _ => [None; 3],
        };
        lists.into_iter().flatten()
    }

    /// The least that an integer is promised to be, and one past the most. It may wrap around.
    pub fn promised_range(&self, function: Global, body: &Body, value: Value) -> Option<[u128; 2]> {
        let text = self.promises(function, body, value).find_map(|list| {
            match self.has(list, Key::LoadsRange) {
                true => self.metadata.text(self.node_argument(list, Key::LoadsRange)?),
                false => {
                    self.has(list, Key::Range).then(|| self.text_argument(list, Key::Range))?
                }
            }
        })?;
        let number = |item: &str| {
            Some(item.trim_end_matches([' ', '}']).rsplit(' ').next()?.parse::<i128>().ok()? as u128)
        };
        text.split(',').map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    /// Whether `pointer` is inside an object or is promised not to be null, and nothing can lie at the address 0.
    pub fn is_never_null(&self, function: Global, body: &Body, pointer: Value) -> bool {
        let inner = |&pointer: &Value| {
            let step = pointer.inst().filter(|&step| {
                body[step].flags.intersects(Flags::INBOUNDS | Flags::NUW)
                    && body[step].opcode == Opcode::GetElementPtr
            })?;
            Some(body.operands(step)[0])
        };
        let outermost = std::iter::successors(Some(pointer), inner).take(LONGEST_CHAIN).last();
        let base = self.address(body, outermost.unwrap_or(pointer)).base;
        // No address that is some way into an object is 0.
        let is_inside = self.address(body, pointer).offset != 0;
        let is_present = |global: Global| {
            let value = &self[global];
            let is_absolute = |list| self.has(list, Key::AbsoluteSymbol);
            !matches!(value.definition, Definition::Opaque(_))
                && value.linkage != Linkage::ExternWeak
                && !is_absolute(value.options)
                && !is_absolute(value.attachments)
        };
        let is_promised = |list| {
            [Key::NonNull, Key::LoadsNonNull, Key::Dereferenceable]
                .iter()
                .any(|&key| self.has(list, key))
        };
        let is_other_number = matches!(self.as_constant(base), Some(Constant::Expression(cast, number))
            if cast.opcode == Opcode::IntToPtr && self.unsigned(Value::Const(number[0])).is_some_and(|number| number as u16 != 0));
        let is_object = body.defined_by(base, Opcode::Alloca).is_some()
            || self.as_global(base).is_some_and(is_present);
        (is_object
            || is_inside
            || is_other_number && base == pointer
            || self.promises(function, body, base).any(is_promised))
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
