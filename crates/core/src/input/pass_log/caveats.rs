//! What a log as a whole leaves unknown, and the words for it.

use irstat_report::words::plural;

use super::modules::Modules;
use crate::Diagnostic;

/// What the replay has noticed on its way.
#[derive(Default)]
pub(super) struct Caveats {
    /// The line of the first dump that is cut off.
    pub cut_dump: Option<usize>,
    /// The log ends in a dump of the module that lacks functions, and nothing shows that it is whole.
    pub has_doubtful_end: bool,
    /// A log that names every pass ends while one is running, or any log ends inside a banner.
    pub stops_midway: bool,
    pub ends_before_pass: bool,
    pub is_filtered: bool,
    pub is_interleaved: bool,
    /// It shows functions before their module, so nothing marks where that starts.
    pub hides_starts: bool,
    /// How often it starts again on a module that it has been through.
    pub restarts: u64,
    pub machine_dumps: usize,
}

impl Caveats {
    /// Causes come before their effects, as the first is given as the reason for incomplete counts.
    pub(super) fn diagnostics(&self, modules: &Modules<'_>) -> Vec<Diagnostic> {
        let modules = modules.all();
        let known = modules.iter().flat_map(|module| module.functions.values());
        let stale = known.filter(|known| known.is_stale).count();
        let cut = self.cut_dump.map(|line| {
            Diagnostic::error(format!(
                "the dump on line {line} is cut off, so what it lacks is counted as it was before"
            ))
        });
        let gaps = [
            (
                self.is_interleaved,
                "this log goes back and forth between modules, as when several processes write to it \
                 at once, so a dump may be taken for the wrong module's: give each its own log",
            ),
            (
                self.hides_starts && modules.len() > 1,
                "this log does not show where each of its modules starts, so functions that have one \
                 name may be mixed up: make it with plain `-print-changed`",
            ),
            (
                self.is_filtered,
                "this log is filtered, as by `-filter-print-funcs` or `-filter-passes`, so it does \
                 not show all that the passes did",
            ),
            (
                self.has_doubtful_end,
                "this log ends in a dump that lacks functions: they are taken for deleted, but the \
                 log may have been cut off",
            ),
            (
                self.stops_midway && self.cut_dump.is_none(),
                "this log stops in the middle of the pipeline, so the counts are not the final ones",
            ),
            (
                modules.iter().any(|module| module.source.is_none()),
                "no dump shows the whole module, so functions that no pass printed are missing",
            ),
            (
                modules.iter().any(|module| module.may_have_deletions),
                "the inliner ran after the last module dump, so functions that it deleted may still \
                 be counted",
            ),
            (
                stale > 0,
                &format!(
                    "a pass with no whole dump ran last on {stale} of the functions, so they are \
                     counted as they were before it"
                ),
            ),
            (
                self.ends_before_pass,
                "the log shows IR only before each pass, so what the last one did is missing",
            ),
        ];
        let remarks = [
            (
                self.restarts > 0,
                format!(
                    "this log has {} of a module that it has been through: the totals are those of \
                     the last, and the passes are summed over all",
                    plural(self.restarts, "further run")
                ),
            ),
            (
                self.machine_dumps > 0,
                format!("{} dumps of machine IR are passed over", self.machine_dumps),
            ),
        ];
        let gaps = gaps
            .into_iter()
            .filter_map(|(applies, words)| applies.then_some(words))
            .map(Diagnostic::gap);
        let remarks = remarks.into_iter().filter_map(|(applies, words)| applies.then_some(words));
        cut.into_iter().chain(gaps).chain(remarks.map(Diagnostic::warning)).collect()
    }
}
