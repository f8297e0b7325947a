//! The options of passes: what each takes, and how a pipeline holds its value.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use irstat_report::printable;
use irstat_report::words::listed;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::{Pass, Pipeline};

/// An option of a pass, or of the pipeline itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PassOption {
    /// The command's flag without its dashes, and the key in a link or a lesson.
    pub name: &'static str,
    /// A word or two, for a control that stands beside its pass.
    pub label: &'static str,
    pub help: &'static str,
    pub value: OptionValue,
}

/// What an option takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionValue {
    /// It is off unless it is given.
    Switch,
    Number {
        least: i64,
        most: i64,
        /// `None` if leaving the option out sets no limit.
        default: Option<i64>,
        /// The values that are worth trying, which a slider spans.
        usual: Option<RangeInclusive<i64>>,
    },
    Choice {
        names: &'static [&'static str],
        default: &'static str,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionError {
    Unknown { name: String },
    Invalid { option: &'static PassOption, value: String },
}

/// The options that a pipeline was given, by their names. Each value is one that its option takes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Settings(pub BTreeMap<&'static str, Setting>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setting {
    On,
    Number(i64),
    Choice(&'static str),
}

impl PassOption {
    /// The pipeline's own options and then those of the passes, each once.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        let of_passes = Pass::ALL.iter().flat_map(|pass| pass.options());
        let mut seen = std::collections::BTreeSet::new();
        Pipeline::OPTIONS.iter().chain(of_passes).filter(move |option| seen.insert(option.name))
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|option| option.name == name)
    }

    /// Whether one of `passes` would do anything with it.
    pub fn is_taken_by(&self, passes: &[Pass]) -> bool {
        passes.iter().any(|pass| pass.options().contains(self) || Pipeline::OPTIONS.contains(self))
    }

    pub(super) fn is_on(&self, pipeline: &Pipeline) -> bool {
        self.setting_in(pipeline) == Some(Setting::On)
    }

    /// The number that was given, if one was.
    pub(super) fn number<Number: TryFrom<i64>>(&self, pipeline: &Pipeline) -> Option<Number> {
        let Setting::Number(number) = self.setting_in(pipeline)? else { return None };
        number.try_into().ok()
    }

    /// The name that was chosen, unless it is the default.
    pub(super) fn choice(&self, pipeline: &Pipeline) -> Option<&'static str> {
        match (self.setting_in(pipeline)?, &self.value) {
            (Setting::Choice(name), &OptionValue::Choice { default, .. }) if name != default => {
                Some(name)
            }
            _ => None,
        }
    }

    pub(super) fn setting_in(&self, pipeline: &Pipeline) -> Option<Setting> {
        pipeline.options.0.get(self.name).copied()
    }

    fn parse(&self, value: &str) -> Option<Setting> {
        match self.value {
            OptionValue::Switch => (value == "on").then_some(Setting::On),
            OptionValue::Number { least, most, .. } => {
                let number = value.parse().ok()?;
                (least..=most).contains(&number).then_some(Setting::Number(number))
            }
            OptionValue::Choice { names, .. } => {
                names.iter().copied().find(|&name| name == value).map(Setting::Choice)
            }
        }
    }
}

impl Settings {
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let option = PassOption::named(name)
            .ok_or_else(|| OptionError::Unknown { name: name.to_owned() })?;
        if value.is_empty() {
            self.0.remove(name);
        } else {
            let invalid = || OptionError::Invalid { option, value: value.to_owned() };
            self.0.insert(option.name, option.parse(value).ok_or_else(invalid)?);
        }
        Ok(())
    }
}

/// The keys are in snake case, like the fields that they stand beside.
impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, &setting)| {
            let value = match setting {
                Setting::On => Value::from(true),
                Setting::Number(number) => number.into(),
                Setting::Choice(name) => name.into(),
            };
            (name.replace('-', "_"), value)
        }))
    }
}

impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut settings = Self::default();
        for (key, value) in BTreeMap::<String, Value>::deserialize(deserializer)? {
            let name = key.replace('_', "-");
            let is_switch =
                PassOption::named(&name).is_some_and(|option| option.value == OptionValue::Switch);
            let value = match value {
                Value::Null => String::new(),
                Value::Bool(is_on) if is_switch => if is_on { "on" } else { "" }.to_owned(),
                Value::String(text) => text,
                // JavaScript has only floats. A whole one is displayed with no point.
                other => other.as_f64().map_or_else(|| other.to_string(), |n| n.to_string()),
            };
            settings.set(&name, &value).map_err(de::Error::custom)?;
        }
        Ok(settings)
    }
}

/// Reads a field that JavaScript may give as `null` or `undefined`.
pub(super) fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

impl fmt::Display for OptionError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown { name } => {
                let names: Vec<_> = PassOption::all().map(|option| option.name).collect();
                let name = printable(name);
                write!(formatter, "there is no option `{name}`: the options are {}", listed(&names))
            }
            Self::Invalid { option, value } => {
                let expected = match option.value {
                    OptionValue::Switch => "`on` or empty".to_owned(),
                    OptionValue::Number { least, most, .. } => {
                        format!("a whole number from {least} to {most}")
                    }
                    OptionValue::Choice { names, .. } => format!("one of {}", listed(names)),
                };
                write!(formatter, "`{}` is {expected}, not `{}`", option.name, printable(value))
            }
        }
    }
}

impl std::error::Error for OptionError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_fields_of_a_pipeline_in_json() {
        let json = r#"{"passes": ["inline"], "ignore_optnone": true, "inline_deferral": false,
            "inline_threshold": 40.0, "x86_opt": "2", "registers": null, "modules": null}"#;
        let pipeline: Pipeline = serde_json::from_str(json).unwrap();
        let given = Vec::from_iter(pipeline.options().map(|option| option.name));
        assert_eq!(given, ["ignore-optnone", "inline-threshold", "x86-opt"]);
        assert_eq!((pipeline.inline_threshold(), pipeline.get("x86-opt")), (40, None));
        let json = serde_json::to_string(&pipeline).unwrap();
        assert_eq!(serde_json::from_str::<Pipeline>(&json).unwrap(), pipeline);
    }

    #[test]
    fn an_unknown_key_or_a_wrong_value_is_an_error() {
        for (json, expected) in [
            (r#"{"unroll": 1}"#, "there is no option `unroll`"),
            (r#"{"registers": 2}"#, "from 3 to 255, not `2`"),
            (r#"{"registers": 4.5}"#, "not `4.5`"),
            (r#"{"registers": false}"#, "not `false`"),
        ] {
            let error = serde_json::from_str::<Pipeline>(json).unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }
}
