//! Describes an operation on two small integers, and writes IR that applies it.

use std::fmt::{self, Display, Write};

/// Says something of the two operands, each given by its bits.
pub(super) type Condition = fn(u8, u8) -> bool;

/// A flag, which makes the result poison for the operands that break its promise.
#[derive(Clone, Copy)]
pub(super) struct Flag {
    pub keyword: &'static str,
    pub is_broken: Condition,
}

pub(super) struct Operation {
    /// Instructions in which `$x` and `$y` are the operands, `$previous` is the result of the step
    /// before, and `$flags` is where flags go. The last gives the result.
    pub steps: Vec<String>,
    /// In bits. An operand that is not used has a width of 0, and so a single value.
    pub widths: [u32; 2],
    pub result_width: u32,
    pub flags: Vec<Flag>,
    pub is_undefined: Condition,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operand {
    Constant(u8),
    /// The function's parameter of this number.
    Variable(usize),
}

impl Display for Operand {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Constant(bits) => write!(formatter, "{bits}"),
            Self::Variable(number) => write!(formatter, "%parameter{number}"),
        }
    }
}

impl Operation {
    /// From two `i8`s to an `i8`, with no flags and no undefined behaviour.
    pub(super) fn of(steps: &[&str]) -> Self {
        Self {
            steps: steps.iter().map(|&step| step.to_owned()).collect(),
            widths: [8, 8],
            result_width: 8,
            flags: Vec::new(),
            is_undefined: |_, _| false,
        }
    }

    pub(super) fn taking(self, widths: [u32; 2]) -> Self {
        Self { widths, ..self }
    }

    pub(super) fn giving(self, result_width: u32) -> Self {
        Self { result_width, ..self }
    }

    pub(super) fn with_flag(mut self, keyword: &'static str, is_broken: Condition) -> Self {
        self.flags.push(Flag { keyword, is_broken });
        self
    }

    pub(super) fn undefined_if(self, is_undefined: Condition) -> Self {
        Self { is_undefined, ..self }
    }

    /// Every value of the first or the second operand.
    pub(super) fn values(&self, operand: usize) -> impl Iterator<Item = u8> + use<> {
        0..=((1u32 << self.widths[operand]) - 1) as u8
    }

    /// Each subset of the flags.
    pub(super) fn flag_sets(&self) -> Vec<Vec<Flag>> {
        self.flags.iter().fold(vec![Vec::new()], |without, &flag| {
            let with = without.iter().map(|set| [set, &[flag][..]].concat()).collect();
            [without, with].concat()
        })
    }

    /// The steps as they are with these flags.
    pub(super) fn text(&self, flags: &[Flag]) -> String {
        let keywords: String = flags.iter().map(|flag| format!(" {}", flag.keyword)).collect();
        self.steps.join("; ").replace(" $flags", &keywords)
    }

    /// A function for each list, which applies the operation to each pair in it and hands all the
    /// results to `@sink`.
    pub(super) fn module(&self, flags: &[Flag], functions: &[Vec<[Operand; 2]>]) -> String {
        let steps = self.text(flags);
        let steps: Vec<Vec<_>> = steps.split("; ").map(|step| step.split('$').collect()).collect();
        let [first, second] = self.widths.map(|width| width.max(1));
        let mut text = "declare void @sink(...)\n".to_owned();
        for (number, pairs) in functions.iter().enumerate() {
            text += &format!(
                "define void @f{number}(i{first} %parameter0, i{second} %parameter1) {{\nentry:\n"
            );
            let mut last = 0;
            let mut results = String::new();
            for &pair in pairs {
                for step in &steps {
                    last += 1;
                    write_step(&mut text, step, pair, last).unwrap();
                }
                write!(results, ", i{} %v{last}", self.result_width).unwrap();
            }
            text += &format!("  call void (...) @sink({})\n  ret void\n}}\n", &results[2..]);
        }
        text
    }
}

/// `pieces` are those of a step between its dollar signs.
fn write_step(text: &mut String, pieces: &[&str], [x, y]: [Operand; 2], name: u32) -> fmt::Result {
    write!(text, "  %v{name} = {}", pieces[0])?;
    for piece in &pieces[1..] {
        match piece.as_bytes()[0] {
            b'x' => write!(text, "{x}{}", &piece[1..])?,
            b'y' => write!(text, "{y}{}", &piece[1..])?,
            _ => write!(text, "%v{}{}", name - 1, &piece["previous".len()..])?,
        }
    }
    text.write_char('\n')
}
