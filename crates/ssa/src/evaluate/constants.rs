//! Evaluates instructions on a module's constants: numbers, and the members of aggregates.

use super::{Int, Number, NumberType, Outcome, UndefinedBehaviour};
use crate::{
    Class, Const, Constant, Context, Instruction, Intrinsic, Opcode, Type, TypeKind, Value,
    single_bits,
};

/// Changing one member makes a constant with all of them, so a larger aggregate is left alone.
const MOST_MEMBERS: u64 = 79;

impl Context {
    /// What an instruction gives if all its operands are constants. `None` if that is not known.
    ///
    /// No NaN is made or taken apart, as its bits would depend on the machine that irstat runs on.
    /// Denormals are kept, so a pass has to ask [`Self::may_be_flushed`] too.
    pub fn evaluate(
        &mut self,
        instruction: &Instruction,
        operands: &[Value],
    ) -> Option<Outcome<Const>> {
        use Opcode::*;
        if !operands.iter().all(|operand| operand.constant().is_some()) {
            return None;
        }
        let is_poison = |&value: &Value| self.as_constant(value) == Some(&Constant::Poison);
        match (instruction.opcode, operands) {
            (ExtractValue | ExtractElement, [whole, path @ ..]) => {
                self.member_at(whole.constant()?, path).map(Outcome::Value)
            }
            (InsertValue | InsertElement, [whole, part, path @ ..]) => {
                self.with_member(whole.constant()?, part.constant()?, path).map(Outcome::Value)
            }
            // A bundle may have an effect, which the result does not stand for.
            (Call, [callee, arguments @ ..]) if self.call(instruction)?.bundles.is_empty() => {
                let intrinsic = self.intrinsic_of(self.as_global(*callee)?)?;
                self.evaluate_intrinsic(intrinsic, instruction.ty, arguments)
            }
            (UDiv | SDiv | URem | SRem, [_, divisor]) if is_poison(divisor) => {
                Some(Outcome::Undefined(UndefinedBehaviour::DivisionByPoison))
            }
            _ if !instruction.spreads_poison() => None,
            _ if operands.iter().any(is_poison) => Some(Outcome::Poison),
            _ => self
                .evaluate_numbers(instruction, operands)?
                .try_map(|number| self.number_constant(instruction.ty, number)),
        }
    }

    pub fn as_int(&self, value: Value) -> Option<Int> {
        let width = self.int_width(self.type_of_constant(value.constant()?))?;
        Int::new(self.unsigned(value)?, width)
    }

    pub fn as_number(&self, value: Value) -> Option<Number> {
        let constant = value.constant()?;
        match self[constant] {
            Constant::Float(bits) if self.type_of_constant(constant) == Type::FLOAT => {
                Some(Number::Single(f32::from_bits(single_bits(bits))))
            }
            Constant::Float(bits) => Some(Number::Double(f64::from_bits(bits))),
            _ => self.as_int(value).map(Number::Int),
        }
    }

    pub fn number_type(&self, ty: Type) -> Option<NumberType> {
        match ty {
            Type::FLOAT => Some(NumberType::Single),
            Type::DOUBLE => Some(NumberType::Double),
            _ => self.int_width(ty).filter(|&width| width <= u128::BITS).map(NumberType::Int),
        }
    }

    /// The member of `whole` that has the type `ty` and starts `offset` bytes into it.
    pub fn member_at_offset(&mut self, whole: Const, offset: u64, ty: Type) -> Option<Const> {
        let members: Vec<_> = self.enclosing(whole, offset).collect();
        let is_wanted =
            |&(member, offset): &(Const, u64)| offset == 0 && self.type_of_constant(member) == ty;
        members.into_iter().find(is_wanted).map(|(member, _)| member)
    }

    /// `whole` and the members that have the byte at `offset`, outermost first, each with its offset there.
    fn enclosing(&mut self, whole: Const, offset: u64) -> impl Iterator<Item = (Const, u64)> {
        std::iter::successors(Some((whole, offset)), |&(whole, offset)| {
            let outer = self.type_of_constant(whole);
            let (index, start) = match self[self.structure(outer)] {
                TypeKind::Array(_, element) => {
                    let size = self.size(element)?;
                    (offset.checked_div(size)?, offset - offset % size)
                }
                TypeKind::Struct { .. } => {
                    let starts = &self.shape(outer)?.offsets;
                    let index = starts.partition_point(|&start| start <= offset).checked_sub(1)?;
                    (index as u64, starts[index])
                }
                _ => return None,
            };
            Some((self.member_of(whole, index)?, offset - start))
        })
    }

    /// The integer or the null pointer that the bytes of `whole` from `offset` make, whatever their own types.
    pub fn number_at_offset(&mut self, whole: Const, offset: u64, ty: Type) -> Option<Const> {
        let is_number = self.is_pointer(ty) || self.int_width(ty).is_some();
        let bits = self.bits(ty).filter(|bits| is_number && bits % 8 == 0 && *bits <= 128)?;
        if self.layout_text().is_some_and(|layout| layout.starts_with('E')) {
            return None;
        }
        let mut number = None;
        for index in (0..bits / 8).rev() {
            let byte = self.byte_at(whole, offset.checked_add(index)?)?;
            number = byte
                .or(number.and(Some(0)))
                .map(|byte| number.unwrap_or(0) << 8 | u128::from(byte));
        }
        let constant = match number {
            None => Constant::Undef,
            Some(0) => Constant::Zero,
            Some(_) if self.is_pointer(ty) => return None,
            Some(number) => Constant::Int(number),
        };
        Some(self.constant(ty, constant))
    }

    /// The inner `None` is for a byte that is `undef`.
    fn byte_at(&mut self, whole: Const, offset: u64) -> Option<Option<u8>> {
        let (member, offset) = self.enclosing(whole, offset).last()?;
        let is_inside = offset < self.size(self.type_of_constant(member))?;
        match self[member] {
            _ if !is_inside => None,
            Constant::Int(number) => Some(Some(number.checked_shr(8 * offset as u32)? as u8)),
            Constant::Zero => Some(Some(0)),
            Constant::Undef => Some(None),
            _ => None,
        }
    }

    fn number_constant(&mut self, ty: Type, number: Number) -> Option<Const> {
        if number.is_nan() || self.number_type(ty) != Some(number.ty()) {
            return None;
        }
        let constant = match number {
            Number::Int(int) => Constant::Int(int.unsigned()),
            _ => Constant::Float(number.float()?.to_bits()),
        };
        Some(self.constant(ty, constant))
    }

    fn evaluate_numbers(
        &self,
        instruction: &Instruction,
        operands: &[Value],
    ) -> Option<Outcome<Number>> {
        let &Instruction { opcode, flags, ty, .. } = instruction;
        let operand = |index: usize| self.as_number(*operands.get(index)?);
        let first = operand(0)?;
        if let Some(predicate) = instruction.predicate() {
            let outcome = super::compare(predicate, flags, first, operand(1)?)?;
            return outcome.try_map(|holds| Int::new(holds.into(), 1).map(Number::Int));
        }
        match opcode.class() {
            Class::Unary => super::negate(flags, first),
            Class::Binary => super::binary(opcode, flags, first, operand(1)?),
            Class::Cast if opcode == Opcode::BitCast && first.is_nan() => None,
            Class::Cast => super::cast(opcode, flags, first, self.number_type(ty)?),
            _ => None,
        }
    }

    fn evaluate_intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        ty: Type,
        arguments: &[Value],
    ) -> Option<Outcome<Const>> {
        let ints: Vec<_> = arguments.iter().map_while(|&argument| self.as_int(argument)).collect();
        match (intrinsic, &ints[..]) {
            (Intrinsic::IsConstant, [_]) if ty == Type::I1 => {
                Some(Outcome::Value(self.constant(ty, Constant::Int(1))))
            }
            (Intrinsic::WithOverflow(arithmetic), &[left, right]) => {
                let wrapped = super::with_overflow(arithmetic, left, right)?;
                if self.member_count(ty) != Some(2) || self.member(ty, 1) != Some(Type::I1) {
                    return None;
                }
                let members = [
                    self.number_constant(self.member(ty, 0)?, Number::Int(wrapped.value))?,
                    self.constant(Type::I1, Constant::Int(wrapped.overflows.into())),
                ];
                Some(Outcome::Value(self.constant(ty, Constant::Aggregate(members.into()))))
            }
            _ => super::intrinsic(intrinsic, &ints)?
                .try_map(|int| self.number_constant(ty, Number::Int(int))),
        }
    }

    fn member_at(&mut self, whole: Const, path: &[Value]) -> Option<Const> {
        path.iter().try_fold(whole, |whole, &index| {
            self.member_of(whole, self.unsigned(index)?.try_into().ok()?)
        })
    }

    fn with_member(&mut self, whole: Const, part: Const, path: &[Value]) -> Option<Const> {
        let Some((&index, deeper)) = path.split_first() else { return Some(part) };
        let ty = self.type_of_constant(whole);
        let is_scalable = matches!(self[ty], TypeKind::Vector { is_scalable: true, .. });
        let count = self.member_count(ty).filter(|&count| count <= MOST_MEMBERS && !is_scalable)?;
        let mut members: Vec<Const> =
            (0..count).map(|index| self.member_of(whole, index)).collect::<Option<_>>()?;
        let member = members.get_mut(usize::try_from(self.unsigned(index)?).ok()?)?;
        *member = self.with_member(*member, part, deeper)?;
        Some(self.constant(ty, Constant::Aggregate(members.into())))
    }
}
