//! The text that the passes made.

use irstat_session::Snapshot;
use yew::prelude::*;

use super::drawing::code;
use crate::controls::button;
use crate::page::Page;

pub(crate) fn panel(page: &Page, text: &str, snapshot: &Snapshot) -> Html {
    let is_assembly = !snapshot.counters.code.is_empty();
    let name = if is_assembly { "output.s" } else { "output.ll" };
    let act = |action| page.on(move |page, _| page.browser.use_output(action, name));
    html! {<>
        <div class="toolbar ruled">
            <h2>{ name }</h2>
            if !is_assembly {
                { button("Open in the editor", act("open")) }
            }
            { button("Copy", act("copy")) }
            { button("Download", act("download")) }
        </div>
        { code(page, text) }
    </>}
}
