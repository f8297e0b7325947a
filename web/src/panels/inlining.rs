//! The inliner's decisions, and what was imported for it.

use std::rc::Rc;

use irstat_session::List;
use yew::prelude::*;

use super::drawing::canvas;
use super::tables::table;
use crate::controls::{choices, filter};
use crate::list::{Cells, Choice, Table, column, name};
use crate::page::Page;

const DETAILS: [(&str, &str); 3] =
    [("", "Why"), ("graph", "Call graph"), ("sizes", "Size by threshold")];

pub(crate) fn panel(page: &Page, list: &List, drawing: &str) -> Html {
    let columns = vec![
        column("Call", "name", None),
        column("Cost", "number", None),
        column("Threshold", "number", None),
    ];
    let cells: Cells =
        Rc::new(|row| [name(row)].into_iter().chain(row.texts.iter().map(Html::from)).collect());
    let choice = Choice {
        is_chosen: |page, row| page.view.setup.call == row.key.index,
        choose: |page, row| {
            let call = row.key.index;
            row.place.iter().for_each(|place| page.reveal(place));
            page.update_view(move |view| view.setup.call = call);
        },
    };
    let detail = DETAILS.into_iter().find(|it| it.0 == page.view.detail).unwrap_or(DETAILS[0]).0;
    html! {
        <div class="inlining">
            <div class="panel">
                <div class="toolbar">{ filter(page) }</div>
                <Table page={page.clone()} label="Calls" {columns} list={list.clone()} {cells} {choice} />
            </div>
            <div class="panel">
                <div class="toolbar">{ choices(page, "Show", DETAILS, detail, |view, it| view.detail = it.to_owned()) }</div>
                { canvas(page, drawing) }
            </div>
        </div>
    }
}

pub(crate) fn imports(page: &Page, list: &List) -> Html {
    if page.origin.files.is_none() {
        return html! { <p class="nothing">{ "Open several .ll files at once. The one in the editor imports from the others." }</p> };
    }
    let columns = [
        ("Function", "name"),
        ("Instructions", "sized"),
        ("Limit", "number minor"),
        ("Inlines", "number minor"),
        ("Reached", "number"),
    ];
    table(
        page,
        "Imports",
        columns.map(|(title, class)| column(title, class, None)).to_vec(),
        list,
        0,
    )
}
