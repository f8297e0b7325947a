//! The tables of functions, of groups, and of the counters in a report of LLVM's.

use std::rc::Rc;

use irstat_core::{By, Sort};
use irstat_session::{Counters, List, Role, Row};
use yew::prelude::*;

use crate::controls::{choices, filter};
use crate::icon::{Icon, icon};
use crate::list::{Cells, Choice, Column, Table, column, name};
use crate::page::Page;
use crate::text::{bar, grouped, percent, statistic};

const SIZE: [Column; 3] = [
    column("Instructions", "sized", Some(Sort::Instructions)),
    column("Share", "number minor", None),
    column("Running", "number minor", None),
];
const MEMORY: Column = column("Memory", "number", Some(Sort::Memory));

pub(crate) fn functions(page: &Page, list: &List) -> Html {
    let first = [column("Function", "name", Some(Sort::Name))];
    let columns =
        [&first[..], &SIZE, &[column("Blocks", "number minor", Some(Sort::Blocks)), MEMORY]]
            .concat();
    let scale = list.scale;
    let cells: Cells = Rc::new(move |row| cells(name(row), row, scale));
    let choice = Choice { is_chosen: Page::is_chosen, choose: Page::choose_function };
    html! {<>
        <div class="toolbar">{ filter(page) }<small>{ grouped(list.length as u64) }{ " listed" }</small></div>
        <Table page={page.clone()} label="Functions" {columns} list={list.clone()} {cells} {choice} />
    </>}
}

pub(crate) fn groups(page: &Page, list: &List) -> Html {
    let by = page.view.by.filter(|by| [By::Module, By::Line].contains(by)).unwrap_or(By::Generic);
    let [subject, members] = match by {
        By::Module => ["Crate or namespace", "Functions"],
        By::Line => ["Source line", "Functions"],
        _ => ["Generic or template", "Copies"],
    };
    let first = [column(subject, "name", Some(Sort::Name))];
    let columns = [
        &first[..],
        &SIZE,
        &[
            column(members, "number", Some(Sort::Copies)),
            Column { class: "number minor", ..MEMORY },
        ],
    ]
    .concat();
    let (scale, open) = (list.scale, page.view.open_group.clone());
    let cells: Cells = Rc::new(move |row| {
        let arrow = if open.as_ref() == Some(&row.key.name) { Icon::Down } else { Icon::Right };
        cells(
            html! {<>{ (row.role == Role::Group).then(|| icon(arrow)) }{ name(row) }</>},
            row,
            scale,
        )
    });
    let choice = Choice {
        is_chosen: |page, row| row.role == Role::Member && page.is_chosen(row),
        choose: |page, row| match row.role {
            Role::Group => {
                let group = Some(row.key.name.clone())
                    .filter(|it| page.view.open_group.as_ref() != Some(it));
                page.update_view(|view| view.open_group = group);
            }
            _ => page.choose_function(row),
        },
    };
    let ways = [(By::Generic, "Generic"), (By::Module, "Module"), (By::Line, "Source line")];
    html! {<>
        <div class="toolbar">{ filter(page) }{ choices(page, "Group by", ways, by, |view, by| view.by = Some(by)) }</div>
        <Table page={page.clone()} label="Groups" {columns} list={list.clone()} {cells} {choice} />
    </>}
}

pub(crate) fn statistics(page: &Page, list: &List, counters: &Counters) -> Html {
    let columns = vec![column("Counter", "name", None), column("Value", "sized", None)];
    // A statistic's name marks one element only.
    let elsewhere: Vec<_> = counters
        .totals
        .iter()
        .chain(&counters.opcodes)
        .filter_map(|it| it.statistic.clone())
        .collect();
    let scale = list.scale;
    let cells: Cells = Rc::new(move |row| {
        let own_name = Some(&row.key.name).filter(|name| !elsewhere.contains(name));
        let value = row.numbers[0];
        vec![name(row), sized(statistic(own_name.map(String::as_str), value), value, scale)]
    });
    let choice = Choice { is_chosen: |_, _| false, choose: |_, _| {} };
    html! {<>
        <div class="toolbar">{ filter(page) }</div>
        <Table page={page.clone()} label="Counters" {columns} list={list.clone()} {cells} {choice} />
    </>}
}

/// A name, a size with its bar, its shares, and then the other numbers.
fn cells(name: Html, row: &Row, scale: u64) -> Vec<Html> {
    let size = row.numbers.first().map(|&size| sized(grouped(size).into(), size, scale));
    let shares = [0, 1].map(|index| row.percents.get(index).map(|&it| percent(it)));
    let others =
        (1..row.numbers.len().max(3)).map(|index| row.numbers.get(index).map(|&it| grouped(it)));
    let texts = shares.into_iter().chain(others).map(|text| html! { text.unwrap_or_default() });
    [name, size.unwrap_or_default()].into_iter().chain(texts).collect()
}

fn sized(number: Html, value: u64, scale: u64) -> Html {
    html! {<><span class="track"><span class="bar" style={bar(value, scale)} /></span><span>{ number }</span></>}
}
