//! The page. It draws the worker's snapshots and turns clicks into changes of the view.

mod app;
mod bridge;
mod controls;
mod counters;
mod dock;
mod generator;
mod header;
mod icon;
mod list;
mod page;
mod panels;
mod pipeline;
mod share;
mod size;
mod source;
mod text;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn start(browser: bridge::Browser) {
    yew::Renderer::<app::App>::with_props(app::Props { browser }).render();
}
