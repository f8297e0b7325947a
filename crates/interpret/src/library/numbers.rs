//! Numbers from text, absolute values and `rand`.

use std::collections::VecDeque;

use super::classes::is_space;
use super::{Arguments, Builtin};
use crate::machine::{Machine, Result};
use crate::scalar::signed;

const OUT_OF_RANGE: u64 = 34;

pub(super) fn find(name: &str) -> Option<Builtin> {
    Some(match name {
        "abs" => |_, arguments| Ok(arguments.int(0).unsigned_abs().into()),
        "labs" => {
            |machine, arguments| Ok(signed(arguments[0], 8 * machine.long_bytes()).unsigned_abs())
        }
        "llabs" | "imaxabs" => |_, arguments| Ok((arguments[0] as i64).unsigned_abs()),
        "atoi" | "atol" | "atoll" => {
            |machine, arguments| Ok(integer(machine.memory.string(arguments[0])?, 10).0 as u64)
        }
        "atof" => |machine, arguments| Ok(float(machine.memory.string(arguments[0])?).0.to_bits()),
        "strtol" => |machine, arguments| to_integer(machine, arguments, machine.long_bytes(), true),
        "strtoul" => {
            |machine, arguments| to_integer(machine, arguments, machine.long_bytes(), false)
        }
        "strtoll" | "strtoimax" => |machine, arguments| to_integer(machine, arguments, 8, true),
        "strtoull" | "strtoumax" => |machine, arguments| to_integer(machine, arguments, 8, false),
        "strtod" => |machine, arguments| to_float(machine, arguments).map(f64::to_bits),
        "strtof" => {
            |machine, arguments| Ok((to_float(machine, arguments)? as f32).to_bits().into())
        }
        "rand" | "random" => |machine, _| Ok(machine.world.random.next().into()),
        "srand" | "srandom" => |machine, arguments| {
            machine.world.random = Random::new(arguments[0] as u32);
            Ok(0)
        },
        _ => return None,
    })
}

/// What a number can be read from. The rest of a long string is not searched for its end.
fn start_of<'a>(machine: &'a Machine<'_>, address: u64) -> Result<&'a [u8]> {
    machine.memory.until(address, 0, 1 << 12)
}

fn set_end(machine: &mut Machine<'_>, arguments: Arguments, length: usize) -> Result<()> {
    if arguments[1] == 0 {
        Ok(())
    } else {
        machine.write_pointer(arguments[1], arguments[0] + length as u64)
    }
}

fn to_integer(
    machine: &mut Machine<'_>,
    arguments: Arguments,
    bytes: u32,
    is_signed: bool,
) -> Result<u64> {
    let (value, length) = integer(start_of(machine, arguments[0])?, arguments.int(2) as u32);
    set_end(machine, arguments, length)?;
    let most = (1i128 << (8 * bytes - u32::from(is_signed))) - 1;
    let kept = match is_signed {
        true => value.clamp(-most - 1, most),
        false if value.abs() > most => most,
        false => value,
    };
    if kept != value {
        machine.set_errno(OUT_OF_RANGE)?;
    }
    Ok(kept as u64)
}

fn to_float(machine: &mut Machine<'_>, arguments: Arguments) -> Result<f64> {
    let (value, length) = float(start_of(machine, arguments[0])?);
    set_end(machine, arguments, length).map(|()| value)
}

/// Whether there is a minus, and what follows the spaces and the sign.
fn sign(text: &[u8]) -> (bool, &[u8]) {
    match &text[text.iter().take_while(|byte| is_space(byte)).count()..] {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        rest => (false, rest),
    }
}

fn digits(text: &[u8], radix: u32) -> impl Iterator<Item = u32> {
    text.iter().map_while(move |&byte| char::from(byte).to_digit(radix))
}

/// The integer that `text` starts with, and its length, which is 0 if there is none.
pub(super) fn integer(text: &[u8], radix: u32) -> (i128, usize) {
    let (is_negative, rest) = sign(text);
    let (radix, rest) = match (radix, rest) {
        (0 | 16, [b'0', b'x' | b'X', digit, ..]) if digit.is_ascii_hexdigit() => (16, &rest[2..]),
        (0, [b'0', ..]) => (8, rest),
        (0, _) => (10, rest),
        (2..=36, _) => (radix, rest),
        _ => return (0, 0),
    };
    let value = digits(rest, radix).fold(0i128, |value, digit| {
        value.saturating_mul(radix.into()).saturating_add(digit.into())
    });
    let count = digits(rest, radix).count();
    (
        if is_negative { -value } else { value },
        if count == 0 { 0 } else { text.len() - rest.len() + count },
    )
}

/// The same for a float.
pub(super) fn float(text: &[u8]) -> (f64, usize) {
    let (is_negative, rest) = sign(text);
    let starts = |word: &&str| {
        rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
    };
    let parsed =
        |length: usize| Some((str::from_utf8(&rest[..length]).ok()?.parse().ok()?, length));
    let found = match ["infinity", "inf", "nan"].into_iter().find(starts) {
        Some(word) => parsed(word.len()),
        None => starts(&"0x").then(|| hexadecimal(&rest[2..])).flatten().or_else(|| {
            let length = mantissa_length(rest, 10)?;
            parsed(length + exponent(&rest[length..], b'e').1)
        }),
    };
    let signed = |(value, length): (f64, usize)| {
        (if is_negative { -value } else { value }, text.len() - rest.len() + length)
    };
    found.map_or((0.0, 0), signed)
}

fn mantissa_length(text: &[u8], radix: u32) -> Option<usize> {
    let whole = digits(text, radix).count();
    let fraction = text[whole..].strip_prefix(b".").map(|rest| digits(rest, radix).count());
    (whole + fraction.unwrap_or(0) > 0).then(|| whole + fraction.map_or(0, |length| length + 1))
}

fn exponent(text: &[u8], letter: u8) -> (i32, usize) {
    match text {
        [first, next, ..] if first.eq_ignore_ascii_case(&letter) && !is_space(next) => {
            match integer(&text[1..], 10) {
                (_, 0) => (0, 0),
                (value, length) => (value.clamp(-99_999, 99_999) as i32, length + 1),
            }
        }
        _ => (0, 0),
    }
}

/// What follows `0x`. The length counts that too.
fn hexadecimal(text: &[u8]) -> Option<(f64, usize)> {
    let length = mantissa_length(text, 16)?;
    let (mut bits, mut is_past_point) = (0u128, false);
    let (mut power, exponent_length) = exponent(&text[length..], b'p');
    for &byte in &text[..length] {
        let Some(digit) = char::from(byte).to_digit(16) else {
            is_past_point = true;
            continue;
        };
        // Digits that have no room only decide the rounding.
        let has_room = bits >> 120 == 0;
        bits = if has_room { bits << 4 | u128::from(digit) } else { bits | u128::from(digit != 0) };
        power = power.saturating_add(4 * (i32::from(!has_room) - i32::from(is_past_point)));
    }
    Some((libm::ldexp(bits as f64, power), 2 + length + exponent_length))
}

/// The additive generator whose numbers glibc gives: each is the sum of the third and the 31st before it.
pub(super) struct Random(VecDeque<u32>);

impl Random {
    pub(super) fn new(seed: u32) -> Self {
        let next = |&last: &i32| Some((i64::from(last) * 16807).rem_euclid(i32::MAX.into()) as i32);
        let seeded = std::iter::successors(Some(seed.max(1) as i32), next).take(31);
        let mut random = Self(seeded.map(|word| word as u32).collect());
        random.0.rotate_left(3);
        for _ in 0..310 {
            random.next();
        }
        random
    }

    fn next(&mut self) -> u32 {
        let sum = self.0[0].wrapping_add(self.0[28]);
        self.0.pop_front();
        self.0.push_back(sum);
        sum >> 1
    }
}
