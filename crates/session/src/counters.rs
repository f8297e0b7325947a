//! The headline numbers and opcode bars.

use std::cmp::Reverse;

use irstat_core::{Pass, Report};

use crate::{Counter, Counters, Session, View};

/// IR has this many. Of the dozens that WebAssembly has, the most used stand for the rest.
const MEMORY_OPCODES_SHOWN: usize = 6;

impl Session {
    pub(crate) fn counters(&self, view: &View) -> Counters {
        let report = self.report();
        let index = view.function_in(report);
        let function = index.map(|index| &report.functions[index]);
        let counts = function.map_or(&report.totals, |function| &function.counts);
        let definitions = if function.is_some() { 1 } else { report.definitions };

        let names = ["Instructions", "Blocks", "Functions", "Memory instructions"];
        let values = [counts.instructions, counts.blocks, definitions, counts.memory];
        let totals = names.into_iter().zip(values).zip(report.total_statistics());
        let totals = totals.map(|((name, value), statistic)| Counter {
            statistic: statistic.map(str::to_owned),
            ..counter(name, value)
        });
        let memory = report.memory_opcodes().into_iter();
        let memory = memory.map(|name| Counter {
            statistic: None,
            ..opcode(report, name, counts.opcodes.get(name))
        });
        let mut memory: Vec<_> = memory.collect();
        if memory.len() > MEMORY_OPCODES_SHOWN {
            memory = ranked(memory.into_iter().filter(|counter| counter.value > 0));
            memory.truncate(MEMORY_OPCODES_SHOWN);
        }
        let named = |statistic: &str, name: &str, value| Counter {
            statistic: Some(statistic.to_owned()),
            help: Pass::describe(statistic).unwrap_or_default().to_owned(),
            ..counter(name, value)
        };
        let code = counts.code.iter().flat_map(|code| code.counters());
        // A pass counts for the module, not for each function.
        let passes = report.statistics.iter().filter(|(name, _)| {
            self.run().is_some()
                && function.is_none()
                && !name.starts_with("instcount.")
                && !name.starts_with("x86")
        });
        Counters {
            is_partial: report.partial && function.is_none(),
            code: code.map(|(statistic, title, value)| named(statistic, title, value)).collect(),
            passes: passes.map(|(name, &value)| named(name, name, value)).collect(),
            function: index.map(|index| self.function_row(index, Vec::new())),
            is_incomplete: function.map_or(report.has_errors(), |function| function.incomplete),
            totals: totals.collect(),
            memory,
            opcodes: ranked(counts.opcodes.iter().map(|(name, count)| opcode(report, name, count))),
            callees: ranked(counts.callees.iter().map(|(name, count)| counter(name, count))),
            bytes: counts.bytes,
            notes: report.notes(),
        }
    }
}

fn counter(name: &str, value: u64) -> Counter {
    Counter { name: name.to_owned(), value, ..Counter::default() }
}

fn opcode(report: &Report, name: &str, value: u64) -> Counter {
    let Some(info) = report.opcode_info(name) else { return counter(name, value) };
    let (class, help) = (info.class.to_owned(), info.help.to_owned());
    Counter { statistic: Some(info.counter), class, help, ..counter(name, value) }
}

fn ranked(counters: impl Iterator<Item = Counter>) -> Vec<Counter> {
    let mut counters: Vec<_> = counters.collect();
    counters.sort_by_key(|counter| Reverse(counter.value));
    counters
}
