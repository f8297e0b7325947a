//! Calls.

use irstat_ssa::{Constant, Flags, Inst, Type};

use super::convention::{Place, Taken};
use super::memory::STACK_ALIGN;
use super::value::{Kind, Part, Scalar, Scalars};
use super::{Lowering, Result};
use crate::machine::{Address, Argument, Base, Role};
use crate::target::{AX, SP};

enum Passed {
    Value(Scalar),
    /// A pointer to so many bytes, and the alignment of their copy.
    Copy(Part, u32, u32),
}

impl Lowering<'_> {
    pub(super) fn call(&mut self, inst: Inst) -> Result<Scalars> {
        let (context, instruction, operands) =
            (self.context, &self.body[inst], self.body.operands(inst));
        let call = context.call(instruction).expect("it is a call");
        let arguments = &operands[1..=call.arguments.len()];
        if let Some(name) = context.intrinsic(self.body, inst) {
            return self.intrinsic(name, instruction.ty, arguments);
        }
        if let Some(&Constant::Assembly(text)) = context.as_constant(operands[0]) {
            // One with no text and no result is only a barrier.
            let is_empty =
                context[text].split('"').nth(1) == Some("") && instruction.ty == Type::VOID;
            self.epoch += 1;
            return is_empty.then(Scalars::new).ok_or_else(|| "inline assembly".to_owned());
        }
        if instruction.flags.contains(Flags::MUSTTAIL) {
            return Err("`musttail`".to_owned());
        }
        if let Some(tag) = call.bundles.iter().map(|it| &context[it.0]).find(|&it| it != "\"kcfi\"")
        {
            return Err(format!("the operand bundle `{tag}`"));
        }
        let function = context.direct_callee(self.body, inst);
        self.check_convention(call, function)?;
        let is_setjmp = function.is_some_and(|it| context[context[it].name].ends_with("setjmp"));
        self.code.returns_twice |= is_setjmp || context.call_has(self.body, inst, "returns_twice");

        let declared = function.and_then(|it| context.header(it)).unwrap_or(call);
        let (mut passed, mut bound) = (Vec::with_capacity(arguments.len()), Taken::default());
        for (index, &argument) in arguments.iter().enumerate() {
            let lists =
                [call.arguments[index], declared.arguments.get(index).copied().unwrap_or_default()];
            match self.byval(lists[0], bound)?.or(self.byval(lists[1], bound)?) {
                Some((bytes, align)) => {
                    bound.stack(bytes, align);
                    passed.push(Passed::Copy(self.scalar(argument)?.low(), bytes, align));
                }
                None => {
                    passed.extend(self.outgoing(argument, lists)?.into_iter().map(Passed::Value))
                }
            }
        }
        let (callee, kinds) = (self.scalar(operands[0])?.low(), self.passed_kinds(instruction.ty)?);
        let is_variadic = context.signature(call.signature).is_variadic;
        let results = self.transfer(
            callee,
            passed,
            &kinds,
            is_variadic,
            self.popped_by(call).max(self.popped_by(declared)),
        )?;
        self.incoming(instruction.ty, results)
    }

    /// Calls a function of the C library or of the compiler's runtime.
    pub(super) fn library(
        &mut self,
        name: &str,
        arguments: &[Scalar],
        result: Kind,
    ) -> Result<Scalar> {
        let (callee, passed) =
            (self.address_of_name(name), arguments.iter().cloned().map(Passed::Value));
        Ok(self.transfer(callee, passed.collect(), &[result], false, 0)?.swap_remove(0))
    }

    fn transfer(
        &mut self,
        callee: Part,
        arguments: Vec<Passed>,
        results: &[Kind],
        is_variadic: bool,
        popped: u8,
    ) -> Result<Scalars> {
        let (target, word) = (self.code.target, self.word);
        let (mut taken, mut inputs) = (Taken::default(), Vec::new());
        let outgoing = |offset: u32| Address::new(Base::Outgoing, offset as i32);
        let aligns =
            arguments.iter().map(|it| if let Passed::Copy(.., align) = it { *align } else { 0 });
        let saved_stack = aligns.max().filter(|&it| u64::from(it) > STACK_ALIGN).map(|align| {
            let saved = self.save_stack();
            self.op("and", word).immediate(-i64::from(align)).physical(SP).effect();
            saved
        });
        for argument in arguments {
            match argument {
                Passed::Copy(pointer, bytes, align) => {
                    let (to, from) = (
                        outgoing(taken.stack(bytes.next_multiple_of(word.bytes()), align)),
                        self.address(pointer),
                    );
                    self.copy_bytes(to, from, bytes.into());
                }
                Passed::Value(value) => match (taken.place(target, value.kind), value.kind) {
                    (Place::Registers(registers), kind) => {
                        inputs.extend(
                            value
                                .words
                                .into_iter()
                                .zip(registers)
                                .map(|(part, it)| (part, it, self.size_for(kind.bits()))),
                        );
                    }
                    (Place::Stack(offset), Kind::Int(width)) => {
                        let kind = Kind::Int(width.next_multiple_of(self.size_for(width).bits()));
                        self.store(&Scalar { kind, ..value }, outgoing(offset));
                    }
                    (Place::Stack(offset), _) => self.store(&value, outgoing(offset)),
                },
            }
        }
        if is_variadic && target.float_arguments > 0 {
            inputs.push((Part::Immediate(taken.floats as i64), AX, word));
        }
        (self.code.has_calls, self.code.outgoing_bytes) =
            (true, self.code.outgoing_bytes.max(taken.bytes));

        let registers = self.result_registers(results.iter().copied())?;
        let call = self.op("call", word).role(Role::Call(popped));
        let call = match callee {
            Part::AddressOf(symbol, 0) => call.argument(Argument::Callee(symbol)),
            _ => call.implied(callee, target.callee).argument(Argument::Indirect(0)),
        };
        let mut call = inputs
            .into_iter()
            .fold(call, |call, (part, register, size)| call.sized(size).implied(part, register));
        let words = results.iter().zip(registers).map(|(&kind, it)| Scalar {
            kind,
            words: it.into_iter().map(|it| call.result_in(it)).collect(),
        });
        let results: Scalars = words.collect();
        call.finish();
        saved_stack.into_iter().for_each(|saved| self.restore_stack(saved));
        let results = results.into_iter().map(|result| match result.kind {
            Kind::Float(size) if target.is_cdecl => self.pop_x87(size),
            _ => Ok(result),
        });
        results.collect()
    }
}
