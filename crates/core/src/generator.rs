//! Seeded programs. The first line of each is the command that makes it again.

use std::fmt;

use irstat_report::named_choices;
use irstat_ssa::X86;

const COMMAND: &str = "; irstat generate";
const MOST_STATEMENTS: u64 = 2_000_000;

named_choices! {
    #[derive(Default)]
    Target {
        X86_32 "x86-32",
        #[default]
        X86_64 "x86-64",
    }
}

impl Target {
    pub(crate) fn x86(self) -> X86 {
        if self == Self::X86_32 { X86::Bits32 } else { X86::Bits64 }
    }
}

/// A number that shapes a generated program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Knob {
    /// As the command's flag has it, without the dashes.
    pub name: &'static str,
    pub help: &'static str,
    pub least: u32,
    pub default: u32,
    pub most: u32,
}

const fn knob(name: &'static str, [least, default, most]: [u32; 3], help: &'static str) -> Knob {
    Knob { name, help, least, default, most }
}

const KNOBS: [Knob; 6] = [
    knob("size", [1, 8, 200_000], "Statements in each function"),
    knob("functions", [0, 3, 200_000], "Functions beside main"),
    knob("loop-depth", [0, 2, 6], "How deep loops may nest"),
    knob("call-density", [0, 15, 100], "The percentage of statements that are calls"),
    knob(
        "memory-share",
        [0, 50, 100],
        "From mostly arithmetic to mostly arrays, fields and globals",
    ),
    knob("register-pressure", [1, 4, 1000], "Variables that stay live through each function"),
];

/// Makes a program that ends, has no undefined behaviour and prints a checksum. The same options give
/// the same text on every platform and in every release.
///
/// ```
/// let mut generator = irstat_core::Generator::new(7);
/// generator.set("functions", 0);
/// let document = irstat_core::Document::new(generator.generate()?);
/// assert_eq!(document.report().functions[0].name, "main");
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Generator {
    pub seed: u64,
    pub target: Target,
    values: [u32; KNOBS.len()],
}

impl Generator {
    pub const KNOBS: &[Knob] = &KNOBS;

    pub fn new(seed: u64) -> Self {
        Self { seed, target: Target::default(), values: KNOBS.map(|knob| knob.default) }
    }

    /// The generator that the first line of `text` names, as that of a generated text does.
    pub fn of_text(text: &str) -> Option<Self> {
        let mut words = text.strip_prefix(COMMAND)?.lines().next()?.split_ascii_whitespace();
        let mut generator = Self::new(0);
        while let Some(flag) = words.next() {
            match (flag.strip_prefix("--")?, words.next()?) {
                ("seed", seed) => generator.seed = seed.parse().ok()?,
                ("target", target) => generator.target = Target::named(target)?,
                (name, value) => {
                    let value = generator.get(name).and(value.parse().ok())?;
                    generator.set(name, value);
                }
            }
        }
        Some(generator)
    }

    /// The value of the knob called `name`.
    pub fn get(&self, name: &str) -> Option<u32> {
        KNOBS.iter().position(|knob| knob.name == name).map(|index| self.values[index])
    }

    /// Turns the knob called `name`, if there is one, as near to `value` as it goes.
    pub fn set(&mut self, name: &str, value: u32) {
        for (knob, slot) in KNOBS.iter().zip(&mut self.values).filter(|(knob, _)| knob.name == name)
        {
            *slot = value.clamp(knob.least, knob.most);
        }
    }

    /// The program, or the limit that it would be past.
    pub fn generate(&self) -> Result<String, String> {
        if self.statements() > MOST_STATEMENTS {
            return Err(format!(
                "size times functions is past the limit of {MOST_STATEMENTS} statements"
            ));
        }
        let [size, functions, loop_depth, calls, memory, pressure] = self.values;
        let (seed, target) = (self.seed, self.target.x86());
        let options = irstat_generate::Options {
            seed,
            target,
            size,
            functions,
            loop_depth,
            calls,
            memory,
            pressure,
        };
        Ok(format!("{self}\n{}", irstat_generate::program(&options)))
    }

    pub(crate) fn statements(&self) -> u64 {
        let [size, functions, .., pressure] = self.values.map(u64::from);
        (size + pressure) * (functions + 1)
    }
}

/// The first line of the program.
impl fmt::Display for Generator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{COMMAND} --seed {} --target {}", self.seed, self.target.name())?;
        let mut turned =
            KNOBS.iter().zip(self.values).filter(|(knob, value)| knob.default != *value);
        turned.try_for_each(|(knob, value)| write!(formatter, " --{} {value}", knob.name))
    }
}
