//! Runs `import` on the pipeline's other modules.

use irstat_passes::import::{self, Source};
use irstat_report::words::plural;
use irstat_ssa::{Parsed, Skipped};

use crate::pipeline::runner::{Product, Runner};
use crate::pipeline::{OptionValue, PassOption, RunError, joined, optnone};
use crate::places::line_breaks;
use crate::{Document, Import};

pub(in crate::pipeline) const LIMIT: PassOption = PassOption {
    name: "import-instr-limit",
    label: "import limit",
    help: "The most instructions that an imported function may have",
    value: OptionValue::Number {
        least: 0,
        most: u32::MAX as i64,
        default: Some(import::DEFAULT_LIMIT as i64),
        usual: Some(0..=300),
    },
};

pub(in crate::pipeline) const OPTIONS: &[PassOption] = &[LIMIT];

pub(in crate::pipeline) fn run(runner: &mut Runner<'_>) -> Result<Product, RunError> {
    let pipeline = runner.pipeline;
    let sources = pipeline.modules.iter().map(|(name, text)| source(runner, name, text));
    let sources: Vec<_> = sources.collect::<Result<_, _>>()?;
    if sources.is_empty() {
        runner.warn("`import` has no other module to import from");
    }
    let limit = LIMIT.number(pipeline).unwrap_or(import::DEFAULT_LIMIT);
    for candidate in import::run(&mut runner.work.module, &sources, limit, &mut runner.work.stats) {
        runner.work.imports.push(Import {
            name: candidate.name,
            module: sources[candidate.source].name.to_owned(),
            instructions: candidate.instructions as u64,
            limit: candidate.limit.into(),
            refusal: candidate.refusal,
            ..Import::default()
        });
    }
    Ok(Product::Ir)
}

fn source<'a>(runner: &mut Runner<'_>, name: &'a str, text: &str) -> Result<Source<'a>, RunError> {
    let failed = |why: &str| RunError::new(format!("cannot import from {name}: {why}"));
    let document = Document::new(text);
    if !document.is_ir() {
        return Err(failed("it is not the text of LLVM IR"));
    }
    let (Parsed { mut module, skipped, .. }, _) =
        joined::parse(&document).map_err(|error| failed(&error.diagnostic.message))?;
    if let Some((own, other)) = runner.work.module.context.triple().zip(module.context.triple())
        && own.split('-').next() != other.split('-').next()
    {
        return Err(failed(&format!("it is for {other}, and this module for {own}")));
    }
    if let Some(Skipped { fault, .. }) = skipped.first() {
        let line = 1 + line_breaks(&document.code()[..fault.span.start]);
        let parts = plural(skipped.len() as u64, "part");
        runner.warn(&format!(
            "{parts} of {name} cannot be imported, as on its line {line}: {}",
            fault.message
        ));
    }
    if optnone::IGNORE.is_on(runner.pipeline) {
        optnone::remove(&mut module.context);
    }
    Ok(Source { name, module, hash: hash(text) })
}

/// FNV-1a, which is the same on every platform.
fn hash(text: &str) -> u64 {
    let words = text.split_ascii_whitespace().flat_map(str::bytes);
    words.fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    })
}
