//! Small inputs that several parts of the page have.

use irstat_session::View;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

use crate::bridge::Browser;
use crate::page::Page;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pick {
    File,
    Files,
    Folder,
}

/// Hidden, as its own look cannot be styled. [`click_on`] opens it.
pub(crate) fn file_input(
    page: &Page,
    id: &'static str,
    pick: Pick,
    open: fn(&Browser, &HtmlInputElement),
) -> Html {
    let onchange =
        page.on(move |page, event: Event| open(&page.browser, &event.target_unchecked_into()));
    html! { <input {id} type="file" hidden=true multiple={pick == Pick::Files} webkitdirectory={pick == Pick::Folder} {onchange} /> }
}

pub(crate) fn click_on(id: &'static str) -> Callback<MouseEvent> {
    Callback::from(move |_| element(id).iter().for_each(HtmlElement::click))
}

pub(crate) fn focus(id: &str) {
    let _ = element(id).map(|element| element.focus());
}

fn element(id: &str) -> Option<HtmlElement> {
    web_sys::window()?.document()?.get_element_by_id(id)?.dyn_into().ok()
}

pub(crate) fn filter(page: &Page) -> Html {
    let oninput = page.on(|page, event: InputEvent| {
        let filter = event.target_unchecked_into::<HtmlInputElement>().value();
        page.update_view(|view| view.filter = filter);
    });
    let value = page.view.filter.clone();
    html! { <input type="search" placeholder="Filter by name" aria-label="Filter by name" spellcheck="false" {value} {oninput} /> }
}

/// A row of buttons, of which one is down.
pub(crate) fn choices<Choice: Copy + PartialEq + 'static>(
    page: &Page,
    label: &'static str,
    choices: impl IntoIterator<Item = (Choice, &'static str)>,
    chosen: Choice,
    choose: fn(&mut View, Choice),
) -> Html {
    let buttons = choices.into_iter().map(|(choice, name)| {
        let onclick = page.sets(move |view| choose(view, choice));
        html! { <button aria-pressed={(choice == chosen).to_string()} {onclick}>{ name }</button> }
    });
    html! { <div class="choices" role="group" aria-label={label}>{ for buttons }</div> }
}
