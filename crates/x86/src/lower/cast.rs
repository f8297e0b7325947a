//! Conversions.

use irstat_ssa::{Opcode, Type};

use super::value::{Kind, Part, Scalar, Scalars};
use super::{Lowering, Result};
use crate::machine::{Role, Size};

impl Lowering<'_> {
    pub(super) fn cast(&mut self, opcode: Opcode, value: &Scalar, to: Kind) -> Result<Scalar> {
        let (is_signed, word) =
            (matches!(opcode, Opcode::SExt | Opcode::FPToSI | Opcode::SIToFP), self.word.bits());
        // The instructions know only signed integers, so an unsigned one needs a bit more.
        let signed_width = |width| width + u32::from(!is_signed);
        match (value.kind, to) {
            (Kind::Int(_), Kind::Int(width)) => Ok(self.resize(value, width, is_signed)),
            (from, _) if from == to => Ok(value.clone()),
            (Kind::Half, Kind::Float(Size::Long)) => {
                self.library("__extendhfsf2", std::slice::from_ref(value), to)
            }
            // A `float` has every `half`, and every integer that is not too large for one.
            (Kind::Half, _) | (Kind::Int(_), Kind::Half) => {
                let single = self.cast(opcode, value, Kind::Float(Size::Long))?;
                self.cast(opcode, &single, to)
            }
            (from, Kind::Half) => {
                self.library(&format!("__trunc{}hf2", mode(from)), std::slice::from_ref(value), to)
            }
            (Kind::Float(_), Kind::Extended) | (Kind::Extended, Kind::Float(_)) => {
                self.push_x87(value);
                Ok(self.pop_x87(to))
            }
            (Kind::Float(from), Kind::Float(size)) => {
                let name = if from == Size::Long { "cvtss2" } else { "cvtsd2" };
                Ok(Scalar::float(
                    size,
                    self.float_op(name, size).sized(from).readable(value.low()).float(),
                ))
            }
            (Kind::Int(width), Kind::Float(size)) if signed_width(width) <= word => {
                let from = self.size_for(signed_width(width));
                let (value, name) = (
                    self.resize(value, from.bits(), is_signed),
                    if size == Size::Long { "cvtsi2ss" } else { "cvtsi2sd" },
                );
                Ok(Scalar::float(size, self.op(name, from).readable(value.low()).float()))
            }
            (Kind::Int(width), _) if signed_width(width) <= 64 => {
                let value = self.resize(value, 64, is_signed);
                self.push_x87(&value);
                Ok(self.pop_x87(to))
            }
            (Kind::Int(width), _) if width <= 2 * word => {
                let name = format!(
                    "__float{}{}{}",
                    if is_signed { "" } else { "un" },
                    self.double_word_mode(),
                    mode(to)
                );
                let value = self.resize(value, 2 * word, is_signed);
                self.library(&name, &[value], to)
            }
            (Kind::Float(size), Kind::Int(width)) if signed_width(width) <= word => {
                let (name, into) = (
                    if size == Size::Long { "cvttss2si" } else { "cvttsd2si" },
                    self.size_for(signed_width(width)),
                );
                Ok(Scalar::int(
                    width,
                    self.op_with(name, "", size).readable(value.low()).sized(into).int(),
                ))
            }
            (from, Kind::Int(width)) if width <= 2 * word => {
                let name = format!(
                    "__fix{}{}{}",
                    if is_signed { "" } else { "uns" },
                    mode(from),
                    self.double_word_mode()
                );
                let whole =
                    self.library(&name, std::slice::from_ref(value), Kind::Int(2 * word))?;
                Ok(self.resize(&whole, width, is_signed))
            }
            _ => Err(format!("`{}` with more than {} bits", opcode.keyword(), 2 * word)),
        }
    }

    /// The same bits as another kind of the same width.
    pub(super) fn retype(&mut self, value: &Scalar, to: Kind) -> Result<Scalar> {
        Ok(match (value.kind, to, value.low()) {
            (from, ..) if from.class() == to.class() => Scalar { kind: to, ..value.clone() },
            (_, Kind::Int(width), Part::Float(bits)) => self.number(width, bits.into()),
            _ if to.bits() > self.word.bits() => {
                let scratch = self.scratch(8)?;
                self.store(value, scratch);
                self.load(to, scratch, Role::Effect)
            }
            (.., part) => Scalar::of(to, self.in_class(part, to.class(), to.bits())),
        })
    }

    /// A `half` as a `float`, which SSE2 can compute with, and any other value as it is.
    pub(super) fn promoted(&mut self, value: &Scalar) -> Result<Scalar> {
        let kind = if value.kind == Kind::Half {
            Kind::Float(Size::Long)
        } else {
            return Ok(value.clone());
        };
        self.cast(Opcode::FPExt, value, kind)
    }

    /// `bitcast`
    pub(super) fn reinterpret(&mut self, value: Scalars, from: Type, to: Type) -> Result<Scalars> {
        let kinds = self.kinds(to)?;
        if value.len() == kinds.len() {
            return value.iter().zip(kinds).map(|(lane, kind)| self.retype(lane, kind)).collect();
        }
        let bytes = self.context.size(from).max(self.context.size(to)).unwrap_or(0);
        let scratch = self.scratch(bytes as u32)?;
        self.store_value(from, &mut value.into_iter(), scratch)?;
        self.load_value(to, scratch, Role::Pure)
    }
}

/// What the compiler's runtime library calls a kind of float.
pub(super) fn mode(float: Kind) -> &'static str {
    match float {
        Kind::Float(Size::Long) => "sf",
        Kind::Float(_) => "df",
        _ => "xf",
    }
}
