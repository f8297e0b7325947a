//! The numbers that a lesson can ask for by name. `docs/lessons.md` lists them.

use irstat_core::{By, Pass};

use crate::{Session, View};

impl Session {
    /// One number of what the view would show with the given changes.
    pub fn measure(
        &mut self,
        view: &View,
        changes: &[(String, String)],
        name: &str,
    ) -> Result<i64, String> {
        let mut changed = view.clone();
        changed.apply(changes);
        self.follow(&changed, &mut |_, _| {});
        let number = self.number(&changed, name);
        self.follow(view, &mut |_, _| {});
        number
    }

    fn number(&self, view: &View, name: &str) -> Result<i64, String> {
        if let Some(Err(error)) = self.ran.as_ref().map(|ran| &ran.result) {
            return Err(error.to_string());
        }
        let whole = self.report();
        let index = view.function_in(whole);
        if let (Some(function), None) = (&view.function, index) {
            return Err(format!("there is no function `@{}`", function.name));
        }
        let alone = index.map(|index| whole.only(index));
        let report = alone.as_ref().unwrap_or(whole);
        let call = || whole.calls.get(view.setup.call).ok_or("there is no such call");
        let priced =
            |number: Option<i64>| number.ok_or_else(|| "that call has no price".to_owned());
        let group = || {
            let groups = report.groups(view.by.unwrap_or(By::Generic)).unwrap_or_default();
            groups
                .into_iter()
                .find(|it| Some(&it.name) == view.open_group.as_ref())
                .ok_or("there is no such group")
        };
        let step = || self.timeline(view).step.ok_or("there are no steps");
        let count = match name {
            "instructions" => report.totals.instructions,
            "blocks" => report.totals.blocks,
            "functions" => report.definitions,
            "memory" => report.totals.memory,
            "memory-percent" => {
                irstat_core::percent(report.totals.memory, report.totals.instructions).round()
                    as u64
            }
            "errors" => {
                let faults = self.document.check();
                let problems = whole.diagnostics.iter().chain(&faults);
                problems.filter(|it| it.severity == irstat_core::Severity::Error).count() as u64
            }
            "copies" => group()?.copies,
            "group-instructions" => group()?.instructions,
            "steps" => self.timeline(view).length as u64,
            "step-instructions" => step()?.instructions,
            "step-change" => return Ok(step()?.change),
            "cost" => return priced(call()?.cost),
            "threshold" => return priced(call()?.threshold),
            "least-threshold" => return priced(call()?.least_threshold),
            _ if report.opcode_info(name).is_some() => report.totals.opcodes.get(name),
            _ if report.statistics.contains_key(name) || Pass::describe(name).is_some() => {
                report.statistic(name)
            }
            _ => return Err(format!("`{name}` is not the name of a number")),
        };
        Ok(count as i64)
    }
}
