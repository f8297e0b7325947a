//! Limits on a report, and on how it may differ from a baseline.

mod file;

use crate::family::ir;
use crate::words::{plural, some_of};
use crate::{Change, Comparison, Measure, Refusal, Report, Sides};

/// ```
/// use irstat_core::{Budget, Document};
///
/// let budget = Budget::from_toml("max.instcount.TotalInsts = 1").unwrap();
/// let report = Document::new("define void @f() { fence acquire  ret void }").into_report();
/// let breaches = budget.check(None, &report).unwrap();
/// assert_eq!(breaches, ["instcount.TotalInsts is 2, which is 1 over the limit of 1"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(try_from = "String")]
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

impl Budget {
    /// Reads the format that `docs/comparing.md` describes.
    pub fn from_toml(text: &str) -> Result<Self, Refusal> {
        file::parse(text).map_err(Refusal)
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    /// Lets a statistic, or else the total of instructions, grow by at most `percent`.
    pub fn limit_growth(&mut self, statistic: Option<&str>, percent: f64) {
        self.rules.push(Rule::Growth { statistic: statistic.map(statistic_called), percent });
    }

    /// A sentence for each limit that is broken, which says by how much.
    pub fn check(
        &self,
        baseline: Option<&Report>,
        report: &Report,
    ) -> Result<Vec<String>, Refusal> {
        match baseline {
            Some(before) => {
                self.breaches(&Sides::compared([before, report], &Comparison::of(before, report)))
            }
            None => self.breaches(&Sides::of(report)),
        }
    }

    /// The same for sides that are compared already.
    pub fn breaches(&self, sides: &Sides<'_>) -> Result<Vec<String>, Refusal> {
        if self.rules.is_empty() {
            return Err("the budget sets no limit".into());
        }
        if sides.reports.iter().any(|side| side.scope.function.is_some() || side.scope.mixed) {
            return Err(
                "a budget is of the whole program, and a report was saved with `--function`".into(),
            );
        }
        let mut breaches = Vec::new();
        if let Some(difference) = sides.comparison.and_then(|all| all.runs_differ.as_ref()) {
            breaches.push(format!("{difference}, which breaks any budget"));
        }
        for rule in &self.rules {
            breaches.extend(rule.check(sides)?);
        }
        if let Some(files) = sides.comparison.and_then(|all| all.files.as_ref())
            && !self.allows_file_changes
        {
            for (side, files) in [("before", &files.removed), ("after", &files.added)] {
                if !files.is_empty() {
                    breaches.push(format!(
                        "only the build {side} has {}, so the totals are not of the same files: `allow-file-changes` lets that pass",
                        some_of(files)
                    ));
                }
            }
        }
        Ok(breaches)
    }
}

impl TryFrom<String> for Budget {
    type Error = Refusal;

    fn try_from(toml: String) -> Result<Self, Refusal> {
        Self::from_toml(&toml)
    }
}

/// A measure, such as `spills`, stands for its statistic.
fn statistic_called(name: &str) -> String {
    Measure::named(name).and_then(Measure::statistic).unwrap_or(name).to_owned()
}

impl Rule {
    fn check(&self, sides: &Sides<'_>) -> Result<Vec<String>, String> {
        let (report, comparison) = (sides.last(), sides.comparison);
        if let Self::Total { statistic, .. } | Self::Growth { statistic: Some(statistic), .. } =
            self
        {
            check_is_whole(sides, statistic)?;
        }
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

/// A side that lacks what a statistic counts would pass for one that has none of it.
fn check_is_whole(sides: &Sides<'_>, statistic: &str) -> Result<(), String> {
    let is_of_misses = Measure::Missed.statistic() == Some(statistic);
    for side in &sides.reports {
        if statistic.starts_with("remarks.") && !is_of_misses && side.scope.missed {
            return Err(format!(
                "`{statistic}` takes all remarks, and a report was saved with `--missed`"
            ));
        }
        if statistic.starts_with("executed.")
            && sides.comparison.is_some()
            && side.totals.executed.is_none()
        {
            return Err(format!("`{statistic}` takes two sides that have both run"));
        }
    }
    Ok(())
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
    if report.functions.is_empty() || report.is_trimmed() {
        Err("a limit on a function takes a report that lists them all".to_owned())
    } else {
        Ok(())
    }
}
