//! The cells and columns that the command's tables and the page's have in common.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Sort;

/// A number, and the way in which it is written.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    Count(u64),
    Signed(i64),
    /// A percentage of a whole.
    Share(f64),
    /// A difference, which is written with its sign.
    Change(i64),
    /// A difference as a percentage. It is infinite for growth from nothing.
    Growth(f64),
    Blank,
}

/// One column of numbers, in a table that has a row for each `Subject`.
pub struct Column<Subject> {
    pub title: &'static str,
    pub help: &'static str,
    /// How to sort by this column, if rows can be sorted by it.
    pub sort: Option<Sort>,
    /// Whether printed tables leave it out. Their columns are a format that scripts rely on.
    pub is_extra: bool,
    cell: Arc<dyn Fn(&Subject) -> Cell + Send + Sync>,
}

impl Cell {
    pub fn text(self) -> String {
        match self {
            Self::Count(count) => count.to_string(),
            Self::Signed(number) => number.to_string(),
            Self::Share(share) => format!("{share:.1}%"),
            Self::Change(0) => "0".to_owned(),
            Self::Change(change) => format!("{change:+}"),
            Self::Growth(growth) if growth.is_infinite() => "new".to_owned(),
            Self::Growth(0.0) => "0%".to_owned(),
            Self::Growth(growth) if growth.abs() < 0.05 => format!("{growth:+.3}%"),
            Self::Growth(growth) => format!("{growth:+.1}%"),
            Self::Blank => String::new(),
        }
    }

    /// The number of a [`Cell::Count`].
    pub fn count(self) -> Option<u64> {
        if let Self::Count(count) = self { Some(count) } else { None }
    }
}

impl<Subject> Column<Subject> {
    pub fn new(
        title: &'static str,
        help: &'static str,
        cell: impl Fn(&Subject) -> Cell + Send + Sync + 'static,
    ) -> Self {
        Self { title, help, sort: None, is_extra: false, cell: Arc::new(cell) }
    }

    pub fn cell(&self, subject: &Subject) -> Cell {
        (self.cell)(subject)
    }
}

impl<Subject> Clone for Column<Subject> {
    fn clone(&self) -> Self {
        Self { cell: self.cell.clone(), ..*self }
    }
}
