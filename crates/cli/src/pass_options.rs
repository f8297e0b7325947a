//! A flag for each option in the registry of passes.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use irstat_core::{OptionValue, Pass, PassOption, Pipeline};

/// The flags of a pass's options come before any others under their heading.
const OPTION_ORDER: usize = 100;
/// The place of a flag that is not from the registry, and comes after those that are.
pub(crate) const AFTER_OPTIONS: usize = 200;

/// A pipeline with the options that were given, and no passes yet.
pub(crate) struct PassOptions(pub Pipeline);

impl Args for PassOptions {
    fn augment_args(command: Command) -> Command {
        let flags = (OPTION_ORDER..).zip(PassOption::all());
        command.args(flags.map(|(order, option)| flag(option).display_order(order)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for PassOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut options = Self(Pipeline::default());
        options.update_from_arg_matches(matches).map(|()| options)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for PassOption { name, value, .. } in PassOption::all() {
            let given = match value {
                OptionValue::Switch => matches.get_flag(name).then_some("on"),
                _ => matches.get_one(name).map(String::as_str),
            };
            let set = given.map_or(Ok(()), |value| self.0.set(name, value));
            set.map_err(|error| clap::Error::raw(clap::error::ErrorKind::InvalidValue, error))?;
        }
        Ok(())
    }
}

fn flag(option: &'static PassOption) -> Arg {
    let owner = Pass::ALL.iter().find(|pass| pass.options().contains(option));
    let heading = owner.map_or("Passes", |pass| pass.topic());
    let flag = Arg::new(option.name).long(option.name).help(option.help).help_heading(heading);
    match option.value {
        OptionValue::Switch => flag.action(ArgAction::SetTrue),
        OptionValue::Number { least, most, default, .. } => {
            // It is only mentioned, as naming a default need not be the same as leaving it.
            let default = default.map(|default| format!(" [default: {default}]"));
            let numbers = clap::value_parser!(i64).range(least..=most);
            flag.help(format!("{}{}", option.help, default.unwrap_or_default()))
                .value_name("N")
                .allow_negative_numbers(least < 0)
                .value_parser(numbers.map(|number| number.to_string()))
        }
        OptionValue::Choice { names, default } => flag
            .value_name(option.label.to_uppercase())
            .help(format!("{} [default: {default}]", option.help))
            .value_parser(PossibleValuesParser::new(names)),
    }
}
