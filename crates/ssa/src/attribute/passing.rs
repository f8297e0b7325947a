//! How arguments and results cross a call: their attributes, and the calling convention.

use super::Key;
use super::key::KeySet;
use crate::{Attributes, Call, Context, Symbol, Type};

/// The attributes of one argument or of a result.
#[derive(Clone, Debug)]
pub struct ValueTraits {
    keys: KeySet,
    copied_type: Option<Type>,
    alignment: Option<u64>,
}

impl ValueTraits {
    pub(super) fn read(context: &Context, list: Attributes, keys: KeySet) -> Self {
        let alignment = context.text_argument(list, Key::Align).and_then(|text| text.parse().ok());
        Self {
            keys,
            copied_type: context.type_argument(list, Key::ByVal),
            alignment: alignment.filter(|bytes: &u64| bytes.is_power_of_two()),
        }
    }

    #[inline]
    pub fn has(&self, key: Key) -> bool {
        self.keys.contains(key)
    }

    /// What a `byval` pointer points to, of which the callee gets a copy.
    pub fn copied_type(&self) -> Option<Type> {
        self.copied_type
    }

    /// In bytes.
    pub fn alignment(&self) -> Option<u64> {
        self.alignment
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    C,
    Fast,
    Cold,
    Tail,
    PreserveMost,
    SystemV64,
    Other(Symbol),
}

impl Convention {
    const NAMED: [(Self, &str); 6] = [
        (Self::C, "ccc"),
        (Self::Fast, "fastcc"),
        (Self::Cold, "coldcc"),
        (Self::Tail, "tailcc"),
        (Self::PreserveMost, "preserve_mostcc"),
        (Self::SystemV64, "x86_64_sysvcc"),
    ];

    pub(super) fn read(context: &Context, list: Attributes) -> Self {
        let mut names = context[list].iter().map(|attribute| attribute.name);
        // One that has no name is written as `cc 10` or `cc10`.
        let is_convention = |&name: &Symbol| {
            context[name].trim_end_matches(|last: char| last.is_ascii_digit()).ends_with("cc")
        };
        let Some(name) = names.find(is_convention) else { return Self::C };
        let known = Self::NAMED.iter().find(|(_, keyword)| *keyword == &context[name]);
        known.map_or(Self::Other(name), |&(convention, _)| convention)
    }

    pub fn keyword(self, context: &Context) -> &str {
        if let Self::Other(name) = self {
            return &context[name];
        }
        let known = Self::NAMED.iter().find(|&&(convention, _)| convention == self);
        known.map_or("", |&(_, keyword)| keyword)
    }
}

impl Context {
    /// For one of [`Call::arguments`], or for [`Call::leading`] to learn about the result.
    #[inline]
    pub fn value_traits(&self, list: Attributes) -> &ValueTraits {
        &self.meaning(list).value
    }

    pub fn convention(&self, call: &Call) -> Convention {
        self.meaning(call.leading).convention
    }
}
