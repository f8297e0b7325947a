//! Runs the x86 back end, and shows one function's code in detail.

use irstat_ssa::{DataLayout, Definition, Global, Linkage, Module, Numbering, Printer, X86};
use irstat_x86::{Compiled, Options};
use serde::{Deserialize, Serialize};

use super::{Pipeline, Run, RunError, Runner, Stage};
use crate::diagnostic::MOST_DIAGNOSTICS;
use crate::glossary::plural;
use crate::layout::named_choices;
use crate::{Code, Diagnostic, Report, Target, parallel};

named_choices! {
    /// How hard the x86 back end tries.
    X86Opt {
        /// Every value lives on the stack, as with Subzero's `Om1`.
        M1 "m1",
        /// Registers are allocated, and loads, addresses and compares are folded.
        #[default]
        O2 "2",
    }
}

/// One function's assembly, beside its IR.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Assembly {
    pub code: Code,
    pub ir: Vec<IrLine>,
    pub lines: Vec<AssemblyLine>,
    /// From the highest address down: each part's kind, name and bytes.
    pub frame: Vec<(String, String, u32)>,
    /// How many integer registers the allocator had.
    pub registers: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct IrLine {
    pub text: String,
    /// Of the input, from 1. 0 for one that is not there.
    pub line: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AssemblyLine {
    pub text: String,
    /// `plain`, `spill`, `fill` or `save`. Empty for a label or a directive.
    pub kind: String,
    /// The index of the line of IR that it is for.
    pub ir: Option<usize>,
    /// The integers and the floats that are live.
    pub pressure: [u32; 2],
}

impl Pipeline {
    fn x86_options(&self, target: Target) -> Options {
        Options {
            target: target.x86(),
            optimises: self.x86_opt == X86Opt::O2,
            registers: self.registers,
            explains: false,
        }
    }
}

/// Gives IR that names no target the layout of `target`, and refuses IR for another.
pub(super) fn prepare(module: &mut Module, target: Target) -> Result<(), RunError> {
    let (context, x86) = (&mut module.context, target.x86());
    if context.layout_text().is_none() {
        context.set_layout(DataLayout::new(x86.linux_layout()));
    }
    let (triple, bits) = (context.triple(), context.layout().pointer_bits(0));
    let is_other = |triple: &String| {
        X86::of(triple) != Some(x86)
            || ["windows", "uefi", "mingw", "cygwin"].iter().any(|it| triple.contains(it))
    };
    let own = triple.clone().filter(is_other).or_else(|| {
        (bits != if x86 == X86::Bits32 { 32 } else { 64 })
            .then(|| format!("pointers of {bits} bits"))
    });
    let Some(own) = own else { return Ok(()) };
    let sibling = Target::ALL
        .iter()
        .find(|it| it.x86() != x86 && triple.as_deref().and_then(X86::of) == Some(it.x86()));
    let hint = sibling.map(|it| format!("run `{}`, or ", it.name())).unwrap_or_default();
    Err(RunError::new(format!(
        "this IR is for {own}, and its sizes and calls would be wrong on {}: {hint}make it again with `--target={}`",
        target.name(),
        x86.linux_triple()
    )))
}

impl Runner<'_> {
    /// The stage after an x86 pass, which has the IR's counters and the code's.
    pub(super) fn compile(&self, target: Target, mut report: Report) -> Stage {
        let (module, context, options) =
            (&self.module, &self.module.context, self.pipeline.x86_options(target));
        let emitted = module
            .functions()
            .map(|it| it.0)
            .filter(|&it| context[it].linkage != Linkage::AvailableExternally);
        let functions: Vec<(usize, Global)> = emitted.enumerate().collect();
        let results = parallel::map(&functions, 4, |&(number, function)| {
            irstat_x86::function(module, function, number, options)
        });
        let (data, unwritten) = irstat_x86::data(context);

        let indices: std::collections::HashMap<_, _> =
            report.functions.iter().map(|it| it.name.clone()).zip(0..).collect();
        let mut text = String::with_capacity(
            results.iter().flatten().map(|it| it.text.len()).sum::<usize>() + data.len(),
        );
        let (mut total, mut refusals) = (Code::default(), Vec::new());
        let (mut splits_vectors, mut has_landing_pads) = (false, false);
        for (&(_, function), result) in functions.iter().zip(results) {
            match result {
                Ok(compiled) => {
                    let code = Code::of(compiled.counts);
                    indices.get(&context.name_of(function)).inspect(|&&it: &&usize| {
                        report.functions[it].counts.code = Some(code.into())
                    });
                    total = total.combined(code, u64::saturating_add);
                    text += &compiled.text;
                    splits_vectors |= compiled.splits_vectors;
                    has_landing_pads |= compiled.has_landing_pads;
                }
                Err(it) => refusals.push((
                    function,
                    it.construct,
                    it.inst.and_then(|inst| module.body(function)?[inst].origin),
                )),
            }
        }
        refusals.extend(unwritten.into_iter().map(|(global, construct)| (global, construct, None)));
        let has_assembly = context.carried.iter().any(|line| line.starts_with("module asm"));
        report.partial = !refusals.is_empty() || has_assembly;
        for (number, (global, construct, origin)) in refusals.into_iter().enumerate() {
            let name = context.name_of(global);
            let warning = Diagnostic::warning(format!(
                "{} leaves out `@{name}`, which has {construct}",
                target.name()
            ));
            report.diagnostics.extend(
                (number < MOST_DIAGNOSTICS).then(|| self.lines.place(warning, self.text, origin)),
            );
            indices.get(&name).inspect(|&&it| report.functions[it].unsupported = Some(construct));
        }
        let remarks = [
            (has_assembly, "module-level assembly is left out"),
            (splits_vectors, "vectors are split into scalars, so their code is longer than LLVM's"),
            (
                has_landing_pads,
                "landing pads are compiled, but unwind tables are not written, so an exception ends the program",
            ),
        ];
        report
            .diagnostics
            .extend(remarks.into_iter().filter(|it| it.0).map(|it| Diagnostic::warning(it.1)));
        report.statistics.extend(total.counters().map(|(name, _, value)| (name.to_owned(), value)));
        report.totals.code = Some(total.into());
        Stage::of_assembly(text + &data, report)
    }
}

impl Run {
    pub(super) fn check_whole(&self) -> Result<(), RunError> {
        let left_out = self.report().functions.iter().filter(|it| it.unsupported.is_some()).count();
        let what =
            if left_out > 0 { plural(left_out as u64, "function") } else { "some data".to_owned() };
        match self.report().partial {
            true => Err(RunError::new(format!("no assembly is written, as it would lack {what}"))),
            false => Ok(()),
        }
    }

    /// Compiles the function called `name` again, from the last IR that [`Pipeline::keep_stages`] kept.
    /// For a target that is not the IR's own, the code is only to be looked at.
    pub fn assembly(
        &self,
        name: &str,
        target: Target,
        level: X86Opt,
        registers: Option<usize>,
    ) -> Result<Assembly, String> {
        let kept = self.module.as_ref().and_then(|it| it.lock().ok());
        let (module, lines) = &mut *kept.ok_or("this run kept no IR")?;
        module.context.set_layout(DataLayout::new(target.x86().linux_layout()));
        let context = &module.context;
        let function = context.order.iter().copied().find(|&it| {
            !matches!(context[it].definition, Definition::Missing) && context.name_of(it) == name
        });
        let (function, body) = function
            .and_then(|it| Some((it, module.body(it)?)))
            .ok_or("text that does not parse")?;
        let options = Options {
            target: target.x86(),
            optimises: level == X86Opt::O2,
            registers,
            explains: true,
        };
        let Compiled { text, counts, lines: explained, frame, registers, .. } =
            irstat_x86::function(module, function, 0, options).map_err(|it| it.construct)?;

        let (mut printer, mut positions) =
            (Printer::new(module, Numbering::Kept), std::collections::HashMap::new());
        printer.enter(body);
        let mut ir = vec![IrLine { text: printer.heading(function), line: 0 }];
        for block in body.blocks() {
            ir.push(IrLine { text: printer.label(block), line: 0 });
            for inst in body.instructions(block) {
                positions.insert(inst, ir.len());
                ir.push(IrLine {
                    text: format!("  {}", printer.line(inst)),
                    line: lines.of(body[inst].origin),
                });
            }
        }
        let lines = text.lines().zip(explained).map(|(text, line)| AssemblyLine {
            text: text.to_owned(),
            kind: ["", "plain", "spill", "fill", "save"][line.mark as usize].to_owned(),
            ir: line.origin.and_then(|inst| positions.get(&inst).copied()),
            pressure: line.pressure,
        });
        let frame = frame.into_iter().map(|it| (it.kind.to_owned(), it.name, it.bytes)).collect();
        Ok(Assembly { code: Code::of(counts), ir, lines: lines.collect(), frame, registers })
    }
}
