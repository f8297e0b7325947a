//! The text that the passes made.

use irstat_session::panels::Snapshot;
use irstat_session::worker::Output;
use yew::prelude::*;

use crate::browser::Outcome;
use crate::page::{self, counting, opening};
use crate::parts::code::Viewer;
use crate::parts::controls::{button, calls, copier, downloader};

pub(super) fn panel(snapshot: &Snapshot, text: &str) -> Html {
    let is_assembly = !snapshot.counters.code.is_empty();
    let name = if is_assembly { "output.s" } else { "output.ll" };
    let open = calls(move || {
        page::spawn(async move { whole().await.map(|text| opening::made_text(name, &text)) })
    });
    html! {<>
        <div class="toolbar ruled">
            <h2>{ name }</h2>
            if !is_assembly {
                { button("Open in the editor", open) }
            }
            { copier("Copy", whole) }
            { downloader("Download", name, whole) }
        </div>
        <Viewer text={text.to_owned()} />
    </>}
}

/// The panel has only the start of a long text, or one function of it.
async fn whole() -> Outcome<String> {
    Ok(counting::ask(Output {}).await??)
}
