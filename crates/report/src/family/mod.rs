//! The families of numbers: those of IR, of a run, of x86 code and of WebAssembly.
//!
//! A family describes each of its numbers once, as a `Measure`. Statistics, figures, columns, sorting
//! and comparisons are all derived from the measures, so a new family is one file and one entry in
//! `FAMILIES`.

pub mod executed;
pub mod ir;
pub mod wasm;
pub mod x86;

use std::collections::BTreeMap;

use crate::{Code, Counts, Function, Kind, Report, Sort, named_choices, remarks};

/// In the order of their columns.
const FAMILIES: [&Family; 4] = [&ir::FAMILY, &executed::FAMILY, &x86::FAMILY, &wasm::FAMILY];

pub(crate) struct Family {
    pub measures: &'static [Measure],
    /// Whether a table of this report has the family's columns.
    pub is_in: fn(&Report) -> bool,
    /// Whether a measure is a statistic even if it is 0.
    pub keeps_zeros: bool,
    /// The statistic that counts an opcode, if there is one.
    pub opcode_statistic: fn(&str) -> Option<String>,
    /// The reverse, with the opcode as the statistic spells it.
    pub opcode_in: fn(&str) -> Option<&str>,
    pub explain_opcode: fn(&str) -> Option<Meaning>,
    pub memory_opcodes: fn(&Report) -> Vec<&str>,
    pub notes: fn(&Report) -> Vec<String>,
}

/// One number of a function or of a whole input.
pub(crate) struct Measure {
    pub statistic: &'static str,
    pub title: &'static str,
    /// As `-stats` prints it.
    pub description: &'static str,
    /// `None` if tables do not have it.
    pub heading: Option<Heading>,
    /// `None` if the counts are of something that has no such number.
    pub value: fn(Scope<'_>) -> Option<u64>,
}

/// The top of a measure's column.
#[derive(Clone, Copy)]
pub(crate) struct Heading {
    pub title: &'static str,
    pub sort: Sort,
}

/// What is measured: one function, or all of them.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub counts: &'a Counts,
    pub functions: u64,
}

/// What an opcode does.
pub(crate) struct Meaning {
    pub class: OpcodeClass,
    pub help: &'static str,
}

/// A number with the words that go with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    /// Its name in [`Report::statistics`]. The totals of assembly have none.
    pub statistic: Option<&'static str>,
    pub title: &'static str,
    pub help: &'static str,
    pub value: u64,
}

named_choices! {
    /// The kind of work that an opcode does.
    OpcodeClass {
        Memory "memory",
        Control "control",
        Arithmetic "arithmetic",
        Cast "cast",
        #[default]
        Other "other",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpcodeInfo {
    /// Its statistic, such as `instcount.NumLoadInst`.
    pub counter: String,
    /// `memory`, `control`, `arithmetic`, `cast` or `other`.
    #[deprecated(note = "use the method `class`, which gives an `OpcodeClass`")]
    pub class: &'static str,
    /// One sentence on what it does.
    pub help: &'static str,
    typed_class: OpcodeClass,
}

impl OpcodeInfo {
    pub fn class(&self) -> OpcodeClass {
        self.typed_class
    }
}

impl Family {
    /// The family of the instructions that this kind of report counts.
    pub(crate) fn of(kind: Kind) -> &'static Self {
        match kind {
            Kind::Wasm => &wasm::FAMILY,
            Kind::Assembly => &x86::FAMILY,
            _ => &ir::FAMILY,
        }
    }
}

impl Measure {
    pub(crate) fn of_function(&self, function: &Function) -> Option<u64> {
        (self.value)(Scope::of_function(function))
    }

    fn figure(&self, scope: Scope<'_>) -> Figure {
        Figure {
            statistic: Some(self.statistic),
            title: self.title,
            help: self.description,
            value: (self.value)(scope).unwrap_or(0),
        }
    }
}

impl<'a> Scope<'a> {
    fn of_report(report: &'a Report) -> Self {
        Self { counts: &report.totals, functions: report.definitions }
    }

    fn of_function(function: &'a Function) -> Self {
        Self { counts: &function.counts, functions: 1 }
    }
}

/// The instructions, blocks, functions and memory instructions of one function, or else of the report.
pub fn totals(report: &Report, function: Option<&Function>) -> Vec<Figure> {
    let scope = function.map_or(Scope::of_report(report), Scope::of_function);
    let has_statistics = report.kind != Kind::Assembly;
    let figures = ir::FAMILY.measures.iter().map(|measure| measure.figure(scope));
    figures
        .map(|figure| Figure { statistic: figure.statistic.filter(|_| has_statistics), ..figure })
        .collect()
}

/// The counters of x86 code. The first five are Subzero's.
pub fn code(code: &Code) -> Vec<Figure> {
    let counts = Counts { code: Some(Box::new(*code)), ..Counts::default() };
    let scope = Scope { counts: &counts, functions: 1 };
    x86::FAMILY.measures.iter().map(|measure| measure.figure(scope)).collect()
}

/// The totals of a run, if these counts have one.
pub fn of_run(counts: &Counts) -> Vec<Figure> {
    let measures = executed::FAMILY.measures.iter().filter(|_| counts.executed.is_some());
    measures.map(|measure| measure.figure(Scope { counts, functions: 1 })).collect()
}

pub(crate) fn measures() -> impl Iterator<Item = &'static Measure> {
    FAMILIES.into_iter().flat_map(|family| family.measures)
}

/// The measures of the families that a report has.
pub(crate) fn measures_in(report: &Report) -> impl Iterator<Item = &'static Measure> {
    FAMILIES.into_iter().filter(|family| (family.is_in)(report)).flat_map(|family| family.measures)
}

/// The statistics that follow from a report's totals.
pub(crate) fn statistics(report: &Report) -> BTreeMap<String, u64> {
    let mut statistics = BTreeMap::new();
    // Assembly has instructions and blocks too, but they are not what `instcount` counts.
    let families = if report.kind == Kind::Assembly { &[&x86::FAMILY][..] } else { &FAMILIES };
    for family in families {
        for measure in family.measures {
            let value = (measure.value)(Scope::of_report(report));
            if let Some(value) = value.filter(|&value| value > 0 || family.keeps_zeros) {
                statistics.insert(measure.statistic.to_owned(), value);
            }
        }
    }
    let statistic_of = Family::of(report.kind).opcode_statistic;
    let opcodes = report.totals.opcodes.iter();
    statistics.extend(opcodes.filter_map(|(opcode, count)| Some((statistic_of(opcode)?, count))));
    let executed = report.totals.executed.iter().flat_map(|executed| executed.opcodes.iter());
    statistics.extend(
        executed.filter_map(|(opcode, count)| Some((executed::statistic_of(opcode)?, count))),
    );
    statistics
}

/// The opcode that a statistic counts, if it counts one.
pub(crate) fn opcode_in(statistic: &str) -> Option<&str> {
    FAMILIES.iter().find_map(|family| (family.opcode_in)(statistic))
}

/// What `-stats` prints beside one of a report's statistics.
pub(crate) fn description(report: &Report, statistic: &str) -> Option<String> {
    if let Some(opcode) = opcode_in(statistic) {
        return Some(format!("Number of {} insts", crate::printable(opcode)));
    }
    if let Some(opcode) = executed::opcode_in(statistic) {
        return Some(format!("Number of {} insts executed", crate::printable(opcode)));
    }
    // The released layout has the bare name for the size of code.
    let mut measures = measures().filter(|measure| measure.statistic != wasm::BYTES.statistic);
    let measure = measures.find(|measure| measure.statistic == statistic);
    let of_remarks = remarks::COUNTERS.iter().find(|counter| counter.statistic == statistic);
    let of_pass =
        || of_remarks.map(|counter| counter.description).or_else(|| report.glossary.0?(statistic));
    measure.map(|measure| measure.description).or_else(of_pass).map(str::to_owned)
}

#[allow(deprecated)]
pub(crate) fn opcode_info(kind: Kind, keyword: &str) -> Option<OpcodeInfo> {
    let family = Family::of(kind);
    let counter = (family.opcode_statistic)(keyword)?;
    let Meaning { class, help } = (family.explain_opcode)(keyword)?;
    Some(OpcodeInfo { counter, class: class.name(), help, typed_class: class })
}
