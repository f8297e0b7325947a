//! The conversions of `printf`.

use crate::MOST_OUTPUT;
use crate::machine::{Halt, Machine, Result};
use crate::scalar::signed;
use crate::variadic::{Class, Cursor};

/// A `double` has no digit but 0 past this place.
const MOST_DIGITS: usize = 1100;

/// The variadic arguments that are still to be read.
pub(super) struct Extras(pub Cursor);

#[derive(Default)]
struct Conversion<'a> {
    flags: &'a [u8],
    is_left: bool,
    width: usize,
    precision: Option<usize>,
}

impl Extras {
    /// An integer or a pointer.
    pub(super) fn next(&mut self, machine: &Machine<'_>, bytes: u32) -> Result<u64> {
        self.next_of(machine, Class::Integer, bytes)
    }

    fn next_of(&mut self, machine: &Machine<'_>, class: Class, bytes: u32) -> Result<u64> {
        if self.0.stack == 0 {
            return Err(Halt::fault("a format asks for an argument, and the call gives none"));
        }
        let address =
            machine.program.convention.next(&mut self.0, class, bytes.into(), bytes.into());
        machine.memory.read_word(address, bytes)
    }
}

pub(super) fn take<'a>(text: &mut &'a [u8], is_wanted: impl Fn(&u8) -> bool) -> &'a [u8] {
    text.split_off(..text.iter().take_while(|byte| is_wanted(byte)).count()).unwrap_or_default()
}

pub(super) fn take_number(text: &mut &[u8]) -> usize {
    let digits = take(text, u8::is_ascii_digit).iter();
    digits.fold(0usize, |number, digit| {
        number.saturating_mul(10).saturating_add((digit - b'0').into())
    })
}

/// Takes a length such as `ll`, and gives the bytes of an integer that has it.
pub(super) fn take_length(machine: &Machine<'_>, text: &mut &[u8]) -> u32 {
    match take(text, |letter| b"hlLqjzt".contains(letter)) {
        b"" => 4,
        b"hh" => 1,
        b"h" => 2,
        b"l" => machine.long_bytes(),
        b"z" | b"t" => machine.program.pointer_bytes(),
        _ => 8,
    }
}

pub(super) fn format(machine: &Machine<'_>, pattern: u64, extras: Cursor) -> Result<Vec<u8>> {
    let (mut rest, mut extras, mut text) =
        (machine.memory.string(pattern)?, Extras(extras), Vec::new());
    loop {
        text.extend(take(&mut rest, |&byte| byte != b'%'));
        if rest.split_off_first().is_none() {
            return Ok(text);
        }
        let conversion = Conversion::take(machine, &mut rest, &mut extras)?;
        if text.len()
            + conversion
                .width
                .max(conversion.precision.filter(|_| !rest.starts_with(b"s")).unwrap_or(0))
                .min(MOST_OUTPUT + 1)
            > MOST_OUTPUT
        {
            return Err(Halt::TooMuchOutput.into());
        }
        let is_long_double = rest.starts_with(b"L");
        let bytes = take_length(machine, &mut rest);
        let pointer_bytes = machine.program.pointer_bytes();
        match rest.split_off_first().copied().unwrap_or(b'%') {
            b'%' => text.push(b'%'),
            b'c' => conversion.pad(&mut text, "", &[extras.next(machine, 4)? as u8], false),
            b's' => match extras.next(machine, pointer_bytes)? {
                0 => conversion.pad(&mut text, "", b"(null)", false),
                address => {
                    let most = conversion.precision.map_or(u64::MAX, |most| most as u64);
                    conversion.pad(&mut text, "", machine.memory.until(address, 0, most)?, false);
                }
            },
            b'p' => match extras.next(machine, pointer_bytes)? {
                0 => conversion.pad(&mut text, "", b"(nil)", false),
                address => conversion.pad(&mut text, "", format!("{address:#x}").as_bytes(), false),
            },
            letter @ (b'd' | b'i' | b'u' | b'o' | b'x' | b'X') => {
                conversion.integer(&mut text, letter, extras.next(machine, bytes)?, bytes)
            }
            letter if b"aefg".contains(&letter.to_ascii_lowercase()) && !is_long_double => {
                conversion.float(
                    &mut text,
                    letter,
                    f64::from_bits(extras.next_of(machine, Class::Float, 8)?),
                );
            }
            letter => {
                let length = if is_long_double { "L" } else { "" };
                return Err(Halt::fault(format!(
                    "`%{length}{}` is not supported in a format",
                    letter.escape_ascii()
                )));
            }
        }
    }
}

impl<'a> Conversion<'a> {
    fn take(machine: &Machine<'_>, text: &mut &'a [u8], extras: &mut Extras) -> Result<Self> {
        let flags = take(text, |flag| b"-+ #0'".contains(flag));
        let mut number = |text: &mut &[u8]| match text.strip_prefix(b"*") {
            Some(rest) => {
                *text = rest;
                extras.next(machine, 4).map(|word| i64::from(word as i32))
            }
            None => Ok(take_number(text).min(i32::MAX as usize) as i64),
        };
        let width = number(text)?;
        let precision =
            if take(text, |&point| point == b'.').is_empty() { -1 } else { number(text)? };
        let is_left = flags.contains(&b'-') || width < 0;
        Ok(Self {
            flags,
            is_left,
            width: width.unsigned_abs() as usize,
            precision: precision.try_into().ok(),
        })
    }

    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        let sign = [(is_negative, "-"), (self.has(b'+'), "+"), (self.has(b' '), " ")]
            .into_iter()
            .find(|(applies, _)| *applies);
        sign.map_or("", |(_, sign)| sign)
    }

    fn pad(&self, text: &mut Vec<u8>, prefix: &str, body: &[u8], allows_zeros: bool) {
        let room = self.width.saturating_sub(prefix.len() + body.len());
        let [before, zeros, after] = match (self.is_left, allows_zeros && self.has(b'0')) {
            (true, _) => [0, 0, room],
            (false, true) => [0, room, 0],
            (false, false) => [room, 0, 0],
        };
        let run = std::iter::repeat_n;
        text.extend(
            run(b' ', before)
                .chain(prefix.bytes())
                .chain(run(b'0', zeros))
                .chain(body.iter().copied())
                .chain(run(b' ', after)),
        );
    }

    fn integer(&self, text: &mut Vec<u8>, letter: u8, word: u64, bytes: u32) {
        let is_marked = self.has(b'#') && word != 0;
        let (prefix, mut digits) = match letter {
            b'u' => ("", word.to_string()),
            b'o' => ("", format!("{}{word:o}", if is_marked { "0" } else { "" })),
            b'x' => (if is_marked { "0x" } else { "" }, format!("{word:x}")),
            b'X' => (if is_marked { "0X" } else { "" }, format!("{word:X}")),
            _ => (
                self.sign(signed(word, 8 * bytes) < 0),
                signed(word, 8 * bytes).unsigned_abs().to_string(),
            ),
        };
        match self.precision {
            Some(0) if word == 0 => digits.clear(),
            Some(least) => digits.insert_str(0, &"0".repeat(least.saturating_sub(digits.len()))),
            None => {}
        }
        self.pad(text, prefix, digits.as_bytes(), self.precision.is_none());
    }

    fn float(&self, text: &mut Vec<u8>, letter: u8, value: f64) {
        let (size, precision) = (value.abs(), self.precision.unwrap_or(6));
        let mut prefix = self.sign(value.is_sign_negative()).to_owned();
        let (mut digits, suffix) = match letter.to_ascii_lowercase() {
            _ if !value.is_finite() => {
                (if value.is_nan() { "nan" } else { "inf" }.to_owned(), String::new())
            }
            b'f' => (fixed(size, precision), String::new()),
            b'e' => with_suffix(scientific(size, precision)),
            b'g' => self.shortest(size, precision.max(1)),
            _ => {
                prefix += "0x";
                hexadecimal(size, self.precision)
            }
        };
        if self.has(b'#') && value.is_finite() && !digits.contains('.') {
            digits.push('.');
        }
        digits += &suffix;
        if letter.is_ascii_uppercase() {
            digits.make_ascii_uppercase();
            prefix.make_ascii_uppercase();
        }
        self.pad(text, &prefix, digits.as_bytes(), value.is_finite());
    }

    fn shortest(&self, size: f64, significant: usize) -> (String, String) {
        let (mantissa, exponent) = scientific(size, significant - 1);
        let (digits, suffix) = match (-4..significant as i64).contains(&exponent) {
            true => (fixed(size, (significant as i64 - 1 - exponent) as usize), String::new()),
            false => with_suffix((mantissa, exponent)),
        };
        let is_trimmed = digits.contains('.') && !self.has(b'#');
        (
            if is_trimmed {
                digits.trim_end_matches('0').trim_end_matches('.').to_owned()
            } else {
                digits
            },
            suffix,
        )
    }
}

fn fixed(size: f64, precision: usize) -> String {
    format!("{size:.*}", precision.min(MOST_DIGITS))
        + &"0".repeat(precision.saturating_sub(MOST_DIGITS))
}

fn scientific(size: f64, precision: usize) -> (String, i64) {
    let text = format!("{size:.*e}", precision.min(MOST_DIGITS));
    let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
    (
        mantissa.to_owned() + &"0".repeat(precision.saturating_sub(MOST_DIGITS)),
        exponent.parse().unwrap_or(0),
    )
}

fn with_suffix((mantissa, exponent): (String, i64)) -> (String, String) {
    (mantissa, format!("e{exponent:+03}"))
}

fn hexadecimal(size: f64, precision: Option<usize>) -> (String, String) {
    const DIGITS: usize = 13;
    let (stored, fraction) = ((size.to_bits() >> 52) as i64, size.to_bits() & ((1 << 52) - 1));
    let exponent = if size == 0.0 { 0 } else { stored.max(1) - 1023 };
    let kept = precision.unwrap_or(DIGITS).min(DIGITS);
    let unit = (1u64 << (4 * (DIGITS - kept))) as f64;
    let rounded = ((u64::from(stored > 0) << 52 | fraction) as f64 / unit).round_ties_even() as u64;
    let digits = format!("{rounded:00$x}", kept + 1);
    let (whole, fraction) = digits.split_at(1);
    let fraction = precision.map_or(fraction.trim_end_matches('0').to_owned(), |wanted| {
        fraction.to_owned() + &"0".repeat(wanted - kept)
    });
    (
        if fraction.is_empty() { whole.to_owned() } else { format!("{whole}.{fraction}") },
        format!("p{exponent:+}"),
    )
}
