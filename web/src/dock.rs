//! The tabs under the editor.

use irstat_session::{Panel, Snapshot, Tab};
use yew::prelude::*;

use crate::controls::focus;
use crate::icon::{Icon, icon_button};
use crate::page::Page;
use crate::panels::{compare, drawing, inlining, output, report, tables, timeline, treemap};
use crate::pipeline;

/// Whether a tab needs more of the page's height than the editor does.
pub(crate) fn wants_room(tab: Tab) -> bool {
    !matches!(tab, Tab::Functions | Tab::Groups | Tab::Report)
}

pub(crate) fn dock(page: &Page, snapshot: &Snapshot) -> Html {
    let panel = match (&snapshot.panel, snapshot.tab) {
        (Panel::List(list), Tab::Groups) => tables::groups(page, list),
        (Panel::List(list), Tab::Counters) => tables::statistics(page, list, &snapshot.counters),
        (Panel::List(list), Tab::Sections) => tables::sections(page, list),
        (Panel::List(list), Tab::Calls) => tables::call_graph(page, list),
        (Panel::List(list), Tab::Imports) => inlining::imports(page, list),
        (Panel::Inlining(list, drawing), _) => inlining::panel(page, list, drawing),
        (Panel::Drawing(drawing), _) => drawing::canvas(page, drawing),
        (Panel::Text(text), Tab::Output) => output::panel(page, text, snapshot),
        (Panel::List(list), _) => tables::functions(page, list),
        (Panel::Treemap(tiles), _) => treemap::panel(page, tiles),
        (Panel::Compare(compared), _) => compare::panel(page, compared.as_ref()),
        (Panel::Timeline(steps), _) => timeline::panel(page, steps),
        (Panel::Text(text), _) => report::panel(page, text),
    };
    let (drawing, label) = match page.is_dock_maximised {
        true => (Icon::Shrink, "Show the editor again"),
        false => (Icon::Grow, "Give this the editor's room"),
    };
    let (name, has_passes) = (snapshot.tab.title(), !page.view.setup.passes.is_empty());
    html! {<>
        if has_passes {
            { pipeline::bar(page, snapshot) }
        }
        <div class="tabs">
            { tabs(page, snapshot) }
            if !has_passes && snapshot.tabs.contains(&Tab::Flow) {
                { pipeline::adder(page) }
            }
            { icon_button(drawing, label, page.on(|page, _| page.update(|it| it.is_dock_maximised ^= true))) }
        </div>
        <><div key={name} class="panel" role="tabpanel" aria-label={name}>{ panel }</div></>
    </>}
}

fn tabs(page: &Page, snapshot: &Snapshot) -> Html {
    let open = |page: &Page, tab| {
        page.update(move |state| {
            if state.snapshot.as_ref().is_some_and(|it| it.tab != tab) {
                (state.view.filter, state.window.first_row) = Default::default();
            }
            state.view.tab = Some(tab);
        });
    };
    let tabs = &snapshot.tabs;
    let buttons = tabs.iter().enumerate().map(|(index, &tab)| {
        let [left, right] = [tabs.len() - 1, 1].map(|step| tabs[(index + step) % tabs.len()]);
        let onkeydown = page.on(move |page, event: KeyboardEvent| {
            let next = match event.key().as_str() {
                "ArrowLeft" => left,
                "ArrowRight" => right,
                _ => return,
            };
            focus(next.title());
            open(page, next);
        });
        let is_open = tab == snapshot.tab;
        html! {
            <button
                id={tab.title()}
                role="tab"
                aria-selected={is_open.to_string()}
                tabindex={if is_open { "0" } else { "-1" }}
                onclick={page.on(move |page, _| open(page, tab))}
                {onkeydown}
            >
                { tab.title() }
                if tab == Tab::Compare && snapshot.has_baseline {
                    <span class="dot" title="A baseline is pinned" />
                }
            </button>
        }
    });
    html! { <div role="tablist" aria-label="Details">{ for buttons }</div> }
}
