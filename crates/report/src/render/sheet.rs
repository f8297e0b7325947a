//! A table of words, for what is no report.

use super::text::{BOLD, csv_of, inert, styled};
use crate::{Format, Layout, printable};

/// As CSV if the layout asks for that, and else for a terminal. The first row has the titles.
pub fn render_sheet(rows: &[Vec<String>], layout: &Layout) -> String {
    if layout.format == Format::Csv {
        return csv_of(rows.iter().map(|row| row.iter().map(|cell| inert(cell)).collect()));
    }
    let rows = Vec::from_iter(
        rows.iter().map(|row| Vec::from_iter(row.iter().map(|cell| printable(cell)))),
    );
    let width_of =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..rows.first().map_or(0, Vec::len)).map(width_of));
    let line = |(index, row): (usize, &Vec<String>)| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  "));
        styled(String::from_iter(cells).trim_end(), if index == 0 { BOLD } else { "" }, layout)
            + "\n"
    };
    rows.iter().enumerate().map(line).collect()
}
