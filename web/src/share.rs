//! The dialog that makes links.

use irstat_core::Link;
use irstat_session::Links;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{HtmlDialogElement, HtmlInputElement};
use yew::prelude::*;

use crate::bridge::from_js;
use crate::controls::button;
use crate::icon::{Icon, icon_button};
use crate::page::{Page, PageProps};
use crate::text::{confirmation, grouped, sentence};

#[component]
pub(crate) fn ShareDialog(PageProps { page }: &PageProps) -> Html {
    let (node, links) = (use_node_ref(), use_state(|| None::<Result<Links, &str>>));
    let (dialog, browser, setter) = (node.clone(), page.browser.clone(), links.setter());
    use_effect_with((), move |()| {
        let _ = dialog.cast::<HtmlDialogElement>().map(|it| it.show_modal());
        spawn_local(async move {
            let links = JsFuture::from(browser.links()).await;
            setter.set(Some(
                links
                    .map(from_js)
                    .map_err(|_| "The links could not be made. Close this and try again."),
            ));
        });
    });
    let dialog = node.clone();
    let close = Callback::from(move |_| {
        dialog.cast::<HtmlDialogElement>().iter().for_each(|it| it.close())
    });
    let onclose =
        page.on(|page, _| page.update(|state| (state.is_sharing, state.done) = (false, None)));
    let content = match &*links {
        None => html! { <p>{ "Making links…" }</p> },
        Some(Err(reason)) => html! { <p>{ *reason }</p> },
        Some(Ok(links)) => offers(page, links),
    };
    html! {
        <dialog ref={node} aria-labelledby="share" {onclose}>
            <div class="toolbar"><h2 id="share">{ "Share" }</h2>{ icon_button(Icon::Close, "Close", close) }</div>
            <p class="note">{ "A link holds its content after the #, which no server ever sees." }</p>
            { content }
            <div class="messages" role="status">{ confirmation(page) }</div>
        </dialog>
    }
}

fn offers(page: &Page, Links { whole, function, numbers, lesson }: &Links) -> Html {
    let is_long = whole.as_ref().map_or(true, |url| url.len() > Link::CHAT_LENGTH);
    let content = if page.origin.files.is_some() && page.view.setup.passes.is_empty() {
        "The counts of all files, without their code"
    } else {
        "The text and what you are looking at"
    };
    html! {<>
        { lesson.as_ref().map(|link| offer(page, "This lesson", "With all its steps", link)) }
        { offer(page, "Everything", content, whole) }
        if let Some((name, link)) = function.as_ref().filter(|_| is_long || page.view.function.is_some()) {
            { offer(page, "One function", name, link) }
        }
        { offer(page, "Numbers only", "No code and no names, so it suits private code", numbers) }
        if let Ok(url) = lesson.as_ref().unwrap_or(whole) {
            <div class="offer" role="group" aria-label="Embed">
                <h3>{ "Embed" }<span>{ "For slides and course pages" }</span></h3>
                { field(page, "Embed", snippet(url)) }
            </div>
        }
    </>}
}

fn offer(page: &Page, title: &'static str, about: &str, link: &Result<String, String>) -> Html {
    let content = match link {
        Err(reason) => html! { <p class="length long">{ sentence(reason) }</p> },
        Ok(url) => {
            let is_long = url.len() > Link::CHAT_LENGTH;
            html! {<>
                { field(page, title, url.clone()) }
                <p class={classes!("length", is_long.then_some("long"))}>
                    { grouped(url.len() as u64) }{ " characters" }
                    if is_long {
                        { format!(": chat may cut a link of more than {}", grouped(Link::CHAT_LENGTH as u64)) }
                    }
                </p>
            </>}
        }
    };
    html! { <div class="offer" role="group" aria-label={title}><h3>{ title }<span>{ about }</span></h3>{ content }</div> }
}

fn field(page: &Page, label: &'static str, text: String) -> Html {
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {<>
        <input readonly=true aria-label={label} value={text.clone()} {onfocus} />
        { button("Copy", page.on(move |page, _| page.browser.copy(&text))) }
    </>}
}

fn snippet(url: &str) -> String {
    let source = url.replacen('#', "?embed#", 1);
    format!("<iframe src=\"{source}\" title=\"irstat\" width=\"960\" height=\"600\"></iframe>")
}
