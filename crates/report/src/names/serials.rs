//! The serial numbers and tags by which Zig, Julia and Numba tell copies apart. Each build has other ones.

use std::borrow::Cow;

const ZIG_MARKS: [&str; 6] =
    ["__anon_", "__func_", "__struct_", "__enum_", "__union_", "__opaque_"];
const JULIA_PREFIXES: [&str; 5] = ["julia_", "jfptr_", "japi1_", "japi3_", "jlcapi_"];

pub(super) fn removed(name: &str) -> Cow<'_, str> {
    if JULIA_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) {
        let (stem, number) = name.rsplit_once('_').unwrap_or_default();
        let is_numbered =
            number.starts_with(|digit: char| digit.is_ascii_digit()) && stem.contains('_');
        return if is_numbered { stem } else { name }.into();
    }
    if ZIG_MARKS.iter().any(|mark| name.contains(mark)) {
        return ZIG_MARKS
            .iter()
            .fold(name.to_owned(), |name, mark| without_numbered(&name, mark))
            .into();
    }
    without_numba_tags(name)
}

fn without_numbered(name: &str, mark: &str) -> String {
    let mut parts = name.split(mark);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |kept, part| match after_digits(part) {
        rest if rest.len() < part.len() => kept + rest,
        _ => kept + mark + part,
    })
}

/// Numba's first ABI tag is a serial number such as `v12`, and its second encodes its options.
pub(super) fn without_numba_tags(name: &str) -> Cow<'_, str> {
    let around = |(start, _): (usize, &str)| {
        let (serial, rest) = tag(&name[start..])?;
        let digits = serial.strip_prefix('v').filter(|digits| !digits.is_empty())?;
        after_digits(digits).is_empty().then_some(())?;
        Some(name[..start].to_owned() + tag(rest)?.1)
    };
    let is_mangled = name.starts_with("_ZN") || name.starts_with("cfunc._ZN");
    is_mangled
        .then(|| name.match_indices('B').find_map(around))
        .flatten()
        .map_or(name.into(), Cow::Owned)
}

/// The ABI tag that `text` starts with, and what follows it.
fn tag(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('B')?;
    let (length, rest) = text.split_at(text.len() - after_digits(text).len());
    rest.split_at_checked(length.parse().ok()?)
}

fn after_digits(text: &str) -> &str {
    text.trim_start_matches(|digit: char| digit.is_ascii_digit())
}
