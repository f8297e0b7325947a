//! The bar across the top: the ways to get a text in, and to share it.

use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::bridge::{Browser, Draft, Example, from_js};
use crate::controls::{Pick, click_on, file_input, item, menu};
use crate::generator;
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
                { menu("Examples", Callback::noop(), offers(page, "Examples", page.browser.examples(), Browser::open_example)) }
                { menu("Open", page.on(|page, _| page.browser.list_drafts()), openings(page)) }
                { menu("Lessons", Callback::noop(), offers(page, "Lessons", page.browser.lessons(), Browser::open_lesson)) }
                <button class="quiet" title="Make a program from a seed" onclick={page.on(|page, _| generator::next(page))}>{ "Generate" }</button>
            </nav>
            <p class="motto">{ "Counted in your browser. Nothing is uploaded." }</p>
            { icon_button(Icon::Present, "Present", page.on(|page, _| page.browser.present())) }
            { icon_button(Icon::Theme, "Switch between light and dark", page.on(|page, _| page.browser.toggle_theme())) }
            <button class="primary" onclick={share}>{ icon(Icon::Link) }{ "Share" }</button>
        </header>
    }
}

fn offers(page: &Page, menu: &'static str, list: JsValue, open: fn(&Browser, usize)) -> Html {
    let list: Vec<Example> = from_js(list);
    let items = list.iter().enumerate().map(|(number, Example { title, about })| {
        item(menu, title, about, page.on(move |page, _| open(&page.browser, number)))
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
