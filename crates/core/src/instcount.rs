//! LLVM's `instcount` counters: their names, their descriptions and their values.

use std::collections::BTreeMap;

use irstat_ir::{Opcode, outline};

use crate::{Counts, Function, Kind, Tally, wasm};

pub(crate) const INSTRUCTIONS: &str = "instcount.TotalInsts";
pub(crate) const BLOCKS: &str = "instcount.TotalBlocks";
pub(crate) const FUNCTIONS: &str = "instcount.TotalFuncs";
pub(crate) const MEMORY: &str = "instcount.TotalMemInst";

const TOTALS: [(&str, &str); 4] = [
    (INSTRUCTIONS, "Number of instructions (of all types)"),
    (BLOCKS, "Number of basic blocks"),
    (FUNCTIONS, "Number of non-external functions"),
    (MEMORY, "Number of memory instructions"),
];

/// Opcodes of WebAssembly are no counters of LLVM's, and have a group of their own.
pub(crate) fn statistics(kind: Kind, counts: &Counts, functions: u64) -> BTreeMap<String, u64> {
    let totals = [counts.instructions, counts.blocks, functions, counts.memory];
    let totals = TOTALS.iter().map(|total| total.0.to_owned()).zip(totals);
    let opcodes =
        counts.opcodes.iter().filter_map(|(name, count)| Some((counter_of(kind, name)?, count)));
    let bytes = (wasm::CODE_BYTES.to_owned(), counts.bytes);
    let of_ir =
        totals.chain(opcodes).chain([bytes]).filter(|it| it.1 > 0 && kind != Kind::Assembly);
    let code = counts.code.iter().flat_map(|code| code.counters());
    of_ir.chain(code.map(|(name, _, value)| (name.to_owned(), value))).collect()
}

pub(crate) fn counter_of(kind: Kind, opcode: &str) -> Option<String> {
    match kind {
        Kind::Wasm => Some(format!("wasm.{opcode}")),
        Kind::Assembly => None,
        _ => Opcode::from_keyword(opcode.as_bytes()).map(counter),
    }
}

/// The reverse of [`statistics`], for a report of LLVM's own.
pub(crate) fn counts(statistics: &BTreeMap<String, u64>) -> Counts {
    let value = |name: &str| statistics.get(name).copied().unwrap_or(0);
    let opcodes = Opcode::ALL.iter().map(|&opcode| (opcode.keyword(), value(&counter(opcode))));
    let opcodes = Tally::of(opcodes);
    let (blocks, instructions) = (value(BLOCKS), value(INSTRUCTIONS));
    Counts { blocks, instructions, memory: memory(&opcodes), opcodes, ..Counts::default() }
}

fn counter(opcode: Opcode) -> String {
    format!("instcount.Num{}Inst", opcode.name())
}

pub(crate) fn description(counter: &str) -> Option<String> {
    match TOTALS.iter().find(|total| total.0 == counter) {
        Some(total) => Some(total.1.to_owned()),
        None if let Some(description) = crate::Pass::describe(counter) => {
            Some(description.to_owned())
        }
        None => {
            let operator = counter.strip_prefix("wasm.").filter(|_| counter != wasm::CODE_BYTES);
            let opcode =
                operator.or_else(|| counter.strip_prefix("instcount.Num")?.strip_suffix("Inst"))?;
            Some(format!("Number of {} insts", crate::printable(opcode)))
        }
    }
}

/// The reverse of [`description`].
pub(crate) fn counter_described_as(description: &str) -> Option<String> {
    match TOTALS.iter().find(|total| total.1 == description) {
        Some(total) => Some(total.0.to_owned()),
        None => {
            let opcode = description.strip_prefix("Number of ")?.strip_suffix(" insts")?;
            Some(format!("instcount.Num{opcode}Inst"))
        }
    }
}

pub(crate) fn callee_name(callee: outline::Callee<'_>) -> &str {
    match callee {
        outline::Callee::Direct => "direct",
        outline::Callee::Indirect => "indirect",
        outline::Callee::Assembly => "inline assembly",
        outline::Callee::Intrinsic(name) => name,
    }
}

/// The report's form of a function that starts on `line`, from a text that starts at `offset`.
pub(crate) fn function(found: outline::Function, offset: usize, line: usize) -> Function {
    let opcodes = found.opcodes.iter().map(|&(opcode, count)| (opcode.keyword(), count.into()));
    let opcodes = Tally::of(opcodes);
    let kinds = [
        (outline::Callee::Direct, found.direct_calls),
        (outline::Callee::Indirect, found.indirect_calls),
        (outline::Callee::Assembly, found.assembly_calls),
    ];
    let kinds = kinds.map(|(kind, count)| (std::borrow::Cow::from(callee_name(kind)), count));
    let intrinsics = found.intrinsic_calls.into_iter().map(|(name, count)| (name.into(), count));
    let callees = kinds.into_iter().chain(intrinsics).map(|(name, count)| (name, count.into()));
    let counts = Counts {
        blocks: found.blocks.into(),
        instructions: opcodes.iter().map(|(_, count)| count).sum(),
        memory: memory(&opcodes),
        opcodes,
        callees: Tally::of(callees),
        debug: found.debug_instructions.into(),
        ..Counts::default()
    };
    Function {
        name: found.name,
        counts,
        line,
        link_once: found.is_link_once,
        incomplete: !found.is_complete,
        span: offset + found.span.start..offset + found.span.end,
        ..Function::default()
    }
}

fn memory(opcodes: &Tally) -> u64 {
    let counts = Opcode::MEMORY_INSTRUCTIONS.iter().map(|opcode| opcodes.get(opcode.keyword()));
    counts.fold(0, u64::saturating_add)
}
