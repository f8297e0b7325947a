//! The TypeScript side of the page, `web/glue/browser.ts`, as Rust sees it.

use irstat_session::{Entries, Problem, Snapshot};
use js_sys::Promise;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlInputElement};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone, PartialEq)]
    pub type Browser;

    #[wasm_bindgen(method, getter)]
    pub fn examples(this: &Browser) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn lessons(this: &Browser) -> JsValue;
    #[wasm_bindgen(method, js_name = toggleTheme)]
    pub fn toggle_theme(this: &Browser);
    #[wasm_bindgen(method)]
    pub fn present(this: &Browser);
    #[wasm_bindgen(method)]
    pub fn start(this: &Browser, editor: &Element, lesson: &Element, listener: JsValue);
    #[wasm_bindgen(method)]
    pub fn show(this: &Browser, view: JsValue, window: JsValue);

    #[wasm_bindgen(method, js_name = openExample)]
    pub fn open_example(this: &Browser, number: usize);
    #[wasm_bindgen(method, js_name = openLesson)]
    pub fn open_lesson(this: &Browser, number: usize);
    #[wasm_bindgen(method)]
    pub fn generate(this: &Browser, command: &str, keeps_view: bool);
    #[wasm_bindgen(method, js_name = openEmpty)]
    pub fn open_empty(this: &Browser);
    #[wasm_bindgen(method, js_name = openChosen)]
    pub fn open_chosen(this: &Browser, input: &HtmlInputElement);
    #[wasm_bindgen(method, js_name = showFile)]
    pub fn show_file(this: &Browser, name: &str);
    #[wasm_bindgen(method, js_name = listDrafts)]
    pub fn list_drafts(this: &Browser);
    #[wasm_bindgen(method, js_name = openDraft)]
    pub fn open_draft(this: &Browser, id: &str);
    #[wasm_bindgen(method, js_name = deleteDraft)]
    pub fn delete_draft(this: &Browser, id: &str);

    #[wasm_bindgen(method)]
    pub fn pin(this: &Browser);
    #[wasm_bindgen(method, js_name = setBaseline)]
    pub fn set_baseline(this: &Browser, text: Option<&str>);
    #[wasm_bindgen(method, js_name = openBaseline)]
    pub fn open_baseline(this: &Browser, input: &HtmlInputElement);

    #[wasm_bindgen(method)]
    pub fn reveal(this: &Browser, place: JsValue, takes_focus: bool);
    #[wasm_bindgen(method)]
    pub fn step(this: &Browser, direction: i32);
    #[wasm_bindgen(method, js_name = showDiff)]
    pub fn show_diff(this: &Browser, parent: &Element, before: &str, after: &str);
    #[wasm_bindgen(method, js_name = showCode)]
    pub fn show_code(this: &Browser, parent: &Element, code: &str);
    #[wasm_bindgen(method)]
    pub fn draw(this: &Browser, parent: &Element, drawing: &str, detail: &str);
    /// Saves the first element that `selector` finds as a picture.
    #[wasm_bindgen(method, js_name = saveChart)]
    pub fn save_chart(this: &Browser, selector: &str, name: &str);

    #[wasm_bindgen(method)]
    pub fn links(this: &Browser) -> Promise;
    #[wasm_bindgen(method)]
    pub fn copy(this: &Browser, text: &str);
    #[wasm_bindgen(method, js_name = copyReport)]
    pub fn copy_report(this: &Browser, format: &str);
    #[wasm_bindgen(method, js_name = downloadReport)]
    pub fn download_report(this: &Browser, format: &str, name: &str);
    /// Copies, downloads or opens the text of the stage that is shown.
    #[wasm_bindgen(method, js_name = useOutput)]
    pub fn use_output(this: &Browser, action: &str, name: &str);
}

#[derive(Deserialize)]
pub(crate) enum Event {
    /// A new text, with the view of its link, example or lesson.
    Opened(Origin, Entries),
    /// A change to the view, from a drawing or a lesson.
    Set(Entries),
    /// The line that the editor's cursor is now on.
    Cursor(usize),
    /// What the full parser found wrong.
    Faults(Vec<Problem>),
    /// The phase of a long run and the share that is done, or its end.
    Running(Option<(String, f64)>),
    /// Whether the passes are to stop, as they took the worker down.
    Paused(bool),
    /// Another of the open files is in the editor.
    Moved(Origin),
    Snapshot(Box<Snapshot>),
    Marks(Marks),
    Drafts(Vec<Draft>),
    Progress(Option<f64>),
    Notice(String),
    /// Word that something worked, which goes away by itself.
    Done(String),
}

#[derive(Clone, Default, PartialEq, Deserialize)]
pub(crate) struct Origin {
    pub title: String,
    pub recipe: Option<Recipe>,
    pub files: Option<Vec<String>>,
}

#[derive(Clone, PartialEq, Deserialize)]
pub(crate) struct Recipe {
    pub command: String,
    pub code: String,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub(crate) struct Marks {
    /// Of the one at the cursor, from 1. 0 if the cursor is on none.
    pub position: u64,
    pub count: u64,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Draft {
    pub id: String,
    pub title: String,
    pub about: String,
    pub is_open: bool,
}

#[derive(Deserialize)]
pub(crate) struct Example {
    pub title: String,
    pub about: String,
}

pub(crate) fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_throw()
}

pub(crate) fn from_js<Value: DeserializeOwned>(value: JsValue) -> Value {
    serde_wasm_bindgen::from_value(value).unwrap_throw()
}
