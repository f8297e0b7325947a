//! The one table of opcodes. Keywords, counter names, classes and help all come from it.

use std::ops::Range;

/// The groups into which LLVM's `Instruction.def` sorts the opcodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Terminator,
    Unary,
    Binary,
    Memory,
    Cast,
    FuncletPad,
    Other,
}

macro_rules! opcodes {
    ($($class:ident { $($name:ident $keyword:literal $help:literal,)* })*) => {
        /// An LLVM instruction. Variants keep LLVM's spelling, as counter names are made from it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Opcode { $($($name,)*)* }

        impl Opcode {
            pub const ALL: &[Self] = &[$($(Self::$name,)*)*];

            /// The name inside LLVM's counter for this opcode: `PHI` in `NumPHIInst`.
            pub const fn name(self) -> &'static str {
                match self { $($(Self::$name => stringify!($name),)*)* }
            }

            #[inline]
            pub const fn keyword(self) -> &'static str {
                const KEYWORDS: &[&str] = &[$($($keyword,)*)*];
                KEYWORDS[self as usize]
            }

            pub const fn class(self) -> Class {
                match self { $($(Self::$name => Class::$class,)*)* }
            }

            /// One sentence on what the instruction does.
            pub const fn help(self) -> &'static str {
                match self { $($(Self::$name => $help,)*)* }
            }
        }
    };
}

opcodes! {
    Terminator {
        Ret "ret" "Leaves the function, handing its result to the caller.",
        Br "br" "Jumps to a block, or to one of two as a condition decides.",
        Switch "switch" "Jumps to the block listed for an integer's value, or to a default.",
        IndirectBr "indirectbr" "Jumps to a block whose address is known only at run time.",
        Invoke "invoke" "Calls a function, then goes to one block if it returns and another if it throws.",
        Resume "resume" "Sends a caught exception on its way up the stack.",
        Unreachable "unreachable" "Promises that execution never gets here.",
        CleanupRet "cleanupret" "Ends a cleanup and lets unwinding go on (Windows and Wasm exceptions).",
        CatchRet "catchret" "Ends a handler and returns to normal code (Windows and Wasm exceptions).",
        CatchSwitch "catchswitch" "Lists the handlers that may take an exception (Windows and Wasm exceptions).",
        CallBr "callbr" "Runs inline assembly that may jump to other blocks, as asm goto does.",
    }
    Unary {
        FNeg "fneg" "Flips the sign of a floating-point number.",
    }
    Binary {
        Add "add" "Adds two integers.",
        FAdd "fadd" "Adds two floating-point numbers.",
        Sub "sub" "Subtracts one integer from another.",
        FSub "fsub" "Subtracts one floating-point number from another.",
        Mul "mul" "Multiplies two integers, keeping the low half of the product.",
        FMul "fmul" "Multiplies two floating-point numbers.",
        UDiv "udiv" "Divides integers, reading them as unsigned.",
        SDiv "sdiv" "Divides signed integers, rounding toward zero.",
        FDiv "fdiv" "Divides floating-point numbers.",
        URem "urem" "Gives what is left over from an unsigned division.",
        SRem "srem" "Gives what is left over from a signed division, with the dividend's sign.",
        FRem "frem" "Gives what is left over from a floating-point division, like C's fmod.",
        Shl "shl" "Shifts bits left, bringing in zeros.",
        LShr "lshr" "Shifts bits right, bringing in zeros.",
        AShr "ashr" "Shifts bits right, bringing in copies of the sign bit.",
        And "and" "Keeps the bits that are set in both operands.",
        Or "or" "Keeps the bits that are set in either operand.",
        Xor "xor" "Keeps the bits that differ; with -1 it is a bitwise not.",
    }
    Memory {
        Alloca "alloca" "Reserves stack space until the function returns, and gives its address.",
        Load "load" "Reads a value from memory.",
        Store "store" "Writes a value to memory.",
        GetElementPtr "getelementptr" "Works out the address of a field or an element, without touching memory.",
        Fence "fence" "Stops memory accesses from being reordered across this point.",
        AtomicCmpXchg "cmpxchg" "Replaces a value in memory if it is the expected one, in one atomic step.",
        AtomicRMW "atomicrmw" "Reads, changes and writes back a value in memory, in one atomic step.",
    }
    Cast {
        Trunc "trunc" "Narrows an integer by dropping its high bits.",
        ZExt "zext" "Widens an integer with zeros.",
        SExt "sext" "Widens an integer with copies of its sign bit.",
        FPToUI "fptoui" "Turns a floating-point number into an unsigned integer, dropping the fraction.",
        FPToSI "fptosi" "Turns a floating-point number into a signed integer, dropping the fraction.",
        UIToFP "uitofp" "Turns an unsigned integer into the nearest floating-point number.",
        SIToFP "sitofp" "Turns a signed integer into the nearest floating-point number.",
        FPTrunc "fptrunc" "Rounds a floating-point number to a smaller format.",
        FPExt "fpext" "Moves a floating-point number to a larger format, exactly.",
        PtrToInt "ptrtoint" "Turns a pointer into an integer from which it may be made again.",
        PtrToAddr "ptrtoaddr" "Gives a pointer's bare address, without the right to access what is there.",
        IntToPtr "inttoptr" "Turns an integer into a pointer.",
        BitCast "bitcast" "Reads the same bits as another type of the same size.",
        AddrSpaceCast "addrspacecast" "Turns a pointer into one for another address space.",
    }
    FuncletPad {
        CleanupPad "cleanuppad" "Begins a cleanup that runs during unwinding (Windows and Wasm exceptions).",
        CatchPad "catchpad" "Begins a handler and says what it catches (Windows and Wasm exceptions).",
    }
    Other {
        ICmp "icmp" "Compares two integers or pointers, giving true or false.",
        FCmp "fcmp" "Compares two floating-point numbers, with a stated answer for NaN.",
        PHI "phi" "Picks a value according to the block that control came from.",
        Call "call" "Calls a function, an intrinsic or inline assembly.",
        Select "select" "Picks one of two values by a condition, without branching.",
        VAArg "va_arg" "Fetches the next argument of a variadic function.",
        ExtractElement "extractelement" "Reads one lane of a vector.",
        InsertElement "insertelement" "Copies a vector with one lane replaced.",
        ShuffleVector "shufflevector" "Builds a vector from chosen lanes of two others.",
        ExtractValue "extractvalue" "Reads one field of a struct or array value.",
        InsertValue "insertvalue" "Copies a struct or array value with one field replaced.",
        LandingPad "landingpad" "Receives the exception where an invoke unwinds to.",
        Freeze "freeze" "Settles an undef or poison value on some fixed value.",
    }
}

impl Opcode {
    pub const COUNT: usize = Self::ALL.len();

    /// The six opcodes that `TotalMemInst` adds up. They are not the same as [`Class::Memory`].
    pub const MEMORY_INSTRUCTIONS: [Self; 6] =
        [Self::Load, Self::Store, Self::GetElementPtr, Self::Alloca, Self::Call, Self::Invoke];

    #[inline]
    pub fn from_keyword(word: &[u8]) -> Option<Self> {
        Self::candidates(word).find(|opcode| opcode.keyword().as_bytes() == word)
    }

    /// The same for the name at `span` of `bytes`, without a branch on its length.
    #[inline(always)]
    pub(crate) fn at(bytes: &[u8], span: Range<usize>) -> Option<Self> {
        let Some(&window) = bytes[span.start..].first_chunk().filter(|_| span.len() < 16) else {
            return Self::from_keyword(&bytes[span]);
        };
        let packed = u128::from_le_bytes(window) & !(u128::MAX << (8 * span.len()));
        Self::candidates(&bytes[span]).find(|&opcode| PACKED[opcode as usize] == packed)
    }

    #[inline(always)]
    fn candidates(word: &[u8]) -> impl Iterator<Item = Self> {
        let slot = match *word {
            [first, second, ..] => slot_of([first, second, word[word.len() - 1]], word.len()),
            _ => BY_KEYWORD.len(),
        };
        BY_KEYWORD[slot..].iter().map_while(|&opcode| opcode)
    }

    /// The opcode that `word` most likely misspells, if any is close.
    pub fn nearest(word: &str) -> Option<Self> {
        let word = word.get(..word.len().min(32))?.to_ascii_lowercase();
        match word.as_str() {
            "gep" => return Some(Self::GetElementPtr),
            "return" => return Some(Self::Ret),
            _ => {}
        }
        let allowed = if word.len() > 5 { 2 } else { 1 };
        let distance = |opcode: Self| strsim::osa_distance(&word, opcode.keyword());
        let best = Self::ALL.iter().copied().min_by_key(|&opcode| distance(opcode))?;
        (distance(best) <= allowed).then_some(best)
    }

    pub fn is_terminator(self) -> bool {
        self.class() == Class::Terminator
    }

    pub fn has_callee(self) -> bool {
        matches!(self, Self::Call | Self::Invoke | Self::CallBr)
    }
}

const SLOTS: usize = 2048;

/// An open-addressed table, sparse so that a word which is no opcode nearly always meets an empty
/// slot at once. The scanner asks about most words of its input.
static BY_KEYWORD: [Option<Opcode>; SLOTS + Opcode::COUNT] = {
    let mut table = [None; SLOTS + Opcode::COUNT];
    let mut index = 0;
    while index < Opcode::COUNT {
        let word = Opcode::ALL[index].keyword().as_bytes();
        let mut slot = slot_of([word[0], word[1], word[word.len() - 1]], word.len());
        while table[slot].is_some() {
            slot += 1;
        }
        table[slot] = Some(Opcode::ALL[index]);
        index += 1;
    }
    table
};

/// Each keyword as a number, with its first byte lowest.
static PACKED: [u128; Opcode::COUNT] = {
    let mut table = [0; Opcode::COUNT];
    let mut index = 0;
    while index < Opcode::COUNT {
        let (word, mut padded) = (Opcode::ALL[index].keyword().as_bytes(), [0; 16]);
        padded.split_at_mut(word.len()).0.copy_from_slice(word);
        table[index] = u128::from_le_bytes(padded);
        index += 1;
    }
    table
};

const fn slot_of([first, second, last]: [u8; 3], length: usize) -> usize {
    let key = u32::from_le_bytes([first, second, last, length as u8]);
    (key.wrapping_mul(0x9E37_79B1) >> (32 - SLOTS.ilog2())) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_keyword_finds_its_opcode() {
        let found = |word: &str| {
            let line = format!("{word} i32 0, i32 1, i32 2");
            [Opcode::from_keyword(word.as_bytes()), Opcode::at(line.as_bytes(), 0..word.len())]
        };
        assert_eq!(Opcode::COUNT, 66);
        for &opcode in Opcode::ALL {
            assert_eq!(found(opcode.keyword()), [Some(opcode); 2]);
        }
        for word in ["", "a", "loaad", "lod", "Load", "ptr", "loud", "getelementqtr"] {
            assert_eq!(found(word), [None; 2], "{word}");
        }
    }

    #[test]
    fn near_misses_are_recognised() {
        assert_eq!(Opcode::nearest("laod"), Some(Opcode::Load));
        assert_eq!(Opcode::nearest("STORE"), Some(Opcode::Store));
        assert_eq!(Opcode::nearest("getelemptr"), None);
        assert_eq!(Opcode::nearest("getelemntpt"), Some(Opcode::GetElementPtr));
        assert_eq!(Opcode::nearest("return"), Some(Opcode::Ret));
        assert_eq!(Opcode::nearest("nounwind"), None);
    }
}
