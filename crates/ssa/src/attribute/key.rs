//! The names that irstat gives a meaning to. An attribute with any other name is only carried through.

use std::ops::BitOr;

macro_rules! keys {
    ($($name:ident $spelling:literal,)*) => {
        /// The name of an attribute, of a global's option, or of attached metadata.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key { $($name),* }

        impl Key {
            const SPELLINGS: &[&str] = &[$($spelling),*];

            pub(crate) fn named(spelling: &str) -> Option<Self> {
                match spelling { $($spelling => Some(Self::$name),)* _ => None }
            }
        }
    };
}

keys! {
    // Of functions and calls.
    AlwaysInline "alwaysinline",
    Cold "cold",
    InlineHint "inlinehint",
    MinSize "minsize",
    MustProgress "mustprogress",
    Naked "naked",
    NoDuplicate "noduplicate",
    NoInline "noinline",
    NoProfile "noprofile",
    NoReturn "noreturn",
    NoUnwind "nounwind",
    NullPointerIsValid "null_pointer_is_valid",
    OptNone "optnone",
    OptSize "optsize",
    PresplitCoroutine "presplitcoroutine",
    ReturnsTwice "returns_twice",
    SafeStack "safestack",
    SanitizeAddress "sanitize_address",
    SanitizeHwAddress "sanitize_hwaddress",
    SanitizeMemory "sanitize_memory",
    SanitizeMemTag "sanitize_memtag",
    SanitizeThread "sanitize_thread",
    ShadowCallStack "shadowcallstack",
    Speculatable "speculatable",
    StrictFp "strictfp",
    WillReturn "willreturn",
    InlineCostMultiplier "\"function-inline-cost-multiplier\"",
    NoBuiltins "\"no-builtins\"",
    NoJumpTables "\"no-jump-tables\"",
    TargetCpu "\"target-cpu\"",
    TargetFeatures "\"target-features\"",

    // `memory`, and the words that it replaced in LLVM 16.
    Memory "memory",
    ArgMemOnly "argmemonly",
    InaccessibleMemOnly "inaccessiblememonly",
    InaccessibleOrArgMemOnly "inaccessiblemem_or_argmemonly",
    ReadNone "readnone",
    ReadOnly "readonly",
    WriteOnly "writeonly",

    // Of arguments and results.
    ByVal "byval",
    InAlloca "inalloca",
    InReg "inreg",
    Nest "nest",
    NonNull "nonnull",
    NoUndef "noundef",
    Preallocated "preallocated",
    SignExt "signext",
    StructReturn "sret",
    SwiftAsync "swiftasync",
    SwiftError "swifterror",
    SwiftSelf "swiftself",
    ZeroExt "zeroext",

    // Of globals and constant expressions.
    AddrSpace "addrspace",
    Align "align",
    Comdat "comdat",
    DllExport "dllexport",
    DsoLocal "dso_local",
    ExternallyInitialized "externally_initialized",
    GarbageCollector "gc",
    Hidden "hidden",
    InRange "inrange",
    Partition "partition",
    Personality "personality",
    Prefix "prefix",
    Prologue "prologue",
    Protected "protected",
    Section "section",
    ThreadLocal "thread_local",

    // Attached metadata.
    AliasScope "!alias.scope",
    AssignmentId "!DIAssignID",
    DebugInfo "!dbg",
    ImplicitNullCheck "!make.implicit",
    LoadsNoUndef "!noundef",
    Loop "!llvm.loop",
    NoAliasScopes "!noalias",
    Profile "!prof",
    SourceFile "!thinlto_src_file",
    SourceModule "!thinlto_src_module",
}

impl Key {
    /// As it is written, with any quotes or `!`.
    pub fn spelling(self) -> &'static str {
        Self::SPELLINGS[self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct KeySet(u128);

const _: () = assert!(Key::SPELLINGS.len() <= u128::BITS as usize);

impl KeySet {
    pub(super) fn insert(&mut self, key: Key) {
        self.0 |= 1 << key as u32;
    }

    #[inline]
    pub(super) fn contains(self, key: Key) -> bool {
        self.0 & (1 << key as u32) != 0
    }
}

impl BitOr for KeySet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
