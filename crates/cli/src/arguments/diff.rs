//! The arguments of `irstat diff`.

use std::path::PathBuf;

use clap::Args;
use irstat_core::{By, Format, Sort, Trend};

use super::{Rows, one_of};

pub(crate) const FORMATS: &[Format] =
    &[Format::Table, Format::Json, Format::Csv, Format::Markdown, Format::Html];
pub(crate) const ROWS: &[By] = &[By::Function, By::Generic, By::Class, By::Module, By::File];
/// Only files and folders have remarks.
const OWN_ROWS: &[By] = &[By::Function, By::Generic, By::Class, By::Module, By::File, By::Remark];
pub(crate) const SORTS: &[Sort] = &[Sort::Change, Sort::Percent, Sort::Instructions, Sort::Name];

#[derive(Args)]
pub(crate) struct Diff {
    /// A file, a folder, a saved JSON report or a link. Alone: a patch, or IR that has `@src` and `@tgt`
    pub before: PathBuf,
    /// The same, after the change
    pub after: Option<PathBuf>,
    /// How to print the comparison; markdown makes a short review comment
    #[arg(long, default_value = "table", value_parser = one_of(FORMATS, Format::name, Format::named))]
    pub format: Format,
    /// What each row stands for
    #[arg(long, default_value = "function", value_parser = one_of(OWN_ROWS, By::name, By::named))]
    pub by: By,
    /// The column to sort by [default: change]
    #[arg(long, short, value_parser = one_of(SORTS, Sort::name, Sort::named))]
    pub sort: Option<Sort>,
    /// Compare this function alone, or its copies, and print the two bodies as a diff
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    #[command(flatten)]
    pub rows: Rows,
    #[command(flatten)]
    pub comparing: Comparing,
}

// The flags that only a comparison has, wherever its sides come from.
#[derive(Args, Default, PartialEq)]
pub(crate) struct Comparing {
    /// Show only the rows that changed in this way
    #[arg(long, value_parser = one_of(Trend::ALL, Trend::name, Trend::named))]
    pub only: Option<Trend>,
    /// Exit with status 3 if a statistic, or else the instruction total, grows by more than this
    #[arg(long, value_name = "[STATISTIC=]PERCENT", value_parser = growth, allow_negative_numbers = true)]
    pub max_growth: Vec<Growth>,
    /// Do not let a file that only one side has break a budget
    #[arg(long)]
    pub allow_file_changes: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Growth {
    pub statistic: Option<String>,
    pub percent: f64,
}

fn growth(text: &str) -> Result<Growth, &'static str> {
    let (statistic, percent) = text.rsplit_once('=').unzip();
    let number = percent.unwrap_or(text).trim_end_matches('%').parse().ok();
    let percent = number.filter(|number: &f64| number.is_finite());
    let percent = percent.ok_or("write a number, such as 2.5 or instcount.TotalMemInst=2.5")?;
    Ok(Growth { statistic: statistic.map(str::to_owned), percent })
}
