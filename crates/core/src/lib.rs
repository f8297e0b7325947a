//! Exact instruction counts for LLVM IR of any version, without LLVM.
//!
//! ```
//! use irstat_core::{Document, Layout};
//!
//! let document = Document::new("define i32 @get(ptr %p) { %x = load i32, ptr %p  ret i32 %x }");
//! let report = document.report();
//! assert_eq!(report.statistic("instcount.TotalInsts"), 2);
//! assert_eq!(report.functions[0].counts.opcodes.get("load"), 1);
//! print!("{}", report.render(&Layout::default()));
//! ```
//!
//! An [`Input`] is bytes and a name, and opens into [`Document`]s. A document is anything that irstat
//! reads: IR, bitcode, WebAssembly, assembly, a pass log or a report. Reading never fails: what is wrong is in
//! the [`Report`], beside what could be counted. All else is a function of reports:
//! [`Report::groups`], [`Comparison::of`] and [`Report::render`].
//! [`Document::run`] runs a [`Pipeline`] of passes on IR, and a [`Generator`] makes IR to run them on.
//! With an [`Invocation`], a pipeline also runs the program itself and counts what that executes.

mod generator;
mod input;
mod link;
mod pipeline;
mod places;

pub use generator::{Generator, Knob, Target};
pub use input::{Block, Document, Input};
pub use irstat_report::{
    Budget, BudgetError, By, Call, Change, Code, Comparison, Counts, Diagnostic, Executed,
    Execution, Figure, FileChanges, Filter, Format, Function, FunctionChange, Group, GroupChange,
    Import, Keeper, Kind, Layout, Mangling, Member, OpcodeClass, OpcodeInfo, Part, PassTotal,
    PricedLine, Remark, RemarkChange, RemarkGroup, RemarkKind, Report, Retention, Returned, Scope,
    Severity, Skipped, Sort, Step, StepChange, Tally, Trend, Trends, UnknownFunction, percent,
    printable, render_timings,
};
pub use link::{Link, LinkError, Share};
pub use pipeline::{
    Assembly, AssemblyError, AssemblyLine, FramePart, FrameRole, Invocation, IrLine, LineRole,
    Moment, MomentFrame, MomentValue, OptionError, OptionValue, Pass, PassKind, PassOption, Phase,
    Pipeline, Run, RunError, RunErrorKind, Stage, X86Opt, moment_of, run_together,
};
