//! What the callee's own calls cost.

use irstat_ssa::{Global, Inst, Intrinsic, Key};

use super::instruction::Charge;
use super::{CALL_PENALTY, Fact, INSTRUCTION, Part, Question, Walk, target};
use crate::inline::rules;
use crate::inline::threshold::{Base, Conditions};

/// The base for a call that an argument makes direct.
const INDIRECT_THRESHOLD: i64 = 100;

impl Walk<'_> {
    pub(super) fn call(&mut self, inst: Inst) -> Result<Charge, &'static str> {
        let (body, written) = (self.body, self.body.operands(inst)[0]);
        let Some(call) = self.context.call(&body[inst]) else { return Ok(Charge::Paid) };
        let setup = INSTRUCTION * call.arguments.len() as i64;
        let function =
            self.constant(written).and_then(|callee| self.context.function_called(call, callee));
        let traits = self.context.call_traits(body, inst);
        let mut may_write = traits.memory().may_write();
        self.has_noduplicate |= traits.has(Key::NoDuplicate);
        match function {
            None => self.price.add(Part::Calls, setup),
            Some(function) if function == self.question.callee => return Err(rules::RECURSIVE),
            Some(_) if let Some(intrinsic) = self.context.intrinsic(body, inst) => {
                if let Some(charge) = self.intrinsic(inst, intrinsic) {
                    return Ok(charge);
                }
            }
            Some(function) if target::is_one_instruction(self.context, function) => {}
            Some(_) if written.constant().is_some() => {
                self.price.add(Part::Calls, setup + CALL_PENALTY)
            }
            Some(function) => {
                self.price.add(Part::Calls, setup);
                self.reward_direct_call(inst, function);
                may_write &= self.context.traits(function).memory().may_write();
            }
        }
        if may_write {
            self.lose_loads();
        }
        Ok(self.pay_for(inst))
    }

    /// `None` for one that is priced as any other instruction is.
    fn intrinsic(&mut self, inst: Inst, intrinsic: Intrinsic) -> Option<Charge> {
        if self.fold_constant(inst) {
            return Some(Charge::Folds);
        }
        let (ty, first) = (self.body[inst].ty, self.body.operands(inst).get(1).copied());
        match intrinsic {
            Intrinsic::MemCopy { is_inline: false }
            | Intrinsic::MemMove
            | Intrinsic::MemSet { is_inline: false } => {
                self.lose_loads();
                Some(Charge::Paid)
            }
            Intrinsic::LaunderInvariantGroup | Intrinsic::StripInvariantGroup => {
                let alloca = self.fact(first?).alloca;
                self.facts.insert(inst.into(), Fact { alloca, ..Fact::default() });
                Some(Charge::Free)
            }
            Intrinsic::IsConstant if self.context.int_width(ty).is_some() => {
                let answer = self.context.int(ty, self.constant(first?).is_some().into());
                Some(self.learn(inst, answer))
            }
            _ => target::is_free_intrinsic(intrinsic).then_some(Charge::Free),
        }
    }

    /// What the call would have left of its own threshold comes off this cost.
    fn reward_direct_call(&mut self, call: Inst, callee: Global) {
        if self.question.is_nested || self.bodies[callee].is_none() {
            return self.price.add(Part::Calls, CALL_PENALTY * i64::from(self.question.is_nested));
        }
        let caller = self.question.callee;
        let question = Question {
            caller,
            call,
            callee,
            base: Base { value: INDIRECT_THRESHOLD, ..self.question.base },
            conditions: Conditions::of(self.context, caller, self.body, call, callee),
            is_last_call: false,
            stops_early: true,
            wants_listing: false,
            is_nested: true,
        };
        let mut walk = Walk::new(self.context, self.bodies, question);
        let margin = walk.run().map_or(0, |()| walk.price.threshold() - walk.price.cost());
        self.price.add(Part::MadeDirect, -margin.max(0));
        self.analyses += 1;
    }
}
