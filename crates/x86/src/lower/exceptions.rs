//! Landing pads, and what each of them catches.

use irstat_ssa::{Argument, Constant, Flags, Global, Key, Type, TypeKind, Value};

use super::value::{Kind, Scalar, Scalars};
use super::{Lowering, Result};
use crate::machine::{Clause, Role};
use crate::registers::{AX, DX};

impl Lowering<'_> {
    /// Notes that the call in the open block unwinds to `pad`.
    pub(super) fn unwind_to(&mut self, pad: irstat_ssa::Block) -> Result {
        let context = self.context;
        let action = match self.actions.get(&pad) {
            Some(&known) => known,
            None => {
                let clauses = self.clauses(pad)?;
                let actions = &mut self.code.exceptions.actions;
                actions.extend((actions.last() != Some(&clauses)).then_some(clauses));
                *self.actions.entry(pad).or_insert(actions.len() as u32 - 1)
            }
        };
        self.code.blocks[self.block.index()].landing = Some(action);
        let personality =
            match context.argument(context.function_attributes(self.function), Key::Personality) {
                Some(Argument::Constant(routine)) => self.global_behind(Value::Const(routine))?,
                _ => None,
            };
        self.code.exceptions.personality =
            Some(personality.ok_or("an `invoke` with no personality")?);
        Ok(())
    }

    fn clauses(&mut self, pad: irstat_ssa::Block) -> Result<Vec<Clause>> {
        let (body, context) = (self.body, self.context);
        let landing = body
            .instructions(pad)
            .find(|&inst| body[inst].is_pad())
            .ok_or("an `invoke` with no pad")?;
        let mut clauses = Vec::new();
        for &clause in body.operands(landing) {
            let TypeKind::Array(length, _) = context[self.type_of(clause)] else {
                clauses.push(Clause::Catch(self.type_number(clause)?));
                continue;
            };
            let allowed = match context.as_constant(clause) {
                Some(Constant::Aggregate(types)) => types
                    .iter()
                    .map(|&ty| self.type_number(Value::Const(ty)))
                    .collect::<Result<_>>()?,
                _ if length == 0 => Vec::new(),
                _ => vec![self.number_of_type(None)],
            };
            let filters = &mut self.code.exceptions.filters;
            clauses.push(Clause::Filter(filters.len() as u32));
            filters.extend(allowed.into_iter().chain([0]));
        }
        let is_cleanup = body[landing].flags.contains(Flags::CLEANUP) || clauses.is_empty();
        clauses.extend(is_cleanup.then_some(Clause::Cleanup));
        Ok(clauses)
    }

    /// The selector that a pad gets when it catches the type that `description` points to.
    pub(super) fn type_number(&mut self, description: Value) -> Result<u32> {
        self.global_behind(description).map(|global| self.number_of_type(global))
    }

    fn number_of_type(&mut self, description: Option<Global>) -> u32 {
        let types = &mut self.code.exceptions.types;
        types.extend((!types.contains(&description)).then_some(description));
        1 + types.iter().take_while(|&&known| known != description).count() as u32
    }

    /// `None` for a null pointer.
    fn global_behind(&self, pointer: Value) -> Result<Option<Global>> {
        let constant = pointer.constant().ok_or("an exception's type that is no constant")?;
        let mut found = None;
        self.context.globals_in(constant, &mut |global| found = Some(global));
        Ok(found)
    }

    /// The exception and its selector, where the unwinder leaves them.
    pub(super) fn arrival(&mut self) -> [Scalar; 2] {
        self.bare("", Role::Marker).yielding([AX, DX]).map(|word| self.pointer(word))
    }

    /// The moves for phis could overwrite those registers, so a pad that has any gets the two as parameters.
    pub(super) fn landing_pad(&mut self, ty: Type) -> Result<Scalars> {
        let words = match self.code.blocks[self.block.index()].parameters[..] {
            [.., exception, selector] => [exception, selector].map(super::Part::Register),
            _ => self.arrival().map(|word| word.low()),
        };
        let kinds = self.kinds(ty)?;
        let is_word = |kind: &Kind| matches!(*kind, Kind::Int(width) if width <= self.word.bits());
        if kinds.len() > 2 || !kinds.iter().all(is_word) {
            return Err("a `landingpad` of this type".to_owned());
        }
        // A copy, so that the rest of its life has no say in where it arrives.
        let copies = kinds.into_iter().zip(words).map(|(kind, word)| {
            Scalar::int(
                kind.bits(),
                self.op("mov", self.size_for(kind.bits())).register(word).int(),
            )
        });
        Ok(copies.collect())
    }
}
