//! A report or a comparison as one HTML file, which has no script and loads nothing.

use std::fmt::Write;

use super::table::{Role, Table};
use super::{comparison, execution, headline, rows};
use crate::table::Cell;
use crate::{By, Comparison, Diagnostic, Kind, Layout, Report, printable};

/// The rows of each table, unless the layout says otherwise.
const MOST_ROWS: usize = 1000;

/// A headline, with the sentences and the tables under it.
struct Part {
    headline: String,
    notes: Vec<String>,
    tables: Vec<Table>,
}

pub(crate) fn of_report(
    report: &Report,
    comparison: Option<&Comparison>,
    layout: &Layout,
) -> String {
    let layout = &bounded(layout);
    let rows = layout.by.map_or_else(|| usual_rows(report), |by| vec![by]);
    let table = |by| rows::table(report, &Layout { by: Some(by), ..layout.clone() });
    let counts = Part {
        headline: headline(report, str::to_owned),
        notes: report.notes().into_iter().chain(report.diagnostics.iter().map(problem)).collect(),
        tables: rows.into_iter().map(table).collect(),
    };
    // The changes come first, as the counts can run to a thousand rows.
    let changes = comparison.map(|comparison| changes(comparison, layout));
    let run = report.execution.as_ref().map(|run| Part {
        headline: execution::headline(report),
        notes: run.output.lines().take(MOST_ROWS).map(str::to_owned).collect(),
        tables: Vec::new(),
    });
    page(&Vec::from_iter(changes.into_iter().chain(run).chain([counts])), layout)
}

pub(super) fn of_comparison(comparison: &Comparison, layout: &Layout) -> String {
    page(&[changes(comparison, &bounded(layout))], layout)
}

fn bounded(layout: &Layout) -> Layout {
    Layout { top: layout.top.or(Some(MOST_ROWS)), ..layout.clone() }
}

fn changes(comparison: &Comparison, layout: &Layout) -> Part {
    let summary = Some(comparison.summary()).filter(|summary| !summary.is_empty());
    Part {
        headline: comparison.headline(),
        notes: summary.into_iter().chain(comparison.notes.iter().cloned()).collect(),
        tables: comparison::tables(comparison, layout).into(),
    }
}

fn usual_rows(report: &Report) -> Vec<By> {
    match report.kind {
        Kind::Unknown => return Vec::new(),
        Kind::Statistics => return vec![By::Counter],
        Kind::Remarks => return vec![By::Pass, By::Function, By::Remark, By::Call],
        _ => {}
    }
    let generics = report.groups(By::Generic).unwrap_or_default();
    let mut rows = vec![By::Opcode, By::Function];
    rows.extend(generics.iter().any(|group| group.copies > 1).then_some(By::Generic));
    rows.extend((report.files.len() > 1).then_some(By::File));
    rows.extend((report.kind == Kind::Wasm).then_some(By::Section));
    rows.push(if report.kind == Kind::PassLog { By::Pass } else { By::Step });
    rows.extend([By::Call, By::Import, By::Remark, By::Counter]);
    rows
}

fn problem(Diagnostic { severity, line, length, message, .. }: &Diagnostic) -> String {
    match length {
        0 => format!("{severity}: {message}"),
        _ => format!("{severity} on line {line}: {message}"),
    }
}

fn page(parts: &[Part], layout: &Layout) -> String {
    let title = escaped(layout.title.as_ref().unwrap_or(&parts[0].headline));
    let name = layout.title.as_ref().map(|_| format!("<header>{title}</header>\n"));
    let body: String = name.into_iter().chain(parts.iter().map(section)).collect();
    let style = include_str!("html.css");
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>irstat: {title}</title>\n<style>\n{style}</style>\n\
         <main>\n{body}</main>\n</html>\n"
    )
}

fn section(Part { headline, notes, tables }: &Part) -> String {
    let notes: String = notes.iter().map(|note| format!("<p>{}</p>\n", escaped(note))).collect();
    let tables: String =
        tables.iter().filter(|table| !table.rows.is_empty()).map(details).collect();
    format!("<h1>{}</h1>\n{notes}{tables}", escaped(headline))
}

fn details(Table { titles, rows }: &Table) -> String {
    let headings: String = titles.iter().map(|title| format!("<th>{title}</th>")).collect();
    let mut html = format!(
        "<details open><summary>By {}</summary><table>\n<tr>{headings}</tr>\n",
        titles[0].to_lowercase()
    );
    for row in rows {
        let class = if row.role == Role::Item { "" } else { " class=\"minor\"" };
        let _ = write!(html, "<tr{class}><td>{}{}</td>", escaped(&row.name), row.place(escaped));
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
