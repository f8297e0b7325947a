//! Changes to IR that leave most of it parsing.

use libfuzzer_sys::fuzzer_mutate;

/// Most changes to bytes leave a function that does not parse, and that no pass sees. So three times in
/// four this changes whole words or lines.
pub fn mutate_ir(bytes: &mut [u8], length: usize, most: usize, seed: u32) -> usize {
    let text = std::str::from_utf8(&bytes[..length]).ok().filter(|_| !seed.is_multiple_of(4));
    match text.and_then(|text| reworded(text, seed)).filter(|text| text.len() <= most) {
        Some(text) => {
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => fuzzer_mutate(bytes, length, most),
    }
}

/// Copies a line, drops one, or puts a nearby word in the place of one that starts like it.
fn reworded(text: &str, seed: u32) -> Option<String> {
    let mut state = u64::from(seed);
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((state >> 33) as usize).checked_rem(limit)
    };
    let by_line = below(3)? == 0;
    let is_end = |letter: char| letter == '\n' || !by_line && " ,()[]".contains(letter);
    let mut parts: Vec<_> = text.split_inclusive(is_end).collect();
    let place = below(parts.len())?;
    if by_line {
        match below(2)? {
            0 => parts.insert(below(parts.len())?, parts[place]),
            _ => drop(parts.remove(place)),
        }
        return Some(parts.concat());
    }
    let kind = |word: &str| {
        word.bytes().next().map(|first| if first.is_ascii_digit() { b'0' } else { first })
    };
    let near = parts.iter().skip(place.saturating_sub(150)).take(300);
    let alike: Vec<_> = near.filter(|word| kind(word) == kind(parts[place])).collect();
    let word = alike[below(alike.len())?].trim_end_matches(is_end);
    let new = format!("{word}{}", parts[place].trim_start_matches(|letter| !is_end(letter)));
    parts[place] = &new;
    Some(parts.concat())
}
