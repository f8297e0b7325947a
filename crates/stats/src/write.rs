//! Prints reports byte for byte as LLVM does.

use crate::{Row, TITLE};

/// The report of `-stats`. Like LLVM's, it is empty if no counter fired.
pub fn text(rows: &[Row<'_>]) -> String {
    let rows = in_order(rows);
    let Some(largest) = rows.iter().map(|row| row.value).max() else { return String::new() };
    let value_width = largest.to_string().len();
    let group_width = rows.iter().map(|row| row.group.len()).max().unwrap_or(0);
    let lines = rows.iter().map(|Row { value, group, description, .. }| {
        let padding = " ".repeat(group_width - group.len());
        format!("{value:>value_width$} {group}{padding} - {description}\n")
    });
    format!("{}\n{}\n", banner(TITLE), lines.collect::<String>())
}

/// The report of `-stats-json`.
pub fn json(rows: &[Row<'_>]) -> String {
    let line = |row: &Row<'_>| {
        let key = serde_json::Value::from(format!("{}.{}", row.group, row.name));
        format!("\t{key}: {}", row.value)
    };
    format!("{{\n{}\n}}\n", in_order(rows).iter().map(line).collect::<Vec<_>>().join(",\n"))
}

/// The table of `-time-passes` for names and their seconds. Only wall time is known, and LLVM too
/// leaves out the columns that it has nothing for.
pub fn timings(timers: &[(&str, f64)]) -> String {
    let total: f64 = timers.iter().map(|timer| timer.1).sum();
    let mut timers = timers.to_vec();
    timers.sort_by(|left, right| right.1.total_cmp(&left.1));
    timers.push(("Total", total));
    let lines = timers.iter().map(|(name, seconds)| {
        if total < 1e-7 {
            format!("        -----       {name}\n")
        } else {
            format!("  {seconds:7.4} ({:5.1}%)  {name}\n", seconds * 100.0 / total)
        }
    });
    format!(
        "{}  Total Execution Time: {total:.4} seconds ({total:.4} wall clock)\n\n   \
         ---Wall Time---  --- Name ---\n{}\n",
        banner("Pass execution timing report"),
        lines.collect::<String>()
    )
}

fn banner(title: &str) -> String {
    let rule = format!("==={}===", "-".repeat(73));
    format!("{rule}\n{}{title}\n{rule}\n", " ".repeat((80 - title.len()) / 2))
}

fn in_order<'a>(rows: &[Row<'a>]) -> Vec<Row<'a>> {
    let mut rows: Vec<_> = rows.iter().copied().filter(|row| row.value > 0).collect();
    rows.sort_unstable();
    rows
}
