//! Reports, and all that is a function of them: grouping, comparing and rendering.
//!
//! A [`Report`] is plain data. Each [`family`] of numbers describes its counters once, and the
//! statistics, the [`columns`] of every table and the comparisons derive from that.
//!
//! `irstat-core` re-exports the types at the root of this crate, so their public fields and methods
//! are stable. The public modules are not: what only irstat's own crates need is a free function there.

pub mod bodies;
mod budget;
mod choices;
pub mod columns;
mod compare;
mod data;
pub mod family;
pub mod files;
mod group;
mod keeping;
mod layout;
pub mod names;
pub mod parallel;
pub mod remarks;
mod render;
mod select;
pub mod table;
pub mod words;

pub use budget::{Budget, BudgetError};
pub use compare::{Change, Comparison, FileChanges, FunctionChange, GroupChange, Trend, Trends};
pub use data::counts::{Counts, Tally, percent};
pub use data::diagnostic::{Diagnostic, Severity};
pub use data::execution::Profile;
pub use data::execution::{Executed, Execution, Returned};
pub use data::function::Function;
pub use data::inlining::{Call, Import, Part, PricedLine};
pub use data::remark::{Remark, RemarkKind};
pub use data::report::{Glossary, Kind, Report};
pub use data::retention::{Keeper, Retention};
pub use data::scope::Scope;
pub use data::step::{PassTotal, Step, StepChange};
pub use data::{FORMAT, Uncompared};
pub use family::x86::Code;
pub use family::{Figure, OpcodeClass, OpcodeInfo};
pub use files::Skipped;
pub use group::lines::{DebugInfo, LineShare, SourceLines};
pub use group::{Group, Member};
pub use keeping::{CallGraph, Linkage, Symbol};
pub use layout::{By, Filter, Format, Layout, Sort};
pub use names::Mangling;
pub use remarks::changes::RemarkChange;
pub use remarks::groups::RemarkGroup;
pub use render::{render_sheet, render_timings};
pub use select::UnknownFunction;
pub use words::printable;
