//! What the words around a global's definition say.

use super::Key;
use crate::{Argument, Attributes, Const, Context, Definition, Global, Linkage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Default,
    Hidden,
    Protected,
}

/// A variable whose name starts with `llvm.`. It speaks to the compiler, and is not the program's data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reserved {
    Constructors,
    Destructors,
    Other,
}

impl Context {
    pub fn visibility(&self, global: Global) -> Visibility {
        let qualifiers = self[global].qualifiers;
        if self.has(qualifiers, Key::Hidden) {
            Visibility::Hidden
        } else if self.has(qualifiers, Key::Protected) {
            Visibility::Protected
        } else {
            Visibility::Default
        }
    }

    /// Whether it is sure to be in the same executable or library as this module.
    pub fn is_dso_local(&self, global: Global) -> bool {
        self[global].linkage.is_local()
            || self.has(self[global].qualifiers, Key::DsoLocal)
            || self.visibility(global) != Visibility::Default
    }

    /// Whether the linker or the loader may choose a different definition.
    pub fn is_interposable(&self, global: Global) -> bool {
        self[global].linkage.is_interposable()
            || self.settings.has_semantic_interposition && !self.is_dso_local(global)
    }

    pub fn is_thread_local(&self, global: Global) -> bool {
        self.has(self[global].qualifiers, Key::ThreadLocal)
    }

    /// The name of the section that it asks for, without its quotes.
    pub fn section(&self, global: Global) -> Option<&str> {
        self.text_argument(self.placement(global), Key::Section)
    }

    /// The alignment that it asks for, in bytes.
    pub fn alignment(&self, global: Global) -> Option<u64> {
        self.value_traits(self.placement(global)).alignment()
    }

    /// The name of the group with which the linker keeps or drops it.
    pub fn comdat(&self, global: Global) -> Option<&str> {
        match self.argument(self.placement(global), Key::Comdat)? {
            Argument::Text(name) => {
                Some(self[name].trim_matches(['(', ')', ' ']).trim_start_matches('$'))
            }
            _ => Some(&self[self[global].name]),
        }
    }

    /// What a constant holds, unless the linker or the loader may put something else there.
    pub fn fixed_content(&self, global: Global) -> Option<Const> {
        let value = &self[global];
        let Definition::Variable { is_constant: true, initializer, .. } = value.definition else {
            return None;
        };
        let may_differ =
            self.is_interposable(global) || self.has(value.qualifiers, Key::ExternallyInitialized);
        if may_differ { None } else { initializer }
    }

    pub fn reserved(&self, variable: Global) -> Option<Reserved> {
        match self[self[variable].name].strip_prefix("llvm.")? {
            "global_ctors" => Some(Reserved::Constructors),
            "global_dtors" => Some(Reserved::Destructors),
            // clang embeds objects and bitcode as private data with such names.
            _ if self[variable].linkage == Linkage::Private => None,
            _ => Some(Reserved::Other),
        }
    }

    /// The variables that list the globals to keep although nothing seems to use them.
    pub fn keep_lists(&self) -> impl Iterator<Item = Global> {
        ["llvm.used", "llvm.compiler.used"].into_iter().filter_map(|name| self.find_global(name))
    }

    /// The list that has a global's section, comdat and alignment.
    fn placement(&self, global: Global) -> Attributes {
        self.header(global).map_or(self[global].options, |header| header.trailing)
    }
}
