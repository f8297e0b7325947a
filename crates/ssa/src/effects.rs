//! What an instruction may do beside giving its result, and so whether it may be removed or moved.
//!
//! The two questions differ. An unused `sdiv` may be removed, as that can only take undefined behaviour
//! away. It may not run where it did not before, as its divisor may be zero there.

use crate::evaluate::Int;
use crate::{
    Body, Context, Definition, Flags, Global, Inst, Intrinsic, Key, Linkage, MemoryEffects, Opcode,
    Value,
};

/// These would report a load that the program did not ask for.
const CHECKS_LOADS: [Key; 3] = [Key::SanitizeAddress, Key::SanitizeHwAddress, Key::SanitizeThread];

impl Context {
    /// An access that is volatile or atomic counts as a write, since others must keep their order with it.
    pub fn memory_effects(&self, body: &Body, inst: Inst) -> MemoryEffects {
        use Opcode::*;
        match body[inst].opcode {
            Load if body[inst].is_simple() => MemoryEffects::READ_ONLY,
            Store if body[inst].is_simple() => MemoryEffects::WRITE_ONLY,
            Load | Store | Fence | AtomicCmpXchg | AtomicRMW | VAArg | CatchPad | CatchRet => {
                MemoryEffects::ANY
            }
            Call | Invoke | CallBr => self.call_traits(body, inst).memory(),
            _ => MemoryEffects::NONE,
        }
    }

    /// Whether an exception may leave a call, so that it takes an `invoke` to catch it.
    pub fn may_unwind(&self, body: &Body, call: Inst) -> bool {
        if self.call(&body[call]).is_none() || self.call_traits(body, call).has(Key::NoUnwind) {
            return false;
        }
        match (self.assembly(body.operands(call)[0]), self.intrinsic(body, call)) {
            (Some(assembly), _) => assembly.may_unwind,
            (_, Some(intrinsic)) => intrinsic == Intrinsic::Unwinding,
            _ => true,
        }
    }

    /// IR that was written by hand, or cut from a module, may declare `setjmp` without its attribute.
    pub fn may_return_twice(&self, body: &Body, call: Inst) -> bool {
        let is_setjmp = |callee: Global| self[self[callee].name].ends_with("setjmp");
        self.call_traits(body, call).has(Key::ReturnsTwice)
            || self.direct_callee(body, call).is_some_and(is_setjmp)
    }

    /// Whether `inst` may be erased if its result is not used.
    pub fn is_removable(&self, body: &Body, inst: Inst) -> bool {
        let instruction = &body[inst];
        if instruction.opcode == Opcode::Call {
            let traits = self.call_traits(body, inst);
            let assembly = self.assembly(body.operands(inst)[0]);
            return !traits.memory().may_write()
                && !assembly.is_some_and(|assembly| assembly.has_side_effects)
                && traits.has(Key::NoUnwind)
                && traits.has(Key::WillReturn);
        }
        !instruction.opcode.is_terminator()
            && !instruction.is_pad()
            && !self.memory_effects(body, inst).may_write()
    }

    /// Whether `inst` has neither an effect nor undefined behaviour, even on a path that did not run it.
    ///
    /// Whoever moves it still has to see that its operands are there and that a load reads the same
    /// value, and has to drop promises such as `noundef` that held only where it was.
    pub fn is_speculatable(&self, function: Global, body: &Body, inst: Inst) -> bool {
        use Opcode::*;
        match (body[inst].opcode, body.operands(inst)) {
            (UDiv | URem, &[_, divisor]) => self.as_int(divisor).is_some_and(|int| !int.is_zero()),
            (SDiv | SRem, &[dividend, divisor]) => match self.as_int(divisor).map(Int::signed) {
                None | Some(0) => false,
                Some(-1) => self.as_int(dividend).is_some_and(|int| !int.is_signed_minimum()),
                Some(_) => true,
            },
            (Load, &[pointer]) => {
                body[inst].is_simple()
                    && !CHECKS_LOADS.iter().any(|&key| self.traits(function).has(key))
                    && self.is_always_readable(body, inst, pointer).unwrap_or(false)
            }
            (Call, _) => {
                let is_total = |callee| self.traits(callee).has(Key::Speculatable);
                self.direct_callee(body, inst).is_some_and(is_total)
                    && !self.memory_effects(body, inst).may_write()
            }
            (Alloca | PHI, _) => false,
            _ => self.is_removable(body, inst),
        }
    }

    /// Whether a load is aligned and lies inside a variable. `None` if that cannot be told.
    fn is_always_readable(&self, body: &Body, load: Inst, pointer: Value) -> Option<bool> {
        let address = self.address(body, pointer);
        let (object, stated_align) = match body.defined_by(address.base, Opcode::Alloca) {
            Some(alloca) => {
                let is_plain =
                    body.operands(alloca).is_empty() && body[alloca].flags == Flags::empty();
                (is_plain.then(|| body[alloca].element())?, body[alloca].align())
            }
            None => {
                let global = self.as_global(address.base)?;
                let Definition::Variable { ty, .. } = self[global].definition else { return None };
                let may_be_null = self[global].linkage == Linkage::ExternWeak;
                ((!may_be_null).then_some(ty)?, self.alignment(global))
            }
        };
        let (object, loaded) = (self.shape(object)?, self.shape(body[load].ty)?);
        let start = u64::try_from(address.offset).ok()?;
        let align = body[load].align().unwrap_or(loaded.align);
        let is_aligned = stated_align.unwrap_or(object.align) >= align && start % align == 0;
        Some(is_aligned && start + loaded.size <= object.size)
    }
}
