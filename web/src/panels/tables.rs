//! The tabs that are only a table.

use irstat_core::{By, Kind, Tab};
use irstat_session::format::grouped;
use irstat_session::panels::list::{List, Role, Row};
use irstat_session::panels::{Snapshot, remarks, tables};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::page::{self, Page, editing};
use crate::parts::controls::{choices, filter, only_missed};
use crate::parts::table::{Choice, table};

/// A function is shown alone, a group opens, and any other row leads to its line.
const OPENING: Choice = Choice {
    is_chosen: |page, row| matches!(row.role, Role::Function | Role::Member) && page.is_chosen(row),
    choose: |row| match row.role {
        Role::Group => toggle_group(row),
        Role::Function | Role::Member => editing::choose_function(row),
        _ => row.place.into_iter().for_each(editing::reveal),
    },
};

pub(super) fn toggle_group(row: &Row) {
    page::update_view(|view| {
        let is_open = view.open_group.as_ref() == Some(&row.key.name);
        view.open_group = (!is_open).then(|| row.key.name.clone());
    });
}

pub(super) fn panel(page: &Page, &Snapshot { tab, kind, .. }: &Snapshot, list: &List) -> Html {
    let beside_filter = match tab {
        Tab::Functions => {
            Some(html! { <small>{ grouped(list.length as u64) }{ " listed" }</small> })
        }
        Tab::Groups => Some(ways_of_groups(page, kind)),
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
        { choices("List by", remarks::WAYS.map(|by| (by, by.label())), remarks::way(view), |view, by| view.by = Some(by)) }
        { only_missed(page) }
    </>}
}

fn ways_of_groups(page: &Page, kind: Kind) -> Html {
    let ways = groupings(kind != Kind::Wasm).map(|by| (by, by.label()));
    choices("Group by", ways, tables::grouping(&page.state.view), |view, by| view.by = Some(by))
}

pub(super) fn groupings(has_code: bool) -> impl Iterator<Item = By> {
    By::ALL.iter().copied().filter(move |by| by.is_grouping() && (has_code || !by.needs_code()))
}

/// Which of several files imports from the others.
pub(super) fn importer(page: &Page, snapshot: &Snapshot) -> Html {
    let files = &page.state.inputs.files;
    let options = files.iter().enumerate().map(|(index, file)| {
        html! { <option value={file.name.clone()} selected={index == snapshot.importer}>{ &file.name }</option> }
    });
    let onchange = |event: Event| {
        let name = event.target_unchecked_into::<HtmlSelectElement>().value();
        page::update_view(|view| view.setup.importer = Some(name));
    };
    html! {
        if files.len() > 1 {
            <div class="toolbar"><label>{ "Import into " }<select {onchange}>{ for options }</select></label></div>
        }
    }
}
