//! Rewrites the constant expressions that LLVM has dropped, such as `icmp` and `zext`.
//!
//! Each becomes its value if that is known. In a function any other becomes an instruction, as it does
//! when LLVM reads old bitcode. In a global's initializer there is nothing for it to become.

use rustc_hash::FxHashMap;

use crate::evaluate::Outcome;
use crate::{
    Attributes, Body, Const, Constant, Context, Definition, Global, Inst, Instruction, Module,
    Opcode, Type, Value,
};

/// What became of a module's dropped expressions.
#[derive(Debug, Default)]
pub struct Upgrade {
    /// How many instructions were made.
    pub instructions: usize,
    /// The globals that still have one, so that today's LLVM does not read them.
    pub outdated: Vec<Global>,
}

pub(super) fn is_dropped(opcode: Opcode) -> bool {
    use Opcode::*;
    !matches!(opcode, Add | Sub | Xor | GetElementPtr)
        && !matches!(opcode, Trunc | PtrToInt | PtrToAddr | IntToPtr | BitCast | AddrSpaceCast)
        && !matches!(opcode, ExtractElement | InsertElement | ShuffleVector)
}

pub(super) fn module(Module { context, bodies }: &mut Module) -> Upgrade {
    let mut upgrade = Upgrade::default();
    for global in context.order.clone() {
        let mut definition = context[global].definition.clone();
        let is_current = match (&mut definition, &mut bodies[global]) {
            (Definition::Variable { initializer: Some(content), .. }, _)
            | (Definition::Alias { target: content, .. }, _) => {
                *content = folded(context, *content);
                !is_outdated(context, *content)
            }
            (_, Some(body)) => {
                let before = body.inst_limit();
                let is_current = Expander::new(context, body).run();
                upgrade.instructions += body.inst_limit() - before;
                is_current
            }
            _ => true,
        };
        context[global].definition = definition;
        if !is_current {
            upgrade.outdated.push(global);
        }
    }
    upgrade
}

fn has_expression(context: &Context, constant: Const, is_wanted: fn(Opcode) -> bool) -> bool {
    let has = |&part: &Const| has_expression(context, part, is_wanted);
    match &context[constant] {
        Constant::Expression(instruction, parts) => {
            is_wanted(instruction.opcode) || parts.iter().any(has)
        }
        Constant::Aggregate(parts) => parts.iter().any(has),
        Constant::Splat(lane) => has(lane),
        _ => false,
    }
}

fn is_outdated(context: &Context, constant: Const) -> bool {
    has_expression(context, constant, is_dropped)
}

/// With each dropped expression whose value is known replaced by that.
fn folded(context: &mut Context, constant: Const) -> Const {
    if !is_outdated(context, constant) {
        return constant;
    }
    let (ty, mut rebuilt) = (context.type_of_constant(constant), context[constant].clone());
    let parts = match &mut rebuilt {
        Constant::Expression(_, parts) | Constant::Aggregate(parts) => &mut **parts,
        Constant::Splat(lane) => std::slice::from_mut(lane),
        _ => &mut [],
    };
    parts.iter_mut().for_each(|part| *part = folded(context, *part));
    let known = match &rebuilt {
        Constant::Expression(instruction, operands) => value_of(context, instruction, operands),
        _ => None,
    };
    known.unwrap_or_else(|| context.constant(ty, rebuilt))
}

fn value_of(context: &mut Context, instruction: &Instruction, operands: &[Const]) -> Option<Const> {
    if let (Opcode::Select, &[condition, yes, no]) = (instruction.opcode, operands) {
        return context
            .unsigned(Value::Const(condition))
            .map(|known| if known == 1 { yes } else { no });
    }
    let numbers = operands.iter().map(|&operand| spelled_size(context, operand).unwrap_or(operand));
    let numbers: Vec<_> = numbers.map(Value::Const).collect();
    match context.evaluate(instruction, &numbers)? {
        Outcome::Value(constant) | Outcome::BrokenPromise(constant) => Some(constant),
        Outcome::Poison | Outcome::Undefined(_) => {
            Some(context.constant(instruction.ty, Constant::Poison))
        }
    }
}

/// Front ends write the size of a type as `ptrtoint (ptr getelementptr (T, ptr null, i32 1))`.
fn spelled_size(context: &mut Context, constant: Const) -> Option<Const> {
    let Constant::Expression(cast, source) = &context[constant] else { return None };
    let Constant::Expression(step, operands) = &context[*source.first()?] else { return None };
    let (&base, indices) = operands.split_first()?;
    let is_size = (cast.opcode, step.opcode, step.ty)
        == (Opcode::PtrToInt, Opcode::GetElementPtr, Type::PTR)
        && context.is_zero(Value::Const(base))
        && context.layout_text().is_some();
    let offset = context.offset(step.element(), indices.iter().copied().map(Value::Const))?;
    if !is_size || !offset.scaled.is_empty() {
        return None;
    }
    let bytes = u32::try_from(offset.constant).ok()?;
    Some(context.constant(cast.ty, Constant::Int(bytes.into())))
}

struct Expander<'a> {
    context: &'a mut Context,
    body: &'a mut Body,
    /// By the instruction that it was put before. The entries of a phi for one block have to agree.
    expanded: FxHashMap<(Inst, Const), Value>,
}

impl<'a> Expander<'a> {
    fn new(context: &'a mut Context, body: &'a mut Body) -> Self {
        Self { context, body, expanded: FxHashMap::default() }
    }

    /// Says whether none is left.
    fn run(mut self) -> bool {
        let mut is_current = true;
        for user in self.body.all_statements().collect::<Vec<_>>() {
            for index in 0..self.body.operands(user).len() {
                let Value::Const(constant) = self.body.operands(user)[index] else { continue };
                if is_outdated(self.context, constant) {
                    match self.replacement(user, index, constant) {
                        Some(value) => self.body.set_operand(user, index, value),
                        None => is_current = false,
                    }
                }
            }
        }
        is_current
    }

    fn replacement(&mut self, user: Inst, index: usize, constant: Const) -> Option<Value> {
        let instruction = self.body[user];
        if instruction.opcode == Opcode::Switch && index > 0 {
            return None;
        }
        let constant = folded(self.context, constant);
        if !is_outdated(self.context, constant) {
            return Some(Value::Const(constant));
        }
        if instruction.is_debug() {
            return Some(
                self.context.value(self.context.type_of_constant(constant), Constant::Poison),
            );
        }
        let next = match instruction.opcode {
            Opcode::PHI => self.end_of_edge(user, index, constant)?,
            // A mask has to be a constant, and so have the lanes that choose a struct's field.
            Opcode::ShuffleVector | Opcode::GetElementPtr
                if index >= 2
                    && self.context.is_vector(self.context.type_of_constant(constant)) =>
            {
                return None;
            }
            _ => user,
        };
        (!self.body[next].is_pad()).then(|| self.expand(constant, next))
    }

    /// The terminator before which a phi's value can be computed. A division must not run on other edges.
    fn end_of_edge(&self, phi: Inst, index: usize, constant: Const) -> Option<Inst> {
        use Opcode::{SDiv, SRem, UDiv, URem};
        let from = self.body.operands(phi)[index + 1].block()?;
        let divides = has_expression(self.context, constant, |opcode| {
            matches!(opcode, UDiv | SDiv | URem | SRem)
        });
        let terminator = self.body.terminator(from);
        let is_plain_jump = self.body[terminator].opcode == Opcode::Br
            && !self.body.is_conditional_branch(terminator);
        (is_plain_jump || !divides).then_some(terminator)
    }

    /// Computes `constant` before `next`.
    fn expand(&mut self, constant: Const, next: Inst) -> Value {
        if let Some(&value) = self.expanded.get(&(next, constant)) {
            return value;
        }
        let ty = self.context.type_of_constant(constant);
        let value = match self.context[constant].clone() {
            _ if !is_outdated(self.context, constant) => return Value::Const(constant),
            Constant::Expression(instruction, operands) => {
                let operands: Vec<_> =
                    operands.iter().map(|&operand| self.expand(operand, next)).collect();
                self.insert(
                    next,
                    Instruction { attachments: Attributes::default(), ..*instruction },
                    &operands,
                )
            }
            Constant::Aggregate(members) => self.assemble(ty, members, next),
            Constant::Splat(lane) => {
                let poison = self.context.value(ty, Constant::Poison);
                let first = self.with_member(poison, ty, 0, lane, next);
                let mask = self.context.with_lanes_of(ty, Type::I32);
                let mask = self.context.value(mask, Constant::Zero);
                self.insert(
                    next,
                    Instruction::new(Opcode::ShuffleVector, ty),
                    &[first, poison, mask],
                )
            }
            _ => Value::Const(constant),
        };
        self.expanded.insert((next, constant), value);
        value
    }

    /// Starts from the members that can stay constants, and puts in the others.
    fn assemble(&mut self, ty: Type, mut members: Box<[Const]>, next: Inst) -> Value {
        let mut late = Vec::new();
        for (index, member) in (0..).zip(&mut members) {
            if is_outdated(self.context, *member) {
                let poison =
                    self.context.constant(self.context.type_of_constant(*member), Constant::Poison);
                late.push((index, std::mem::replace(member, poison)));
            }
        }
        let start = self.context.value(ty, Constant::Aggregate(members));
        late.into_iter()
            .fold(start, |whole, (index, member)| self.with_member(whole, ty, index, member, next))
    }

    fn with_member(
        &mut self,
        whole: Value,
        ty: Type,
        index: u128,
        member: Const,
        next: Inst,
    ) -> Value {
        let opcode =
            if self.context.is_vector(ty) { Opcode::InsertElement } else { Opcode::InsertValue };
        let operands = [whole, self.expand(member, next), self.context.int(Type::I32, index)];
        self.insert(next, Instruction::new(opcode, ty), &operands)
    }

    fn insert(&mut self, next: Inst, instruction: Instruction, operands: &[Value]) -> Value {
        self.body.insert(next, instruction.located_at(&self.body[next]), operands).into()
    }
}
