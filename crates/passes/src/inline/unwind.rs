//! Sends the exceptions of a callee that was invoked to the caller's landing pad.

use irstat_ssa::{Block, Body, Constant, Context, Flags, Inst, Instruction, Name, Opcode, Value};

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
    let phis: Vec<_> = body.phis(unwind).collect();
    let values: Vec<_> = phis.iter().map(|&phi| take_edge(body, phi, from)).collect();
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

fn take_edge(body: &mut Body, phi: Inst, from: Block) -> Value {
    let mut operands = body.operands(phi).to_vec();
    let index = body.incoming(phi).position(|edge| edge.1 == from).expect("a phi lists each edge");
    let value = operands.drain(2 * index..2 * index + 2).next().expect("an edge has a value");
    body.set_operands(phi, &operands);
    value
}
