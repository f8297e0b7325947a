//! What a call says beside its operands.

use std::ops::Index;

use cranelift_entity::entity_impl;

use crate::{
    Argument, Attributes, Body, Constant, Context, Detail, Inst, Instruction, Key, MemoryEffects,
    Symbol, Type, Value,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CallId(u32);
entity_impl!(CallId, "call");

/// A function's header says the same as a call, less the bundles.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub signature: Type,
    /// The calling convention and the result's attributes.
    pub leading: Attributes,
    /// One for each argument.
    pub arguments: Box<[Attributes]>,
    pub trailing: Attributes,
    pub bundles: Box<[Bundle]>,
}

/// Operands that go with a call and are not its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bundle {
    /// With its quotes.
    pub tag: Symbol,
    pub kind: BundleKind,
    pub operand_count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BundleKind {
    ConvergenceControl,
    Deoptimisation,
    Funclet,
    /// The type that the Linux kernel's control-flow check expects of the callee.
    Kcfi,
    PointerAuthentication,
    Other,
}

/// A callee that is inline assembly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assembly<'a> {
    /// Its code, with the escapes as they are written.
    pub template: &'a str,
    pub constraints: &'a str,
    pub has_side_effects: bool,
    pub may_unwind: bool,
    pub aligns_stack: bool,
    pub is_intel: bool,
}

impl BundleKind {
    pub(crate) fn tagged(tag: &str) -> Self {
        match tag.trim_matches('"') {
            "convergencectrl" => Self::ConvergenceControl,
            "deopt" => Self::Deoptimisation,
            "funclet" => Self::Funclet,
            "kcfi" => Self::Kcfi,
            "ptrauth" => Self::PointerAuthentication,
            _ => Self::Other,
        }
    }

    /// What such a bundle may do, whatever the callee promises.
    pub fn memory(self) -> MemoryEffects {
        match self {
            Self::ConvergenceControl | Self::Kcfi | Self::PointerAuthentication => {
                MemoryEffects::NONE
            }
            Self::Deoptimisation | Self::Funclet => MemoryEffects::READ_ONLY,
            Self::Other => MemoryEffects::ANY,
        }
    }
}

impl Context {
    pub fn intern_call(&mut self, call: Call) -> CallId {
        self.calls.intern(call)
    }

    /// A call with no attributes.
    pub fn plain_call(&mut self, signature: Type) -> CallId {
        let arguments = vec![Attributes::default(); self.signature(signature).parameters.len()];
        self.intern_call(Call {
            signature,
            leading: Attributes::default(),
            arguments: arguments.into(),
            trailing: Attributes::default(),
            bundles: Box::default(),
        })
    }

    pub fn call(&self, instruction: &Instruction) -> Option<&Call> {
        match instruction.detail {
            Detail::Call(call) => Some(&self[call]),
            _ => None,
        }
    }

    pub fn add_call_attribute(&mut self, call: &mut Instruction, key: Key, argument: Argument) {
        let Some(mut changed) = self.call(call).cloned() else { return };
        changed.trailing = self.with(changed.trailing, key, argument);
        call.detail = Detail::Call(self.intern_call(changed));
    }

    /// For a `call`, which has no operands after those of its bundles.
    pub fn remove_bundles(&mut self, body: &mut Body, inst: Inst) {
        let Some(call) = self.call(&body[inst]).cloned() else { return };
        let operands = body.operands(inst)[..=call.arguments.len()].to_vec();
        body[inst].detail =
            Detail::Call(self.intern_call(Call { bundles: Box::default(), ..call }));
        body.set_operands(inst, &operands);
    }

    pub fn assembly(&self, callee: Value) -> Option<Assembly<'_>> {
        let &Constant::Assembly(text) = self.as_constant(callee)? else { return None };
        let mut parts = self[text].split('"');
        let (keywords, template) = (parts.next()?, parts.next()?);
        Some(Assembly {
            template,
            constraints: parts.nth(1)?,
            has_side_effects: keywords.contains("sideeffect"),
            may_unwind: keywords.contains("unwind"),
            aligns_stack: keywords.contains("alignstack"),
            is_intel: keywords.contains("inteldialect"),
        })
    }

    /// The lines of `module asm`, with the escapes as they are written.
    pub fn module_assembly(&self) -> impl Iterator<Item = &str> {
        let lines = self.carried.iter().filter(|line| line.starts_with("module"));
        lines.filter_map(|line| line.split('"').nth(1))
    }
}

impl Index<CallId> for Context {
    type Output = Call;

    fn index(&self, call: CallId) -> &Call {
        &self.calls[call]
    }
}
