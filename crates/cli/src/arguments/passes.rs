//! The flags that run passes.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use irstat_core::{Input, Pass, Pipeline};

use crate::inputs::Found;
use crate::llvm;
use crate::pass_options::{AFTER_OPTIONS, PassOptions};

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

#[derive(Args)]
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

impl Setup {
    /// With the text of each module to import from.
    pub(crate) fn pipeline(&self) -> Result<Pipeline> {
        let mut pipeline = self.options.0.clone();
        pipeline.passes = self.passes.clone().map(|list| list.0).unwrap_or_default();
        for origin in Found::of_arguments(&self.importing.import).origins {
            let bytes = origin.read().with_context(|| origin.name())?;
            for module in Input::new(origin.name(), &*bytes).open() {
                if module.is_bitcode() {
                    let text = llvm::disassemble(module.bytes()).with_context(|| origin.name())?;
                    pipeline.add_module(&Input::new(module.name(), text).open()[0]);
                } else {
                    pipeline.add_module(&module);
                }
            }
        }
        Ok(pipeline)
    }
}

#[derive(Clone)]
pub(crate) struct PassList(pub Vec<Pass>);

fn pass_list(text: &str) -> Result<PassList, String> {
    let names = text.split(',').map(str::trim).filter(|name| !name.is_empty());
    let passes = names.map(|name| {
        let known: Vec<_> = Pass::ALL.iter().map(|pass| pass.name()).collect();
        Pass::named(name).ok_or_else(|| format!("the passes are {}", known.join(", ")))
    });
    passes.collect::<Result<_, _>>().map(PassList)
}

fn pass_help() -> String {
    let lines = Pass::ALL.iter().map(|pass| format!("\n  {:9} {}", pass.name(), pass.help()));
    format!(
        "Run these in order, and report on the result. '' only parses and prints{}",
        lines.collect::<String>()
    )
}
