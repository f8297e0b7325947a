//! A comparison as tables: the totals, then the opcodes, counters and functions that changed.

use super::rows::listing;
use super::table::{BOLD, Cell, Role, Row, Table, paragraph, printable, styled};
use crate::{Change, Comparison, Format, Layout};

/// The rows of each table in a review comment, unless the layout says otherwise.
const REVIEW_ROWS: usize = 10;

impl Comparison {
    /// The comparison as text. LLVM's layouts have no form for one, and give the table.
    pub fn render(&self, layout: &Layout) -> String {
        match layout.format {
            Format::Json => super::json(self),
            Format::Html => self.html(layout),
            Format::Csv => self.as_one_table(layout).render(layout),
            Format::Markdown => {
                let layout = Layout { top: layout.top.or(Some(REVIEW_ROWS)), ..layout.clone() };
                self.document(format!("**{}**", self.headline()), paragraph, &layout)
            }
            _ => self.document(styled(&self.headline(), BOLD, layout), printable, layout),
        }
    }

    /// One sentence on what changed.
    pub fn headline(&self) -> String {
        let total @ Change { before, after } = self.instructions;
        let (difference, percent) = (total.difference(), total.percent());
        match difference {
            0 if self.has_changes() && before == 0 => "The counters changed".to_owned(),
            0 if self.has_changes() => format!("Instructions stay at {after}, with changes inside"),
            0 => "No change".to_owned(),
            _ if before == 0 => format!("Instructions: 0 → {after}"),
            _ => format!("Instructions: {before} → {after} ({difference:+}, {percent:+.2}%)"),
        }
    }

    fn has_changes(&self) -> bool {
        !self.functions.is_empty() || self.statistics.values().any(|it| it.difference() != 0)
    }

    fn document(&self, headline: String, escape: fn(&str) -> String, layout: &Layout) -> String {
        let tables = self.tables(layout).into_iter().filter(|table| !table.rows.is_empty());
        let tables = tables.map(|table| table.render(layout));
        let notes = self.notes.iter().map(|note| escape(note) + "\n");
        std::iter::once(headline + "\n").chain(tables).chain(notes).collect::<Vec<_>>().join("\n")
    }

    pub(super) fn tables(&self, layout: &Layout) -> [Table; 4] {
        let titles = |subject| vec![subject, "Before", "After", "Change", "Percent"];
        let row = |(name, change): (&str, Change)| Row::item(name, cells(change));
        let unfiltered = Layout { filter: None, ..layout.clone() };
        let totals = self.totals().into_iter().map(|(name, change)| Row::sum(name, cells(change)));
        let functions = self.functions.iter().map(|it| {
            let code = if it.code.is_empty() {
                String::new()
            } else {
                format!(" ({})", it.code_summary())
            };
            Row::item(it.demangled() + &code, cells(it.instructions))
        });
        [
            Table { titles: titles("Total"), rows: totals.collect() },
            listing(titles("Opcode"), self.ranked_opcodes().into_iter().map(row), &unfiltered),
            listing(titles("Counter"), self.ranked_counters().into_iter().map(row), layout),
            listing(titles("Function"), functions, layout),
        ]
    }

    /// CSV has room for one table, so each name starts with what it is: `opcode:load`.
    fn as_one_table(&self, layout: &Layout) -> Table {
        let rows = self.tables(layout).into_iter().flat_map(|Table { titles, rows }| {
            let kind = titles[0].to_lowercase();
            let rows =
                rows.into_iter().filter(move |row| row.role == Role::Item || titles[0] == "Total");
            rows.map(move |row| Row::item(format!("{kind}:{}", row.name), row.cells))
        });
        Table { titles: vec!["Name", "Before", "After", "Change", "Percent"], rows: rows.collect() }
    }
}

fn cells(change: Change) -> [Cell; 4] {
    let (difference, growth) = (Cell::Change(change.difference()), Cell::Growth(change.percent()));
    [Cell::Count(change.before), Cell::Count(change.after), difference, growth]
}
