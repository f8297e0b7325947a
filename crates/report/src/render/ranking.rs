//! A table whose rows add up to a total, so that each has a share of it.

use super::table::{Row, Table, cells, titles};
use crate::table::Cell::{self, Blank, Count, Share};
use crate::table::Column;
use crate::{Layout, percent};

/// The first column has what is shared out. The share and the running share follow it.
pub(super) struct Ranking<Subject> {
    columns: Vec<Column<Subject>>,
    table: Table,
    total: u64,
    running: u64,
}

impl<Subject> Ranking<Subject> {
    /// Starts with the row of `whole`, which stands for the total.
    pub(super) fn new(
        subject: &'static str,
        mut columns: Vec<Column<Subject>>,
        whole: &Subject,
    ) -> Self {
        columns.retain(|column| !column.is_extra);
        let mut titles = titles(subject, &columns);
        titles.splice(2..2, ["Share", "Running"]);
        let sums = cells(&columns, whole);
        let total = sums[0].count().unwrap_or(0);
        let rows = vec![Row::sum("(total)", with_shares(sums, [Blank; 2]))];
        Self { columns, table: Table { titles, rows }, total, running: 0 }
    }

    /// Has `add` add the subjects that the layout has room for, and sums up the rest in one row.
    pub(super) fn fill(
        mut self,
        subjects: &[Subject],
        order: &[usize],
        layout: &Layout,
        add: impl Fn(&mut Self, &Subject),
    ) -> Table {
        let (shown, hidden) = order.split_at(layout.top.unwrap_or(usize::MAX).min(order.len()));
        shown.iter().for_each(|&index| add(&mut self, &subjects[index]));
        if !hidden.is_empty() {
            let sizes =
                hidden.iter().filter_map(|&index| self.columns[0].cell(&subjects[index]).count());
            let sum = sizes.fold(0, u64::saturating_add);
            let mut cells = vec![Blank; self.columns.len()];
            cells[0] = Count(sum);
            let cells = with_shares(cells, self.shares(sum));
            self.table.rows.push(Row::sum(format!("({} more)", hidden.len()), cells));
        }
        self.table
    }

    pub(super) fn item(&mut self, name: impl Into<String>, subject: &Subject) {
        let cells = cells(&self.columns, subject);
        let shares = self.shares(cells[0].count().unwrap_or(0));
        self.table.rows.push(Row::item(name, with_shares(cells, shares)));
    }

    /// Adds a row under the last item. It has no share of its own.
    pub(super) fn member(
        &mut self,
        name: impl Into<String>,
        cell: impl Fn(&Column<Subject>) -> Cell,
    ) {
        let cells = self.columns.iter().map(cell).collect();
        self.table.rows.push(Row::member(name, with_shares(cells, [Blank; 2])));
    }

    fn shares(&mut self, count: u64) -> [Cell; 2] {
        self.running = self.running.saturating_add(count);
        [count, self.running].map(|part| Share(percent(part, self.total)))
    }
}

fn with_shares(mut cells: Vec<Cell>, shares: [Cell; 2]) -> Vec<Cell> {
    cells.splice(1..1, shares);
    cells
}
