//! Turns reports and comparisons into text.

mod code;
mod comparison;
mod html;
mod inlining;
mod rows;
mod table;
mod wasm;

use irstat_stats::write;
use serde::Serialize;

use crate::counts::percent;
use crate::glossary::plural;
use crate::{By, Format, Group, Kind, Layout, Report, Severity, instcount};
pub use table::printable;
use table::{BOLD, DIM, paragraph, styled};

impl Report {
    /// The report as text. Only JSON and HTML have the diagnostics; Markdown says if there were errors.
    pub fn render(&self, layout: &Layout) -> String {
        let table = || rows::table(self, layout).render(layout);
        match layout.format {
            Format::Json => self.json(layout),
            Format::Stats => self.in_llvm_layout(write::text),
            Format::StatsJson => self.in_llvm_layout(write::json),
            Format::Szstats => code::szstats(self),
            Format::Html => self.html(layout),
            Format::Csv => table(),
            Format::Table | Format::Markdown if self.kind == Kind::Unknown => String::new(),
            Format::Table | Format::Markdown if self.kind == Kind::Statistics => table(),
            Format::Table => {
                let notes = self.notes().into_iter().map(|note| styled(&note, DIM, layout) + "\n");
                let headline = styled(&self.headline(), BOLD, layout);
                let passes = self.pass_tables(layout);
                format!("{headline}\n\n{}\n{passes}{}", table(), notes.collect::<String>())
            }
            Format::Markdown => {
                let error = self.diagnostics.iter().find(|it| it.severity == Severity::Error);
                let caveat = error.map(|it| format!("The counts may be too low: {}.", it.message));
                let notes = self.notes().into_iter().chain(caveat).map(|it| paragraph(&it) + "\n");
                let (headline, passes) = (self.headline(), self.pass_tables(layout));
                format!("**{headline}**\n\n{}\n{passes}{}", table(), notes.collect::<String>())
            }
        }
    }

    /// What irstat's own passes did, unless other rows were asked for.
    fn pass_tables(&self, layout: &Layout) -> String {
        if self.kind != Kind::LlvmIr || self.steps.is_empty() || layout.by.is_some() {
            return String::new();
        }
        let filter: crate::Filter = std::sync::Arc::new(|name| !name.starts_with("instcount."));
        let tables = [(By::Step, None), (By::Counter, Some(filter)), (By::Import, None)].map(
            |(by, filter)| {
                let layout =
                    Layout { by: Some(by), filter, sort: None, top: None, ..layout.clone() };
                let table = rows::table(self, &layout);
                if table.rows.is_empty() { String::new() } else { table.render(&layout) + "\n" }
            },
        );
        tables.concat()
    }

    fn headline(&self) -> String {
        let crate::Counts { instructions, blocks, memory, .. } = self.totals;
        let bytes = if self.kind == Kind::Wasm {
            format!(", {} of code", plural(self.totals.bytes, "byte"))
        } else {
            String::new()
        };
        format!(
            "{}, {}, {}, {} ({:.1}%){bytes}",
            plural(instructions, "instruction"),
            plural(blocks, "block"),
            plural(self.definitions, "function"),
            plural(memory, "memory instruction"),
            percent(memory, instructions),
        )
    }

    fn json(&self, layout: &Layout) -> String {
        #[derive(Serialize)]
        struct Saved<'a> {
            #[serde(flatten)]
            report: &'a Report,
            #[serde(skip_serializing_if = "Option::is_none")]
            groups: Option<Vec<&'a Group>>,
        }
        let (by, top) = (layout.rows_of(self), layout.top.unwrap_or(usize::MAX));
        let groups = self.groups(by);
        let groups = groups.as_ref().map(|groups| {
            layout.order_groups(groups).into_iter().take(top).map(|index| &groups[index]).collect()
        });
        let is_chosen = layout.sort.is_some() || layout.filter.is_some() || layout.top.is_some();
        let trimmed = (by == By::Function && is_chosen).then(|| {
            let order = layout.order_functions(&self.functions).into_iter().take(top);
            let functions = order.map(|index| self.functions[index].clone()).collect();
            Report { functions, ..self.clone() }
        });
        json(&Saved { report: trimmed.as_ref().unwrap_or(self), groups })
    }

    fn in_llvm_layout(&self, write: fn(&[irstat_stats::Row<'_>]) -> String) -> String {
        let counters = self.statistics.iter();
        let counters =
            counters.map(|(key, &value)| (printable(key), instcount::description(key), value));
        let counters: Vec<_> = counters.collect();
        let rows = counters.iter().map(|(key, description, value)| {
            let (group, name) = key.split_once('.').unwrap_or((key, ""));
            let description = description.as_deref().unwrap_or(name);
            irstat_stats::Row { group, name, description, value: *value }
        });
        write(&rows.collect::<Vec<_>>())
    }
}

/// Names and their seconds, as the table of LLVM's `-time-passes`.
pub fn render_timings(timers: &[(&str, f64)]) -> String {
    write::timings(timers)
}

/// One line of JSON. Beyond what JSON demands, the controls that a terminal obeys are escaped.
pub(crate) fn json(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).expect("reports have only strings for keys");
    if text.is_ascii() && !text.contains('\x7F') {
        return text + "\n";
    }
    let escaped = text.chars().map(|character| match character.is_control() {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.to_string(),
    });
    escaped.collect::<String>() + "\n"
}
