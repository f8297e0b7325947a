//! The report of one function.

use irstat_ir::Opcode;

use crate::{Function, Report, Step, building};

pub(crate) fn only(whole: &Report, index: usize) -> Report {
    let function = &whole.functions[index];
    let mut report = Report {
        kind: whole.kind,
        partial: function.unsupported.is_some(),
        totals: function.counts.clone(),
        functions: vec![Function { retention: None, ..function.clone() }],
        proposals: function.proposals.iter().map(|proposal| proposal.to_string()).collect(),
        files: whole.files.clone(),
        diagnostics: whole.diagnostics.clone(),
        steps: steps_of(&whole.steps, function),
        calls: whole.calls.iter().filter(|call| call.caller == function.name).cloned().collect(),
        glossary: whole.glossary,
        ..Report::default()
    };
    building::tally_up(&mut report);
    report
}

#[derive(Default)]
struct Size {
    instructions: u64,
    memory: u64,
}

/// The steps that concern `function`, as if it were the only one.
fn steps_of(steps: &[Step], function: &Function) -> Vec<Step> {
    let name = function.name.as_str();
    let mut size = first_size(steps, function);
    let own_steps = steps.iter().filter_map(|step| {
        let changes = step.functions.iter().filter(|change| change.name == name);
        let functions: Vec<_> = changes.cloned().collect();
        if let Some(last) = functions.last() {
            size = Size { instructions: last.after, memory: last.memory };
        } else if step.line > 0 && step.unit.rsplit(" in function ").next() != Some(name) {
            return None;
        }
        Some(Step {
            pass: step.pass.clone(),
            unit: step.unit.clone(),
            note: step.note.clone(),
            instructions: size.instructions,
            memory: size.memory,
            functions,
            ..*step
        })
    });
    own_steps.collect()
}

/// A log knows a function from its first dump. In a run of irstat's own, it has its size from the start.
fn first_size(steps: &[Step], function: &Function) -> Size {
    if steps.iter().any(|step| step.line > 0) {
        return Size::default();
    }
    let mut changes = steps.iter().flat_map(|step| &step.functions);
    let Some(first) = changes.find(|change| change.name == function.name) else {
        return Size { instructions: function.counts.instructions, memory: function.counts.memory };
    };
    let opcodes = Opcode::MEMORY_INSTRUCTIONS.iter();
    let changes = opcodes.filter_map(|opcode| first.opcodes.get(opcode.keyword()));
    let growth = changes.copied().fold(0, i64::saturating_add);
    Size {
        instructions: first.before.unwrap_or(0),
        memory: first.memory.saturating_sub_signed(growth),
    }
}
