//! What the callee's own calls cost.

use irstat_ssa::{Global, Inst};

use super::instruction::Charge;
use super::{CALL_PENALTY, Fact, INSTRUCTION, Part, Question, Walk, target};
use crate::inline::rules;
use crate::inline::threshold::{Base, Conditions};
use crate::inline::traits::Traits;

/// The base for a call that an argument makes direct.
const INDIRECT_THRESHOLD: i64 = 100;

impl Walk<'_> {
    pub(super) fn call(&mut self, inst: Inst) -> Result<Charge, &'static str> {
        let (body, written) = (self.body, self.body.operands(inst)[0]);
        let Some(call) = self.context.call(&body[inst]) else { return Ok(Charge::Paid) };
        let setup = INSTRUCTION * call.arguments.len() as i64;
        let function = self.constant(written).and_then(|it| self.context.function_called(call, it));
        let mut traits = self.cache.of_call(self.context, body, inst);
        self.has_noduplicate |= traits.contains(Traits::NODUPLICATE);
        match function {
            None => self.price.add(Part::Calls, setup),
            Some(function) if function == self.question.callee => return Err(rules::RECURSIVE),
            Some(_) if self.context.intrinsic(body, inst).is_some() => {
                if let Some(charge) = self.intrinsic(inst) {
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
                traits |= self.cache.of_function(self.context, function);
            }
        }
        if !traits.contains(Traits::WRITES_NOTHING) {
            self.lose_loads();
        }
        Ok(self.pay_for(inst))
    }

    /// `None` for one that is priced as any other instruction is.
    fn intrinsic(&mut self, inst: Inst) -> Option<Charge> {
        if self.fold_constant(inst) {
            return Some(Charge::Folds);
        }
        let name = self.context.intrinsic(self.body, inst)?;
        let is_any = |families: &[&str]| families.iter().any(|it| name.starts_with(it));
        let (ty, first) = (self.body[inst].ty, self.body.operands(inst).get(1).copied());
        if is_any(&["memcpy.p", "memmove.p", "memset.p"]) {
            self.lose_loads();
            Some(Charge::Paid)
        } else if is_any(&["launder.invariant.group", "strip.invariant.group"]) {
            self.facts
                .insert(inst.into(), Fact { alloca: self.fact(first?).alloca, ..Fact::default() });
            Some(Charge::Free)
        } else if is_any(&["is.constant"]) && self.context.int_width(ty).is_some() {
            let answer = self.context.int(ty, self.constant(first?).is_some().into());
            Some(self.learn(inst, answer))
        } else {
            is_any(target::FREE_INTRINSICS).then_some(Charge::Free)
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
            conditions: Conditions::of(self.context, self.cache, caller, self.body, call, callee),
            is_last_call: false,
            stops_early: true,
            wants_listing: false,
            is_nested: true,
        };
        let mut walk = Walk::new(self.context, self.bodies, self.cache, question);
        let margin = walk.run().map_or(0, |()| walk.price.threshold() - walk.price.cost());
        self.price.add(Part::MadeDirect, -margin.max(0));
        self.analyses += 1;
    }
}
