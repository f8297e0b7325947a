//! One function's x86 code: for the view's target and level, or for both targets at both levels.

use std::rc::Rc;

use irstat_core::{Assembly, Detail, Function, Run, Target, View, X86Opt};
use serde::{Deserialize, Serialize};

use super::Window;
use super::counters::Counter;
use crate::Session;
use crate::format::grouped;

/// A function with more instructions than this is too long to lay beside its IR.
const MOST_INSTRUCTIONS: u64 = 5000;
/// The weighted counters that follow these would crowd four columns.
const COUNTERS_SHOWN: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compiled {
    pub function: String,
    pub variants: Vec<Variant>,
}

/// A function's code for one target at one level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    pub title: String,
    pub counters: Vec<Counter>,
    /// Or why there is none.
    pub code: Result<Assembly, String>,
}

pub(crate) struct Cached {
    function: usize,
    detail: Detail,
    compiled: Rc<Compiled>,
}

impl Session {
    pub(super) fn assembly(&self, view: &View, window: Window) -> Result<Rc<Compiled>, String> {
        let none = "there is no function to compile";
        let (program, report) = (self.program(), self.last_report());
        let index = self.function_in_sight(report, view, window).ok_or(none)?;
        let function = &report.functions[index];
        let run = program
            .unit_of(function.file)
            .and_then(|unit| program.units()[unit].run.as_ref())
            .ok_or(none)?;
        if function.counts.instructions > MOST_INSTRUCTIONS {
            return Err(format!(
                "`{}` has more than {} instructions. Its code is in the Output tab",
                function.demangled(),
                grouped(MOST_INSTRUCTIONS)
            ));
        }
        let mut cache = self.derived.assembly.borrow_mut();
        cache.take_if(|cached| (cached.function, cached.detail) != (index, view.detail));
        let compile = || Cached {
            function: index,
            detail: view.detail,
            compiled: compile(run, function, view).into(),
        };
        Ok(cache.get_or_insert_with(compile).compiled.clone())
    }
}

fn compile(run: &Run, function: &Function, view: &View) -> Compiled {
    let pipeline = view.setup.pipeline();
    let own_target = pipeline.passes.last().and_then(|pass| pass.target());
    let ways = Target::ALL
        .iter()
        .flat_map(|&target| X86Opt::ALL.iter().map(move |&level| (target, level)));
    let shown = ways.filter(|&(target, level)| {
        view.detail == Detail::AllWays
            || Some(target) == own_target && level == pipeline.x86_level()
    });
    let variants = shown.map(|(target, level)| {
        let code = run.assembly_of(&function.name, target, level, pipeline.registers());
        let counters = code.iter().flat_map(|assembly| assembly.code.figures());
        Variant {
            title: format!("{} O{}", target.name(), level.name()),
            counters: counters.take(COUNTERS_SHOWN).map(Counter::from).collect(),
            code: code.map_err(|error| format!("this function is not compiled, as it has {error}")),
        }
    });
    Compiled { function: function.demangled().to_owned(), variants: variants.collect() }
}
