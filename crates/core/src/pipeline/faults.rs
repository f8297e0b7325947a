//! What the full parser finds wrong, beyond what counting does.

use irstat_ssa::{Extent, Fault, Module, Parsed, Refusal};

use super::RunError;
use crate::diagnostic::MOST_DIAGNOSTICS;
use crate::glossary::plural;
use crate::{Diagnostic, Document, Kind};

impl Document<'_> {
    /// The first undefined value, wrong type or broken rule of SSA in each function. This takes a full
    /// parse, which counting does not, and has no bearing on the counts.
    ///
    /// ```
    /// let faults = irstat_core::Document::new("define i8 @f() {\n  ret i8 %x\n}").check();
    /// assert_eq!(faults[0].message, "`%x` is not defined in this function");
    /// assert_eq!((faults[0].line, faults[0].column), (2, 10));
    /// ```
    pub fn check(&self) -> Vec<Diagnostic> {
        let (text, report) = (self.text(), self.report());
        let skipped = match (report.kind == Kind::LlvmIr).then(|| parse_text(self)) {
            Some(Ok(parsed)) => parsed.skipped,
            Some(Err(Refusal(fault))) => {
                return vec![placed(Diagnostic::warning(&fault.message), text, &fault)];
            }
            None => return Vec::new(),
        };
        let faults = skipped.iter().map(|skipped| &skipped.fault).filter_map(|fault| {
            let after = report.functions.partition_point(|it| it.span.start <= fault.span.start);
            let function =
                report.functions[..after].last().filter(|it| it.span.end >= fault.span.end);
            let is_in_body =
                function.is_some_and(|it| text[it.span.start..fault.span.start].contains('\n'));
            // Counting has said what is wrong there. And outside a body, strange syntax is more often
            // that of another LLVM version, or of a demangler, than a mistake.
            if function.is_some_and(|it| it.incomplete) || fault.is_syntax && !is_in_body {
                return None;
            }
            let diagnostic = match fault.is_syntax {
                true => Diagnostic::warning(format!(
                    "this is counted, but passes cannot read it: {}",
                    fault.message
                )),
                false => Diagnostic::error(&fault.message),
            };
            Some(placed(diagnostic, text, fault))
        });
        faults.take(MOST_DIAGNOSTICS).collect()
    }
}

/// The module, with the document's own diagnostics and a warning for each part that stays text.
pub(super) fn parse(document: &Document<'_>) -> Result<(Module, Vec<Diagnostic>), RunError> {
    let text = document.text();
    let Parsed { module, skipped, undeclared } =
        parse_text(document).map_err(|Refusal(fault)| RunError {
            diagnostic: placed(Diagnostic::error(&fault.message), text, &fault),
            is_past_limit: true,
        })?;
    let mut diagnostics = document.report().diagnostics.clone();
    diagnostics.extend(skipped.iter().take(MOST_DIAGNOSTICS).map(|it| {
        let name = &it.name[..it.name.floor_char_boundary(200)];
        let name =
            if name.starts_with(['@', '%', '!']) { format!("`{name}`") } else { name.to_owned() };
        placed(
            Diagnostic::warning(format!("passes leave {name} as it is: {}", it.fault.message)),
            text,
            &it.fault,
        )
    }));
    if let more @ 1.. = skipped.len().saturating_sub(MOST_DIAGNOSTICS) {
        diagnostics.push(Diagnostic::warning(format!("passes leave {more} more as they are")));
    }
    if let Some((global, span)) = undeclared.first() {
        let message = format!(
            "passes take {} that this text never declares, such as `@{}`, to be external",
            plural(undeclared.len() as u64, "global"),
            module.context.name_of(*global),
        );
        diagnostics.push(Diagnostic::warning(message).at(text, 1, span.clone()));
    }
    Ok((module, diagnostics))
}

/// Counting has found the functions, on all cores.
pub(super) fn parse_text(document: &Document<'_>) -> Result<Parsed, Refusal> {
    let extents = document.report().functions.iter().map(|function| Extent {
        span: function.span.clone(),
        blocks: function.counts.blocks as usize,
        statements: (function.counts.instructions + function.counts.debug) as usize,
    });
    // A saved report has numbers that anyone could have written, and no code.
    let extents: Vec<_> = extents.filter(|it| !it.span.is_empty()).collect();
    Module::parse_outlined(document.text(), &extents)
}

fn placed(diagnostic: Diagnostic, text: &str, fault: &Fault) -> Diagnostic {
    diagnostic.at(text, 1, fault.span.clone())
}
