//! Runs passes on a document.
//!
//! The `registry` lists the passes, each with its `options` and its counters. A `runner` parses the
//! text and takes the module through them, and `count`s it after each. What it leaves is a `run`,
//! which has a `stage` for each state of the module that was kept. `execute` runs the program itself.

mod assembly;
mod checkpoint;
mod count;
mod execute;
mod faults;
mod linking;
mod moment;
mod options;
mod optnone;
mod passes;
mod registry;
mod run;
mod runner;
mod stage;

use std::collections::BTreeMap;

pub use assembly::{Assembly, AssemblyError, AssemblyLine, FramePart, FrameRole, IrLine, LineRole};
pub(crate) use checkpoint::Checkpoint;
pub use execute::Invocation;
pub(crate) use execute::sample_call;
pub(crate) use faults::check;
pub(crate) use moment::moment;
pub use moment::{Moment, MomentFrame, MomentValue};
pub use options::{OptionError, OptionValue, PassOption};
pub use passes::x86::X86Opt;
pub(crate) use passes::x86::code_of;
pub use registry::{Pass, PassKind};
pub use run::{Run, RunError};
pub(crate) use runner::run;
use serde::{Deserialize, Serialize};
pub use stage::Stage;

use crate::Document;

/// Passes and their options.
///
/// Every option can be given by its name, with [`Pipeline::set`]. Some also have a field.
///
/// ```
/// use irstat_core::{Document, Pass, Pipeline};
///
/// let text = "define i8 @f(i8 %x) { %p = alloca i8  store i8 %x, ptr %p  %y = load i8, ptr %p  ret i8 %y }";
/// let run = Document::new(text).run(&Pipeline::of([Pass::Mem2reg]))?;
/// assert_eq!(run.report().statistic("mem2reg.NumPromoted"), 1);
/// assert!(run.output()?.contains("ret i8 %x"));
/// # Ok::<(), irstat_core::RunError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pipeline {
    /// With none, the module is parsed and printed.
    pub passes: Vec<Pass>,
    /// Takes `optnone` off each function first, with the `noinline` that LLVM demands beside it.
    pub ignore_optnone: bool,
    /// Keeps every stage to be looked at. Values such as `%7` then keep their numbers too, so that a
    /// diff shows only what a pass did. LLVM reads the gaps from version 18. The document also keeps the
    /// module from before the inliner, so that a run with other options for it starts there.
    pub keep_stages: bool,
    /// By default 225. Giving one also lifts the caps for `optsize`, `minsize` and a `cold` callee.
    pub inline_threshold: Option<i32>,
    /// Leaves a call if inlining it would keep its caller from being inlined, as LLVM once did.
    pub inline_deferral: bool,
    /// Deletes a call that has no effect and no use, as LLVM's inliner once did.
    pub inline_delete_dead_calls: bool,
    /// Lets the callees of one caller share their arrays, as LLVM's inliner did until version 16.
    pub inline_merge_allocas: bool,
    /// The index in [`Report::calls`](crate::Report::calls) of the call that [`Run::listing`] is for.
    #[deprecated(note = "set `keep_stages`, and ask `Run::listing_of` for any call")]
    pub listed_call: Option<usize>,
    /// Also lists among [`Report::calls`](crate::Report::calls) those whose callee has no body, which
    /// the inliner passes over.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub list_declared_callees: bool,
    /// The name and the text of each module that [`Pass::Import`] may import from.
    pub modules: Vec<(String, String)>,
    /// The most instructions that an imported function may have. By default 100.
    pub import_instr_limit: Option<u32>,
    pub x86_opt: X86Opt,
    /// The most registers of each kind that the allocator may choose from, at least 3. Calls and some
    /// instructions still use those that they demand.
    pub registers: Option<usize>,
    /// Runs the program after the passes of IR or, with `keep_stages`, at each stage.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub invocation: Option<Invocation>,
    /// Options by their names. It has those that have no field, and in JSON it may have any.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    options: BTreeMap<String, String>,
}

impl Pipeline {
    pub const DEFAULT_INLINE_THRESHOLD: i32 = irstat_passes::inline::DEFAULT_THRESHOLD;
    pub const LEAST_REGISTERS: usize = irstat_x86::LEAST_REGISTERS;
    pub const DEFAULT_IMPORT_INSTR_LIMIT: u32 = irstat_passes::import::DEFAULT_LIMIT;
    /// The options that belong to no one pass.
    pub const OPTIONS: &[PassOption] = &[optnone::IGNORE];

    pub fn of(passes: impl IntoIterator<Item = Pass>) -> Self {
        Self { passes: passes.into_iter().collect(), ..Self::default() }
    }

    /// Sets the option called `name`. A switch takes `on`, and an empty value puts any option back
    /// to its default.
    ///
    /// ```
    /// let mut pipeline = irstat_core::Pipeline::default();
    /// pipeline.set("inline-threshold", "500")?;
    /// assert_eq!(pipeline.get("inline-threshold").as_deref(), Some("500"));
    /// let error = pipeline.set("x86-opt", "3").unwrap_err();
    /// assert_eq!(error.to_string(), "`x86-opt` is one of m1 and 2, not `3`");
    /// # Ok::<(), irstat_core::OptionError>(())
    /// ```
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        options::named(name)?.write(self, value)
    }

    /// The value of the option called `name`, as [`Pipeline::set`] takes it, or `None` at its default.
    /// A number that was set is given back even if it equals the default, as LLVM treats a threshold
    /// that is named differently from one that is not.
    pub fn get(&self, name: &str) -> Option<String> {
        let option = PassOption::named(name)?;
        option.setting_in(self).map(|setting| option.spell(setting))
    }

    /// Gives this pipeline each option that `other` has been given.
    pub fn take_options(&mut self, other: &Self) {
        for option in PassOption::all() {
            if let Some(setting) = option.setting_in(other) {
                option.store(self, Some(setting));
            }
        }
    }

    /// Adds a module that [`Pass::Import`] may import from.
    pub fn add_module(&mut self, module: &Document<'_>) {
        self.modules.push((module.name().to_owned(), module.text().to_owned()));
    }
}
