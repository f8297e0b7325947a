//! Constants. Like types, two of them are the same if their indices are.

use std::ops::Index;

use cranelift_entity::entity_impl;

use crate::evaluate::Int;
use crate::{Context, Float, Global, Instruction, Name, Symbol, Type, TypeKind, Value};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Const(u32);
entity_impl!(Const, "const");

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    /// An integer or a byte of at most 128 bits, with those above its width clear.
    Int(u128),
    /// A `float` or a `double`, as the bits of a `double`.
    Float(u64),
    /// `null`, `none` or `zeroinitializer`. A number that is zero is an `Int` or a `Float`.
    Zero,
    Undef,
    Poison,
    Global(Global),
    /// A struct, an array or a vector.
    Aggregate(Box<[Const]>),
    Bytes(Box<[u8]>),
    Splat(Const),
    Expression(Box<Instruction>, Box<[Const]>),
    BlockAddress(Global, Name),
    /// `dso_local_equivalent @f` or `no_cfi @f`
    Marked(Symbol, Global),
    /// Inline assembly, from `asm` to its constraints.
    Assembly(Symbol),
    /// What no pass computes with: metadata, wider integers and the other kinds of float.
    Text(Symbol),
}

#[inline]
pub fn truncate(value: u128, width: u32) -> u128 {
    value & (u128::MAX >> (128 - width))
}

#[inline]
pub fn sign_extend(value: u128, width: u32) -> i128 {
    (value << (128 - width)) as i128 >> (128 - width)
}

/// The `float` that IR writes as the `double` with these bits. A cast could change a NaN.
pub fn single_bits(double_bits: u64) -> u32 {
    let number = f64::from_bits(double_bits);
    if !number.is_nan() {
        return (number as f32).to_bits();
    }
    let sign = (double_bits >> 32) as u32 & 0x8000_0000;
    let payload = (double_bits >> 29) as u32 & 0x7F_FFFF;
    sign | 0x7F80_0000 | payload
}

/// The opposite of [`single_bits`].
pub(crate) fn double_bits(single_bits: u32) -> u64 {
    let number = f32::from_bits(single_bits);
    if !number.is_nan() {
        return f64::from(number).to_bits();
    }
    let sign = u64::from(single_bits & 0x8000_0000) << 32;
    let payload = u64::from(single_bits & 0x7F_FFFF) << 29;
    sign | f64::INFINITY.to_bits() | payload
}

/// In decimal if six places hold it exactly, as LLVM does, and else as its bits.
pub(crate) fn spell_double(bits: u64) -> String {
    let value = f64::from_bits(bits);
    let decimal = format!("{value:.6e}");
    match decimal
        .split_once('e')
        .and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?)))
    {
        Some((digits, power)) if decimal.parse() == Ok(value) => format!("{digits}e{power:+03}"),
        _ => format!("0x{bits:016X}"),
    }
}

impl Context {
    pub fn constant(&mut self, ty: Type, constant: Constant) -> Const {
        let constant = match (constant, &self[ty]) {
            (
                Constant::Int(value),
                &(TypeKind::Int(width @ ..=128) | TypeKind::Byte(width @ ..=128)),
            ) => Constant::Int(truncate(value, width)),
            (Constant::Zero, TypeKind::Int(..=128) | TypeKind::Byte(..=128)) => Constant::Int(0),
            (Constant::Int(value), TypeKind::Int(_) | TypeKind::Byte(_)) => {
                Constant::Text(self.symbol(&value.to_string()))
            }
            (Constant::Zero, TypeKind::Float(Float::Single | Float::Double)) => Constant::Float(0),
            (constant, _) => constant,
        };
        self.constants.intern((ty, constant))
    }

    pub fn value(&mut self, ty: Type, constant: Constant) -> Value {
        Value::Const(self.constant(ty, constant))
    }

    pub fn int(&mut self, ty: Type, value: u128) -> Value {
        self.value(ty, Constant::Int(value))
    }

    pub fn boolean(&mut self, value: bool) -> Value {
        self.int(Type::I1, value.into())
    }

    pub fn type_of_constant(&self, constant: Const) -> Type {
        self.constants[constant].0
    }

    pub fn as_constant(&self, value: Value) -> Option<&Constant> {
        value.constant().map(|constant| &self[constant])
    }

    /// The value of a constant integer, read as unsigned.
    pub fn unsigned(&self, value: Value) -> Option<u128> {
        match self.as_constant(value)? {
            Constant::Int(value) => Some(*value),
            _ => None,
        }
    }

    pub fn signed(&self, value: Value) -> Option<i128> {
        self.as_int(value).map(Int::signed)
    }

    pub fn as_global(&self, value: Value) -> Option<Global> {
        match self.as_constant(value)? {
            Constant::Global(global) => Some(*global),
            _ => None,
        }
    }

    pub fn is_zero(&self, value: Value) -> bool {
        matches!(
            self.as_constant(value),
            Some(Constant::Zero | Constant::Int(0) | Constant::Float(0))
        )
    }

    /// A field, an element or a lane of a constant, unless that is an expression.
    pub fn member_of(&mut self, whole: Const, index: u64) -> Option<Const> {
        let ty = self.type_of_constant(whole);
        if index >= self.member_count(ty)? {
            return None;
        }
        let member = self.member(ty, index)?;
        let constant = match &self[whole] {
            Constant::Aggregate(members) => return Some(members[index as usize]),
            Constant::Splat(lane) => return Some(*lane),
            Constant::Bytes(bytes) => Constant::Int(bytes[index as usize].into()),
            same @ (Constant::Zero | Constant::Undef | Constant::Poison) => same.clone(),
            _ => return None,
        };
        Some(self.constant(member, constant))
    }

    /// Shows `visit` each mention of a global in `constant`.
    pub fn globals_in(&self, constant: Const, visit: &mut impl FnMut(Global)) {
        match &self[constant] {
            Constant::Global(global)
            | Constant::BlockAddress(global, _)
            | Constant::Marked(_, global) => visit(*global),
            Constant::Aggregate(parts) | Constant::Expression(_, parts) => {
                parts.iter().for_each(|&part| self.globals_in(part, visit));
            }
            Constant::Splat(lane) => self.globals_in(*lane, visit),
            _ => {}
        }
    }
}

impl Index<Const> for Context {
    type Output = Constant;

    fn index(&self, constant: Const) -> &Constant {
        &self.constants[constant].1
    }
}
