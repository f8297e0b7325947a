//! A report or a comparison as one HTML file, which has no script and loads nothing.

use std::fmt::Write;

use super::table::{Cell, Role, Table};
use super::{printable, rows};
use crate::{By, Comparison, Kind, Layout, Report};

/// The rows of each table, unless the layout says otherwise.
const MOST_ROWS: usize = 1000;

impl Report {
    pub(super) fn html(&self, layout: &Layout) -> String {
        let has_generics =
            || self.groups(By::Generic).is_some_and(|all| all.iter().any(|it| it.copies > 1));
        let parts = match (layout.by, self.kind) {
            (Some(by), _) => vec![by],
            (_, Kind::Unknown) => Vec::new(),
            (_, Kind::Statistics) => vec![By::Counter],
            _ => [
                Some(By::Opcode),
                Some(By::Function),
                has_generics().then_some(By::Generic),
                (self.kind == Kind::Wasm).then_some(By::Section),
                Some(if self.kind == Kind::PassLog { By::Pass } else { By::Step }),
                Some(By::Call),
                Some(By::Import),
                Some(By::Counter),
            ]
            .into_iter()
            .flatten()
            .collect(),
        };
        let top = layout.top.or(Some(MOST_ROWS));
        let tables = parts
            .into_iter()
            .map(|by| rows::table(self, &Layout { by: Some(by), top, ..layout.clone() }));
        let problems = self.diagnostics.iter().map(|it| match it.length {
            0 => format!("{}: {}", it.severity, it.message),
            _ => format!("{} on line {}: {}", it.severity, it.line, it.message),
        });
        page(&self.headline(), self.notes().into_iter().chain(problems), tables)
    }
}

impl Comparison {
    pub(super) fn html(&self, layout: &Layout) -> String {
        let layout = Layout { top: layout.top.or(Some(MOST_ROWS)), ..layout.clone() };
        page(&self.headline(), self.notes.iter().cloned(), self.tables(&layout).into_iter())
    }
}

fn page(
    headline: &str,
    notes: impl Iterator<Item = String>,
    tables: impl Iterator<Item = Table>,
) -> String {
    let notes: String = notes.map(|note| format!("<p>{}</p>\n", escaped(&note))).collect();
    let tables: String = tables.filter(|it| !it.rows.is_empty()).map(|it| table(&it)).collect();
    let (headline, style) = (escaped(headline), include_str!("html.css"));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>irstat: {headline}</title>\n<style>\n{style}</style>\n\
         <main>\n<h1>{headline}</h1>\n{notes}{tables}</main>\n</html>\n"
    )
}

fn table(Table { titles, rows }: &Table) -> String {
    let headings: String = titles.iter().map(|it| format!("<th>{it}</th>")).collect();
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
