//! The worker's exports. They convert values and do nothing else.
//!
//! The worker comes in two builds, so that the first load is small. Where the starter lacks the code
//! for a call it says so, and the page starts the full build instead.

use irstat_core::{Format, Generator};
use irstat_session::{Entries, View};
use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::prelude::*;

type Result<T = JsValue> = std::result::Result<T, JsError>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    #[wasm_bindgen(typescript_type = "(phase: string, done: number) => void")]
    pub type Watcher;
    #[wasm_bindgen(method)]
    fn call(this: &Watcher, receiver: JsValue, phase: &str, done: f64);
}

const IS_FULL: bool = cfg!(feature = "full");

/// Where this always fails, the compiler drops all that follows the call.
#[inline(always)]
fn require(is_present: bool) -> Result<()> {
    if is_present { Ok(()) } else { Err(JsError::new("needs the full build")) }
}

fn failure(reason: String) -> JsError {
    JsError::new(&reason)
}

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

    pub fn snapshot(&mut self, view: JsValue, window: JsValue, watcher: &Watcher) -> Result {
        let (view, window) = (from_value(view)?, from_value(window)?);
        let snapshot = if IS_FULL {
            self.session.follow(&view, &mut |phase, done| watcher.call(JsValue::NULL, phase, done));
            Some(self.session.snapshot(&view, window))
        } else {
            self.session.plain_snapshot(&view, window)
        };
        require(snapshot.is_some())?;
        Ok(to_value(&snapshot)?)
    }

    pub fn verdicts(&self) -> Result {
        require(IS_FULL)?;
        Ok(to_value(&self.session.verdicts())?)
    }

    pub fn check(&self) -> Result {
        require(IS_FULL)?;
        Ok(to_value(&self.session.check())?)
    }

    pub fn output(&self) -> Result<String> {
        require(IS_FULL)?;
        self.session.output().map(str::to_owned).map_err(failure)
    }

    /// `entries` change the view, or make one if there is none.
    pub fn measure(&mut self, view: JsValue, entries: JsValue, name: &str) -> Result<f64> {
        require(IS_FULL)?;
        let view = from_value::<Option<View>>(view)?.unwrap_or_default();
        let number = self.session.measure(&view, &from_value::<Entries>(entries)?, name);
        number.map(|number| number as f64).map_err(failure)
    }

    pub fn listing(&self, index: usize) -> String {
        self.session.listing(index)
    }

    pub fn marks(&self, view: JsValue) -> Result<Vec<usize>> {
        Ok(self.session.marks(&from_value(view)?))
    }

    pub fn export(&self, view: JsValue, format: &str) -> Result<String> {
        require(IS_FULL)?;
        Ok(self.session.export(&from_value(view)?, Format::named(format).unwrap_or_default()))
    }

    /// The report of all that is open, as JSON.
    pub fn saved(&self) -> Result<String> {
        require(IS_FULL)?;
        Ok(self.session.export(&View::default(), Format::Json))
    }

    pub fn links(&self, view: JsValue, base: &str, lesson: Option<String>) -> Result {
        require(IS_FULL)?;
        Ok(to_value(&self.session.links(&from_value(view)?, base, lesson))?)
    }
}

#[wasm_bindgen(js_name = openLink)]
pub fn open_link(url: &str) -> Result {
    Ok(to_value(&irstat_session::open_link(url).map_err(failure)?)?)
}

/// The program whose first line is `command`.
#[wasm_bindgen]
pub fn generate(command: &str) -> Result<String> {
    let generator = Generator::of_text(command)
        .ok_or_else(|| "these are no options of the generator".to_owned());
    generator.and_then(|it| it.generate()).map_err(failure)
}
