//! Names that a linker or wasm-bindgen has demangled, as a WebAssembly name section has them.

/// The legacy Rust name that `core::fmt::write::h0123456789abcdef` was made from.
pub(super) fn mangled_again(name: &str) -> Option<String> {
    let (path, rest) = name.rsplit_once("::h")?;
    let hash = rest.get(..16).filter(|hash| hash.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
    let segments: String =
        path.split("::").map(|segment| format!("{}{segment}", segment.len())).collect();
    Some(format!("_ZN{segments}17h{hash}E"))
}

/// A demangled v0 name without the `[1a2b3c4d5e6f7081]` after each crate.
pub(super) fn without_crate_hashes(name: &str) -> String {
    let mut parts = name.split('[');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |kept, part| match part.split_once(']') {
        Some((hash, rest))
            if hash.len() > 8 && hash.bytes().all(|digit| digit.is_ascii_hexdigit()) =>
        {
            kept + rest
        }
        _ => kept + "[" + part,
    })
}
