//! A table of any length. Only the rows near the screen exist, here or in the snapshot.

use std::rc::Rc;

use irstat_core::Sort;
use irstat_session::{List, Role, Row};
use web_sys::Element;
use yew::prelude::*;

use crate::page::Page;
use crate::size::use_size;

const ROW_HEIGHT: i32 = 28;
/// Rows are fetched this far past each edge, so that scrolling stays ahead of the worker.
const MARGIN: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Column {
    pub title: &'static str,
    /// Sets its width, and whether a phone shows it.
    pub class: &'static str,
    pub sort: Option<Sort>,
}

#[derive(Properties)]
pub(crate) struct Props {
    pub page: Page,
    pub label: &'static str,
    pub columns: Vec<Column>,
    pub list: List,
    pub cells: Cells,
    pub choice: Choice,
}

/// Draws a row, one cell for each column.
pub(crate) type Cells = Rc<dyn Fn(&Row) -> Vec<Html>>;

/// What it means to choose a row.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub is_chosen: fn(&Page, &Row) -> bool,
    pub choose: fn(&Page, &Row),
}

impl PartialEq for Props {
    /// All else derives from the page.
    fn eq(&self, other: &Self) -> bool {
        self.page == other.page
    }
}

#[component]
pub(crate) fn Table(props: &Props) -> Html {
    let Props { page, list, .. } = props;
    let node = use_node_ref();
    let visible = use_size(&node)[1] as usize / ROW_HEIGHT as usize;
    let cursor = use_state_eq(|| 0);

    let own = page.clone();
    use_effect_with(visible, move |&visible| {
        own.update(move |it| it.window.rows = visible + 3 * MARGIN)
    });
    let (scroller, reset) = (node.clone(), cursor.setter());
    use_effect_with(
        (page.opening, page.view.filter.clone(), page.view.sort, page.view.by),
        move |_| {
            scroller.cast::<Element>().inspect(|it| it.set_scroll_top(0));
            reset.set(0);
        },
    );
    let onscroll = page.on(|page, event: Event| {
        let top =
            (event.target_unchecked_into::<Element>().scroll_top() / ROW_HEIGHT).max(0) as usize;
        let first_row = (top / MARGIN).saturating_sub(1) * MARGIN;
        if first_row != page.window.first_row {
            page.update(move |state| state.window.first_row = first_row);
        }
    });

    let last = list.length.saturating_sub(1);
    let at = last.min(*cursor);
    let current = at.checked_sub(list.first_row).and_then(|it| list.rows.get(it)).cloned();
    let active = current.as_ref().map(|_| format!("row-{at}"));
    let (scroller, move_to, choose) = (node.clone(), cursor.setter(), props.choice.choose);
    let onkeydown = page.on(move |page, event: KeyboardEvent| {
        let Some(scroller) =
            scroller.cast::<Element>().filter(|it| *it == event.target_unchecked_into())
        else {
            return;
        };
        match (moved(at, &event.key(), visible), &current) {
            (Some(next), _) => {
                move_to.set(next.min(last));
                scroll_to(&scroller, next.min(last));
            }
            (None, Some(row)) if matches!(event.key().as_str(), "Enter" | " ") => choose(page, row),
            _ => return,
        }
        event.prevent_default();
    });

    let rows = (list.first_row..).zip(&list.rows).map(|(index, it)| row(props, index, it, &cursor));
    let space = format!(
        "--row:{ROW_HEIGHT}px;height:{}px;padding-top:{}px",
        list.length * ROW_HEIGHT as usize,
        list.first_row * ROW_HEIGHT as usize
    );
    html! {<>
        <div
            ref={node}
            class="table"
            role="grid"
            tabindex="0"
            aria-label={props.label}
            aria-rowcount={(list.length + 1).to_string()}
            aria-activedescendant={active}
            {onscroll}
            {onkeydown}
        >
            <div role="row" aria-rowindex="1" class="titles">{ for props.columns.iter().map(|it| title(page, it)) }</div>
            <div role="rowgroup" style={space}>{ for rows }</div>
        </div>
        if list.length == 0 {
            <p class="nothing">{ if page.view.filter.is_empty() { "Nothing to list." } else { "No name matches the filter." } }</p>
        }
    </>}
}

/// Where a key takes the cursor, which may be past the end.
fn moved(at: usize, key: &str, page_rows: usize) -> Option<usize> {
    match key {
        "ArrowUp" => Some(at.saturating_sub(1)),
        "ArrowDown" => Some(at + 1),
        "PageUp" => Some(at.saturating_sub(page_rows)),
        "PageDown" => Some(at + page_rows),
        "Home" => Some(0),
        "End" => Some(usize::MAX),
        _ => None,
    }
}

/// Scrolls no further than it takes to show a row below the titles.
fn scroll_to(scroller: &Element, row: usize) {
    let top = row as i32 * ROW_HEIGHT;
    let least = top + 2 * ROW_HEIGHT - scroller.client_height();
    scroller.set_scroll_top(scroller.scroll_top().max(least).min(top));
}

fn title(page: &Page, &Column { title, class, sort }: &Column) -> Html {
    let order = if sort == Some(Sort::Name) { "ascending" } else { "descending" };
    html! {
        <div role="columnheader" {class} aria-sort={(sort == Some(page.view.sort)).then_some(order)}>
            if let Some(sort) = sort {
                <button onclick={page.sets(move |view| view.sort = sort)}>{ title }</button>
            } else {
                { title }
            }
        </div>
    }
}

fn row(props: &Props, index: usize, row: &Row, cursor: &UseStateHandle<usize>) -> Html {
    let (chosen, move_to, choose) = (row.clone(), cursor.setter(), props.choice.choose);
    let onclick = props.page.on(move |page, _| {
        move_to.set(index);
        choose(page, &chosen);
    });
    let (class, cells) = match row.role {
        Role::Heading => ("heading", vec![html! { &row.label }]),
        Role::Plain => ("plain", (props.cells)(row)),
        Role::Member => ("member", (props.cells)(row)),
        _ => ("entry", (props.cells)(row)),
    };
    let cells = props
        .columns
        .iter()
        .zip(cells)
        .map(|(it, cell)| html! { <div role="gridcell" class={it.class}>{ cell }</div> });
    html! {
        <div
            key={index}
            id={format!("row-{index}")}
            role="row"
            class={classes!(class, (index == **cursor).then_some("cursor"))}
            aria-rowindex={(index + 2).to_string()}
            aria-selected={(props.choice.is_chosen)(&props.page, row).to_string()}
            {onclick}
        >
            { for cells }
        </div>
    }
}

pub(crate) const fn column(title: &'static str, class: &'static str, sort: Option<Sort>) -> Column {
    Column { title, class, sort }
}

/// The cell that has a row's name.
pub(crate) fn name(row: &Row) -> Html {
    html! {<>
        if let Role::Taken | Role::Refused = row.role {
            { verdict(row.role == Role::Taken) }
        }
        if row.is_incomplete {
            <span class="badge">{ "Incomplete" }</span>
        }
        <span title={row.label.clone()}>{ &row.label }</span>
        if !row.remark.is_empty() {
            <small title={row.remark.clone()}>{ &row.remark }</small>
        }
    </>}
}

fn verdict(is_taken: bool) -> Html {
    let [class, label, sign] =
        if is_taken { ["less", "Yes", "✓"] } else { ["more", "No", "✕"] };
    html! { <b {class} role="img" aria-label={label}>{ sign }</b> }
}
