//! The arguments of `irstat generate`.

use clap::{Arg, ArgMatches, Args, FromArgMatches};
use irstat_core::{Generator, Target};

use super::one_of;

#[derive(Args)]
pub(crate) struct Generate {
    /// Picks the program
    #[arg(long, value_name = "N")]
    pub seed: u64,
    /// The triple and the data layout
    #[arg(long, default_value = "x86-64", value_parser = one_of(Target::ALL, Target::name, Target::named))]
    pub target: Target,
    #[command(flatten)]
    pub knobs: Knobs,
}

/// A flag for each of the generator's knobs, and the values of those that were given.
pub(crate) struct Knobs(pub Vec<(&'static str, u32)>);

impl Args for Knobs {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(Generator::KNOBS.iter().map(|knob| {
            let range = i64::from(knob.least)..=i64::from(knob.most);
            let flag = Arg::new(knob.name).long(knob.name).value_name("N");
            flag.value_parser(clap::value_parser!(u32).range(range))
                .help(format!("{} [default: {}]", knob.help, knob.default))
        }))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Knobs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = Generator::KNOBS
            .iter()
            .filter_map(|knob| Some((knob.name, *matches.get_one(knob.name)?)));
        Ok(Self(given.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|knobs| *self = knobs)
    }
}
