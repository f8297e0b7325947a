//! What the page shows only of WebAssembly: a function's text, sections, proposals and the call graph.

use std::cmp::Reverse;

use irstat_core::{By, Report, Severity, percent};

use crate::lists::{Entry, Listing, filter, heading};
use crate::{Chosen, Role, Row, Session, View};

impl Session {
    /// The chosen function of a binary, or else its largest.
    pub(crate) fn listed(&self, view: &View) -> Option<usize> {
        let functions = &self.document.is_binary().then(|| self.report())?.functions;
        let is_shown = |&index: &usize| self.is_shown(functions[index].file);
        let largest = || self.largest_shown(functions);
        view.function_in(self.report()).filter(is_shown).or_else(largest)
    }

    /// The text of the function that a snapshot has as `listed`.
    pub fn listing(&self, index: usize) -> String {
        self.report()
            .functions
            .get(index)
            .map(|it| self.text_of(it).into_owned())
            .unwrap_or_default()
    }

    pub(crate) fn sections(&self, view: &View) -> Listing {
        let report = self.report();
        let total = report.sections.values().copied().fold(0, u64::saturating_add);
        let mut sections: Vec<_> = report.sections.iter().collect();
        sections.sort_by_key(|section| Reverse(section.1));
        let mut listing = Listing {
            entries: vec![heading("Sections")],
            scale: sections.first().map_or(0, |it| *it.1),
        };
        listing.entries.extend(sections.into_iter().map(|(name, &bytes)| {
            Row {
                label: name.clone(),
                numbers: vec![bytes],
                percents: vec![percent(bytes, total)],
                ..Row::default()
            }
            .into()
        }));
        listing.entries.push(heading(if report.proposals.is_empty() {
            "No proposals: this is WebAssembly 1.0"
        } else {
            "Proposals"
        }));
        for (index, group) in report.proposal_users().into_iter().enumerate() {
            let remark = match group.copies {
                0 => "outside function bodies".to_owned(),
                1 => "in 1 function".to_owned(),
                count => format!("in {count} functions"),
            };
            let is_open = view.open_group.as_ref() == Some(&group.name);
            let key = Chosen { name: group.name.clone(), index };
            listing.entries.push(
                Row { role: Role::Group, label: group.name, key, remark, ..Row::default() }.into(),
            );
            let user = |index: usize| Row {
                role: Role::Member,
                ..self.function_row(index, vec![report.functions[index].counts.bytes])
            };
            listing.entries.extend(
                group.functions.into_iter().filter(|_| is_open).map(|index| user(index).into()),
            );
        }
        listing
    }

    fn with_call_graph(&self) -> &Report {
        self.derived.with_call_graph.get_or_init(|| self.report_for(By::Retained))
    }

    /// The chosen function has its chain of callers under it.
    pub(crate) fn call_graph(&self, view: &View) -> Listing {
        let (report, filter, mut listing) =
            (self.with_call_graph(), filter(view), Listing::default());
        let warnings = report.diagnostics.iter().filter(|it| it.severity == Severity::Warning);
        listing.entries.extend(warnings.map(|warning| heading(&warning.message)));
        let mut order = report.by_retention();
        order.retain(|&index| {
            filter.as_ref().is_none_or(|it| it(report.functions[index].demangled()))
        });
        let (dead, live) = order
            .split_at(order.partition_point(|&index| report.functions[index].is_unreachable()));
        let chosen = view.function_in(report);
        for (title, functions) in [
            ("No export or start function can reach these", dead),
            ("By what each alone keeps alive", live),
        ] {
            listing.entries.extend((!functions.is_empty()).then(|| heading(title)));
            for &index in functions {
                listing.scale = listing
                    .scale
                    .max(report.functions[index].retention.map_or(0, |it| it.instructions));
                listing.entries.push(Entry::Kept(index, Role::Function));
                let callers =
                    chosen.filter(|&it| it == index).map(|it| report.chain(it)).unwrap_or_default();
                listing
                    .entries
                    .extend(callers.into_iter().skip(1).map(|it| Entry::Kept(it, Role::Member)));
            }
        }
        listing
    }

    pub(crate) fn kept_row(&self, index: usize, role: Role) -> Row {
        let Some(report) = self.derived.with_call_graph.get() else { return Row::default() };
        let function = &report.functions[index];
        let numbers = function
            .retention
            .map(|it| vec![it.instructions, it.bytes, function.counts.instructions]);
        Row {
            role,
            remark: report.keeper_of(function),
            ..self.function_row(index, numbers.unwrap_or_default())
        }
    }
}
