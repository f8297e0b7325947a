//! A report or a comparison as one HTML file, which has no script and loads nothing.

use std::fmt::Write;

use super::table::{Role, Table};
use super::{comparison, headline, rows};
use crate::table::Cell;
use crate::{By, Comparison, Diagnostic, Kind, Layout, Report, printable};

/// The rows of each table, unless the layout says otherwise.
const MOST_ROWS: usize = 1000;

pub(super) fn of_report(report: &Report, layout: &Layout) -> String {
    let parts = layout.by.map_or_else(|| usual_parts(report), |by| vec![by]);
    let top = layout.top.or(Some(MOST_ROWS));
    let table = |by| rows::table(report, &Layout { by: Some(by), top, ..layout.clone() });
    let notes = report.notes().into_iter().chain(report.diagnostics.iter().map(problem));
    page(&headline(report), notes, parts.into_iter().map(table))
}

pub(super) fn of_comparison(comparison: &Comparison, layout: &Layout) -> String {
    let layout = Layout { top: layout.top.or(Some(MOST_ROWS)), ..layout.clone() };
    let tables = comparison::tables(comparison, &layout).into_iter();
    page(&comparison.headline(), comparison.notes.iter().cloned(), tables)
}

fn usual_parts(report: &Report) -> Vec<By> {
    match report.kind {
        Kind::Unknown => return Vec::new(),
        Kind::Statistics => return vec![By::Counter],
        _ => {}
    }
    let generics = report.groups(By::Generic).unwrap_or_default();
    let mut parts = vec![By::Opcode, By::Function];
    parts.extend(generics.iter().any(|group| group.copies > 1).then_some(By::Generic));
    parts.extend((report.kind == Kind::Wasm).then_some(By::Section));
    parts.push(if report.kind == Kind::PassLog { By::Pass } else { By::Step });
    parts.extend([By::Call, By::Import, By::Counter]);
    parts
}

fn problem(Diagnostic { severity, line, length, message, .. }: &Diagnostic) -> String {
    match length {
        0 => format!("{severity}: {message}"),
        _ => format!("{severity} on line {line}: {message}"),
    }
}

fn page(
    headline: &str,
    notes: impl Iterator<Item = String>,
    tables: impl Iterator<Item = Table>,
) -> String {
    let notes: String = notes.map(|note| format!("<p>{}</p>\n", escaped(&note))).collect();
    let tables: String =
        tables.filter(|table| !table.rows.is_empty()).map(|table| details(&table)).collect();
    let (headline, style) = (escaped(headline), include_str!("html.css"));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>irstat: {headline}</title>\n<style>\n{style}</style>\n\
         <main>\n<h1>{headline}</h1>\n{notes}{tables}</main>\n</html>\n"
    )
}

fn details(Table { titles, rows }: &Table) -> String {
    let headings: String = titles.iter().map(|title| format!("<th>{title}</th>")).collect();
    let mut html = format!(
        "<details open><summary>By {}</summary><table>\n<tr>{headings}</tr>\n",
        titles[0].to_lowercase()
    );
    for row in rows {
        let class = if row.role == Role::Item { "" } else { " class=\"minor\"" };
        let _ = write!(html, "<tr{class}><td>{}</td>", escaped(&row.name));
        for (index, cell) in row.cells.iter().enumerate() {
            let attribute = match *cell {
                Cell::Share(share) if titles[index + 1] == "Share" => {
                    format!(" class=\"share\" style=\"--size:{share:.1}%\"")
                }
                Cell::Change(1..) => " class=\"more\"".to_owned(),
                Cell::Change(..=-1) => " class=\"less\"".to_owned(),
                _ => String::new(),
            };
            let _ = write!(html, "<td{attribute}>{}</td>", cell.text());
        }
        html += "</tr>\n";
    }
    html + "</table></details>\n"
}

/// For the content of an element. The user's text is never put in an attribute.
fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
