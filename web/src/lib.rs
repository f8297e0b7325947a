//! The page. It holds the state, asks the worker what that state shows, and draws the answer.
//!
//! [`page`] has the state and all that changes it. [`panes`] and [`panels`] draw it, from [`parts`].
//! [`browser`] is what they need of the browser and of the TypeScript glue.

mod app;
mod browser;
mod page;
mod panels;
mod panes;
mod parts;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn start() {
    browser::theme::restore();
    yew::Renderer::<app::App>::new().render();
}
