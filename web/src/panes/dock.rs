//! The tabs under the editor.

use irstat_session::state::Tab;
use yew::prelude::*;

use super::pipeline;
use crate::browser::dom;
use crate::page::{self, Page, changes};
use crate::panels;
use crate::parts::controls::calls;
use crate::parts::icon::{Icon, icon_button};

pub(crate) fn pane(page: &Page) -> Html {
    // Compiled source has more tabs than leave room for the bar's buttons.
    let compilation = page.snapshot.as_ref().and_then(|snapshot| snapshot.compilation);
    let has_bar = page.state.view.setup.has_work()
        || compilation.is_some_and(|compilation| compilation.has_ir);
    let resize = changes(|model| model.state.is_dock_maximised ^= true);
    let name = page.tab.title();
    // A key of its own gives each tab a panel that starts afresh.
    let panel = page.snapshot.iter().map(|snapshot| html! {
        <div key={name} class="panel" role="tabpanel" aria-label={name}>{ panels::panel(page, snapshot) }</div>
    });
    html! {
        <section class="dock" aria-label="Details">
            if has_bar {
                { pipeline::bar(page) }
            }
            if !page.tabs.is_empty() {
                <div class="tabs">
                    { tabs(page) }
                    if !has_bar && page.tabs.contains(&Tab::Flow) {
                        { pipeline::runner(page) }
                        { pipeline::adder() }
                    }
                    if page.state.is_dock_maximised {
                        { icon_button(Icon::Shrink, "Show the editor again", resize) }
                    } else {
                        { icon_button(Icon::Grow, "Give this the editor's room", resize) }
                    }
                </div>
            }
            <>{ for panel }</>
        </section>
    }
}

fn tabs(page: &Page) -> Html {
    let tabs = &page.tabs;
    let buttons = tabs.iter().enumerate().map(|(index, &tab)| {
        let [left, right] = [tabs.len() - 1, 1].map(|step| tabs[(index + step) % tabs.len()]);
        let onkeydown = move |event: KeyboardEvent| {
            let next = match event.key().as_str() {
                "ArrowLeft" => left,
                "ArrowRight" => right,
                _ => return,
            };
            dom::focus(&format!("#tab-{}", next.name()));
            open(next);
        };
        let is_open = tab == page.tab;
        html! {
            <button
                key={tab.name()}
                id={format!("tab-{}", tab.name())}
                role="tab"
                aria-selected={is_open.to_string()}
                tabindex={if is_open { "0" } else { "-1" }}
                onclick={calls(move || open(tab))}
                {onkeydown}
            >
                { tab.title() }
                if tab == Tab::Compare && page.state.inputs.baseline.is_some() {
                    <span class="dot" title="A baseline is pinned" />
                }
            </button>
        }
    });
    html! { <div role="tablist" aria-label="Details">{ for buttons }</div> }
}

fn open(tab: Tab) {
    let (is_other, was) = (page::now().tab != tab, page::now().tab);
    page::update_view(|view| {
        view.tab = Some(tab);
        if is_other {
            view.filter.clear();
            // A step of LLVM's passes is none of irstat's.
            if [was, tab].contains(&Tab::LlvmPasses) {
                view.step = None;
            }
        }
    });
}
