//! The command line.

use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Args, FromArgMatches, Parser, Subcommand};
use irstat_core::{By, Filter, Format, Generator, Layout, Pass, Sort, Target};
use regex_lite::Regex;

use crate::pass_options::{AFTER_OPTIONS, PassOptions};

const AFTER_HELP: &str = "\
Make IR with `clang -S -emit-llvm FILE.c` or `rustc --emit=llvm-ir FILE.rs`.

Exit status: 0 done; 1 the input has errors, and the rest is counted; 2 wrong usage, or a file that
is unreadable or too large; 3 growth past --max-growth.";

/// Counts the instructions in LLVM IR and WebAssembly, and shows what changed them.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = AFTER_HELP)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub count: Count,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Compare two inputs by total, opcode and function
    Diff(Diff),
    /// Print a link that opens an input in the page
    Link(Link),
    /// Print a program that ends and prints a checksum, the same for the same options
    Generate(Generate),
    /// Print the completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

#[derive(Args)]
pub(crate) struct Count {
    /// IR, WebAssembly, pass logs, saved reports, folders or irstat links [default: standard input]
    #[arg(value_name = "FILE|DIR|URL|-")]
    pub inputs: Vec<PathBuf>,
    /// How to print the report
    #[arg(long, default_value = "table", value_parser = one_of(Format::ALL, Format::name, Format::named))]
    pub format: Format,
    /// What each row stands for [default: opcode; for a log, pass; for statistics, counter]
    #[arg(long, value_parser = one_of(By::ALL, By::name, By::named))]
    pub by: Option<By>,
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

#[derive(Args)]
#[command(next_help_heading = "Passes")]
pub(crate) struct Passes {
    #[command(flatten)]
    pub setup: Setup,
    /// Write the last stage. With `-` it goes to standard output, and the report to standard error
    #[arg(long, value_name = "FILE", display_order = AFTER_OPTIONS, help_heading = "Passes")]
    pub emit: Option<PathBuf>,
    #[command(flatten)]
    pub inlining: Inlining,
}

// The passes to run, with all that they take. A doc comment here would become the command's help.
#[derive(Args)]
#[command(next_help_heading = "Passes")]
pub(crate) struct Setup {
    #[arg(long, value_name = "PASS,…", value_parser = pass_list, help = pass_help())]
    pub passes: Option<PassList>,
    #[command(flatten)]
    pub importing: Importing,
    #[command(flatten)]
    pub options: PassOptions,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = Pass::Inline.topic(), next_display_order = AFTER_OPTIONS)]
pub(crate) struct Inlining {
    /// Explain the calls in this function
    #[arg(long, value_name = "NAME")]
    pub caller: Option<String>,
    /// Explain the calls to this function
    #[arg(long, value_name = "NAME")]
    pub callee: Option<String>,
    /// Print LLVM's report on imported functions to standard error
    #[arg(long, value_name = "DETAIL", value_parser = ["basic", "verbose"])]
    pub inliner_function_import_stats: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = Pass::Import.topic(), next_display_order = 0)]
pub(crate) struct Importing {
    /// Import small functions from this module first, as ThinLTO does
    #[arg(long, value_name = "FILE")]
    pub import: Vec<PathBuf>,
}

#[derive(Clone)]
pub(crate) struct PassList(pub Vec<Pass>);

#[derive(Args)]
pub(crate) struct Generate {
    /// Picks the program
    #[arg(long, value_name = "N")]
    pub seed: u64,
    /// The triple and the data layout
    #[arg(long, default_value = "x86-64", value_parser = one_of(Target::ALL, Target::name, Target::named))]
    pub target: Target,
    #[command(flatten)]
    pub knobs: Knobs,
}

/// A flag for each of the generator's knobs, and the values of those that were given.
pub(crate) struct Knobs(pub Vec<(&'static str, u32)>);

impl Args for Knobs {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(Generator::KNOBS.iter().map(|knob| {
            let range = i64::from(knob.least)..=i64::from(knob.most);
            let flag = Arg::new(knob.name).long(knob.name).value_name("N");
            flag.value_parser(clap::value_parser!(u32).range(range))
                .help(format!("{} [default: {}]", knob.help, knob.default))
        }))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Knobs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = Generator::KNOBS
            .iter()
            .filter_map(|knob| Some((knob.name, *matches.get_one(knob.name)?)));
        Ok(Self(given.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|knobs| *self = knobs)
    }
}

#[derive(Args)]
pub(crate) struct Diff {
    /// A file, a folder, a saved JSON report or a link
    pub before: PathBuf,
    /// The same, after the change
    pub after: PathBuf,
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

#[derive(Args)]
pub(crate) struct Link {
    /// What the link opens, which may be a lesson. Of a folder, it carries the report and no code
    #[arg(value_name = "FILE|DIR|-")]
    pub input: PathBuf,
    /// Where the page is served
    #[arg(long, value_name = "URL", env = "IRSTAT_BASE", default_value = "http://localhost:8080/")]
    pub base: String,
    /// Open as a comparison with this input
    #[arg(long, value_name = "FILE|DIR")]
    pub baseline: Option<PathBuf>,
    /// Carry only this function, or its copies
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    /// Carry only the counters: no code and no names
    #[arg(long)]
    pub numbers_only: bool,
    /// Write the link to a file, which irstat and its page open however long it is
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub setup: Setup,
}

#[derive(Args)]
pub(crate) struct Rows {
    /// Show only the rows whose name matches; shares stay those of the whole
    #[arg(long, value_name = "REGEX")]
    filter: Option<Regex>,
    /// Show only the first N rows
    #[arg(long, short = 'n', value_name = "N")]
    top: Option<usize>,
}

impl Rows {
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

fn one_of<Choice: Copy + Send + Sync + 'static>(
    choices: &[Choice],
    name: fn(Choice) -> &'static str,
    named: fn(&str) -> Option<Choice>,
) -> impl TypedValueParser<Value = Choice> {
    let names = PossibleValuesParser::new(choices.iter().map(|&choice| name(choice)));
    names.try_map(move |name| named(&name).ok_or("not a choice"))
}

/// Also takes `lines`, which is what cargo-llvm-lines calls instructions.
fn sort_parser() -> impl TypedValueParser<Value = Sort> {
    let names = Sort::ALL.iter().map(|sort| PossibleValue::new(sort.name()));
    PossibleValuesParser::new(names.chain([PossibleValue::new("lines")]))
        .map(|name| Sort::named(&name).unwrap_or(Sort::Instructions))
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number.filter(|number: &f64| number.is_finite()).ok_or("write a number, such as 2.5")
}

fn pass_list(text: &str) -> Result<PassList, String> {
    let names = text.split(',').map(str::trim).filter(|name| !name.is_empty());
    let passes = names.map(|name| {
        let known: Vec<_> = Pass::ALL.iter().map(|pass| pass.name()).collect();
        Pass::named(name).ok_or_else(|| format!("the passes are {}", known.join(", ")))
    });
    let passes: Vec<_> = passes.collect::<Result<_, _>>()?;
    match passes.iter().rev().skip(1).find(|pass| pass.target().is_some()) {
        Some(early) => Err(format!("{} makes assembly, so it can only be the last", early.name())),
        None => Ok(PassList(passes)),
    }
}

fn pass_help() -> String {
    let lines = Pass::ALL.iter().map(|pass| format!("\n  {:9} {}", pass.name(), pass.help()));
    format!(
        "Run these in order, and report on the result. '' only parses and prints{}",
        lines.collect::<String>()
    )
}
