//! The exports behind `npm/`. Values cross as JSON, so a report is the very one that the command prints.

use irstat_core::{By, Comparison, Document, Format, Layout, Pipeline};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn count(input: &[u8], by: Option<String>, is_unique: bool) -> Result<String, JsError> {
    let mut layout = json();
    layout.by = rows(by)?;
    let report = Document::from_bytes(input).report_for(layout.by.unwrap_or_default());
    Ok(if is_unique { report.without_repeats() } else { report }.render(&layout))
}

#[wasm_bindgen]
pub fn compare(before: &[u8], after: &[u8], by: Option<String>) -> Result<String, JsError> {
    let [before, after] = [before, after].map(|bytes| Document::from_bytes(bytes).into_report());
    Ok(Comparison::by(&before, &after, rows(by)?.unwrap_or(By::Function)).render(&json()))
}

#[wasm_bindgen]
pub fn compare_within(input: &[u8], by: Option<String>) -> Result<String, JsError> {
    let sides = Document::from_bytes(input).sides();
    let [before, after] =
        sides.ok_or_else(|| JsError::new("this is neither a patch of IR nor a pair"))?;
    Ok(Comparison::by(before.report(), after.report(), rows(by)?.unwrap_or(By::Function))
        .render(&json()))
}

/// The report, and then the last stage if that is whole.
#[wasm_bindgen]
pub fn run(input: &[u8], pipeline: &str) -> Result<Vec<String>, JsError> {
    let pipeline: Pipeline = serde_json::from_str(pipeline)?;
    let run = Document::from_bytes(input).run(&pipeline)?;
    Ok([run.report().render(&json())].into_iter().chain(run.output().map(str::to_owned)).collect())
}

fn json() -> Layout {
    let mut layout = Layout::default();
    layout.format = Format::Json;
    layout
}

fn rows(by: Option<String>) -> Result<Option<By>, JsError> {
    let named = |name: String| By::named(&name).ok_or(format!("nothing is grouped by `{name}`"));
    by.map(named).transpose().map_err(|message| JsError::new(&message))
}
