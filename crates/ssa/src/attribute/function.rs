//! What the attributes of a function, or of a call, say.

use super::key::KeySet;
use super::{Denormals, Key, MemoryEffects};
use crate::{
    Argument, Attributes, Body, Context, Definition, Global, Inst, Instruction, Intrinsic,
};

/// The attributes that follow the arguments of a function or a call, with their groups expanded.
#[derive(Clone, Debug)]
pub struct FunctionTraits {
    keys: KeySet,
    memory: MemoryEffects,
    denormals: Denormals,
    /// Such as `no-builtin-memcpy`.
    builtin_restrictions: Vec<Box<str>>,
    allows_jump_tables: bool,
    inline_cost_multiplier: i32,
}

impl FunctionTraits {
    pub(super) fn read(context: &Context, list: Attributes, keys: KeySet) -> Self {
        let text_of =
            |key| if keys.contains(key) { context.text_argument(list, key) } else { None };
        let multiplier = text_of(Key::InlineCostMultiplier).and_then(|text| text.parse().ok());
        let mut traits = Self {
            keys,
            memory: MemoryEffects::ANY,
            denormals: Denormals::read(text_of),
            builtin_restrictions: Vec::new(),
            allows_jump_tables: text_of(Key::NoJumpTables) != Some("true"),
            inline_cost_multiplier: multiplier.unwrap_or(1),
        };
        for attribute in context.expanded(list) {
            let name = &context[attribute.name];
            if name.starts_with("\"no-builtin") {
                traits.builtin_restrictions.push(name.trim_matches('"').into());
            } else if let Some(key) = Key::named(name) {
                let argument = context.bare_text(attribute.argument).unwrap_or_default();
                traits.memory = traits.memory & MemoryEffects::allowed_by(key, argument);
            }
        }
        traits
    }

    #[inline]
    pub fn has(&self, key: Key) -> bool {
        self.keys.contains(key)
    }

    pub fn memory(&self) -> MemoryEffects {
        self.memory
    }

    pub fn optimises_for_size(&self) -> bool {
        self.has(Key::OptSize) || self.has(Key::MinSize)
    }

    pub fn allows_jump_tables(&self) -> bool {
        self.allows_jump_tables
    }

    pub fn denormals(&self) -> Denormals {
        self.denormals
    }

    /// An attribute by which it rules out a builtin that `other` allows.
    pub fn builtin_restriction_beyond(&self, other: &Self) -> Option<&str> {
        if other.has(Key::NoBuiltins) {
            return None;
        }
        let mut restrictions = self.builtin_restrictions.iter();
        restrictions.find(|name| !other.builtin_restrictions.contains(name)).map(|name| &**name)
    }

    /// What the cost of inlining a call is multiplied by.
    pub fn inline_cost_multiplier(&self) -> i32 {
        self.inline_cost_multiplier
    }
}

/// A change to one attribute of a function.
#[derive(Clone, Copy, Debug)]
pub struct AttributeEdit {
    pub key: Key,
    /// `None` takes the attribute off.
    pub argument: Option<Argument>,
}

/// What a call and the function that it calls directly say together.
#[derive(Clone, Copy, Debug)]
pub struct CallTraits {
    keys: KeySet,
    memory: MemoryEffects,
}

impl CallTraits {
    #[inline]
    pub fn has(self, key: Key) -> bool {
        self.keys.contains(key)
    }

    pub fn memory(self) -> MemoryEffects {
        self.memory
    }
}

impl Context {
    #[inline]
    pub fn traits(&self, function: Global) -> &FunctionTraits {
        self.list_traits(self.function_attributes(function))
    }

    #[inline]
    pub fn list_traits(&self, list: Attributes) -> &FunctionTraits {
        &self.meaning(list).function
    }

    /// The value of one of a function's attributes, as `"true"` is that of `"no-nans-fp-math"="true"`.
    pub fn setting(&self, function: Global, key: Key) -> Option<&str> {
        let list = self.function_attributes(function);
        self.has(list, key).then(|| self.text_argument(list, key).unwrap_or_default())
    }

    /// A [`Self::setting`] that is a number.
    pub fn numeric_setting(&self, function: Global, key: Key) -> Option<u64> {
        let text = self.setting(function, key)?;
        match text.strip_prefix("0x") {
            Some(digits) => u64::from_str_radix(digits, 16).ok(),
            None => text.parse().ok(),
        }
    }

    /// Whether a function has an attribute that is a keyword, or one that is a string and `"true"`.
    pub fn is_on(&self, function: Global, key: Key) -> bool {
        self.setting(function, key).is_some_and(|value| !key.is_string() || value == "true")
    }

    /// What turns an attribute on or off. A keyword is off when it is absent, and a string when `"false"`.
    pub fn switch(&mut self, key: Key, is_on: bool) -> AttributeEdit {
        let argument = match key.is_string() {
            true => Some(Argument::Text(self.symbol(&format!("=\"{is_on}\"")))),
            false => is_on.then_some(Argument::None),
        };
        AttributeEdit { key, argument }
    }

    /// Other functions that have the same groups do not change.
    pub fn edit_attributes(&mut self, function: Global, edits: &[AttributeEdit]) {
        if edits.is_empty() {
            return;
        }
        let Some(mut header) = self.header(function).cloned() else {
            return;
        };
        let keys: Vec<_> = edits.iter().map(|edit| edit.key).collect();
        header.trailing = self.regrouped_without(header.trailing, &keys);
        for &AttributeEdit { key, argument } in edits {
            if let Some(argument) = argument {
                header.trailing = self.with_in_header(header.trailing, key, argument);
            }
        }
        self[function].definition = Definition::Function(self.intern_call(header));
    }

    /// An instruction that is no call promises nothing.
    pub fn call_traits(&self, body: &Body, inst: Inst) -> CallTraits {
        let Some(call) = self.call(&body[inst]) else {
            return CallTraits { keys: KeySet::default(), memory: MemoryEffects::ANY };
        };
        let own = self.list_traits(call.trailing);
        let Some(callee) = self.function_called(call, body.operands(inst)[0]) else {
            return CallTraits { keys: own.keys, memory: own.memory };
        };
        let declared = self.traits(callee);
        // A bundle can undo the callee's promise but not the call's own. Those of `assume` only
        // state facts.
        let mut allowed = declared.memory;
        for bundle in &call.bundles {
            if self.intrinsic_of(callee) != Some(Intrinsic::Assume) {
                allowed = allowed | bundle.kind.memory();
            }
        }
        CallTraits { keys: own.keys | declared.keys, memory: own.memory & allowed }
    }

    pub fn set_inline_cost_multiplier(&mut self, call: &mut Instruction, multiplier: i64) {
        let argument = Argument::Text(self.symbol(&format!("=\"{multiplier}\"")));
        self.add_call_attribute(call, Key::InlineCostMultiplier, argument);
    }
}
