//! What a function's arithmetic does with numbers that are too small to be normal.

use super::Key;
use crate::evaluate::Number;
use crate::{Context, Global, Type, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Denormals {
    of_float: Mode,
    of_others: Mode,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Mode {
    results: Treatment,
    operands: Treatment,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Treatment {
    #[default]
    Kept,
    SignedZero,
    PositiveZero,
    /// Any of those, as the processor is set when the function runs.
    Dynamic,
}

impl Denormals {
    /// `text_of` gives the argument of one of the function's attributes.
    pub(super) fn read<'a>(text_of: impl Fn(Key) -> Option<&'a str>) -> Self {
        let (general, of_float) = match text_of(Key::DenormalEnvironment) {
            Some(text) => match text.split_once("float:") {
                Some((general, of_float)) => (Some(general), Some(of_float)),
                None => (Some(text), None),
            },
            None => (text_of(Key::DenormalMath), text_of(Key::DenormalMathSingle)),
        };
        let of_others = general.map(Mode::parse).unwrap_or_default();
        Self { of_float: of_float.map_or(of_others, Mode::parse), of_others }
    }

    /// Whether code that was written for `self` is right under `other`.
    pub fn tolerates(self, other: Self) -> bool {
        let mut pairs = self.treatments().into_iter().zip(other.treatments());
        pairs.all(|(own, other)| own == other || own == Treatment::Dynamic)
    }

    fn treatments(self) -> [Treatment; 4] {
        let Self { of_float, of_others } = self;
        [of_float.results, of_float.operands, of_others.results, of_others.operands]
    }
}

impl Mode {
    /// The treatment of results comes first, and holds for operands too unless a second follows.
    fn parse(text: &str) -> Self {
        let words = text.split([',', '|', ' ']).filter(|word| !word.is_empty());
        let mut treatments = words.map(|word| match word {
            "ieee" => Treatment::Kept,
            "preserve-sign" | "preservesign" => Treatment::SignedZero,
            "positive-zero" | "positivezero" => Treatment::PositiveZero,
            _ => Treatment::Dynamic,
        });
        let results = treatments.next().unwrap_or_default();
        Self { results, operands: treatments.next().unwrap_or(results) }
    }
}

impl Context {
    /// Whether arithmetic on `ty` is sure to treat them as IEEE 754 says.
    pub fn keeps_denormals(&self, function: Global, ty: Type) -> bool {
        let Denormals { of_float, of_others } = self.traits(function).denormals();
        Mode::default() == if self.scalar(ty) == Type::FLOAT { of_float } else { of_others }
    }

    /// Whether `value` is a constant that the function's arithmetic may take for zero.
    pub fn may_be_flushed(&self, function: Global, value: Value) -> bool {
        match self.as_number(value) {
            Some(Number::Single(number)) if number.is_subnormal() => {
                !self.keeps_denormals(function, Type::FLOAT)
            }
            Some(Number::Double(number)) if number.is_subnormal() => {
                !self.keeps_denormals(function, Type::DOUBLE)
            }
            _ => false,
        }
    }
}
