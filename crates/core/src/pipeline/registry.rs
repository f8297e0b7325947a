//! The one list of passes. The command's flags and help, the keys of links and lessons, and the
//! page's controls all come from it.

use irstat_passes::{mem2reg, simplify};
use irstat_stats::Counter;
use serde::{Deserialize, Serialize};

use super::passes::{import, inline, x86};
use super::runner::{Product, Runner};
use super::{PassOption, RunError};
use crate::Target;

/// What a pass works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassKind {
    /// It changes each function on its own, and leaves those with `optnone` alone.
    Function,
    /// It changes the module as a whole.
    Module,
    /// It makes assembly and leaves the IR as it is, so it can only be the last.
    BackEnd(Target),
}

struct Entry {
    kind: PassKind,
    topic: &'static str,
    options: &'static [PassOption],
    counters: &'static [Counter],
}

type Transform = fn(&mut Runner<'_>) -> Result<Product, RunError>;

macro_rules! passes {
    ($($variant:ident $name:literal $help:literal {
        kind: $kind:expr,
        topic: $topic:expr,
        options: $options:expr,
        counters: $counters:expr,
        run: $run:expr,
    })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        pub enum Pass { $(#[doc = $help] #[serde(rename = $name)] $variant,)* }

        impl Pass {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn help(self) -> &'static str {
                match self { $(Self::$variant => $help,)* }
            }

            fn entry(self) -> &'static Entry {
                match self {
                    $(Self::$variant => const {
                        &Entry { kind: $kind, topic: $topic, options: $options, counters: $counters }
                    },)*
                }
            }

            /// Kept out of the entry, so that a program that only lists passes links none of them.
            pub(super) fn transform(self) -> Transform {
                match self { $(Self::$variant => $run,)* }
            }
        }
    };
}

passes! {
    Mem2reg "mem2reg" "Turns stack slots into SSA values and phis" {
        kind: PassKind::Function,
        topic: "Promoting",
        options: &[],
        counters: mem2reg::COUNTERS,
        run: |runner| runner.each_function(mem2reg::run),
    }
    Simplify "simplify" "Folds constants, removes dead code and merges blocks" {
        kind: PassKind::Function,
        topic: "Simplifying",
        options: &[],
        counters: simplify::COUNTERS,
        run: |runner| runner.each_function(simplify::run),
    }
    Import "import" "Brings in small functions from other modules, as ThinLTO does" {
        kind: PassKind::Module,
        topic: "Importing",
        options: import::OPTIONS,
        counters: irstat_passes::import::COUNTERS,
        run: import::run,
    }
    Inline "inline" "Replaces calls by their callees, with LLVM's cost model" {
        kind: PassKind::Module,
        topic: "Inlining",
        options: inline::OPTIONS,
        counters: irstat_passes::inline::COUNTERS,
        run: inline::run,
    }
    X86_32 "x86-32" "Compiles to i386 assembly, and counts spills, fills and frames" {
        kind: PassKind::BackEnd(Target::X86_32),
        topic: "x86",
        options: x86::OPTIONS,
        counters: irstat_report::family::x86::COUNTERS,
        run: |runner| x86::run(runner, Target::X86_32),
    }
    X86_64 "x86-64" "Compiles to AMD64 assembly, and counts spills, fills and frames" {
        kind: PassKind::BackEnd(Target::X86_64),
        topic: "x86",
        options: x86::OPTIONS,
        counters: irstat_report::family::x86::COUNTERS,
        run: |runner| x86::run(runner, Target::X86_64),
    }
}

impl Pass {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|pass| pass.name() == name)
    }

    pub fn kind(self) -> PassKind {
        self.entry().kind
    }

    /// What it compiles for. Such a pass leaves the IR as it is, and can only be the last.
    pub fn target(self) -> Option<Target> {
        if let PassKind::BackEnd(target) = self.kind() { Some(target) } else { None }
    }

    /// Two passes may have an option in common, and then it has one value for both.
    pub fn options(self) -> &'static [PassOption] {
        self.entry().options
    }

    /// The heading under which its options are listed, such as `Inlining`.
    pub fn topic(self) -> &'static str {
        self.entry().topic
    }

    /// The names of its counters in [`Report::statistics`](crate::Report::statistics).
    pub fn counters(self) -> impl Iterator<Item = &'static str> {
        self.entry().counters.iter().map(|counter| counter.key)
    }

    /// What a pass's counter, such as `mem2reg.NumPromoted`, counts.
    pub fn describe(counter: &str) -> Option<&'static str> {
        let mut counters = Self::ALL.iter().flat_map(|pass| pass.entry().counters);
        counters.find(|known| known.key == counter).map(|known| known.description)
    }
}
