//! Sends the exceptions of a callee that was invoked to the caller's landing pad.

use cranelift_entity::EntityRef;
use irstat_ssa::{Block, Body, Constant, Context, Flags, Inst, Instruction, Name, Opcode, Value};
use rustc_hash::FxHashMap;

use crate::simplify::make_jump;

/// `calls` are the copied calls that may throw. The pad's phis stop listing the `invoke`.
pub(super) fn redirect(
    context: &mut Context,
    body: &mut Body,
    invoke: Inst,
    blocks: &[Block],
    calls: &[Inst],
) {
    let unwind = |body: &Body| {
        body.operands(invoke).last().and_then(|it| it.block()).expect("an invoke has a pad")
    };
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
    let joins = (!resumes.is_empty()).then(|| open_pad(context, body, pad));

    let (unwind, from) = (unwind(body), body.block_of(invoke));
    let (phis, values) = take_edge(body, from, unwind);
    if let Some((rest, joins)) = joins {
        for resume in resumes {
            let (from, exception) = (body.block_of(resume).into(), body.operands(resume)[0]);
            for (&join, &value) in joins.iter().zip(values.iter().chain([&exception])) {
                body.add_operands(join, &[value, from]);
            }
            make_jump(body, resume, rest);
        }
    }
    for &call in calls {
        let is_assembly =
            matches!(context.as_constant(body.operands(call)[0]), Some(Constant::Assembly(_)));
        let next = body
            .next_statement(call)
            .filter(|_| !is_assembly && context.intrinsic(body, call).is_none());
        let Some(next) = next else { continue };
        let [head, tail] = body.split(next, Name::After(context.symbol("noexc")));
        body[call].opcode = Opcode::Invoke;
        body[call].flags.remove(Flags::TAIL | Flags::NOTAIL);
        body.add_operands(call, &[tail.into(), unwind.into()]);
        phis.iter()
            .zip(&values)
            .for_each(|(&phi, &value)| body.add_operands(phi, &[value, head.into()]));
    }
    // Nothing may be left that unwinds here, and a phi cannot be empty.
    for phi in phis.into_iter().filter(|&phi| body.operands(phi).is_empty()).collect::<Vec<_>>() {
        body.replace(phi, context.value(body[phi].ty, Constant::Poison));
    }
}

/// Cuts the pad's block after the pad, so that a jump can enter the rest. Gives the rest, and its phis:
/// one for each phi of the pad's block, and then one for the exception.
fn open_pad(context: &mut Context, body: &mut Body, pad: Inst) -> (Block, Vec<Inst>) {
    let first = body.next_statement(pad).expect("a pad is no terminator");
    let [head, rest] = body.split(first, Name::After(context.symbol("lpad.body")));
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
    (rest, joins.collect())
}

/// What an `invoke` carries to the phis of its pad, of those that were made before the index `limit`.
pub(super) fn carried(body: &Body, inst: Inst, limit: usize) -> impl Iterator<Item = Value> {
    let pad = body.operands(inst).last().filter(|_| body[inst].opcode == Opcode::Invoke);
    let uses = pad.into_iter().flat_map(move |_| body.uses(body.block_of(inst)));
    let entries = uses.filter(move |&(user, _)| {
        let is_in_pad = pad == Some(&body.block_of(user).into());
        body[user].opcode == Opcode::PHI && is_in_pad && user.index() < limit
    });
    entries.map(|(phi, index)| body.operands(phi)[index - 1])
}

/// Takes the entry for `from` out of each phi of `block`, and gives the phis with their values. It
/// looks only at those entries, as a pad can have very many.
fn take_edge(body: &mut Body, from: Block, block: Block) -> (Vec<Inst>, Vec<Value>) {
    let places: FxHashMap<_, _> = body.uses(from).collect();
    let phis: Vec<_> = body.phis(block).collect();
    let values = phis.iter().map(|phi| body.remove_incoming(*phi, places[phi] / 2)).collect();
    (phis, values)
}
