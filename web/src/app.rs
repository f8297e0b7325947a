//! Lays out the page, and connects its state to the browser.

use irstat_session::{Tab, Window};
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use crate::bridge::{Browser, from_js, to_js};
use crate::icon::{Icon, icon_button};
use crate::page::{Page, State};
use crate::share::ShareDialog;
use crate::{counters, dock, header, source, text};

#[derive(PartialEq, Properties)]
pub(crate) struct Props {
    pub browser: Browser,
}

#[component]
pub(crate) fn App(Props { browser }: &Props) -> Html {
    let page = Page::new(browser.clone(), use_reducer(State::default));
    let (editor, lesson) = (use_node_ref(), use_node_ref());

    let (own, parents) = (page.clone(), [editor.clone(), lesson.clone()]);
    use_effect_with((), move |()| {
        let browser = own.browser.clone();
        let listener = move |event| own.update(move |state| state.receive(from_js(event)));
        let listener = Closure::<dyn Fn(JsValue)>::new(listener).into_js_value();
        let [editor, lesson] = parents.map(|it| it.cast().unwrap_throw());
        browser.start(&editor, &lesson, listener);
    });
    let (browser, snapshot) = (browser.clone(), page.snapshot.as_deref());
    let follows_cursor = snapshot.is_some_and(|it| matches!(it.tab, Tab::Flow | Tab::Assembly));
    let window = Window { cursor: if follows_cursor { page.cursor } else { 0 }, ..page.window };
    use_effect_with((page.view.clone(), window, page.opening), move |(view, window, opening)| {
        if *opening > 0 {
            browser.show(to_js(view), to_js(window));
        }
    });

    let layout = classes!(
        snapshot.is_some_and(|it| dock::wants_room(it.tab)).then_some("roomy"),
        page.is_dock_maximised.then_some("maximised"),
    );
    html! {<>
        { header::header(&page) }
        <main class={layout}>
            { source::pane(&page, &editor) }
            <div class="side">
                <div class="lesson" ref={lesson} />
                <section class="counters" aria-label="Counters">
                    { snapshot.map(|it| counters::counters(&page, it)) }
                </section>
            </div>
            <section class="dock" aria-label="Details">
                { snapshot.map(|it| dock::dock(&page, it)) }
            </section>
        </main>
        { messages(&page) }
        if page.is_sharing {
            <ShareDialog page={page.clone()} />
        }
    </>}
}

fn messages(page: &Page) -> Html {
    let dismiss = page.on(|page, _| page.update(|state| state.notice = None));
    html! {
        <div class="messages" role="status">
            if let Some(notice) = &page.notice {
                <div class="notice" role="alert">
                    <p>{ text::sentence(notice) }</p>
                    { icon_button(Icon::Close, "Dismiss", dismiss) }
                </div>
            }
            { text::confirmation(page) }
        </div>
    }
}
