//! C++ names. Their demangler is large, so a build can go without it.

pub(super) fn has_prefix(symbol: &str) -> bool {
    symbol.starts_with("_Z") || symbol.starts_with("__Z")
}

#[cfg(not(feature = "itanium"))]
pub(super) fn demangle(_symbol: &str, _with_signature: bool) -> Option<String> {
    None
}

#[cfg(feature = "itanium")]
pub(super) fn demangle(symbol: &str, with_signature: bool) -> Option<String> {
    /// Back-references let a short name stand for one of any length.
    struct Bounded(String);

    impl std::fmt::Write for Bounded {
        fn write_str(&mut self, text: &str) -> std::fmt::Result {
            self.0.push_str(text);
            if self.0.len() > 64 * 1024 { Err(std::fmt::Error) } else { Ok(()) }
        }
    }

    let options = cpp_demangle::DemangleOptions::new();
    let options = if with_signature { options } else { options.no_params().no_return_type() };
    let print = |symbol: &str| {
        let mut text = Bounded(String::new());
        cpp_demangle::Symbol::new(symbol).ok()?.structured_demangle(&mut text, &options).ok()?;
        Some(text.0)
    };
    print(symbol).or_else(|| print(&super::constraints::removed(symbol)?))
}
