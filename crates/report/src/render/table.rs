//! One table model and its three forms. Names are the user's text, and each form keeps them text.

use std::collections::HashSet;
use std::fmt::Write;

use crate::names::short;
use crate::table::{Cell, Column};
use crate::words::file_name;
use crate::{Format, Layout, printable};

pub(super) struct Table {
    /// What the rows are, and then the title of each column of cells.
    pub titles: Vec<&'static str>,
    pub rows: Vec<Row>,
}

pub(super) struct Row {
    pub name: String,
    pub cells: Vec<Cell>,
    pub role: Role,
    /// Where a function is, among several files.
    pub file: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Item,
    /// A function under its group.
    Member,
    /// A sum of other rows, which would spoil a spreadsheet's own sums.
    Sum,
}

impl Row {
    pub(super) fn item(name: impl Into<String>, cells: impl Into<Vec<Cell>>) -> Self {
        Self { name: name.into(), cells: cells.into(), role: Role::Item, file: None }
    }

    pub(super) fn member(name: impl Into<String>, cells: impl Into<Vec<Cell>>) -> Self {
        Self { role: Role::Member, ..Self::item(name, cells) }
    }

    pub(super) fn sum(name: impl Into<String>, cells: impl Into<Vec<Cell>>) -> Self {
        Self { role: Role::Sum, ..Self::item(name, cells) }
    }

    /// What follows its name.
    pub(super) fn place(&self, quote: fn(&str) -> String) -> String {
        self.file.as_deref().map(|file| format!(" in {}", quote(file))).unwrap_or_default()
    }
}

/// A cell as a spreadsheet takes it.
fn bare_number(cell: Cell) -> String {
    match cell {
        Cell::Count(count) => count.to_string(),
        Cell::Signed(number) | Cell::Change(number) => number.to_string(),
        Cell::Share(percent) | Cell::Growth(percent) if percent.is_finite() => {
            format!("{percent:.2}")
        }
        _ => String::new(),
    }
}

fn style_of(cell: Cell) -> &'static str {
    match cell {
        Cell::Share(_) => DIM,
        Cell::Change(1..) => RED,
        Cell::Change(..=-1) => GREEN,
        _ => "",
    }
}

pub(crate) const BOLD: &str = "\x1B[1m";
pub(crate) const DIM: &str = "\x1B[2m";
pub(crate) const RED: &str = "\x1B[31m";
pub(crate) const GREEN: &str = "\x1B[32m";

pub(crate) fn styled(text: &str, style: &str, layout: &Layout) -> String {
    if layout.colour && !style.is_empty() {
        format!("{style}{text}\x1B[0m")
    } else {
        text.to_owned()
    }
}

/// The titles of a table whose rows are each a `subject`.
pub(super) fn titles<Subject>(
    subject: &'static str,
    columns: &[Column<Subject>],
) -> Vec<&'static str> {
    std::iter::once(subject).chain(columns.iter().map(|column| column.title)).collect()
}

pub(super) fn cells<Subject>(columns: &[Column<Subject>], subject: &Subject) -> Vec<Cell> {
    columns.iter().map(|column| column.cell(subject)).collect()
}

impl Table {
    /// A table whose rows have their own order, and no sum.
    pub(super) fn listing(
        titles: Vec<&'static str>,
        rows: impl Iterator<Item = Row>,
        layout: &Layout,
    ) -> Self {
        let mut rows = rows.filter(|row| layout.shows(&row.name));
        let shown = rows.by_ref().take(layout.top.unwrap_or(usize::MAX)).collect();
        let mut table = Self { titles, rows: shown };
        if let hidden @ 1.. = rows.count() {
            table.remark(format!("({hidden} more)"));
        }
        table
    }

    /// Adds a row that has words and no numbers. CSV leaves it out.
    pub(super) fn remark(&mut self, words: String) {
        self.rows.push(Row::sum(words, self.blanks()));
    }

    /// Adds such a row that CSV has too, as it has no other place for words.
    pub(super) fn insist(&mut self, words: String) {
        self.rows.push(Row::item(words, self.blanks()));
    }

    fn blanks(&self) -> Vec<Cell> {
        vec![Cell::Blank; self.titles.len() - 1]
    }

    /// Leaves of each row's file only its name, unless two files have the same.
    pub(super) fn drop_folders(&mut self) {
        let name = |path: &str| file_name(path).to_owned();
        let paths: HashSet<_> = self.rows.iter().filter_map(|row| row.file.as_deref()).collect();
        if paths.iter().map(|path| name(path)).collect::<HashSet<_>>().len() == paths.len() {
            self.rows.iter_mut().for_each(|row| row.file = row.file.as_deref().map(name));
        }
    }

    pub(super) fn render(&self, layout: &Layout) -> String {
        match layout.format {
            Format::Csv => self.csv(),
            Format::Markdown => self.markdown(layout),
            _ => self.terminal(layout),
        }
    }

    /// The name of each row, shortened to the layout's width less what is `taken` by numbers.
    fn names(&self, layout: &Layout, taken: usize) -> Vec<String> {
        /// In less than this, no name can be read.
        const LEAST_ROOM: usize = 40;
        let names = self.rows.iter().map(|row| row.name.as_str());
        let Some(width) = layout.width else { return names.map(str::to_owned).collect() };
        let places = self.rows.iter().map(|row| row.place(printable).len()).max().unwrap_or(0);
        short::fit_all(&Vec::from_iter(names), width.saturating_sub(taken + places).max(LEAST_ROOM))
    }

    /// Names come last, as they can be of any length.
    fn terminal(&self, layout: &Layout) -> String {
        let texts: Vec<Vec<_>> = self
            .rows
            .iter()
            .map(|row| row.cells.iter().map(|cell| cell.text()).collect())
            .collect();
        let mut widths: Vec<_> = self.titles[1..].iter().map(|title| title.len()).collect();
        for (width, text) in texts.iter().flat_map(|row| (0..).zip(row)) {
            widths[width] = text.len().max(widths[width]);
        }
        let titles =
            self.titles[1..].iter().zip(&widths).map(|(title, width)| format!("{title:>width$}  "));
        let mut output =
            styled(&(titles.collect::<String>() + self.titles[0]), BOLD, layout) + "\n";
        let names = self.names(layout, widths.iter().map(|width| width + 2).sum());
        for ((row, texts), name) in self.rows.iter().zip(texts).zip(names) {
            for ((cell, text), width) in row.cells.iter().zip(texts).zip(&widths) {
                output.extend(std::iter::repeat_n(' ', width - text.len()));
                output += &styled(&text, style_of(*cell), layout);
                output += "  ";
            }
            let (indent, style) = match row.role {
                Role::Item => ("", ""),
                Role::Member => ("  ", DIM),
                Role::Sum => ("", DIM),
            };
            let name = styled(&printable(&name), style, layout);
            let _ =
                writeln!(output, "{indent}{name}{}", styled(&row.place(printable), DIM, layout));
        }
        output
    }

    fn markdown(&self, layout: &Layout) -> String {
        let rules = "--:|".repeat(self.titles.len() - 1);
        let mut output = format!("| {} |\n|:--|{rules}\n", self.titles.join(" | "));
        for (row, name) in self.rows.iter().zip(self.names(layout, 0)) {
            let name = match row.role {
                Role::Item => code_span(&name) + &row.place(code_span),
                Role::Member => format!("↳ {}", code_span(&name)),
                Role::Sum => name,
            };
            let cells: Vec<_> = row.cells.iter().map(|cell| cell.text()).collect();
            let _ = writeln!(output, "| {name} | {} |", cells.join(" | "));
        }
        output
    }

    fn csv(&self) -> String {
        let has_files = self.rows.iter().any(|row| row.file.is_some());
        let titles = self.titles.iter().copied().chain(has_files.then_some("File"));
        let titles = titles.map(str::to_lowercase).collect();
        let rows = self.rows.iter().filter(|row| row.role == Role::Item).map(|row| {
            let file = has_files.then(|| inert(row.file.as_deref().unwrap_or_default()));
            let numbers = row.cells.iter().copied().map(bare_number);
            std::iter::once(inert(&row.name)).chain(numbers).chain(file).collect()
        });
        csv_of(std::iter::once(titles).chain(rows))
    }
}

pub(super) fn csv_of(records: impl Iterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in records {
        writer.write_record(record).expect("every row has a cell for each title");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// A spreadsheet would run a name that starts like a formula.
pub(super) fn inert(name: &str) -> String {
    let guard = if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(name))
}

/// `text` as inline code, in which Markdown takes nothing for markup. A table still ends a cell at
/// a bare `|`, and takes `\|` for one.
pub(super) fn code_span(text: &str) -> String {
    let text = printable(text).replace("\\|", "\\ |").replace('|', "\\|");
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}

/// A sentence that may quote the user's text, as one Markdown paragraph.
pub(super) fn paragraph(text: &str) -> String {
    printable(text).chars().fold(String::new(), |mut output, character| {
        output.extend("\\`*_[]<>&|~@#!$".contains(character).then_some('\\'));
        output.push(character);
        output
    })
}
