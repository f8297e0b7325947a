//! What the full parser finds wrong, beyond what counting does.

use irstat_report::words::plural;
use irstat_ssa::{Extent, Fault, Module, Parsed, Refusal, Skipped, Upgrade};

use super::{RunError, RunErrorKind, linking};
use crate::places::{self, MOST_DIAGNOSTICS};
use crate::{Diagnostic, Document};

pub(crate) fn check(document: &Document<'_>) -> Vec<Diagnostic> {
    if !document.is_ir() {
        return Vec::new();
    }
    let linked = linking::link(document);
    let document = linked.as_ref().map_or(document, |linked| &linked.document);
    match parse_text(document) {
        Ok(parsed) => {
            let faults = parsed.skipped.iter().filter_map(|part| news_in(document, &part.fault));
            faults.take(MOST_DIAGNOSTICS).collect()
        }
        Err(Refusal(fault)) => {
            vec![placed(Diagnostic::warning(&fault.message), document.code(), &fault)]
        }
    }
}

/// The diagnostic for a fault, if it tells the user something that counting has not.
fn news_in(document: &Document<'_>, fault: &Fault) -> Option<Diagnostic> {
    let text = document.code();
    let functions = &document.report().functions;
    let after = functions.partition_point(|function| function.span.start <= fault.span.start);
    let function = functions[..after].last().filter(|function| function.span.end >= fault.span.end);
    let is_in_body =
        function.is_some_and(|function| text[function.span.start..fault.span.start].contains('\n'));
    // Counting has said what is wrong there. And outside a body, strange syntax is more often
    // that of another LLVM version, or of a demangler, than a mistake.
    if function.is_some_and(|function| function.incomplete) || fault.is_syntax && !is_in_body {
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
}

/// The module, with the document's own diagnostics and a warning for each part that stays text.
pub(super) fn parse(
    document: &Document<'_>,
) -> Result<(Module, Vec<Diagnostic>, Upgrade), RunError> {
    let text = document.code();
    let Parsed { module, skipped, undeclared, upgrade } =
        parse_text(document).map_err(|Refusal(fault)| RunError {
            diagnostic: placed(Diagnostic::error(&fault.message), text, &fault),
            kind: RunErrorKind::PastLimit,
        })?;
    let mut diagnostics = document.report().diagnostics.clone();
    diagnostics.extend(skipped.iter().take(MOST_DIAGNOSTICS).map(|Skipped { name, fault }| {
        let name = &name[..name.floor_char_boundary(200)];
        let name =
            if name.starts_with(['@', '%', '!']) { format!("`{name}`") } else { name.to_owned() };
        placed(
            Diagnostic::warning(format!("passes leave {name} as it is: {}", fault.message)),
            text,
            fault,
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
        diagnostics.push(places::at(Diagnostic::warning(message), text, 1, span.clone()));
    }
    if upgrade.instructions > 0 {
        diagnostics.push(Diagnostic::warning(format!(
            "passes start with {} more, in place of constant expressions that LLVM has dropped",
            plural(upgrade.instructions as u64, "instruction"),
        )));
    }
    if let Some(&global) = upgrade.outdated.first() {
        diagnostics.push(Diagnostic::warning(format!(
            "today's LLVM will not read {}, such as `@{}`, for a constant expression that it has \
             dropped and that nothing can replace there",
            plural(upgrade.outdated.len() as u64, "global"),
            module.context.name_of(global),
        )));
    }
    Ok((module, diagnostics, upgrade))
}

/// Counting has found the functions, on all cores.
pub(super) fn parse_text(document: &Document<'_>) -> Result<Parsed, Refusal> {
    let extents = document.report().functions.iter().map(|function| Extent {
        span: function.span.clone(),
        blocks: function.counts.blocks as usize,
        statements: (function.counts.instructions + function.counts.debug) as usize,
    });
    Module::parse_outlined(document.code(), &extents.collect::<Vec<_>>())
}

fn placed(diagnostic: Diagnostic, text: &str, fault: &Fault) -> Diagnostic {
    places::at(diagnostic, text, 1, fault.span.clone())
}
