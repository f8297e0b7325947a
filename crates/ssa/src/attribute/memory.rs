//! Which memory a function may read and write.

use std::ops::{BitAnd, BitOr};

use super::Key;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Access: u8 {
        const READ = 1;
        const WRITE = 2;
    }
}

impl Access {
    /// A word that is not known may mean anything.
    fn named(word: &str) -> Self {
        match word.trim() {
            "none" => Self::empty(),
            "read" => Self::READ,
            "write" => Self::WRITE,
            _ => Self::all(),
        }
    }
}

/// An upper bound, so `&` joins two promises and `|` allows what either allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryEffects {
    /// On what the pointer arguments point to.
    pub arguments: Access,
    /// On memory that the module cannot name, such as the state of an allocator.
    pub inaccessible: Access,
    /// On all the rest, which includes `errno` and any location that a later LLVM adds.
    pub other: Access,
}

impl MemoryEffects {
    pub const NONE: Self = Self::everywhere(Access::empty());
    pub const READ_ONLY: Self = Self::everywhere(Access::READ);
    pub const WRITE_ONLY: Self = Self::everywhere(Access::WRITE);
    pub const ANY: Self = Self::everywhere(Access::all());

    const fn everywhere(access: Access) -> Self {
        Self { arguments: access, inaccessible: access, other: access }
    }

    /// Whether it touches only what the arguments point to.
    pub fn is_of_arguments(self) -> bool {
        self & Self::allowed_by(Key::ArgMemOnly, "") == self
    }

    pub fn may_read(self) -> bool {
        self.anywhere().contains(Access::READ)
    }

    pub fn may_write(self) -> bool {
        self.anywhere().contains(Access::WRITE)
    }

    fn anywhere(self) -> Access {
        self.arguments | self.inaccessible | self.other
    }

    /// What one attribute of a function allows. `argument` is the text between its brackets.
    pub(super) fn allowed_by(key: Key, argument: &str) -> Self {
        match key {
            Key::Memory => Self::parse(argument),
            Key::ReadNone => Self::NONE,
            Key::ReadOnly => Self::READ_ONLY,
            Key::WriteOnly => Self::WRITE_ONLY,
            Key::ArgMemOnly => Self { arguments: Access::all(), ..Self::NONE },
            Key::InaccessibleMemOnly => Self { inaccessible: Access::all(), ..Self::NONE },
            Key::InaccessibleOrArgMemOnly => Self { other: Access::empty(), ..Self::ANY },
            _ => Self::ANY,
        }
    }

    /// Reads a list such as `read, argmem: readwrite`.
    fn parse(text: &str) -> Self {
        let mut effects = Self::NONE;
        for part in text.split(',') {
            let Some((location, access)) = part.split_once(':') else {
                effects = effects | Self::everywhere(Access::named(part));
                continue;
            };
            let access = Access::named(access);
            match location.trim() {
                "argmem" => effects.arguments = access,
                "inaccessiblemem" => effects.inaccessible = access,
                _ => effects.other |= access,
            }
        }
        effects
    }
}

impl BitAnd for MemoryEffects {
    type Output = Self;

    fn bitand(self, second: Self) -> Self {
        Self {
            arguments: self.arguments & second.arguments,
            inaccessible: self.inaccessible & second.inaccessible,
            other: self.other & second.other,
        }
    }
}

impl BitOr for MemoryEffects {
    type Output = Self;

    fn bitor(self, second: Self) -> Self {
        Self {
            arguments: self.arguments | second.arguments,
            inaccessible: self.inaccessible | second.inaccessible,
            other: self.other | second.other,
        }
    }
}
