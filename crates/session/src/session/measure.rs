//! The numbers that a lesson can ask for by name. `docs/lessons.md` lists them.

use irstat_core::{By, Pass, Report, Severity, percent};
use irstat_report::family;

use super::Session;
use crate::clang::{Account, Statistics};
use crate::lesson::Measured;
use crate::state::View;

pub(crate) const NO_NUMBER: &str = "is not the name of a number";

impl Session {
    /// One number of what `view` would show.
    pub fn measure(&mut self, view: &View, name: &str) -> Measured {
        let mut view = view.clone();
        view.setup.runs_program |= is_of_run(name);
        let view = &view;
        self.follow_view(view, &mut |_, _| {});
        match self.open.compiled() {
            Some(compiled) if !compiled.is_done => return Err("this needs the compiler".to_owned()),
            Some(compiled) if compiled.has_failed() && name == "errors" => return Ok(1),
            Some(compiled) if compiled.has_failed() => {
                return Err("the source does not compile".to_owned());
            }
            _ => {}
        }
        if let Some(refusal) = self.refusal().filter(|refusal| {
            is_of_run(name) || refusal.kind != irstat_core::RunErrorKind::WrongCall
        }) {
            return Err(refusal.to_string());
        }
        match name {
            "errors" => Ok(self.errors() as i64),
            "cost" | "threshold" | "least-threshold" => self.price(view, name),
            "steps" => Ok(self.timeline(view).length as i64),
            "step-instructions" | "step-change" => {
                let step = self.timeline(view).step.ok_or("there are no steps")?;
                Ok(if name == "step-change" { step.change } else { step.instructions as i64 })
            }
            _ => self.count(view, name).map(|count| count as i64),
        }
    }

    fn errors(&self) -> usize {
        let faults = self.open.document().check();
        let problems = self.open.report().diagnostics.iter().chain(&faults);
        problems.filter(|problem| problem.severity == Severity::Error).count()
    }

    fn price(&self, view: &View, name: &str) -> Measured {
        let call = &self.all_calls()[self.chosen_call(view).ok_or("there is no such call")?];
        let price = match name {
            "cost" => call.cost,
            "threshold" => call.threshold,
            _ => call.least_threshold,
        };
        price.ok_or_else(|| "that call has no price".to_owned())
    }

    fn count(&self, view: &View, name: &str) -> Result<u64, String> {
        self.check_passes_read_all()?;
        let whole = self.report();
        let alone = match (&view.function, view.function_in(whole)) {
            (Some(function), None) => {
                return Err(format!("there is no function `@{}`", function.name));
            }
            (_, index) => index.map(|index| whole.only(index)),
        };
        let report = alone.as_ref().unwrap_or(whole);
        let group = || {
            let mut groups = report.groups(view.by.unwrap_or(By::Generic)).into_iter().flatten();
            let chosen = groups.find(|group| Some(&group.name) == view.open_group.as_ref());
            chosen.ok_or("there is no such group")
        };
        if is_of_run(name) {
            return executed(whole, report, name);
        }
        let totals = &report.totals;
        Ok(match name {
            "instructions" => totals.instructions,
            "blocks" => totals.blocks,
            "functions" => report.definitions,
            "memory" => totals.memory,
            "memory-percent" => percent(totals.memory, totals.instructions).round() as u64,
            "copies" => group()?.copies,
            "group-instructions" => group()?.instructions,
            _ if report.opcode_info(name).is_some() => totals.opcodes.get(name),
            _ => statistic(report, name)
                .or_else(|reason| self.statistic_of_llvm(name).ok_or(reason))?,
        })
    }

    fn statistic_of_llvm(&self, name: &str) -> Option<u64> {
        let output = self.account(&self.open, Account::Statistics).ok()?;
        Some(Statistics::of(&output).counters.get(name)?.0)
    }

    /// Passes leave a function that they cannot read as it is, which would pass for their result.
    fn check_passes_read_all(&self) -> Result<(), String> {
        let faults = self.run().map(|_| self.open.document().check()).unwrap_or_default();
        match faults.first() {
            Some(fault) => {
                Err(format!("line {} of the IR stops the passes: {}", fault.line, fault.message))
            }
            None => Ok(()),
        }
    }
}

pub(crate) fn is_of_run(name: &str) -> bool {
    name.starts_with("executed")
}

/// `report` is the `whole`, or one function of it.
fn executed(whole: &Report, report: &Report, name: &str) -> Result<u64, String> {
    let execution = whole.execution.as_ref().ok_or("the function to call is not there")?;
    if let Some(reason) = &execution.stopped {
        return Err(format!("the run was stopped: {reason}"));
    }
    let statistic = match name.strip_prefix("executed-") {
        None if name == "executed" => Some("executed.TotalInsts".to_owned()),
        None => Some(name.to_owned()),
        Some("memory") => Some("executed.TotalMemInst".to_owned()),
        Some("calls") => Some("executed.TotalCalls".to_owned()),
        Some(opcode) => family::executed::statistic_of(opcode),
    };
    let is_known = |statistic: &String| {
        report.statistics.contains_key(statistic) || name.starts_with("executed-")
    };
    let statistic = statistic.filter(is_known);
    statistic
        .map(|statistic| report.statistic(&statistic))
        .ok_or_else(|| format!("`{name}` {NO_NUMBER}"))
}

fn statistic(report: &Report, name: &str) -> Result<u64, String> {
    let owner = Pass::ALL.iter().find(|pass| pass.counters().any(|counter| counter == name));
    match owner {
        // No spills in no code is no result.
        Some(pass) if pass.target().is_some() && report.code().is_none() => {
            Err(format!("there is no x86 code to count `{name}` in"))
        }
        None if !report.statistics.contains_key(name) => Err(format!("`{name}` {NO_NUMBER}")),
        _ => Ok(report.statistic(name)),
    }
}
