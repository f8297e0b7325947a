//! Reads floating-point literals, in the forms of LLVM 23 and of those before it.
//!
//! Each is kept in a form that LLVM 22 reads, which LLVM 23 reads too.

use std::ops::Range;

use irstat_ir::lexer::{Kind, Lexer};
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::ppc::DoubleDouble;
use rustc_apfloat::{Round, Status};

use crate::constant::{double_bits, spell_double};
use crate::{Constant, Context, Float};

/// Rounding takes quadratic time, and no number of any type needs more digits than this.
const LONGEST: usize = 17_000;

/// The lexer cuts a number at each `+`, as in `+1.0e+00`, and before the payload of a NaN.
pub(super) fn take_number(lexer: &mut Lexer<'_>) -> Range<usize> {
    let start = lexer.token.start;
    if lexer.token.text == "+" {
        lexer.bump();
    }
    let first = lexer.bump();
    match lexer.token.text {
        "+" if lexer.is_glued() => *lexer = lexer.after().after(),
        "(" if first.text.ends_with("nan") => *lexer = lexer.after().after().after(),
        _ => {}
    }
    start..lexer.previous_end.max(start)
}

/// Metadata stays text, but its floats have to be of a piece with the others.
pub(super) fn respell_in(context: &mut Context, text: &str) -> String {
    let mut lexer = Lexer::within(text, 0..text.len());
    let mut result = String::new();
    let mut copied = 0;
    while lexer.token.kind != Kind::End {
        let Some(float) = Float::named(lexer.bump().text) else { continue };
        let span = take_number(&mut lexer);
        let older = match literal(context, &text[span.clone()], float) {
            Some(Constant::Float(bits)) => spell_double(bits),
            Some(Constant::Text(older)) => context[older].to_owned(),
            _ => continue,
        };
        result.extend([&text[copied..span.start], &older]);
        copied = span.end;
    }
    result + &text[copied..]
}

/// `None` if `text` is no number of that type.
pub(super) fn literal(context: &mut Context, text: &str, float: Float) -> Option<Constant> {
    if let Some(digits) = text.strip_prefix("0x").filter(|digits| !digits.contains(['p', 'P'])) {
        return older_hexadecimal(context, digits, float);
    }
    let bits = bits(text, float)?;
    // The two widest are written with their low half first.
    let older = match float {
        Float::Single => return Some(Constant::Float(double_bits(bits as u32))),
        Float::Double => return Some(Constant::Float(bits as u64)),
        Float::Half => format!("0xH{bits:04X}"),
        Float::Brain => format!("0xR{bits:04X}"),
        Float::X87 => format!("0xK{bits:020X}"),
        Float::Quad => format!("0xL{:032X}", bits.rotate_left(64)),
        Float::DoubleDouble => format!("0xM{:032X}", bits.rotate_left(64)),
    };
    Some(Constant::Text(context.symbol(&older)))
}

/// Without a letter for its type, it has the bits of a `double`.
fn older_hexadecimal(context: &mut Context, digits: &str, float: Float) -> Option<Constant> {
    let fits_single = |&bits: &u64| {
        let value = f64::from_bits(bits);
        value.is_nan() || f64::from(value as f32) == value
    };
    let bits = u64::from_str_radix(digits, 16).ok();
    match float {
        Float::Single => bits.filter(fits_single).map(Constant::Float),
        Float::Double => bits.map(Constant::Float),
        _ => Some(Constant::Text(context.symbol(&format!("0x{digits}")))),
    }
}

fn bits(text: &str, float: Float) -> Option<u128> {
    if let Some(digits) = text.strip_prefix("f0x") {
        let fits = |bits: &u128| bits.leading_zeros() >= u128::BITS - float.bits();
        return u128::from_str_radix(digits, 16).ok().filter(fits);
    }
    let (is_negative, magnitude) = match text.strip_prefix('-') {
        Some(magnitude) => (true, magnitude),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    };
    if magnitude.bytes().all(|byte| byte.is_ascii_digit()) || text.len() > LONGEST {
        return None;
    }
    // The standard library is the faster for nearly all that modules have.
    let is_decimal =
        magnitude.starts_with(|first: char| first.is_ascii_digit()) && !magnitude.starts_with("0x");
    match float {
        Float::Double if is_decimal => text.parse().ok().map(|value: f64| value.to_bits().into()),
        Float::Single if is_decimal => {
            let value = text.parse().ok().filter(|value: &f32| value.is_finite())?;
            Some(value.to_bits().into())
        }
        Float::Half => rounded::<Half>(magnitude, is_negative),
        Float::Brain => rounded::<BFloat>(magnitude, is_negative),
        Float::Single => rounded::<Single>(magnitude, is_negative),
        Float::Double => rounded::<Double>(magnitude, is_negative),
        Float::X87 => rounded::<X87DoubleExtended>(magnitude, is_negative),
        Float::Quad => rounded::<Quad>(magnitude, is_negative),
        Float::DoubleDouble => rounded::<DoubleDouble>(magnitude, is_negative),
    }
}

/// The bits of `inf`, `qnan`, `nan(0x1)`, `snan(0x1)`, `1.5e3` or `0x1.8p3`.
fn rounded<Format: rustc_apfloat::Float>(magnitude: &str, is_negative: bool) -> Option<u128> {
    let payload = |rest: &str| u128::from_str_radix(rest.strip_suffix(')')?, 16).ok();
    let value = match (magnitude, magnitude.split_once("(0x")) {
        ("inf", _) => Format::INFINITY,
        ("qnan", _) => Format::qnan(None),
        (_, Some(("nan", rest))) => Format::qnan(Some(payload(rest)?)),
        (_, Some(("snan", rest))) => Format::snan(Some(payload(rest)?)),
        _ if magnitude.starts_with(|first: char| first.is_ascii_digit()) => {
            let parsed = Format::from_str_r(magnitude, Round::NearestTiesToEven).ok()?;
            (!parsed.status.contains(Status::OVERFLOW)).then_some(parsed.value)?
        }
        _ => return None,
    };
    Some(if is_negative { -value } else { value }.to_bits())
}
