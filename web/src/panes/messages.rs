//! What has gone wrong, and what has just been done.

use yew::prelude::*;

use crate::page::{self, Action, Notice, Page, changes};
use crate::parts::controls::{calls, link};
use crate::parts::icon::{Icon, icon_button};
use crate::parts::text::sentence;

const UNSAVED: &str =
    "the browser's storage is full or switched off, so this text will not survive a reload";

/// An open dialog covers the page, and so has them itself.
pub(crate) fn messages(page: &Page) -> Html {
    html! { if !page.is_sharing { { all(page) } } }
}

pub(super) fn all(page: &Page) -> Html {
    let notice = match &page.notice {
        Some(Notice::Failure(message)) => Some(message.as_str()),
        Some(Notice::Unsaved { is_dismissed: false }) => Some(UNSAVED),
        _ => None,
    };
    let dismiss = changes(|model| match &mut model.notice {
        Some(Notice::Unsaved { is_dismissed }) => *is_dismissed = true,
        notice => *notice = None,
    });
    // It fades, and a new key starts that again.
    let toast = page.toast.iter().map(|toast| html! {
        <p key={toast.number} class={classes!("done", (toast.text.len() > 20 || toast.action.is_some()).then_some("lasting"))} onanimationend={|_| page::update(|model| model.toast = None)}>
            <span>{ &toast.text }</span>
            if let Some(action) = &toast.action {
                { offer(action) }
            }
        </p>
    });
    html! {
        <div class="messages" role="status">
            if let Some(notice) = notice {
                <div class="notice" role="alert">
                    <p>{ sentence(notice) }</p>
                    { icon_button(Icon::Close, "Dismiss", dismiss) }
                </div>
            }
            <>{ for toast }</>
        </div>
    }
}

fn offer(Action { label, run }: &Action) -> Html {
    let run = run.clone();
    let onclick = calls(move || {
        page::update(|model| model.toast = None);
        run();
    });
    link(label, onclick)
}
