//! The arguments of `irstat FILE…`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use irstat_core::{By, Format, Sort};

use super::{Passes, Rows, one_of};

#[derive(Args)]
pub(crate) struct Count {
    /// IR, bitcode, objects, archives, WebAssembly, pass logs, remarks, saved reports, folders or irstat links [default: standard input]
    #[arg(value_name = "FILE|DIR|URL|-")]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub reporting: Reporting,
}

// The flags that shape a report, wherever its inputs come from.
#[derive(Args)]
pub(crate) struct Reporting {
    /// How to print the report
    #[arg(long, default_value = "table", value_parser = one_of(Format::ALL, Format::name, Format::named))]
    pub format: Format,
    /// What each row stands for [default: opcode; for a log or remarks, pass; for statistics, counter]
    #[arg(long, value_parser = one_of(By::ALL, By::name, By::named))]
    by: Option<By>,
    /// With `--by line`, charge inlined code to the outermost call, as `--by call-site` does
    #[arg(long, requires = "by")]
    outermost: bool,
    /// The column to sort by
    #[arg(long, short, value_parser = sort_parser())]
    pub sort: Option<Sort>,
    #[command(flatten)]
    pub rows: Rows,
    /// List the functions of each group or proposal, the callees of `call`, and the parts of a call's cost
    #[arg(long)]
    pub expand: bool,
    /// Report on this function alone, or on the sum of its copies and overloads. With `--by retained`, show its chain of callers
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    /// Print where the time went to standard error, as LLVM does
    #[arg(long)]
    pub time_passes: bool,
    #[command(flatten)]
    pub passes: Passes,
}

impl Reporting {
    pub(crate) fn by(&self) -> Result<Option<By>> {
        let is_of_lines = matches!(self.by, Some(By::Line | By::CallSite));
        ensure!(is_of_lines || !self.outermost, "`--outermost` goes with `--by line`");
        Ok(if self.outermost { Some(By::CallSite) } else { self.by })
    }
}

/// Also takes `lines`, which is what cargo-llvm-lines calls instructions.
fn sort_parser() -> impl TypedValueParser<Value = Sort> {
    let names = Sort::ALL.iter().map(|sort| PossibleValue::new(sort.name()));
    PossibleValuesParser::new(names.chain([PossibleValue::new("lines")]))
        .map(|name| Sort::named(&name).unwrap_or(Sort::Instructions))
}
