//! What an atomic instruction says beside its operands.

use crate::{Context, Extreme, FloatExtreme, Opcode, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Atomic {
    pub ordering: Ordering,
    /// Of a `cmpxchg` that fails.
    pub on_failure: Option<Ordering>,
    /// Of an `atomicrmw`.
    pub operation: Option<AtomicOperation>,
    /// With its quotes.
    pub scope: Option<Symbol>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ordering {
    Unordered,
    Monotonic,
    Acquire,
    Release,
    AcquireRelease,
    SequentiallyConsistent,
}

impl Ordering {
    const ALL: [(Self, &str); 6] = [
        (Self::Unordered, "unordered"),
        (Self::Monotonic, "monotonic"),
        (Self::Acquire, "acquire"),
        (Self::Release, "release"),
        (Self::AcquireRelease, "acq_rel"),
        (Self::SequentiallyConsistent, "seq_cst"),
    ];

    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().find(|&&(_, keyword)| keyword == word).map(|&(ordering, _)| ordering)
    }

    pub(crate) fn keyword(self) -> &'static str {
        let (_, keyword) = Self::ALL[self as usize];
        keyword
    }
}

/// How an `atomicrmw` makes the new value from the old one and its operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AtomicOperation {
    Exchange,
    /// `add`, `sub`, `and`, `or`, `xor`, `fadd` or `fsub`.
    Binary(Opcode),
    Nand,
    Extreme(Extreme),
    FloatExtreme(FloatExtreme),
    /// Counts up to the operand, and then from 0.
    WrappingIncrement,
    /// Counts down to 0, and then from the operand.
    WrappingDecrement,
    /// Leaves the old value if that is less than the operand.
    ConditionalSubtraction,
    SaturatingSubtraction,
    Other(Symbol),
}

impl AtomicOperation {
    const NAMED: [(Self, &str); 21] = [
        (Self::Exchange, "xchg"),
        (Self::Binary(Opcode::Add), "add"),
        (Self::Binary(Opcode::Sub), "sub"),
        (Self::Binary(Opcode::And), "and"),
        (Self::Binary(Opcode::Or), "or"),
        (Self::Binary(Opcode::Xor), "xor"),
        (Self::Binary(Opcode::FAdd), "fadd"),
        (Self::Binary(Opcode::FSub), "fsub"),
        (Self::Nand, "nand"),
        (Self::Extreme(Extreme::SIGNED_MINIMUM), "min"),
        (Self::Extreme(Extreme::SIGNED_MAXIMUM), "max"),
        (Self::Extreme(Extreme::UNSIGNED_MINIMUM), "umin"),
        (Self::Extreme(Extreme::UNSIGNED_MAXIMUM), "umax"),
        (Self::FloatExtreme(FloatExtreme::MIN), "fmin"),
        (Self::FloatExtreme(FloatExtreme::MAX), "fmax"),
        (Self::FloatExtreme(FloatExtreme::MINIMUM), "fminimum"),
        (Self::FloatExtreme(FloatExtreme::MAXIMUM), "fmaximum"),
        (Self::WrappingIncrement, "uinc_wrap"),
        (Self::WrappingDecrement, "udec_wrap"),
        (Self::ConditionalSubtraction, "usub_cond"),
        (Self::SaturatingSubtraction, "usub_sat"),
    ];

    pub(crate) fn named(context: &mut Context, word: &str) -> Self {
        let known = Self::NAMED.iter().find(|&&(_, keyword)| keyword == word);
        known.map_or_else(|| Self::Other(context.symbol(word)), |&(operation, _)| operation)
    }

    pub fn keyword(self, context: &Context) -> &str {
        if let Self::Other(word) = self {
            return &context[word];
        }
        let known = Self::NAMED.iter().find(|&&(operation, _)| operation == self);
        known.map_or("", |&(_, keyword)| keyword)
    }
}
