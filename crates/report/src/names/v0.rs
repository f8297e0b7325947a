//! What a Rust v0 name says and its demangled form hides: which `impl` a method is in.
//!
//! `<u8 as Into<u16>>::into` and `<char as Into<u32>>::into` are copies of one function, while
//! `<Error as From<A>>::from` and `<Error as From<B>>::from` may be two. Only the impl tells.

pub(super) enum Owner<'a> {
    Impl {
        crate_name: &'a str,
        place: String,
    },
    /// A method that a trait provides.
    Trait,
}

/// `None` for a free function, and for an impl that is inside a method of another.
pub(super) fn owner(name: &str) -> Option<Owner<'_>> {
    let (_, rest) = skip_nesting(name.strip_prefix("_R")?)?;
    if rest.starts_with('Y') {
        return Some(Owner::Trait);
    }
    let (number, rest) = disambiguator(rest.strip_prefix(['M', 'X'])?)?;
    let (segments, rest) = skip_nesting(rest)?;
    let (crate_name, mut rest) = identifier(rest.strip_prefix('C')?)?;
    let mut place = crate_name.to_owned();
    for _ in 0..segments {
        let segment;
        (segment, rest) = identifier(rest)?;
        place = place + "::" + segment;
    }
    Some(Owner::Impl { crate_name, place: place + "#" + number })
}

/// Passes the tags that wrap a path's root, and counts those that add a segment.
fn skip_nesting(mut path: &str) -> Option<(usize, &str)> {
    let mut segments = 0;
    loop {
        match path.as_bytes().first()? {
            b'I' => path = &path[1..],
            b'N' => (segments, path) = (segments + 1, path.get(2..)?),
            _ => return Some((segments, path)),
        }
    }
}

fn disambiguator(text: &str) -> Option<(&str, &str)> {
    if text.starts_with('s') { text.split_once('_') } else { Some(("", text)) }
}

fn identifier(text: &str) -> Option<(&str, &str)> {
    let text = disambiguator(text)?.1.trim_start_matches('u');
    let digits =
        if text.starts_with('0') { 1 } else { text.find(|digit: char| !digit.is_ascii_digit())? };
    let (length, rest) = text.split_at(digits);
    rest.strip_prefix('_').unwrap_or(rest).split_at_checked(length.parse().ok()?)
}
