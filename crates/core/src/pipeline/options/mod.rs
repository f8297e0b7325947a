//! The options of passes: what each takes, and how a pipeline holds its value.

mod fields;

use std::fmt;
use std::ops::RangeInclusive;

use irstat_report::printable;
use irstat_report::words::listed;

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

/// An option's value as a number: 1 for a switch that is on, or the index of a choice.
type Setting = i64;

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

    pub(super) fn is_on(&'static self, pipeline: &Pipeline) -> bool {
        self.setting_in(pipeline).is_some()
    }

    /// The number that was given, if one was.
    pub(super) fn number<Number: TryFrom<i64>>(
        &'static self,
        pipeline: &Pipeline,
    ) -> Option<Number> {
        self.setting_in(pipeline)?.try_into().ok()
    }

    /// The name that was chosen, unless it is the default.
    pub(super) fn choice(&'static self, pipeline: &Pipeline) -> Option<String> {
        self.setting_in(pipeline).map(|setting| self.spell(setting))
    }

    /// `None` at the default.
    pub(super) fn setting_in(&'static self, pipeline: &Pipeline) -> Option<Setting> {
        match pipeline.options.get(self.name) {
            Some(value) => self.parse(value).ok()?,
            None => (fields::of(self)?.get)(pipeline),
        }
    }

    pub(super) fn write(
        &'static self,
        pipeline: &mut Pipeline,
        value: &str,
    ) -> Result<(), OptionError> {
        self.parse(value).map(|setting| self.store(pipeline, setting))
    }

    pub(super) fn store(&'static self, pipeline: &mut Pipeline, setting: Option<Setting>) {
        pipeline.options.remove(self.name);
        match fields::of(self) {
            Some(field) => (field.set)(pipeline, setting),
            None => pipeline
                .options
                .extend(setting.map(|setting| (self.name.to_owned(), self.spell(setting)))),
        }
    }

    fn parse(&'static self, value: &str) -> Result<Option<Setting>, OptionError> {
        let setting = match self.value {
            _ if value.is_empty() => return Ok(None),
            OptionValue::Choice { default, .. } if value == default => return Ok(None),
            OptionValue::Switch => (value == "on").then_some(1),
            OptionValue::Number { least, most, .. } => {
                value.parse().ok().filter(|number| (least..=most).contains(number))
            }
            OptionValue::Choice { names, .. } => {
                names.iter().position(|&name| name == value).map(|index| index as Setting)
            }
        };
        setting
            .map(Some)
            .ok_or_else(|| OptionError::Invalid { option: self, value: value.to_owned() })
    }

    pub(super) fn spell(&self, setting: Setting) -> String {
        match self.value {
            OptionValue::Switch => "on".to_owned(),
            OptionValue::Number { .. } => setting.to_string(),
            OptionValue::Choice { names, .. } => names[setting as usize].to_owned(),
        }
    }
}

pub(super) fn named(name: &str) -> Result<&'static PassOption, OptionError> {
    PassOption::named(name).ok_or_else(|| OptionError::Unknown { name: name.to_owned() })
}

/// Finds what is wrong with the options of a pipeline that was read from JSON.
pub(super) fn check(pipeline: &Pipeline) -> Result<(), OptionError> {
    pipeline.options.iter().try_for_each(|(name, value)| named(name)?.parse(value).map(drop))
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
    fn an_option_needs_no_field() {
        const DEPTH: PassOption = PassOption {
            name: "unroll-depth",
            label: "depth",
            help: "How deep to unroll",
            value: OptionValue::Number { least: 1, most: 9, default: Some(2), usual: None },
        };
        let mut pipeline = Pipeline::default();
        DEPTH.write(&mut pipeline, "7").unwrap();
        let json = serde_json::to_string(&pipeline).unwrap();
        assert!(json.ends_with(r#""options":{"unroll-depth":"7"}}"#), "{json}");
        assert_eq!(DEPTH.number(&serde_json::from_str(&json).unwrap()), Some(7));

        assert!(DEPTH.write(&mut pipeline, "10").is_err());
        DEPTH.write(&mut pipeline, "").unwrap();
        assert_eq!(pipeline, Pipeline::default());
    }
}
