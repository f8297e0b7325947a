//! `--budget` and `--max-growth`

use std::path::Path;

use anyhow::{Context, Result};
use irstat_core::{Budget, Document, Report};

use crate::arguments::Comparing;
use crate::origin::Origin;
use crate::{Status, output};

/// The budget that the flags ask for, if they do. It is read before anything is built or counted.
pub(crate) fn of(file: Option<&Path>, comparing: &Comparing) -> Result<Option<Budget>> {
    if file.is_none() && comparing.max_growth.is_empty() {
        return Ok(None);
    }
    let read = |path: &Path| -> Result<Budget> {
        let bytes = Origin::File(path.to_owned()).read()?;
        Ok(Budget::from_toml(Document::from_bytes(&bytes).text())?)
    };
    let read = file.map(|path| read(path).with_context(|| path.display().to_string()));
    let mut budget = read.transpose()?.unwrap_or_default();
    budget.allows_file_changes |= comparing.allow_file_changes;
    for growth in &comparing.max_growth {
        budget.limit_growth(growth.statistic.as_deref(), growth.percent);
    }
    Ok(Some(budget))
}

/// Says which limits are broken.
pub(crate) fn check(
    budget: Option<&Budget>,
    baseline: Option<&Report>,
    report: &Report,
) -> Result<Status> {
    let Some(budget) = budget else { return Ok(Status::Done) };
    let breaches = budget.check(baseline, report).context("the budget cannot be checked")?;
    breaches.iter().for_each(|breach| output::error(breach));
    Ok(if breaches.is_empty() { Status::Done } else { Status::OverBudget })
}
