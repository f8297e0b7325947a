//! One function's x86 code, for both targets at both levels.

use irstat_core::{Target, X86Opt};

use crate::drawing::{Drawing, Variant};
use crate::{Session, View, Window};

/// A function with more instructions than this is too long to lay beside its IR.
const MOST_INSTRUCTIONS: u64 = 5000;

impl Session {
    pub(crate) fn assembly(&self, view: &View, window: Window) -> String {
        let found = self
            .run()
            .and_then(|run| Some((run, self.function_in_sight(run.report(), view, window)?)));
        let Some((run, index)) = found else {
            return Drawing::nothing("There is no function to compile.").json();
        };
        let function = &run.report().functions[index];
        if function.counts.instructions > MOST_INSTRUCTIONS {
            let reason = format!(
                "{} has more than {MOST_INSTRUCTIONS} instructions. Its code is in the Output tab.",
                function.demangled()
            );
            return Drawing::nothing(reason).json();
        }
        let draw = || {
            let setup = &view.setup;
            let pairs = Target::ALL
                .iter()
                .flat_map(|&it| X86Opt::ALL.iter().map(move |&level| (it, level)));
            let own = setup.passes.last().and_then(|pass| pass.target()).zip(Some(setup.level));
            let shown = pairs.clone().position(|pair| Some(pair) == own).unwrap_or(0);
            let variants = pairs.map(|(target, level)| {
                let code = run.assembly(&function.name, target, level, setup.registers);
                let counters =
                    code.iter().flat_map(|it| it.code.counters()).map(|it| (it.1, it.2)).collect();
                Variant { target: target.name(), level: level.name(), counters, code }
            });
            Drawing::Assembly { name: function.demangled(), shown, variants: variants.collect() }
                .json()
        };
        let mut cache = self.derived.assembly.borrow_mut();
        cache.take_if(|(cached, _)| *cached != index);
        cache.get_or_insert_with(|| (index, draw())).1.clone()
    }
}
