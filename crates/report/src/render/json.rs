//! Reports and comparisons as JSON.

use serde::Serialize;

use crate::{By, Group, Layout, RemarkGroup, Report, remarks};

#[derive(Serialize)]
struct Saved<'a> {
    #[serde(flatten)]
    report: &'a Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<Vec<&'a Group>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remark_groups: Option<Vec<RemarkGroup>>,
}

pub(super) fn of_report(report: &Report, layout: &Layout) -> String {
    let by = layout.rows_of(report);
    let top = layout.top.unwrap_or(usize::MAX);
    let is_of_remarks = remarks::are_rows(report, by);
    let remark_groups = is_of_remarks.then(|| report.remark_groups(by)).flatten().map(|groups| {
        let order = layout.order_remark_groups(&groups).into_iter().take(top);
        order.map(|index| groups[index].clone()).collect()
    });
    let groups = report.groups(by).filter(|_| !is_of_remarks);
    let groups = groups.as_ref().map(|groups| {
        layout.order_groups(groups).into_iter().take(top).map(|index| &groups[index]).collect()
    });
    let is_chosen = layout.sort.is_some() || layout.filter.is_some() || layout.top.is_some();
    let trimmed = (by == By::Function && is_chosen).then(|| {
        let order = layout.order_functions(&report.functions).into_iter().take(top);
        let functions = order.map(|index| report.functions[index].clone()).collect();
        Report { functions, ..report.clone() }
    });
    line(&Saved { report: trimmed.as_ref().unwrap_or(report), groups, remark_groups })
}

/// One line of JSON. Beyond what JSON demands, the controls that a terminal obeys are escaped.
pub(super) fn line(value: &impl Serialize) -> String {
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
