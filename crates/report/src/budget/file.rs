//! A budget as TOML.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Budget, Rule, statistic_called};

/// An unknown key is refused, as a typo would switch a limit off.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    allow_file_changes: bool,
    max: BTreeMap<String, Limits<u64>>,
    max_growth: BTreeMap<String, Limits<f64>>,
    generic: Vec<Generic>,
    functions: Functions,
}

/// Without quotes, TOML takes `instcount.TotalInsts` for a key in a table.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a limit is a number, and that of a total is a whole one")]
enum Limits<Number> {
    One(Number),
    OfPass(BTreeMap<String, Number>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Generic {
    name: String,
    max_instructions: Option<u64>,
    max_copies: Option<u64>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Functions {
    forbidden: Vec<String>,
    required: Vec<String>,
}

pub(super) fn parse(text: &str) -> Result<Budget, String> {
    let file: File = toml::from_str(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        format!("on line {}, {}", before.matches('\n').count() + 1, error.message())
    })?;
    let mut rules =
        Vec::from_iter(by_statistic(file.max).map(|(statistic, most)| Rule::Total {
            statistic: statistic_called(&statistic),
            most,
        }));
    for (statistic, percent) in by_statistic(file.max_growth) {
        if !percent.is_finite() {
            return Err(format!("the limit on the growth of `{statistic}` is no finite number"));
        }
        rules.push(Rule::Growth { statistic: Some(statistic_called(&statistic)), percent });
    }
    for Generic { name, max_instructions, max_copies } in file.generic {
        if max_instructions.or(max_copies).is_none() {
            return Err(format!("`{name}` has neither `max-instructions` nor `max-copies`"));
        }
        rules.push(Rule::Generic { name, instructions: max_instructions, copies: max_copies });
    }
    rules.extend(file.functions.forbidden.into_iter().map(Rule::Forbidden));
    rules.extend(file.functions.required.into_iter().map(Rule::Required));
    Ok(Budget { allows_file_changes: file.allow_file_changes, rules })
}

fn by_statistic<Number>(
    table: BTreeMap<String, Limits<Number>>,
) -> impl Iterator<Item = (String, Number)> {
    table.into_iter().flat_map(|(key, limits)| match limits {
        Limits::One(limit) => vec![(key, limit)],
        Limits::OfPass(limits) => {
            limits.into_iter().map(|(name, limit)| (format!("{key}.{name}"), limit)).collect()
        }
    })
}
