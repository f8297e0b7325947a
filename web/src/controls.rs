//! Small inputs that several parts of the page have.

use irstat_session::View;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

use crate::bridge::Browser;
use crate::icon::{Icon, icon};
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

/// The browser closes a popover on Escape and on a click outside it.
pub(crate) fn menu(name: &'static str, onclick: Callback<MouseEvent>, items: Html) -> Html {
    html! {<>
        <button class="quiet" popovertarget={name} {onclick}>{ name }{ icon(Icon::Down) }</button>
        <div class="menu" id={name} popover="auto">{ items }</div>
    </>}
}

pub(crate) fn item(
    menu: &'static str,
    title: &str,
    about: &str,
    onclick: Callback<MouseEvent>,
) -> Html {
    html! {
        <button class="item" popovertarget={menu} popovertargetaction="hide" {onclick}>
            <span>{ title }</span><small>{ about }</small>
        </button>
    }
}

pub(crate) fn button(text: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button {onclick}>{ text }</button> }
}

/// `shown` is the value in words.
pub(crate) fn slider(
    label: &str,
    [least, value, most]: [i32; 3],
    shown: &str,
    slide: Callback<i32>,
) -> Html {
    let oninput = slide.reform(|event: InputEvent| {
        event.target_unchecked_into::<HtmlInputElement>().value_as_number() as i32
    });
    let [min, value, max] = [least.min(value), value, most.max(value)].map(|it| it.to_string());
    html! {
        <label class="slider">
            <span>{ label }</span>
            <input type="range" aria-label={label.to_owned()} {min} {max} {value} {oninput} />
            <b>{ shown }</b>
        </label>
    }
}

/// Buttons that save the element that `selector` finds, in a file whose name starts with `stem`.
pub(crate) fn savers(page: &Page, selector: &'static str, stem: &'static str) -> Html {
    let buttons = [("SVG", "svg"), ("PNG", "png")].into_iter().map(|(text, extension)| {
        let onclick = page.on(move |page, _| page.browser.save_chart(selector, &format!("{stem}.{extension}")));
        html! { <button class="link" aria-label={format!("Save the {stem} as {text}")} {onclick}>{ text }</button> }
    });
    html! { <small class="savers">{ for buttons }</small> }
}
