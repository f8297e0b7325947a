//! Limits on a report, and on how it may differ from a baseline.

mod file;

use std::fmt;

use crate::compare::is_trimmed;
use crate::family::ir;
use crate::words::{plural, some_of};
use crate::{Change, Comparison, Report};

/// ```
/// use irstat_core::{Budget, Document};
///
/// let budget = Budget::from_toml("max.instcount.TotalInsts = 1").unwrap();
/// let report = Document::new("define void @f() { fence acquire  ret void }").into_report();
/// let breaches = budget.check(None, &report).unwrap();
/// assert_eq!(breaches, ["instcount.TotalInsts is 2, which is 1 over the limit of 1"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Budget {
    /// Whether a file may be on one side only. If not, that breaks any budget.
    pub allows_file_changes: bool,
    rules: Vec<Rule>,
}

#[derive(Clone, Debug, PartialEq)]
enum Rule {
    Total {
        statistic: String,
        most: u64,
    },
    /// With no statistic, it is of the instructions, whatever kind they are.
    Growth {
        statistic: Option<String>,
        percent: f64,
    },
    Generic {
        name: String,
        instructions: Option<u64>,
        copies: Option<u64>,
    },
    Forbidden(String),
    Required(String),
}

/// A budget that cannot be read, or that has nothing to check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BudgetError(String);

impl Budget {
    /// Reads the format that `docs/comparing.md` describes.
    pub fn from_toml(text: &str) -> Result<Self, BudgetError> {
        file::parse(text).map_err(BudgetError)
    }

    /// Lets a statistic, or else the total of instructions, grow by at most `percent`.
    pub fn limit_growth(&mut self, statistic: Option<&str>, percent: f64) {
        self.rules.push(Rule::Growth { statistic: statistic.map(str::to_owned), percent });
    }

    /// A sentence for each limit that is broken, which says by how much.
    pub fn check(
        &self,
        baseline: Option<&Report>,
        report: &Report,
    ) -> Result<Vec<String>, BudgetError> {
        if self.rules.is_empty() {
            return Err(BudgetError("the budget sets no limit".to_owned()));
        }
        let comparison = baseline.map(|baseline| Comparison::of(baseline, report));
        let mut breaches = Vec::new();
        for rule in &self.rules {
            breaches.extend(rule.check(report, comparison.as_ref()).map_err(BudgetError)?);
        }
        if let Some(files) =
            comparison.and_then(|all| all.files).filter(|_| !self.allows_file_changes)
        {
            for (side, files) in [("before", files.removed), ("after", files.added)] {
                let breach = format!(
                    "only the build {side} has {}, so the totals are not of the same files: `allow-file-changes` lets that pass",
                    some_of(&files)
                );
                breaches.extend((!files.is_empty()).then_some(breach));
            }
        }
        Ok(breaches)
    }
}

impl Rule {
    fn check(
        &self,
        report: &Report,
        comparison: Option<&Comparison>,
    ) -> Result<Vec<String>, String> {
        let breach = match self {
            Self::Total { statistic, most } => {
                check_is_counted(report, statistic)?;
                excess(statistic, report.statistic(statistic), *most)
            }
            Self::Growth { statistic, percent } => {
                let comparison =
                    comparison.ok_or("a limit on growth takes a baseline to compare with")?;
                growth(report, comparison, statistic.as_deref(), *percent)?
            }
            Self::Generic { name, instructions, copies } => {
                check_lists_functions(report)?;
                let sum = report.only_named(name).map_err(|unknown| unknown.to_string())?;
                let limits = [
                    ("size", sum.totals.instructions, instructions),
                    ("number of copies", sum.definitions, copies),
                ];
                let breaches = limits.into_iter().filter_map(|(what, value, most)| {
                    excess(&format!("the {what} of `{name}`"), value, (*most)?)
                });
                return Ok(breaches.collect());
            }
            Self::Forbidden(name) => {
                check_lists_functions(report)?;
                report.find_all(name).ok().map(|found| {
                    let size = report.part_of(&found).totals.instructions;
                    format!("`{name}` must not appear, and has {}", plural(size, "instruction"))
                })
            }
            Self::Required(name) => {
                check_lists_functions(report)?;
                report
                    .find_all(name)
                    .err()
                    .map(|_| format!("`{name}` must not vanish, and has no body"))
            }
        };
        Ok(Vec::from_iter(breach))
    }
}

fn growth(
    report: &Report,
    comparison: &Comparison,
    statistic: Option<&str>,
    limit: f64,
) -> Result<Option<String>, String> {
    let (subject, change) = match statistic {
        None if comparison.instructions == Change::default() => {
            return Err(
                "neither side has instructions: name the statistic that may not grow".into()
            );
        }
        None => (comparison.headline(), comparison.instructions),
        Some(statistic) => {
            let unlisted = || check_is_counted(report, statistic).map(|()| Change::default());
            let change = comparison.statistics.get(statistic).copied().map_or_else(unlisted, Ok)?;
            let Change { before, after } = change;
            let percent =
                if before > 0 { format!(", {:+.2}%", change.percent()) } else { String::new() };
            (
                format!("{statistic}: {before} → {after} ({:+}{percent})", change.difference()),
                change,
            )
        }
    };
    Ok((change.percent() > limit)
        .then(|| format!("{subject}, which is past the limit of {limit}%")))
}

fn excess(subject: &str, value: u64, most: u64) -> Option<String> {
    (value > most).then(|| {
        format!("{subject} is {value}, which is {} over the limit of {most}", value - most)
    })
}

/// A name with a typo would be 0 for ever.
fn check_is_counted(report: &Report, statistic: &str) -> Result<(), String> {
    if report.statistics.contains_key(statistic) || ir::counts_opcode(report, statistic) {
        return Ok(());
    }
    let nearest =
        report.statistics.keys().min_by_key(|known| strsim::osa_distance(known, statistic));
    let hint =
        nearest.map(|nearest| format!(", and the nearest is `{nearest}`")).unwrap_or_default();
    Err(format!("there is no statistic `{statistic}`{hint}"))
}

fn check_lists_functions(report: &Report) -> Result<(), String> {
    match report.functions.is_empty() || is_trimmed(report) {
        true => Err("a limit on a function takes a report that lists them all".to_owned()),
        false => Ok(()),
    }
}

impl fmt::Display for BudgetError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for BudgetError {}
