//! The tabs that are only a table.

use irstat_core::{By, Kind};
use irstat_session::format::grouped;
use irstat_session::panels::list::{List, Role};
use irstat_session::panels::{Snapshot, remarks};
use irstat_session::state::Tab;
use yew::prelude::*;

use crate::page::{self, Page, editing};
use crate::parts::controls::{choices, filter, only_missed};
use crate::parts::table::{Choice, table};

/// A function is shown alone, a group opens, and any other row leads to its line.
const OPENING: Choice = Choice {
    is_chosen: |page, row| matches!(row.role, Role::Function | Role::Member) && page.is_chosen(row),
    choose: |row| match row.role {
        Role::Group => page::update_view(|view| {
            let is_open = view.open_group.as_ref() == Some(&row.key.name);
            view.open_group = (!is_open).then(|| row.key.name.clone());
        }),
        Role::Function | Role::Member => editing::choose_function(row),
        _ => row.place.into_iter().for_each(editing::reveal),
    },
};

pub(super) fn panel(page: &Page, &Snapshot { tab, kind, .. }: &Snapshot, list: &List) -> Html {
    let beside_filter = match tab {
        Tab::Functions => {
            Some(html! { <small>{ grouped(list.length as u64) }{ " listed" }</small> })
        }
        Tab::Groups => Some(groupings(page, kind)),
        Tab::Calls => Some(
            html! { <small class="minor">{ "Choose a function to see its chain of callers" }</small> },
        ),
        Tab::Remarks => Some(ways_of_remarks(page)),
        Tab::Counters | Tab::LlvmStatistics => Some(Html::default()),
        _ => None,
    };
    let label = if tab == Tab::Sections { "Sections and proposals" } else { tab.title() };
    html! {<>
        if let Some(beside_filter) = beside_filter {
            <div class="toolbar">{ filter(page) }{ beside_filter }</div>
        }
        { table(page, label, list, OPENING) }
    </>}
}

fn ways_of_remarks(page: &Page) -> Html {
    let view = &page.state.view;
    html! {<>
        { choices("List by", remarks::WAYS, remarks::way(view), |view, by| view.by = Some(by)) }
        { only_missed(page) }
    </>}
}

fn groupings(page: &Page, kind: Kind) -> Html {
    let ways = [
        (By::Generic, "Generic"),
        (By::Class, "Class"),
        (By::Module, "Module"),
        (By::File, "File"),
        (By::Line, "Source line"),
        (By::CallSite, "Call site"),
        (By::Loop, "Loop"),
        (By::Block, "Block"),
    ];
    let chosen = page.state.view.by.filter(|by| ways.iter().any(|(way, _)| way == by));
    let ways = ways.into_iter().filter(|&(by, _)| !by.needs_code() || kind != Kind::Wasm);
    choices("Group by", ways, chosen.unwrap_or(By::Generic), |view, by| view.by = Some(by))
}
