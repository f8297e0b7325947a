//! Checks the rules that passes rely on and have to keep: types, terminators, phis and dominance.

use cranelift_entity::SecondaryMap;

use crate::analysis::Dominators;
use crate::{Block, Body, Context, Definition, Global, Inst, Module, Name, Opcode, Type, Value};

/// An instruction, and what is wrong with it.
type Result = std::result::Result<(), (Inst, String)>;

impl Module {
    /// Says what the first fault of the module is, and in which function.
    pub fn verify(&mut self) -> std::result::Result<(), String> {
        for global in self.context.order.clone() {
            let mut missing = None;
            self.globals_in(global, &mut |used| {
                if matches!(self.context[used].definition, Definition::Missing) {
                    missing = Some(format!("`@{}` is deleted", self.context.name_of(used)));
                }
            });
            let context = &mut self.context;
            let fault = self.bodies[global].as_deref().and_then(|body| {
                structure(context, global, body).and_then(|()| types(context, body)).err()
            });
            if let Some(message) = missing.or(fault.map(|fault| fault.1)) {
                return Err(format!("in `@{}`: {message}", context.name_of(global)));
            }
        }
        Ok(())
    }
}

fn types(context: &mut Context, body: &Body) -> Result {
    for inst in body.all_instructions() {
        let operands = body.operands(inst);
        let types: Vec<_> =
            operands.iter().map(|&operand| context.type_of(body, operand)).collect();
        let ty = context
            .result_type(&body[inst], operands, &types)
            .map_err(|message| (inst, message))?;
        if ty != body[inst].ty {
            return Err((inst, format!("the result should be {}", context.quoted(ty))));
        }
    }
    Ok(())
}

/// All that the parser cannot see in one instruction.
pub(crate) fn structure(context: &Context, function: Global, body: &Body) -> Result {
    let header = context.header(function).expect("a body belongs to a function");
    let result = context.signature(header.signature).result;
    let mut verifier = Verifier { context, body, result, positions: SecondaryMap::new() };
    body.blocks().try_for_each(|block| verifier.order(block))?;
    body.blocks().try_for_each(|block| verifier.edges(block))?;
    let dominators = Dominators::new(body);
    body.all_instructions().try_for_each(|inst| verifier.operands(inst, &dominators))
}

struct Verifier<'a> {
    context: &'a Context,
    body: &'a Body,
    result: Type,
    positions: SecondaryMap<Inst, u32>,
}

fn require(is_met: bool, inst: Inst, message: &str) -> Result {
    if is_met { Ok(()) } else { Err((inst, message.to_owned())) }
}

impl Verifier<'_> {
    fn order(&mut self, block: Block) -> Result {
        let (body, mut is_past_phis) = (self.body, false);
        for (position, inst) in (0..).zip(body.statements(block)) {
            self.positions[inst] = position;
            let (opcode, is_last) = (body[inst].opcode, inst == body.terminator(block));
            require(
                opcode.is_terminator() == is_last,
                inst,
                "a block must end with its terminator",
            )?;
            let is_phi = opcode == Opcode::PHI;
            require(!is_phi || !is_past_phis, inst, "a `phi` must come first in its block")?;
            is_past_phis |= !is_phi;
            if body[inst].is_pad() {
                let is_first = inst == body.first_past_phis(block);
                require(is_first, inst, "only phis may come before this in its block")?;
            }
        }
        Ok(())
    }

    fn edges(&self, block: Block) -> Result {
        let (body, end) = (self.body, self.body.terminator(block));
        for (index, target) in body.successors(block).enumerate() {
            require(body.first_statement(target).is_some(), end, "this jumps to an erased block")?;
            require(target != body.entry(), end, "nothing may jump to the entry block")?;
            let unwinds = body[end].opcode == Opcode::Invoke && index == 1;
            if unwinds {
                let is_pad = body[body.first_past_phis(target)].is_pad();
                require(is_pad, end, "an `invoke` must unwind to a block that starts with a pad")?;
            }
        }
        let first = body.first_past_phis(block);
        if body[first].is_pad() {
            require(block != body.entry(), first, "a pad cannot be in the entry block")?;
            for (user, index) in body.uses(block) {
                let unwinds = match body[user].opcode {
                    Opcode::PHI => continue,
                    Opcode::Invoke => index + 1 == body.operands(user).len(),
                    Opcode::CleanupRet | Opcode::CatchSwitch => {
                        body[first].opcode != Opcode::LandingPad
                    }
                    _ => false,
                };
                require(unwinds, user, "only unwinding may lead to a pad")?;
            }
        }
        if body[end].opcode == Opcode::Ret {
            let found = body.operands(end).first().map(|&value| self.context.type_of(body, value));
            if found.unwrap_or(Type::VOID) != self.result {
                let result = self.context.quoted(self.result);
                return Err((end, format!("this function has to return {result}")));
            }
        }
        self.phis(block)
    }

    fn phis(&self, block: Block) -> Result {
        let body = self.body;
        if body.phis(block).next().is_none() {
            return Ok(());
        }
        let mut predecessors: Vec<_> = body.predecessors(block).collect();
        predecessors.sort_unstable();
        for phi in body.phis(block) {
            let mut incoming: Vec<_> =
                body.incoming(phi).map(|(value, from)| (from, value)).collect();
            incoming.sort_unstable();
            let listed = |index: usize| incoming.get(index).map(|pair| pair.0);
            let wanted = |index: usize| predecessors.get(index).copied();
            let differs = (0..=predecessors.len()).find(|&index| listed(index) != wanted(index));
            let message = match differs.map(|index| (listed(index), wanted(index))) {
                Some((Some(extra), wanted)) if wanted.is_none_or(|next| extra < next) => {
                    format!(
                        "has a value from {}, which does not jump here",
                        self.name(extra.into())
                    )
                }
                Some((_, Some(missing))) => {
                    format!("has no value from {}", self.name(missing.into()))
                }
                _ if incoming
                    .windows(2)
                    .any(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1) =>
                {
                    "has two different values from one block".to_owned()
                }
                _ => continue,
            };
            return Err((phi, format!("this `phi` {message}")));
        }
        Ok(())
    }

    fn operands(&self, user: Inst, dominators: &Dominators) -> Result {
        let (body, operands) = (self.body, self.body.operands(user));
        for (index, operand) in operands.iter().enumerate() {
            let Some(definition) = operand.inst() else { continue };
            require(body.is_placed(definition), user, "this uses an erased instruction")?;
            // A phi uses its value at the end of the block that it comes from.
            let edge =
                if body[user].opcode == Opcode::PHI { operands.get(index + 1) } else { None };
            let place = edge.and_then(|operand| operand.block()).unwrap_or(body.block_of(user));
            let home = body.block_of(definition);
            let is_available = match body[definition].opcode {
                _ if !dominators.is_reachable(place) => true,
                // Its result exists only on the edge that a normal return takes.
                Opcode::Invoke => body.successors(home).next().is_some_and(|normal| {
                    let is_on_edge =
                        edge.is_some() && place == home && body.block_of(user) == normal;
                    is_on_edge || dominators.edge_dominates(body, [home, normal], place)
                }),
                _ if home != place => dominators.dominates(home, place),
                _ => edge.is_some() || self.positions[definition] < self.positions[user],
            };
            if !is_available {
                let name = self.name(*operand);
                let message = format!("{name} is not defined on every path to this use");
                return Err((user, message + ": its definition must dominate it"));
            }
        }
        Ok(())
    }

    fn name(&self, value: Value) -> String {
        match self.body.name(value) {
            Name::Text(text) | Name::After(text) => format!("`%{}`", &self.context[text]),
            Name::Number(number) => format!("`%{number}`"),
            Name::None => "an unnamed value".to_owned(),
        }
    }
}
