//! Light or dark: the system's choice, until the user makes one.

use gloo_utils::{document_element, window};
use wasm_bindgen::JsCast;
use web_sys::{CssStyleDeclaration, HtmlElement, Storage};

use super::dom::media_matches;

const KEY: &str = "irstat.theme";
const PROPERTY: &str = "color-scheme";

pub(crate) fn restore() {
    let chosen = storage().and_then(|storage| storage.get_item(KEY).ok()?);
    let _ = style().set_property(PROPERTY, &chosen.unwrap_or_default());
}

pub(crate) fn toggle() {
    let is_system_dark = media_matches("(prefers-color-scheme: dark)");
    let chosen = style().get_property_value(PROPERTY).unwrap_or_default();
    let is_dark = if chosen.is_empty() { is_system_dark } else { chosen == "dark" };
    let next = match (is_dark, is_system_dark) {
        (true, true) => "light",
        (false, false) => "dark",
        _ => "",
    };
    let _ = style().set_property(PROPERTY, next);
    // With storage switched off, the choice lasts until the page closes.
    let _ = storage().map(|storage| storage.set_item(KEY, next));
}

fn style() -> CssStyleDeclaration {
    document_element().unchecked_into::<HtmlElement>().style()
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}
