//! The exports of the page's worker. They convert values and do nothing else.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    #[wasm_bindgen(typescript_type = "(phase: string, done: number) => void")]
    pub type Watcher;
    #[wasm_bindgen(method)]
    fn call(this: &Watcher, receiver: JsValue, phase: &str, done: f64);
}

#[wasm_bindgen]
pub struct Counter {
    worker: irstat_session::worker::Worker,
    /// The bytes of a base that is still arriving.
    upload: Vec<u8>,
}

#[wasm_bindgen]
impl Counter {
    pub fn empty() -> Self {
        let worker = irstat_session::worker::Worker::new(|| milliseconds() / 1000.0);
        Self { worker, upload: Vec::new() }
    }

    /// Adds to the bytes that [`Self::receive`] will take, which are `size` in all.
    pub fn upload(&mut self, part: &[u8], size: usize) {
        // With room for edits, so that the first keystroke does not copy the text.
        self.upload.reserve_exact((size + size / 64).saturating_sub(self.upload.len()));
        self.upload.extend_from_slice(part);
    }

    pub fn receive(&mut self, base: String) {
        self.worker.receive(base, std::mem::take(&mut self.upload));
    }

    #[wasm_bindgen(js_name = receiveOutputs)]
    pub fn receive_outputs(&mut self, json: &str) -> Result<(), JsError> {
        Ok(self.worker.receive_outputs(json)?)
    }

    /// From the JSON of a `Request` to that of a `Reply`.
    pub fn reply(&mut self, request: &str, watcher: &Watcher) -> Result<String, JsError> {
        let watch = &mut |phase: &str, done| watcher.call(JsValue::NULL, phase, done);
        Ok(serde_json::to_string(&self.worker.reply(request, watch)?)?)
    }
}
