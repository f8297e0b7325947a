//! The comparison of the text with its baseline.

use irstat_core::Change;

use crate::lists::{Entry, Listing, filter, heading};
use crate::{Chosen, Compared, Diff, Role, Row, Session, Tab, View, Window};

impl Session {
    pub(crate) fn compared(&self, view: &View, window: Window) -> Option<Compared> {
        let (comparison, baseline) = (self.comparison()?, self.baseline.as_ref()?);
        let chosen =
            view.diff.as_ref().and_then(|it| it.among(&comparison.functions, |it| &it.name));
        let diff = chosen.map(|index| {
            let change = &comparison.functions[index];
            let before = change.indices[0].map(|index| match self.baseline_stage() {
                Some(stage) => stage.text_of(&stage.report().functions[index]).into(),
                None => baseline.text_of(&baseline.report().functions[index]),
            });
            let after = change.indices[1].map(|it| self.text_of(&self.report().functions[it]));
            let [before, after] = [before, after].map(|text| text.unwrap_or_default().into_owned());
            Diff { label: change.demangled(), before, after }
        });
        let same_passes =
            self.baseline_stage().map(|_| "the baseline goes through the same passes".to_owned());
        Some(Compared {
            headline: comparison.headline(),
            notes: comparison.notes.iter().cloned().chain(same_passes).collect(),
            list: self.list(Tab::Compare, view, window, Self::changes),
            diff,
        })
    }

    fn changes(&self, view: &View) -> Listing {
        let Some(comparison) = self.comparison() else { return Listing::default() };
        let filter = filter(view);
        let is_shown = |name: &dyn Fn() -> String| filter.as_ref().is_none_or(|it| it(&name()));
        let mut listing = Listing::default();
        let mut section = |title: &str, entries: Vec<(Change, Entry)>| {
            listing.entries.extend((!entries.is_empty()).then(|| heading(title)));
            for (change, entry) in entries {
                listing.scale = listing.scale.max(change.difference().unsigned_abs());
                listing.entries.push(entry);
            }
        };
        let rows = |changes: Vec<(&str, Change)>| {
            let shown = changes.into_iter().filter(|(name, _)| is_shown(&|| (*name).to_owned()));
            shown.map(|(name, change)| (change, row(name.to_owned(), change).into())).collect()
        };
        let functions = comparison.functions.iter().enumerate();
        let functions = functions.filter(|(_, function)| is_shown(&|| function.demangled()));
        section("Totals", rows(comparison.totals()));
        section("Opcodes", rows(comparison.ranked_opcodes()));
        section("Counters", rows(comparison.ranked_counters()));
        section(
            "Functions",
            functions.map(|(index, it)| (it.instructions, Entry::Change(index))).collect(),
        );
        listing
    }

    pub(crate) fn change_row(&self, index: usize) -> Row {
        let comparison = self.derived.comparison.get().and_then(Option::as_ref);
        let Some(function) = comparison.map(|it| &it.functions[index]) else {
            return Row::default();
        };
        let key = Chosen { name: function.name.clone(), index };
        Row {
            role: Role::Function,
            key,
            remark: function.code_summary(),
            ..row(function.demangled(), function.instructions)
        }
    }
}

fn row(label: String, change: Change) -> Row {
    Row {
        label,
        numbers: vec![change.before, change.after],
        percents: vec![change.percent()],
        ..Row::default()
    }
}
