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
//! A [`Document`] is anything that irstat reads: IR, WebAssembly, a pass log or a report. Reading
//! never fails: what is wrong is in the [`Report`], beside what could be counted. All else is
//! a function of reports: [`Report::groups`], [`Comparison::of`] and [`Report::render`].
//! [`Document::run`] runs a [`Pipeline`] of passes on IR, and a [`Generator`] makes IR to run them on.

mod code;
mod compare;
mod counts;
mod diagnostic;
mod document;
mod flow;
mod generator;
mod glossary;
mod group;
mod inlining;
mod instcount;
mod layout;
mod link;
mod module;
mod names;
mod parallel;
mod pass_log;
mod pipeline;
mod recognise;
mod render;
mod report;
mod saved;
mod source_lines;
mod wasm;

pub use code::Code;
pub use compare::{Change, Comparison, FunctionChange};
pub use counts::{Counts, Tally, percent};
pub use diagnostic::{Diagnostic, Severity};
pub use document::Document;
pub use flow::Block;
pub use generator::{Generator, Knob, Target};
pub use glossary::OpcodeInfo;
pub use group::Group;
pub use inlining::{Call, Import, Part, PricedLine};
pub use layout::{By, Filter, Format, Layout, Sort};
pub use link::{Link, LinkError, Share};
pub use pass_log::{PassTotal, Step, StepChange};
pub use pipeline::{Assembly, AssemblyLine, IrLine, Pass, Pipeline, Run, RunError, Stage, X86Opt};
pub use render::{printable, render_timings};
pub use report::{Function, Kind, Report};
pub use wasm::{Keeper, Retention};
