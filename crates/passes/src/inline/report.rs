//! LLVM's statistics on what became of imported functions.

use std::cmp::Reverse;
use std::fmt::Write;

use irstat_ssa::analysis::reachable;
use irstat_ssa::{Context, Global, Key, Module};
use rustc_hash::{FxHashMap, FxHashSet};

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
        let context = &module.context;
        let functions = || module.functions().map(|(function, _)| function);
        let imported = functions()
            .filter(|&function| context.has(context[function].attachments, Key::SourceModule));
        Self { definitions: functions().count(), imported: imported.collect(), ..Self::default() }
    }

    pub(super) fn record(&mut self, context: &Context, caller: Global, callee: Global) {
        self.inlined.entry(caller).or_default().push(callee);
        self.names.entry(callee).or_insert_with(|| context.name_of(callee));
    }

    /// The most inlined first.
    pub fn rows(&self) -> Vec<Row<'_>> {
        let callees = |caller| self.inlined.get(&caller).into_iter().flatten().copied();
        let own = self.inlined.keys().copied().filter(|caller| !self.imported.contains(caller));
        let in_own_code: FxHashSet<_> = reachable(own, callees);
        let mut rows = FxHashMap::default();
        for (caller, callees) in &self.inlined {
            for callee in callees {
                let row = rows.entry(callee).or_insert_with(|| Row {
                    name: &self.names[callee],
                    is_imported: self.imported.contains(callee),
                    inlines: 0,
                    real_inlines: 0,
                });
                row.inlines += 1;
                row.real_inlines += usize::from(in_own_code.contains(caller));
            }
        }
        let mut rows: Vec<_> = rows.into_values().collect();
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
                .filter(|row| row.is_imported == is_imported && row.real_inlines >= least)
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
