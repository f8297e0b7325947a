//! Writes the text of one function, with names of the kind that clang gives.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scalar {
    Int(u32),
    Float,
    Double,
}

pub(crate) const INT: Scalar = Scalar::Int(32);

/// Somewhere that holds a scalar.
#[derive(Clone)]
pub(crate) struct Place {
    pub ty: Scalar,
    pub address: String,
}

#[derive(Default)]
pub(crate) struct Writer {
    allocas: String,
    code: String,
    /// How often each name has been given.
    names: BTreeMap<&'static str, u32>,
    loads: u32,
    /// The label of the block that is being written.
    pub block: String,
}

impl Display for Scalar {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(bits) => write!(formatter, "i{bits}"),
            Self::Float => formatter.write_str("float"),
            Self::Double => formatter.write_str("double"),
        }
    }
}

impl Scalar {
    /// The least that both targets give it.
    fn align(self) -> u32 {
        if let Self::Int(bits @ ..32) = self { bits / 8 } else { 4 }
    }
}

impl Writer {
    pub(crate) fn name(&mut self, stem: &'static str) -> String {
        let count = self.names.entry(stem).or_default();
        *count += 1;
        if *count == 1 { format!("%{stem}") } else { format!("%{stem}{}", *count - 1) }
    }

    pub(crate) fn line(&mut self, instruction: impl Display) {
        let _ = writeln!(self.code, "  {instruction}");
    }

    pub(crate) fn value(&mut self, stem: &'static str, instruction: impl Display) -> String {
        let name = self.name(stem);
        self.line(format_args!("{name} = {instruction}"));
        name
    }

    pub(crate) fn operation(
        &mut self,
        opcode: &'static str,
        ty: Scalar,
        left: &str,
        right: &str,
    ) -> String {
        self.value(opcode, format_args!("{opcode} {ty} {left}, {right}"))
    }

    pub(crate) fn alloca(&mut self, stem: &'static str, ty: impl Display, align: u32) -> String {
        let name = self.name(stem);
        let _ = writeln!(self.allocas, "  {name} = alloca {ty}, align {align}");
        name
    }

    pub(crate) fn variable(&mut self, stem: &'static str, ty: Scalar, value: &str) -> Place {
        let place = Place { ty, address: self.alloca(stem, ty, ty.align()) };
        self.store(value, &place);
        place
    }

    pub(crate) fn load(&mut self, Place { ty, address }: &Place) -> String {
        self.load_as(ty, address, ty.align())
    }

    pub(crate) fn load_as(&mut self, ty: impl Display, address: &str, align: u32) -> String {
        let name = format!("%{}", self.loads);
        self.loads += 1;
        self.line(format_args!("{name} = load {ty}, ptr {address}, align {align}"));
        name
    }

    pub(crate) fn store(&mut self, value: &str, Place { ty, address }: &Place) {
        self.line(format_args!("store {ty} {value}, ptr {address}, align {}", ty.align()));
    }

    pub(crate) fn jump(&mut self, target: &str) {
        self.line(format_args!("br label {target}"));
    }

    pub(crate) fn branch(&mut self, condition: &str, yes: &str, no: &str) {
        self.line(format_args!("br i1 {condition}, label {yes}, label {no}"));
    }

    pub(crate) fn begin(&mut self, label: &str) {
        let _ = writeln!(self.code, "\n{}:", &label[1..]);
        self.block = label.to_owned();
    }

    pub(crate) fn finish(self, header: &str) -> String {
        format!("\ndefine {header} #0 {{\nentry:\n{}{}}}\n", self.allocas, self.code)
    }
}
