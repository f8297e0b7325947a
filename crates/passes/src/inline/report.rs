//! LLVM's statistics on what became of imported functions.

use std::cmp::Reverse;
use std::fmt::Write;

use irstat_ssa::{Context, Global, Module};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::import::SOURCE_MODULE;

#[derive(Clone, Debug, Default)]
pub struct ImportReport {
    definitions: usize,
    imported: FxHashSet<Global>,
    /// For each caller, the callee of each call that was inlined into it.
    inlined: FxHashMap<Global, Vec<Global>>,
    names: FxHashMap<Global, String>,
}

/// A function that was inlined.
pub struct Row<'a> {
    pub name: &'a str,
    pub is_imported: bool,
    pub inlines: usize,
    /// Those whose code ends up in a function that was not imported.
    pub real_inlines: usize,
}

impl ImportReport {
    pub(super) fn new(module: &Module) -> Self {
        let (context, functions) = (&module.context, || module.functions().map(|it| it.0));
        let imported =
            functions().filter(|&it| context.has(context[it].attachments, SOURCE_MODULE));
        Self { definitions: functions().count(), imported: imported.collect(), ..Self::default() }
    }

    pub(super) fn record(&mut self, context: &Context, caller: Global, callee: Global) {
        self.inlined.entry(caller).or_default().push(callee);
        self.names.entry(callee).or_insert_with(|| context.name_of(callee));
    }

    /// The most inlined first.
    pub fn rows(&self) -> Vec<Row<'_>> {
        let mut counts = FxHashMap::<_, [usize; 2]>::default();
        self.inlined
            .values()
            .flatten()
            .for_each(|callee| counts.entry(callee).or_default()[0] += 1);
        let mut pending: Vec<_> =
            self.inlined.keys().filter(|it| !self.imported.contains(it)).collect();
        let mut reached: FxHashSet<_> = pending.iter().copied().collect();
        while let Some(caller) = pending.pop() {
            for callee in self.inlined.get(caller).into_iter().flatten() {
                counts.entry(callee).or_default()[1] += 1;
                pending.extend(reached.insert(callee).then_some(callee));
            }
        }
        let rows = counts.into_iter().map(|(function, [inlines, real_inlines])| Row {
            name: &self.names[function],
            is_imported: self.imported.contains(function),
            inlines,
            real_inlines,
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_unstable_by_key(|row| (Reverse((row.inlines, row.real_inlines)), row.name));
        rows
    }

    /// As `-inliner-function-import-stats` prints it. Each name goes through `escape`.
    pub fn render(&self, module: &str, is_verbose: bool, escape: fn(&str) -> String) -> String {
        let rows = self.rows();
        let mut text = format!("------- Dumping inliner stats for [{}] -------\n", escape(module));
        if is_verbose {
            text += "-- List of inlined functions:\n";
            for &Row { name, is_imported, inlines, real_inlines } in &rows {
                let (not, name) = (if is_imported { "" } else { "not " }, escape(name));
                let _ = writeln!(
                    text,
                    "Inlined {not}imported function [{name}]: #inlines = {inlines}, #inlines_to_importing_module = {real_inlines}"
                );
            }
        }
        let count = |is_imported, least| {
            rows.iter()
                .filter(|it| it.is_imported == is_imported && it.real_inlines >= least)
                .count()
        };
        let (all, imported) = (self.definitions, self.imported.len());
        let of_imported = |part| share(part, imported, "imported");
        let of_others = |part| share(part, all - imported, "non-imported");
        text + &format!(
            "-- Summary:\n\
             All functions: {all}, imported functions: {imported}\n\
             inlined functions: {}\n\
             imported functions inlined anywhere: {}\n\
             imported functions inlined into importing module: {}, remaining: {}\n\
             non-imported functions inlined anywhere: {}\n\
             non-imported functions inlined into importing module: {}\n",
            share(rows.len(), all, "all"),
            of_imported(count(true, 0)),
            of_imported(count(true, 1)),
            of_imported(imported - count(true, 1)),
            of_others(count(false, 0)),
            of_others(count(false, 1)),
        )
    }
}

/// The percentage has four significant digits, as with C's `%.4g`.
fn share(part: usize, whole: usize, of: &str) -> String {
    let percent = if whole == 0 { 0.0 } else { 100.0 * part as f64 / whole as f64 };
    let rounded: f64 = format!("{percent:.3e}").parse().unwrap_or(percent);
    format!("{part} [{rounded}% of {of} functions]")
}
