//! The columns of each table, for the command and the page alike.
//!
//! They are the columns of numbers. Whoever draws a table adds the names, and where the rows add up
//! to a total, derives the share and the running share from the first column.

use crate::compare::signed_change;
use crate::family::{self, Measure, executed, ir, wasm, x86};
use crate::table::Cell::{self, Blank, Count, Signed};
use crate::table::Column;
use crate::{
    By, Call, Change, Function, Group, GroupChange, Import, Kind, PassTotal, RemarkGroup, Report,
    Retention, Sort, Step, remarks, select,
};

pub fn functions(report: &Report) -> Vec<Column<Function>> {
    // The instructions of assembly are its machine instructions, which need no second column.
    let is_repeat = |measure: &Measure| {
        report.kind == Kind::Assembly && measure.statistic == x86::INSTRUCTIONS.statistic
    };
    let measures = family::measures_in(report).filter(|measure| !is_repeat(measure));
    let column = |measure| measured(measure, |function| measure.of_function(function));
    measures.filter_map(column).collect()
}

pub fn opcodes(report: &Report) -> Vec<Column<Group>> {
    let executed = measured(&executed::INSTRUCTIONS, |opcode: &Group| Some(opcode.executed));
    let executed = executed.filter(|_| (executed::FAMILY.is_in)(report));
    let title = if executed.is_some() { "Written" } else { "Count" };
    let written =
        Column::new(title, "How many the code has", |opcode: &Group| Count(opcode.instructions));
    std::iter::once(written).chain(executed).collect()
}

pub fn groups(report: &Report, by: By) -> Vec<Column<Group>> {
    let title = if by == By::Generic { "Copies" } else { "Functions" };
    let mut copies =
        Column::new(title, "Number of functions in the group", |group: &Group| Count(group.copies));
    copies.sort = Some(Sort::Copies);
    let instructions = measured(&ir::INSTRUCTIONS, |group: &Group| Some(group.instructions));
    let mut memory = measured(&ir::MEMORY, |group: &Group| Some(group.memory));
    memory.iter_mut().for_each(|column| column.is_extra = true);
    let bytes = measured(&wasm::BYTES, |group: &Group| Some(group.bytes));
    let bytes = bytes.filter(|_| (wasm::FAMILY.is_in)(report));
    let repeats = Column::new(
        "Repeats",
        "Instructions in linkonce functions that an earlier file has too",
        |group: &Group| Count(group.repeats),
    );
    let repeats = select::repeats(&report.functions).contains(&true).then_some(repeats);
    let has_run = (executed::FAMILY.is_in)(report);
    let executed =
        measured(&executed::INSTRUCTIONS, |group: &Group| Some(group.executed)).filter(|_| has_run);
    let title = if by.needs_code() { "Runs" } else { "Calls" };
    let mut runs = Column::new(title, "How often it was entered", |group: &Group| {
        Some(group.runs).filter(|&runs| runs > 0).map_or(Blank, Count)
    });
    runs.sort = Some(Sort::Calls);
    // A block or a loop is in one function.
    let copies = Some(copies).filter(|_| !matches!(by, By::Block | By::Loop));
    [instructions, copies, memory, bytes, repeats, executed, has_run.then_some(runs)]
        .into_iter()
        .flatten()
        .collect()
}

/// For the functions of a report that was made for [`By::Retained`].
pub fn retained(report: &Report) -> Vec<Column<Function>> {
    let kept = |amount: fn(Retention) -> u64| {
        move |function: &Function| function.retention.map(amount).map_or(Blank, Count)
    };
    let keeps = Column::new(
        "Keeps",
        "Instructions in the function and in all that can be reached only through it",
        kept(|retention| retention.instructions),
    );
    let bytes = Column::new("Bytes", "The size of that code", kept(|retention| retention.bytes));
    let own = Column::new("Own", "Instructions in the function itself", |function: &Function| {
        Count(function.counts.instructions)
    });
    let bytes = (wasm::FAMILY.is_in)(report).then_some(bytes);
    [Some(keeps), bytes, Some(own)].into_iter().flatten().collect()
}

pub fn calls() -> Vec<Column<Call>> {
    vec![
        Column::new("Line", "Where the call is written", |call: &Call| match call.line {
            0 => Blank,
            line => Count(line as u64),
        }),
        Column::new("Cost", "What inlining the callee here would cost", |call: &Call| {
            call.cost.map_or(Blank, Signed)
        }),
        Column::new(
            "Threshold",
            "The call is inlined if it costs less than this",
            |call: &Call| call.threshold.map_or(Blank, Signed),
        ),
        Column::new(
            "Passes at",
            "The lowest base threshold at which the call would be inlined",
            |call: &Call| call.least_threshold.map_or(Blank, Signed),
        ),
    ]
}

pub fn imports() -> Vec<Column<Import>> {
    vec![
        Column::new("Instructions", "The size of the function", |import: &Import| {
            Count(import.instructions)
        }),
        Column::new("Limit", "The largest size that would be imported", |import: &Import| {
            Count(import.limit)
        }),
        Column::new("Inlines", "How often it was inlined", |import: &Import| {
            import.inlines.map_or(Blank, Count)
        }),
        Column::new(
            "Reached",
            "The inlines whose code ends up in the importing module's own functions",
            |import: &Import| import.inlines.map_or(Blank, |_| Count(import.real_inlines)),
        ),
    ]
}

pub fn passes() -> Vec<Column<PassTotal>> {
    vec![
        Column::new("Added", "The growth of the functions that grew", |total: &PassTotal| {
            Count(total.added)
        }),
        Column::new("Removed", "The loss of the functions that shrank", |total: &PassTotal| {
            Count(total.removed)
        }),
        Column::new("Net", "Instructions added, less those removed", |total: &PassTotal| {
            Cell::Change(signed_change(total.removed, total.added))
        }),
        Column::new("Runs", "The runs that changed a function's size", |total: &PassTotal| {
            Count(total.runs)
        }),
    ]
}

pub fn remarks() -> Vec<Column<RemarkGroup>> {
    let values: [fn(&RemarkGroup) -> u64; 4] =
        [|group| group.remarks, |group| group.passed, |group| group.missed, |group| group.analysis];
    let column = |(counter, value): (&remarks::Counter, fn(&RemarkGroup) -> u64)| {
        let cell = move |group: &RemarkGroup| {
            Some(value(group)).filter(|&count| count > 0).map_or(Blank, Count)
        };
        Column::new(counter.title, counter.description, cell)
    };
    let mut columns: Vec<_> = remarks::COUNTERS.iter().zip(values).map(column).collect();
    columns[0].sort = Some(Sort::Copies);
    columns
}

pub fn steps(report: &Report) -> Vec<Column<Step>> {
    let executed = Column::new(
        "Executed",
        "Instructions that the program executes after the step",
        |step: &Step| step.executed.map_or(Blank, Count),
    );
    let mut columns = vec![
        Column::new("Instructions", "Instructions after the step", |step: &Step| {
            Count(step.instructions)
        }),
        Column::new("Change", "Instructions added, less those removed", |step: &Step| {
            if step.functions.is_empty() { Blank } else { Cell::Change(step.change()) }
        }),
        Column::new("Memory", "Memory instructions after the step", |step: &Step| {
            Count(step.memory)
        }),
    ];
    columns.extend(report.execution.is_some().then_some(executed));
    columns
}

pub fn changes() -> Vec<Column<Change>> {
    changes_of(|change| *change)
}

pub fn group_changes(by: By) -> Vec<Column<GroupChange>> {
    let [before, after] = if by == By::Generic {
        ["Copies before", "Copies after"]
    } else {
        ["Functions before", "Functions after"]
    };
    let mut columns = changes_of(|group: &GroupChange| group.instructions);
    columns.extend([
        Column::new(before, "Its functions in the baseline", |group: &GroupChange| {
            Count(group.copies.before)
        }),
        Column::new(after, "Its functions now", |group: &GroupChange| Count(group.copies.after)),
    ]);
    columns
}

fn changes_of<Subject: 'static>(change: fn(&Subject) -> Change) -> Vec<Column<Subject>> {
    let column = |title, help, sort, cell: fn(Change) -> Cell| {
        let mut column = Column::new(title, help, move |subject: &Subject| cell(change(subject)));
        column.sort = sort;
        column
    };
    vec![
        column("Before", "The number in the baseline", None, |change| Count(change.before)),
        column("After", "The number now", None, |change| Count(change.after)),
        column("Change", "The difference", Some(Sort::Change), |change| {
            Cell::Change(change.difference())
        }),
        column(
            "Percent",
            "The difference as a share of the baseline",
            Some(Sort::Percent),
            |change| Cell::Growth(change.percent()),
        ),
    ]
}

/// The column of a measure, if it has one.
fn measured<Subject>(
    measure: &'static Measure,
    value: impl Fn(&Subject) -> Option<u64> + Send + Sync + 'static,
) -> Option<Column<Subject>> {
    let heading = measure.heading?;
    let cell = move |subject: &Subject| value(subject).map_or(Blank, Count);
    let mut column = Column::new(heading.title, measure.description, cell);
    column.sort = Some(heading.sort);
    Some(column)
}
