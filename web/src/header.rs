//! The bar across the top: the ways to get a text in, and to share it.

use yew::prelude::*;

use crate::bridge::{Browser, Draft, Example, from_js};
use crate::controls::{Pick, click_on, file_input};
use crate::icon::{Icon, icon, icon_button};
use crate::page::Page;

pub(crate) fn header(page: &Page) -> Html {
    let share =
        page.on(|page, _| page.update(|state| (state.is_sharing, state.done) = (true, None)));
    html! {
        <header>
            <h1>
                <svg viewBox="0 0 16 16" aria-hidden="true">
                    <path class="memory" d="M2 3h12" />
                    <path class="control" d="M2 8h8" />
                    <path class="arithmetic" d="M2 13h4" />
                </svg>
                <span>{ "irstat" }</span>
            </h1>
            <nav aria-label="Texts">
                { menu("Examples", Callback::noop(), examples(page)) }
                { menu("Open", page.on(|page, _| page.browser.list_drafts()), openings(page)) }
            </nav>
            <p class="motto">{ "Counted in your browser. Nothing is uploaded." }</p>
            { icon_button(Icon::Theme, "Switch between light and dark", page.on(|page, _| page.browser.toggle_theme())) }
            <button class="primary" onclick={share}>{ icon(Icon::Link) }{ "Share" }</button>
        </header>
    }
}

/// The browser closes a popover on Escape and on a click outside it.
fn menu(name: &'static str, onclick: Callback<MouseEvent>, items: Html) -> Html {
    html! {<>
        <button class="quiet" popovertarget={name} {onclick}>{ name }{ icon(Icon::Down) }</button>
        <div class="menu" id={name} popover="auto">{ items }</div>
    </>}
}

fn item(menu: &'static str, title: &str, about: &str, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button class="item" popovertarget={menu} popovertargetaction="hide" {onclick}>
            <span>{ title }</span><small>{ about }</small>
        </button>
    }
}

fn examples(page: &Page) -> Html {
    let examples: Vec<Example> = from_js(page.browser.examples());
    let items = examples.iter().enumerate().map(|(number, Example { title, about })| {
        item("Examples", title, about, page.on(move |page, _| page.browser.open_example(number)))
    });
    items.collect()
}

fn openings(page: &Page) -> Html {
    let picker = |id, title, about, pick| {
        html! {<>
            { item("Open", title, about, click_on(id)) }
            { file_input(page, id, pick, Browser::open_chosen) }
        </>}
    };
    html! {<>
        { item("Open", "Empty text", "To paste or type into", page.on(|page, _| page.browser.open_empty())) }
        { picker("files", "Files…", "Or drop them anywhere on the page", Pick::Files) }
        { picker("folder", "Folder…", "Counts every .ll or .wasm file in it", Pick::Folder) }
        if !page.drafts.is_empty() {
            <h2>{ "Drafts in this browser" }</h2>
            { for page.drafts.iter().map(|it| draft(page, it)) }
        }
    </>}
}

fn draft(page: &Page, Draft { id, title, about, is_open }: &Draft) -> Html {
    let call = |method: fn(&Browser, &str)| {
        let id = id.clone();
        page.on(move |page, _| method(&page.browser, &id))
    };
    html! {
        <div class="draft" key={id.as_str()}>
            { item("Open", title, about, call(Browser::open_draft)) }
            if *is_open {
                <small>{ "open" }</small>
            } else {
                { icon_button(Icon::Bin, format!("Delete {title}"), call(Browser::delete_draft)) }
            }
        </div>
    }
}
