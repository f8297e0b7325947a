//! The tabs that are tables.

use std::rc::Rc;

use irstat_core::{By, Kind, Sort};
use irstat_session::{Counters, List, Role};
use yew::prelude::*;

use crate::controls::{choices, filter};
use crate::icon::{Icon, icon};
use crate::list::{Cells, Choice, Column, Table, column, name};
use crate::page::Page;
use crate::text::{bar, grouped, percent, statistic};

/// A function is shown alone, and a group opens.
const OPENING: Choice = Choice {
    is_chosen: |page, row| matches!(row.role, Role::Function | Role::Member) && page.is_chosen(row),
    choose: |page, row| match row.role {
        Role::Group => {
            let group =
                Some(row.key.name.clone()).filter(|it| page.view.open_group.as_ref() != Some(it));
            page.update_view(|view| view.open_group = group);
        }
        Role::Function | Role::Member => page.choose_function(row),
        _ => {}
    },
};

const CODE_COLUMNS: [Column; 7] = [
    column("Function", "name", Some(Sort::Name)),
    column("Instructions", "sized minor", Some(Sort::Instructions)),
    column("Machine", "number", Some(Sort::Code)),
    column("Saved", "number minor", Some(Sort::RegsSaved)),
    column("Frame", "number minor", Some(Sort::FrameBytes)),
    column("Spills", "number", Some(Sort::Spills)),
    column("Fills", "number", Some(Sort::Fills)),
];

pub(crate) fn functions(page: &Page, list: &List) -> Html {
    let columns = match page.snapshot.as_ref().filter(|it| !it.counters.code.is_empty()) {
        Some(_) => CODE_COLUMNS.to_vec(),
        None => size_columns(
            page,
            "Function",
            [
                column("Blocks", "number minor", Some(Sort::Blocks)),
                column("Memory", "number", Some(Sort::Memory)),
            ],
        ),
    };
    let shares = if columns == CODE_COLUMNS { 0 } else { 2 };
    html! {<>
        <div class="toolbar">{ filter(page) }<small>{ grouped(list.length as u64) }{ " listed" }</small></div>
        { table(page, "Functions", columns, list, shares) }
    </>}
}

pub(crate) fn groups(page: &Page, list: &List) -> Html {
    let by = page.view.by.filter(|by| [By::Module, By::Line].contains(by)).unwrap_or(By::Generic);
    let [subject, members] = match by {
        By::Module => ["Crate or namespace", "Functions"],
        By::Line => ["Source line", "Functions"],
        _ => ["Generic or template", "Copies"],
    };
    let others = [
        column(members, "number", Some(Sort::Copies)),
        column("Memory", "number minor", Some(Sort::Memory)),
    ];
    let ways = [(By::Generic, "Generic"), (By::Module, "Module"), (By::Line, "Source line")];
    let ways = ways.into_iter().filter(|way| way.0 != By::Line || !is_wasm(page));
    html! {<>
        <div class="toolbar">{ filter(page) }{ choices(page, "Group by", ways, by, |view, by| view.by = Some(by)) }</div>
        { table(page, "Groups", size_columns(page, subject, others), list, 2) }
    </>}
}

pub(crate) fn sections(page: &Page, list: &List) -> Html {
    let columns = vec![
        column("Name", "name", None),
        column("Bytes", "sized", None),
        column("Share", "number", None),
    ];
    table(page, "Sections and proposals", columns, list, 1)
}

pub(crate) fn call_graph(page: &Page, list: &List) -> Html {
    let columns = [
        ("Function", "name"),
        ("Instructions kept", "sized"),
        ("Bytes kept", "number minor"),
        ("Its own", "number"),
    ];
    html! {<>
        <div class="toolbar">{ filter(page) }<small>{ "Choose a function to see its chain of callers" }</small></div>
        { table(page, "Call graph", columns.map(|(title, class)| column(title, class, None)).to_vec(), list, 0) }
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
    html! {<>
        <div class="toolbar">{ filter(page) }</div>
        <Table page={page.clone()} label="Counters" {columns} list={list.clone()} {cells} choice={OPENING} />
    </>}
}

fn is_wasm(page: &Page) -> bool {
    page.snapshot.as_ref().is_some_and(|it| it.kind == Kind::Wasm)
}

fn size_columns(page: &Page, subject: &'static str, others: [Column; 2]) -> Vec<Column> {
    let first = [
        column(subject, "name", Some(Sort::Name)),
        column("Instructions", "sized", Some(Sort::Instructions)),
        column("Share", "number minor", None),
        column("Running", "number minor", None),
    ];
    let bytes = is_wasm(page).then(|| column("Bytes", "number minor", Some(Sort::Bytes)));
    first.into_iter().chain(others).chain(bytes).collect()
}

/// Each row has a name, a size with its bar, so many `shares`, and then its other numbers.
pub(super) fn table(
    page: &Page,
    label: &'static str,
    columns: Vec<Column>,
    list: &List,
    shares: usize,
) -> Html {
    let (scale, open, count) = (list.scale, page.view.open_group.clone(), columns.len());
    let cells: Cells = Rc::new(move |row| {
        let arrow = if open.as_ref() == Some(&row.key.name) { Icon::Down } else { Icon::Right };
        let name = html! {<>{ (row.role == Role::Group).then(|| icon(arrow)) }{ name(row) }</>};
        let size = row.numbers.first().map(|&size| sized(grouped(size).into(), size, scale));
        let shares = (0..shares).map(|index| row.percents.get(index).map(|&it| percent(it)));
        let others = (1..count).map(|index| row.numbers.get(index).map(|&it| grouped(it)));
        let texts = shares.chain(others).map(|text| html! { text.unwrap_or_default() });
        [name, size.unwrap_or_default()].into_iter().chain(texts).collect()
    });
    html! { <Table page={page.clone()} {label} {columns} list={list.clone()} {cells} choice={OPENING} /> }
}

fn sized(number: Html, value: u64, scale: u64) -> Html {
    html! {<><span class="track"><span class="bar" style={bar(value, scale)} /></span><span>{ number }</span></>}
}
