//! Runs `import` and `inline`, and turns what they tell into a report's terms.

use irstat_passes::{import, inline};
use irstat_ssa::{Parsed, Skipped};

use super::{Run, RunError, Runner};
use crate::diagnostic::line_breaks;
use crate::glossary::plural;
use crate::{Call, Diagnostic, Import, Kind, Part, PricedLine, printable};

/// What the two passes have told so far.
#[derive(Default)]
pub(super) struct Inlining {
    pub calls: Vec<Call>,
    pub imports: Vec<Import>,
    listing: Vec<PricedLine>,
    report: Option<inline::ImportReport>,
}

impl Runner<'_> {
    pub(super) fn import(&mut self) -> Result<(), RunError> {
        let mut warnings = Vec::new();
        let sources = self.pipeline.modules.iter().map(|(name, text)| {
            let failed = |why: &str| RunError::new(format!("cannot import from {name}: {why}"));
            let document = crate::Document::new(text);
            if document.report().kind != Kind::LlvmIr {
                return Err(failed("it is not the text of LLVM IR"));
            }
            let Parsed { module, skipped, .. } = super::faults::parse_text(&document)
                .map_err(|refusal| failed(&refusal.0.message))?;
            warnings.extend(skipped.first().map(|Skipped { fault, .. }| {
                let line = 1 + line_breaks(&text[..fault.span.start]);
                let parts = plural(skipped.len() as u64, "part");
                format!(
                    "{parts} of {name} cannot be imported, as on its line {line}: {}",
                    fault.message
                )
            }));
            let [own, other] = [&self.module, &module].map(|it| it.context.triple());
            let machine = |triple: &str| triple.split('-').next().map(str::to_owned);
            match own.zip(other) {
                Some((own, other)) if machine(&own) != machine(&other) => {
                    Err(failed(&format!("it is for {other}, and this module for {own}")))
                }
                _ => Ok(import::Source { name, module, hash: hash(text) }),
            }
        });
        let mut sources: Vec<_> = sources.collect::<Result<_, _>>()?;
        warnings.iter().for_each(|warning| self.warn(warning));
        if self.pipeline.ignore_optnone {
            sources.iter_mut().for_each(|source| super::remove_optnone(&mut source.module.context));
        }
        if sources.is_empty() {
            self.warn("`import` has no other module to import from");
        }
        let limit = self.pipeline.import_instr_limit.unwrap_or(import::DEFAULT_LIMIT);
        let candidates = import::run(&mut self.module, &sources, limit, &mut self.stats);
        self.inlining.imports.extend(candidates.into_iter().map(|it| Import {
            name: it.name,
            module: sources[it.source].name.to_owned(),
            instructions: it.instructions as u64,
            limit: it.limit.into(),
            refusal: it.refusal,
            ..Import::default()
        }));
        Ok(())
    }

    pub(super) fn inline(&mut self) -> Result<(), RunError> {
        let pipeline = self.pipeline;
        let options = inline::Options {
            threshold: pipeline.inline_threshold,
            defers: pipeline.inline_deferral,
            deletes_dead_calls: pipeline.inline_delete_dead_calls,
            merges_allocas: pipeline.inline_merge_allocas,
            listed: pipeline.listed_call.and_then(|it| it.checked_sub(self.inlining.calls.len())),
        };
        if let Some(triple) =
            self.module.context.triple().filter(|it| irstat_ssa::X86::of(it).is_none())
        {
            self.warn(&format!(
                "the inliner's costs are those of x86, and this IR is for {triple}"
            ));
        }
        let outcome = inline::run(&mut self.module, options, &mut self.stats)
            .map_err(RunError::past_limit)?;
        let context = &self.module.context;
        let callers = outcome.decisions.iter().filter(|it| !it.is_inlined()).map(|it| it.caller);
        self.held_back.extend(callers.filter(|&caller| super::is_optnone(context, caller)));
        let parts = |list: Vec<(&'static str, i64)>| {
            list.into_iter().map(|(name, amount)| Part { name: name.into(), amount }).collect()
        };
        self.inlining.calls.extend(outcome.decisions.iter().map(|decision| {
            let price = decision.price.as_ref();
            Call {
                caller: context.name_of(decision.caller),
                callee: context.name_of(decision.callee),
                cost: price.map(|it| it.cost()),
                threshold: price.map(|it| it.threshold()),
                inlined: decision.is_inlined(),
                reason: decision.reason(&|global| crate::names::demangle(&context.name_of(global))),
                line: self.lines.of(decision.origin),
                through: decision.through.map(|it| context.name_of(it)),
                cost_parts: price.map(|it| parts(it.cost_parts())).unwrap_or_default(),
                threshold_parts: price.map(|it| parts(it.threshold_parts())).unwrap_or_default(),
                least_threshold: price.and_then(|it| it.least_threshold()),
                at_least: price.is_some_and(|it| it.is_partial),
            }
        }));
        let lines = outcome.listing.into_iter();
        self.inlining.listing.extend(lines.map(|it| PricedLine {
            text: it.text,
            cost: it.cost,
            note: it.note,
            is_dead: it.is_dead,
        }));

        let rows: std::collections::HashMap<_, _> =
            outcome.imports.rows().into_iter().map(|row| (row.name, row)).collect();
        for import in self.inlining.imports.iter_mut().filter(|it| it.refusal.is_none()) {
            let [all, real] =
                rows.get(import.name.as_str()).map_or([0; 2], |it| [it.inlines, it.real_inlines]);
            *import.inlines.get_or_insert(0) += all as u64;
            import.real_inlines += real as u64;
        }
        self.inlining.report = Some(outcome.imports);
        Ok(())
    }

    pub(super) fn warn(&mut self, message: &str) {
        if self.diagnostics.iter().all(|it| it.message != message) {
            self.diagnostics.push(Diagnostic::warning(message));
        }
    }
}

impl Run {
    /// The callee of [`Pipeline::listed_call`](super::Pipeline::listed_call), as it was priced.
    pub fn listing(&self) -> &[PricedLine] {
        &self.inlining.listing
    }

    /// What LLVM's `-inliner-function-import-stats` prints for a module with this name, if `inline` ran.
    pub fn import_statistics(&self, module: &str, is_verbose: bool) -> Option<String> {
        Some(self.inlining.report.as_ref()?.render(module, is_verbose, printable))
    }
}

/// FNV-1a, which is the same on every platform.
fn hash(text: &str) -> u64 {
    let words = text.split_ascii_whitespace().flat_map(str::bytes);
    words.fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    })
}
