//! The one list of passes. The command's help, the page's pipeline bar and reports all come from it.

use irstat_passes::{import, inline, mem2reg, simplify};
use serde::{Deserialize, Serialize};

use super::{RunError, Runner};
use crate::{Target, code};

macro_rules! passes {
    ($($variant:ident $name:literal $help:literal $counters:expr, $run:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Pass { $(#[doc = $help] #[serde(rename = $name)] $variant,)* }

        impl Pass {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn help(self) -> &'static str {
                match self { $(Self::$variant => $help,)* }
            }

            fn counters(self) -> &'static [irstat_stats::Counter] {
                match self { $(Self::$variant => $counters,)* }
            }

            pub(super) fn run(self, runner: &mut Runner<'_>) -> Result<(), RunError> {
                let run: fn(&mut Runner<'_>) -> _ = match self { $(Self::$variant => $run,)* };
                run(runner)
            }
        }
    };
}

passes! {
    Mem2reg "mem2reg" "Turns stack slots into SSA values and phis"
        mem2reg::COUNTERS, |runner| runner.each_function(mem2reg::run);
    Simplify "simplify" "Folds constants, removes dead code and merges blocks"
        simplify::COUNTERS, |runner| runner.each_function(simplify::run);
    Import "import" "Brings in small functions from other modules, as ThinLTO does"
        import::COUNTERS, |runner| runner.import();
    Inline "inline" "Replaces calls by their callees, with LLVM's cost model"
        inline::COUNTERS, |runner| runner.inline();
    X86_32 "x86-32" "Compiles to i386 assembly, and counts spills, fills and frames"
        code::COUNTERS, |_| Ok(());
    X86_64 "x86-64" "Compiles to AMD64 assembly, and counts spills, fills and frames"
        code::COUNTERS, |_| Ok(());
}

impl Pass {
    /// What it compiles for. Such a pass leaves the IR as it is, and can only be the last.
    pub fn target(self) -> Option<Target> {
        Target::named(self.name())
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|pass| pass.name() == name)
    }

    /// What a pass's counter, such as `mem2reg.NumPromoted`, counts.
    pub fn describe(counter: &str) -> Option<&'static str> {
        let mut counters = Self::ALL.iter().flat_map(|pass| pass.counters());
        counters.find(|it| it.key == counter).map(|it| it.description)
    }
}
