//! What all tables have in common. Their columns are those of the command's tables.

use std::sync::Arc;

use irstat_core::{Filter, Layout, Sort, percent};
use irstat_report::words::file_name;
use irstat_report::{names, table};
use serde::{Deserialize, Serialize};

use super::{Place, Window};
use crate::state::{Chosen, Tab, View};
use crate::{Session, format};

/// A window on a table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct List {
    /// That of the names, and then one for each of a row's cells.
    pub columns: Vec<Column>,
    pub length: usize,
    pub first_row: usize,
    pub rows: Vec<Row>,
    /// What a full bar stands for.
    pub scale: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub title: String,
    pub help: String,
    pub sort: Option<Sort>,
    pub look: Look,
    /// Whether a narrow screen leaves it out.
    pub is_minor: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Look {
    Name,
    Number,
    /// A number, with a bar of the row's size beside it.
    Sized,
    /// Only a bar, which goes left for less and right for more.
    Diverging,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub role: Role,
    pub label: String,
    /// A few words for beside the label.
    pub remark: String,
    /// What choosing it puts in the view.
    pub key: Chosen,
    pub cells: Vec<Cell>,
    /// What its bar stands for.
    pub size: i64,
    pub place: Option<Place>,
    pub is_incomplete: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub text: String,
    /// Set if it is a change, which gives it its colour.
    pub change: Option<i64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Plain,
    Heading,
    /// A statistic, whose name is its key.
    Statistic,
    Function,
    Group,
    /// A function under its group.
    Member,
    /// A call that was inlined, an import that was of use, or an optimisation that was made.
    Taken,
    Refused,
    /// A remark that tells of neither.
    Noted,
}

/// A whole table. A row is made only once it is on the screen, which spares demangling the rest.
pub(crate) struct Table {
    columns: Vec<Column>,
    length: usize,
    scale: u64,
    row: Box<RowMaker>,
}

type RowMaker = dyn Fn(&Session, usize) -> Row;

/// A table, with the part of the view that it depends on.
pub(crate) struct Cached(View, Table);

impl Table {
    /// A table with a row for each of `entries`.
    pub(super) fn of<Entry: 'static>(
        columns: Vec<Column>,
        entries: Vec<Entry>,
        scale: u64,
        row: impl Fn(&Session, &Entry) -> Row + 'static,
    ) -> Self {
        let length = entries.len();
        Self {
            columns,
            length,
            scale,
            row: Box::new(move |session, index| row(session, &entries[index])),
        }
    }

    pub(super) fn of_rows(columns: Vec<Column>, rows: Vec<Row>) -> Self {
        let scale = rows.iter().map(|row| row.size.unsigned_abs()).max().unwrap_or(0);
        Self::of(columns, rows, scale, |_, row| row.clone())
    }
}

impl Column {
    pub(super) fn new(title: &str, look: Look) -> Self {
        Self { title: title.to_owned(), help: String::new(), sort: None, look, is_minor: false }
    }

    /// The column of names and then `numbers`, of which the first has the bars. A narrow screen keeps
    /// that one and the last.
    pub(super) fn all<Subject>(subject: &str, numbers: &[table::Column<Subject>]) -> Vec<Self> {
        let is_sortable = numbers.iter().any(|column| column.sort.is_some());
        let name =
            Self { sort: is_sortable.then_some(Sort::Name), ..Self::new(subject, Look::Name) };
        let last = numbers.len().saturating_sub(1);
        let numbers = numbers.iter().enumerate().map(|(index, column)| Self {
            help: column.help.to_owned(),
            sort: column.sort,
            is_minor: index != 0 && index != last,
            ..Self::new(column.title, if index == 0 { Look::Sized } else { Look::Number })
        });
        std::iter::once(name).chain(numbers).collect()
    }

    /// The two that follow the sizes of rows which add up to a total.
    pub(super) fn shares() -> [Self; 2] {
        [("Share", "Of all instructions"), ("Running", "The share of this row and of all above it")]
            .map(|(title, help)| Self {
                help: help.to_owned(),
                is_minor: true,
                ..Self::new(title, Look::Number)
            })
    }
}

impl Row {
    pub(super) fn heading(label: &str) -> Self {
        Self { role: Role::Heading, label: label.to_owned(), ..Self::default() }
    }

    /// This with the cells of `subject`, and a bar for the first.
    pub(super) fn with_cells<Subject>(
        self,
        columns: &[table::Column<Subject>],
        subject: &Subject,
    ) -> Self {
        let size = match columns.first().map(|column| column.cell(subject)) {
            Some(table::Cell::Count(count)) => count,
            _ => 0,
        };
        let cells = columns.iter().map(|column| column.cell(subject).into()).collect();
        Self { cells, size: size as i64, ..self }
    }

    /// This with its count as its only cell.
    pub(super) fn with_count(self, count: u64) -> Self {
        Self { cells: vec![table::Cell::Count(count).into()], size: count as i64, ..self }
    }

    /// This with the cells of [`Column::shares`].
    pub(super) fn with_shares(mut self, running: u64, total: u64) -> Self {
        let shares =
            [self.size as u64, running].map(|part| table::Cell::Share(percent(part, total)).into());
        self.cells.splice(1..1, shares);
        self
    }
}

impl From<table::Cell> for Cell {
    fn from(cell: table::Cell) -> Self {
        let text = match cell {
            table::Cell::Count(count) => format::grouped(count),
            table::Cell::Signed(number) => format::integer(number),
            table::Cell::Share(share) => format::percent(share),
            table::Cell::Change(change) => {
                return Self { text: format::signed(change), change: Some(change) };
            }
            table::Cell::Growth(growth) => format::growth(growth),
            table::Cell::Blank => String::new(),
        };
        Self { text, change: None }
    }
}

impl Session {
    pub(super) fn list(
        &self,
        tab: Tab,
        view: &View,
        window: Window,
        make: fn(&Self, &View) -> Table,
    ) -> List {
        let View { filter, sort, is_reversed, by, open_group, only_missed, .. } = view.clone();
        let function = view
            .function
            .clone()
            .filter(|_| matches!(tab, Tab::Calls | Tab::Inlining | Tab::Remarks));
        let key = View {
            tab: Some(tab),
            function,
            filter,
            sort,
            is_reversed,
            by,
            open_group,
            only_missed,
            ..View::default()
        };
        let mut cache = self.derived.table.borrow_mut();
        cache.take_if(|Cached(cached, _)| *cached != key);
        let Cached(_, table) = cache.get_or_insert_with(|| Cached(key, make(self, view)));
        let first_row = window.first_row.min(table.length.saturating_sub(window.rows));
        let rows =
            (first_row..table.length).take(window.rows).map(|index| (table.row)(self, index));
        List {
            columns: table.columns.clone(),
            length: table.length,
            first_row,
            rows: rows.collect(),
            scale: table.scale,
        }
    }

    /// The row of the report's function at `index`, with no cells yet.
    pub(super) fn function_row(&self, index: usize) -> Row {
        let function = &self.report().functions[index];
        let has_code = match self.open.document_of(function) {
            _ if self.run().is_some() => true,
            Some(document) if document.is_bitcode() => false,
            // Choosing a function of a binary lists it, once its file is in the editor.
            Some(document) if document.is_binary() => !self.is_shown(function.file),
            Some(document) => !document.text_of(function).is_empty(),
            None => false,
        };
        let files = &self.report().files;
        let file = || {
            files
                .get(function.file.filter(|_| files.len() > 1)?)
                .map(|path| file_name(path).to_owned())
        };
        let alias = || {
            let (alias, _) =
                self.report().aliases.iter().find(|(_, target)| **target == function.name)?;
            let alias = names::demangle(alias);
            (alias != function.demangled()).then(|| format!("also called {alias}"))
        };
        let lacking = function.unsupported.as_ref();
        Row {
            role: Role::Function,
            label: function.demangled().to_owned(),
            remark: lacking
                .map(|what| format!("not compiled: {}", what.replace('`', "")))
                .or_else(file)
                .or_else(alias)
                .unwrap_or_default(),
            key: Chosen { name: function.name.clone(), index },
            place: self.place(function.file, function.line).filter(|_| has_code),
            is_incomplete: function.incomplete,
            ..Row::default()
        }
    }
}

pub(super) fn layout(view: &View) -> Layout {
    let mut layout = Layout::default();
    layout.sort = Some(view.sort).filter(|&sort| sort != Sort::default());
    layout.filter = filter(view);
    layout
}

/// Whether the view's filter lets a name through, which is worked out only if there is a filter.
pub(super) fn shows<Name: AsRef<str>>(
    filter: Option<&Filter>,
    name: impl FnOnce() -> Name,
) -> bool {
    filter.is_none_or(|filter| filter(name().as_ref()))
}

/// Names are full of brackets and stars, so the page's filter is plain text, in any case.
pub(super) fn filter(view: &View) -> Option<Filter> {
    let wanted = view.filter.trim().to_ascii_lowercase();
    (!wanted.is_empty())
        .then(|| Arc::new(move |name: &str| name.to_ascii_lowercase().contains(&wanted)) as Filter)
}

/// A row of a table whose rows add up to a total.
#[derive(Clone, Copy)]
pub(super) struct Ranked {
    pub index: usize,
    /// The instructions of this row and of all above it.
    pub running: u64,
}

/// `order` as the view turns it, and the size of its largest row.
pub(super) fn ranked(
    mut order: Vec<usize>,
    view: &View,
    size: impl Fn(usize) -> u64,
) -> (Vec<Ranked>, u64) {
    if view.is_reversed {
        order.reverse();
    }
    let largest = order.iter().map(|&index| size(index)).max().unwrap_or(0);
    let mut running = 0u64;
    let rows = order.into_iter().map(|index| {
        running = running.saturating_add(size(index));
        Ranked { index, running }
    });
    (rows.collect(), largest)
}
