//! Two versions of a function, side by side.

use irstat_session::Diff;
use yew::prelude::*;

use crate::bridge::Browser;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub browser: Browser,
    pub diff: Diff,
}

#[component]
pub(super) fn SideBySide(Props { browser, diff }: &Props) -> Html {
    let node = use_node_ref();
    let (parent, browser) = (node.clone(), browser.clone());
    use_effect_with(diff.clone(), move |Diff { before, after, .. }| {
        parent.cast().inspect(|parent| browser.show_diff(parent, before, after));
    });
    html! {<>
        <div class="sides" aria-hidden="true">
            <span>{ if diff.before.is_empty() { "Before: no code" } else { "Before" } }</span>
            <span>{ if diff.after.is_empty() { "After: no code" } else { "After" } }</span>
        </div>
        <div class="diff" ref={node} />
    </>}
}
