//! Sends the exceptions of a callee that was invoked to the caller's landing pad.

use cranelift_entity::EntityRef;
use irstat_ssa::{
    Block, Body, Constant, Context, Flags, Halves, Inst, Instruction, Name, Opcode, Value,
};

/// `calls` are the copied calls that may throw. The pad's phis stop listing the `invoke`.
pub(super) fn redirect(
    context: &mut Context,
    body: &mut Body,
    invoke: Inst,
    blocks: &[Block],
    calls: &[Inst],
) {
    let unwind = |body: &Body| body.unwind_destination(invoke).expect("an invoke has a pad");
    let pad = body.first_past_phis(unwind(body));
    let (clauses, cleanup) = (body.operands(pad).to_vec(), body[pad].flags & Flags::CLEANUP);
    for &block in blocks {
        if let Some(inner) = body.defined_by(body.first_past_phis(block).into(), Opcode::LandingPad)
        {
            body.add_operands(inner, &clauses);
            body[inner].flags |= cleanup;
        }
    }
    let ends = blocks.iter().map(|&block| body.terminator(block));
    let resumes: Vec<_> = ends.filter(|&inst| body[inst].opcode == Opcode::Resume).collect();
    let opened = (!resumes.is_empty()).then(|| open_pad(context, body, pad));

    let unwind = unwind(body);
    let entries = body.take_edge(body.block_of(invoke), unwind);
    if let Some(OpenedPad { rest, joins }) = opened {
        for resume in resumes {
            let (from, exception) = (body.block_of(resume).into(), body.operands(resume)[0]);
            let values = entries.iter().map(|&(_, value)| value).chain([exception]);
            for (&join, value) in joins.iter().zip(values) {
                body.add_operands(join, &[value, from]);
            }
            body.make_jump(resume, rest);
        }
    }
    for &call in calls {
        let Some(next) = body.next_statement(call) else { continue };
        let Halves { head, tail } = body.split(next, Name::After(context.symbol("noexc")));
        body[call].opcode = Opcode::Invoke;
        body[call].flags.remove(Flags::TAIL | Flags::NOTAIL);
        body.add_operands(call, &[tail.into(), unwind.into()]);
        entries.iter().for_each(|&(phi, value)| body.add_operands(phi, &[value, head.into()]));
    }
    // Nothing may be left that unwinds here, and a phi cannot be empty.
    for (phi, _) in entries {
        if body.operands(phi).is_empty() {
            body.replace(phi, context.value(body[phi].ty, Constant::Poison));
        }
    }
}

struct OpenedPad {
    /// What follows the pad.
    rest: Block,
    /// Its phis: one for each phi of the pad's block, and then one for the exception.
    joins: Vec<Inst>,
}

/// Cuts the pad's block after the pad, so that a jump can enter the rest.
fn open_pad(context: &mut Context, body: &mut Body, pad: Inst) -> OpenedPad {
    let first = body.next_statement(pad).expect("a pad is no terminator");
    let Halves { head, tail: rest } = body.cut_off(first, Name::After(context.symbol("lpad.body")));
    body.push_jump(head, rest);
    let values: Vec<_> = body.phis(head).chain([pad]).collect();
    let joins = values.into_iter().map(|old| {
        let Instruction { ty, name, origin, .. } = body[old];
        let join = body.insert(
            first,
            Instruction { name: name.derived(), origin, ..Instruction::new(Opcode::PHI, ty) },
            &[],
        );
        body.replace_uses(old, join.into());
        body.set_operands(join, &[old.into(), head.into()]);
        join
    });
    OpenedPad { rest, joins: joins.collect() }
}

/// What an `invoke` carries to the phis of its pad, of those that were made before the index `limit`.
pub(super) fn carried(body: &Body, inst: Inst, limit: usize) -> impl Iterator<Item = Value> {
    let pad = body.unwind_destination(inst);
    let uses = pad.into_iter().flat_map(move |_| body.uses(body.block_of(inst)));
    let entries = uses.filter(move |&(user, _)| {
        let is_in_pad = pad == Some(body.block_of(user));
        body[user].opcode == Opcode::PHI && is_in_pad && user.index() < limit
    });
    entries.map(|(phi, index)| body.operands(phi)[index - 1])
}
