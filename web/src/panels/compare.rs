//! The text beside its baseline.

use std::rc::Rc;

use irstat_core::Format;
use irstat_session::{Compared, Diff, List, Role};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::drawing::side_by_side;
use crate::bridge::Browser;
use crate::controls::{Pick, button, click_on, file_input, filter};
use crate::icon::{Icon, icon_button};
use crate::list::{Cells, Choice, Table, column, name};
use crate::page::Page;
use crate::text::{bar, change, direction, grouped, growth, sentence};

pub(crate) fn panel(page: &Page, compared: Option<&Compared>) -> Html {
    let Some(Compared { headline, notes, list, diff }) = compared else { return invitation(page) };
    html! {<>
        <div class="toolbar">
            <h2>{ headline }</h2>
            { filter(page) }
            { button("Copy as Markdown", page.on(|page, _| page.browser.copy_report(Format::Markdown.name()))) }
            { button("Pin again", page.on(|page, _| page.browser.pin())) }
            { button("Unpin", page.on(|page, _| page.browser.set_baseline(None))) }
        </div>
        <>{ for notes.iter().map(|note| html! { <p class="caveat">{ sentence(note) }</p> }) }</>
        { table(page, list) }
        { diff.as_ref().map(|diff| versions(page, diff)) }
    </>}
}

fn invitation(page: &Page) -> Html {
    let oninput = page.on(|page, event: InputEvent| {
        // The field goes once there is a baseline, so what is typed waits until the user leaves it.
        if event.input_type() == "insertFromPaste" {
            use_field(page, &event);
        }
    });
    let onchange = page.on(|page, event: Event| use_field(page, &event));
    html! {
        <div class="invitation">
            <h2>{ "Compare with a baseline" }</h2>
            <p>{ "Pin this text, then edit it or open another, and see what changed." }</p>
            <div>
                <button class="primary" onclick={page.on(|page, _| page.browser.pin())}>{ "Pin this text" }</button>
                { button("Open a baseline…", click_on("baseline")) }
                { file_input(page, "baseline", Pick::File, Browser::open_baseline) }
            </div>
            <textarea rows="2" aria-label="Baseline" placeholder="Or paste the baseline here" {oninput} {onchange} />
        </div>
    }
}

fn use_field(page: &Page, event: &Event) {
    page.browser.set_baseline(Some(&event.target_unchecked_into::<HtmlTextAreaElement>().value()));
}

fn table(page: &Page, list: &List) -> Html {
    let columns = vec![
        column("Name", "name", None),
        column("Before", "number minor", None),
        column("After", "number minor", None),
        column("Change", "number", None),
        column("Percent", "number", None),
        column("Less or more", "diverging minor", None),
    ];
    let scale = list.scale;
    let cells: Cells = Rc::new(move |row| {
        let (before, after) = (row.numbers[0], row.numbers[1]);
        let difference = after as i64 - before as i64;
        let bar = html! { <span class={classes!("bar", direction(difference))} style={bar(before.abs_diff(after), scale)} /> };
        vec![
            name(row),
            grouped(before).into(),
            grouped(after).into(),
            change(difference),
            growth(row.percents[0]).into(),
            bar,
        ]
    });
    let choice = Choice {
        is_chosen: |page, row| {
            row.role == Role::Function
                && page.view.diff.as_ref().is_some_and(|it| it.name == row.key.name)
        },
        choose: |page, row| {
            let chosen = (row.role == Role::Function).then(|| row.key.clone());
            page.update_view(|view| view.diff = chosen);
        },
    };
    html! { <Table page={page.clone()} label="Changes" {columns} list={list.clone()} {cells} {choice} /> }
}

fn versions(page: &Page, diff: &Diff) -> Html {
    html! {
        <div class="versions">
            <div class="toolbar">
                <h3 class="name">{ &diff.label }</h3>
                { icon_button(Icon::Close, "Close the two versions", page.sets(|view| view.diff = None)) }
            </div>
            { side_by_side(page, diff) }
        </div>
    }
}
