//! The inliner's decisions, with one of three drawings beside them.

use irstat_core::Detail;
use irstat_session::panels::inlining::Drawing;
use irstat_session::panels::list::List;
use yew::prelude::*;

use super::{explanation, graph, sizes};
use crate::page::{self, Page, editing};
use crate::parts::controls::{choices, filter, only_missed};
use crate::parts::table::{Choice, table};
use crate::parts::text::nothing;

const DETAILS: [Detail; 3] = [Detail::First, Detail::Graph, Detail::Sizes];

const EXPLAINING: Choice = Choice {
    is_chosen: |page, row| {
        page.snapshot.as_ref().is_some_and(|snapshot| snapshot.call.as_ref() == Some(&row.key))
    },
    choose: |row| {
        if let Some(place) = row.place {
            editing::reveal(place);
        }
        page::update_view(|view| view.call = row.key.clone());
    },
};

pub(super) fn panel(page: &Page, calls: &List, drawing: &Drawing) -> Html {
    let detail = if DETAILS.contains(&page.state.view.detail) {
        page.state.view.detail
    } else {
        Detail::First
    };
    let drawing = match drawing {
        Drawing::Explanation(explained) => explanation::panel(explained),
        Drawing::Graph(call_graph) => graph::panel(page, call_graph),
        Drawing::Sizes(plot) => sizes::panel(page, plot),
        Drawing::Nothing(reason) => nothing(reason),
    };
    html! {
        <div class="inlining">
            <div class="panel">
                <div class="toolbar">{ filter(page) }{ only_missed(page) }</div>
                { table(page, "Calls", calls, EXPLAINING) }
            </div>
            <div class="panel">
                <div class="toolbar">
                    { choices("Show", DETAILS.map(|detail| (detail, detail.title())), detail, |view, detail| view.detail = detail) }
                </div>
                { drawing }
            </div>
        </div>
    }
}
