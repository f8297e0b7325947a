//! The worker's exports. They convert values and do nothing else.
//!
//! The worker comes in several builds, so that the first load is small. A build that lacks the code
//! for a call answers with the name of one that has it, and the page starts that one instead.

use irstat_core::Format;
use irstat_session::View;
use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::prelude::*;

type Result<T = JsValue> = std::result::Result<T, JsError>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

/// In a build that always fails here, the compiler drops all that follows the call.
#[inline(always)]
fn require(build: &str, is_present: bool) -> Result<()> {
    if is_present { Ok(()) } else { Err(JsError::new(&format!("needs build {build}"))) }
}

const IS_FULL: bool = cfg!(feature = "full");

#[wasm_bindgen]
pub struct Session {
    session: irstat_session::Session,
    /// A text that is still arriving.
    upload: String,
}

#[wasm_bindgen]
impl Session {
    pub fn empty() -> Self {
        Self {
            session: irstat_session::Session::new(|| milliseconds() / 1000.0),
            upload: String::new(),
        }
    }

    /// Adds to the text that [`Self::open`] will take, which has at least `length` bytes in all.
    pub fn upload(&mut self, part: &str, length: usize) {
        // With room for edits, so that the first keystroke does not copy the text.
        self.upload.reserve_exact((length + length / 64).saturating_sub(self.upload.len()));
        self.upload.push_str(part);
    }

    pub fn open(&mut self, file: Option<String>) {
        self.session.open(std::mem::take(&mut self.upload), file);
    }

    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(&mut self, name: String, text: &str) {
        self.session.add_file(name, Ok(text));
    }

    #[wasm_bindgen(js_name = addUnreadableFile)]
    pub fn add_unreadable_file(&mut self, name: String, reason: &str) {
        self.session.add_file(name, Err(reason));
    }

    pub fn edit(&mut self, from: usize, to: usize, replacement: &str) {
        self.session.edit(from..to, replacement);
    }

    #[wasm_bindgen(js_name = setBaseline)]
    pub fn set_baseline(&mut self, text: Option<String>) {
        self.session.set_baseline(text);
    }

    pub fn snapshot(&self, view: JsValue, window: JsValue) -> Result {
        require("wasm", cfg!(feature = "wasm") || !self.session.has_wasm())?;
        let (view, window) = (from_value(view)?, from_value(window)?);
        let snapshot = if IS_FULL {
            Some(self.session.snapshot(&view, window))
        } else {
            self.session.plain_snapshot(&view, window)
        };
        require("full", snapshot.is_some())?;
        Ok(to_value(&snapshot)?)
    }

    pub fn listing(&self, index: usize) -> String {
        self.session.listing(index)
    }

    pub fn marks(&self, view: JsValue) -> Result<Vec<usize>> {
        Ok(self.session.marks(&from_value(view)?))
    }

    pub fn export(&self, view: JsValue, format: &str) -> Result<String> {
        require("full", IS_FULL)?;
        Ok(self.session.export(&from_value(view)?, Format::named(format).unwrap_or_default()))
    }

    /// The report of all that is open, as JSON.
    pub fn saved(&self) -> Result<String> {
        require("full", IS_FULL)?;
        Ok(self.session.export(&View::default(), Format::Json))
    }

    pub fn links(&self, view: JsValue, base: &str) -> Result {
        require("full", IS_FULL)?;
        Ok(to_value(&self.session.links(&from_value(view)?, base))?)
    }
}

#[wasm_bindgen(js_name = openLink)]
pub fn open_link(url: &str) -> Result {
    Ok(to_value(&irstat_session::open_link(url).map_err(|reason| JsError::new(&reason))?)?)
}
