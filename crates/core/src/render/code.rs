//! Subzero's `-szstats` lines.

use std::fmt::Write;

use super::printable;
use crate::Report;

pub(super) fn szstats(report: &Report) -> String {
    let functions = report.functions.iter().map(|it| (printable(&it.name), &it.counts.code));
    let mut text = String::new();
    for (name, code) in functions.chain([("_FINAL_".to_owned(), &report.totals.code)]) {
        let Some(code) = code else { continue };
        let rows = [
            ("Inst Count", code.instructions),
            ("Regs Saved", code.regs_saved),
            ("Frame Bytes", code.frame_bytes),
            ("Spills", code.spills),
            ("Fills", code.fills),
            ("Spills+Fills", code.spills.saturating_add(code.fills)),
        ];
        rows.into_iter()
            .for_each(|(label, value)| _ = writeln!(text, "|{name}|{label:12}|{value}"));
    }
    text
}
