//! The arguments of `irstat diff`.

use std::path::PathBuf;

use clap::Args;
use irstat_core::Format;

use super::{Rows, one_of};

#[derive(Args)]
pub(crate) struct Diff {
    /// A file, a folder, a saved JSON report or a link
    pub before: PathBuf,
    /// The same, after the change
    pub after: PathBuf,
    #[command(flatten)]
    pub comparing: Comparing,
}

// The flags that shape a comparison, wherever its sides come from.
#[derive(Args)]
pub(crate) struct Comparing {
    /// How to print the comparison; markdown makes a short review comment
    #[arg(long, default_value = "table", value_parser = one_of(COMPARISON_FORMATS, Format::name, Format::named))]
    pub format: Format,
    #[command(flatten)]
    pub rows: Rows,
    /// Exit with status 3 if the instruction total grows by more than this
    #[arg(long, value_name = "PERCENT", value_parser = percentage, allow_negative_numbers = true)]
    pub max_growth: Option<f64>,
}

const COMPARISON_FORMATS: &[Format] =
    &[Format::Table, Format::Json, Format::Csv, Format::Markdown, Format::Html];

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number.filter(|number: &f64| number.is_finite()).ok_or("write a number, such as 2.5")
}
