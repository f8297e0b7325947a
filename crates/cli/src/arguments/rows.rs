//! The flags that reports and comparisons have in common.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use irstat_core::{By, Filter, Format, Layout};
use irstat_report::files::folder::Sought;
use regex_lite::Regex;

#[derive(Args)]
pub(crate) struct Rows {
    /// Show only the rows whose name matches; shares stay those of the whole
    #[arg(long, value_name = "REGEX")]
    filter: Option<Regex>,
    /// Show only the first N rows
    #[arg(long, short = 'n', value_name = "N")]
    top: Option<usize>,
    /// Count each linkonce function once, as the linker keeps it
    #[arg(long)]
    pub unique: bool,
    /// Keep only the remarks on missed optimisations, and the calls that were not inlined
    #[arg(long)]
    pub missed: bool,
    /// Exit with status 3 if a limit in this TOML file is broken
    #[arg(long, value_name = "FILE")]
    pub budget: Option<PathBuf>,
}

impl Rows {
    pub(crate) fn sought(&self, by: Option<By>) -> Sought {
        let is_of_remarks = self.missed || matches!(by, Some(By::Remark | By::RemarkName));
        if is_of_remarks { Sought::Remarks } else { Sought::Code }
    }

    pub(crate) fn layout(&self, format: Format) -> Layout {
        let mut layout = Layout::default();
        layout.format = format;
        layout.top = self.top;
        layout.filter = self
            .filter
            .clone()
            .map(|regex| Arc::new(move |name: &str| regex.is_match(name)) as Filter);
        layout.colour = crate::output::has_colour();
        layout
    }
}
