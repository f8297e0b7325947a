//! Makes the attributes of a caller true of the code that it takes in, by LLVM's rules.

use irstat_ssa::{AttributeEdit, Context, Global, Key};

/// Licences for the optimiser, which the caller keeps only if the callee gives them too.
const NEEDING_BOTH: [Key; 7] = [
    Key::ApproximateFunctions,
    Key::LessPreciseFpMad,
    Key::MustProgress,
    Key::NoInfinities,
    Key::NoNans,
    Key::NoSignedZeros,
    Key::UnsafeMath,
];
/// Demands, which the caller takes on.
const NEEDING_EITHER: [Key; 5] = [
    Key::NoImplicitFloat,
    Key::NoJumpTables,
    Key::NullPointerIsValid,
    Key::ProfileSampleAccurate,
    Key::SpeculativeLoadHardening,
];
/// The caller takes the callee's if it has none of its own.
const ADOPTED: [Key; 4] =
    [Key::GarbageCollector, Key::Personality, Key::ProbeStack, Key::StackProbeSize];
/// From the weakest.
const STACK_PROTECTORS: [Key; 3] =
    [Key::StackProtect, Key::StackProtectStrong, Key::StackProtectRequired];

/// Gives what it changed.
pub(super) fn attributes(
    context: &mut Context,
    caller: Global,
    callee: Global,
) -> Vec<AttributeEdit> {
    if context.function_attributes(caller) == context.function_attributes(callee) {
        return Vec::new();
    }
    let mut merge = Merge { context, caller, callee, edits: Vec::new() };
    for key in NEEDING_BOTH {
        merge.follow_callee_to(false, key);
    }
    for key in NEEDING_EITHER {
        merge.follow_callee_to(true, key);
    }
    for key in ADOPTED {
        if merge.context.traits(callee).has(key) && !merge.context.traits(caller).has(key) {
            merge.copy(key);
        }
    }
    merge.raise_stack_protector();
    if let [Some(own), Some(other)] = merge.numbers(Key::StackProbeSize)
        && other < own
    {
        merge.copy(Key::StackProbeSize);
    }
    // A function that states no width may need any.
    if let [Some(own), other] = merge.numbers(Key::MinLegalVectorWidth)
        && other.is_none_or(|other| other > own)
    {
        merge.copy(Key::MinLegalVectorWidth);
    }
    merge.context.edit_attributes(caller, &merge.edits);
    merge.edits
}

struct Merge<'a> {
    context: &'a mut Context,
    caller: Global,
    callee: Global,
    edits: Vec<AttributeEdit>,
}

impl Merge<'_> {
    fn follow_callee_to(&mut self, is_on: bool, key: Key) {
        let is_so = |function| self.context.is_on(function, key) == is_on;
        if is_so(self.callee) && !is_so(self.caller) {
            self.edits.push(self.context.switch(key, is_on));
        }
    }

    /// The caller gets what the callee has, which may be nothing.
    fn copy(&mut self, key: Key) {
        let argument = self.context.argument(self.context.function_attributes(self.callee), key);
        self.edits.push(AttributeEdit { key, argument });
    }

    /// The caller's and the callee's.
    fn numbers(&self, key: Key) -> [Option<u64>; 2] {
        [self.caller, self.callee].map(|function| self.context.numeric_setting(function, key))
    }

    /// A caller that has none gets none, as it may run before the guard value is set up.
    fn raise_stack_protector(&mut self) {
        let levels = [self.caller, self.callee].map(|function| {
            STACK_PROTECTORS.iter().rposition(|&key| self.context.traits(function).has(key))
        });
        if let [Some(own), Some(other)] = levels
            && other > own
        {
            for (level, key) in STACK_PROTECTORS.into_iter().enumerate() {
                self.edits.push(self.context.switch(key, level == other));
            }
        }
    }
}
