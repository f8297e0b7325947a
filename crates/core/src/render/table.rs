//! One table model and its three forms. Names are the user's text, and each form keeps them text.

use std::fmt::Write;

use crate::{Format, Layout};

pub(super) struct Table {
    /// What the rows are, and then the title of each column of cells.
    pub titles: Vec<&'static str>,
    pub rows: Vec<Row>,
}

pub(super) struct Row {
    pub name: String,
    pub cells: Vec<Cell>,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Item,
    /// A function under its group.
    Member,
    /// A sum of other rows, which would spoil a spreadsheet's own sums.
    Sum,
}

#[derive(Clone, Copy)]
pub(super) enum Cell {
    Count(u64),
    Signed(i64),
    Share(f64),
    Change(i64),
    Growth(f64),
    Blank,
}

impl Row {
    pub(super) fn item(name: impl Into<String>, cells: impl Into<Vec<Cell>>) -> Self {
        Self { name: name.into(), cells: cells.into(), role: Role::Item }
    }

    pub(super) fn sum(name: impl Into<String>, cells: impl Into<Vec<Cell>>) -> Self {
        Self { role: Role::Sum, ..Self::item(name, cells) }
    }
}

impl Cell {
    pub(super) fn text(self) -> String {
        match self {
            Self::Count(count) => count.to_string(),
            Self::Signed(number) => number.to_string(),
            Self::Share(share) => format!("{share:.1}%"),
            Self::Change(0) => "0".to_owned(),
            Self::Change(change) => format!("{change:+}"),
            Self::Growth(growth) if growth.is_infinite() => "new".to_owned(),
            Self::Growth(0.0) => "0%".to_owned(),
            Self::Growth(growth) if growth.abs() < 0.05 => format!("{growth:+.3}%"),
            Self::Growth(growth) => format!("{growth:+.1}%"),
            Self::Blank => String::new(),
        }
    }

    fn number(self) -> String {
        match self {
            Self::Count(count) => count.to_string(),
            Self::Signed(number) | Self::Change(number) => number.to_string(),
            Self::Share(percent) | Self::Growth(percent) if percent.is_finite() => {
                format!("{percent:.2}")
            }
            _ => String::new(),
        }
    }

    fn style(self) -> &'static str {
        match self {
            Self::Share(_) => DIM,
            Self::Change(1..) => RED,
            Self::Change(..=-1) => GREEN,
            _ => "",
        }
    }
}

pub(super) const BOLD: &str = "\x1B[1m";
pub(super) const DIM: &str = "\x1B[2m";
const RED: &str = "\x1B[31m";
const GREEN: &str = "\x1B[32m";

pub(super) fn styled(text: &str, style: &str, layout: &Layout) -> String {
    if layout.colour && !style.is_empty() {
        format!("{style}{text}\x1B[0m")
    } else {
        text.to_owned()
    }
}

impl Table {
    pub(super) fn render(&self, layout: &Layout) -> String {
        match layout.format {
            Format::Csv => self.csv(),
            Format::Markdown => self.markdown(),
            _ => self.terminal(layout),
        }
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
            self.titles[1..].iter().zip(&widths).map(|(it, width)| format!("{it:>width$}  "));
        let mut output =
            styled(&(titles.collect::<String>() + self.titles[0]), BOLD, layout) + "\n";
        for (row, texts) in self.rows.iter().zip(texts) {
            for ((cell, text), width) in row.cells.iter().zip(texts).zip(&widths) {
                output.extend(std::iter::repeat_n(' ', width - text.len()));
                output += &styled(&text, cell.style(), layout);
                output += "  ";
            }
            let (indent, style) = match row.role {
                Role::Item => ("", ""),
                Role::Member => ("  ", DIM),
                Role::Sum => ("", DIM),
            };
            let _ = writeln!(output, "{indent}{}", styled(&printable(&row.name), style, layout));
        }
        output
    }

    fn markdown(&self) -> String {
        let rules = "--:|".repeat(self.titles.len() - 1);
        let mut output = format!("| {} |\n|:--|{rules}\n", self.titles.join(" | "));
        for row in &self.rows {
            let name = match row.role {
                Role::Item => code_span(&row.name),
                Role::Member => format!("↳ {}", code_span(&row.name)),
                Role::Sum => row.name.clone(),
            };
            let cells: Vec<_> = row.cells.iter().map(|cell| cell.text()).collect();
            let _ = writeln!(output, "| {name} | {} |", cells.join(" | "));
        }
        output
    }

    fn csv(&self) -> String {
        let titles = self.titles.iter().map(|title| title.to_lowercase()).collect();
        let rows = self.rows.iter().filter(|row| row.role == Role::Item).map(|row| {
            // A spreadsheet would run a name that starts like a formula.
            let guard =
                if row.name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
            let name = format!("{guard}{}", printable(&row.name));
            std::iter::once(name).chain(row.cells.iter().map(|cell| cell.number())).collect()
        });
        let mut writer = csv::Writer::from_writer(Vec::new());
        for record in std::iter::once::<Vec<String>>(titles).chain(rows) {
            writer.write_record(record).expect("every row has a cell for each title");
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }
}

/// `text` with escapes for the characters that would steer a terminal or reorder a line.
pub fn printable(text: &str) -> String {
    let steers = |it: char| {
        it.is_control() || matches!(it, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(steers) {
        return text.to_owned();
    }
    text.chars().fold(String::new(), |mut output, character| {
        if steers(character) {
            output.extend(character.escape_default())
        } else {
            output.push(character)
        }
        output
    })
}

/// `text` as inline code, in which Markdown takes nothing for markup. A table still ends a cell at
/// a bare `|`, and takes `\|` for one.
pub(super) fn code_span(text: &str) -> String {
    let text = printable(text).replace("\\|", "\\ |").replace('|', "\\|");
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let (fence, padding) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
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
