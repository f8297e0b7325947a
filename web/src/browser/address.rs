//! The page's address: a link after the `#`, and the flags `embed` and `present` after the `?`.

use gloo_utils::{history, window};
use irstat_core::Link;

/// The address up to its flags.
pub(crate) fn of_page() -> String {
    let whole = window().location().href().unwrap_or_default();
    whole.split(['?', '#']).next().unwrap_or_default().to_owned()
}

pub(crate) fn without_flags() -> String {
    of_page() + &fragment()
}

pub(crate) fn without_link() -> String {
    of_page() + &query()
}

pub(crate) fn link() -> Option<String> {
    let version = fragment().strip_prefix("#v")?.chars().next()?;
    version.is_ascii_digit().then(fragment)
}

/// The address of this page that opens `link`, which may be another site's.
pub(crate) fn with_link(link: &str) -> String {
    let fragment = match link.split_once('#') {
        Some((_, after)) if Link::is_in(link) => after,
        _ => "",
    };
    format!("{}#{}", without_link(), fragment.split_whitespace().collect::<String>())
}

pub(crate) fn has_flag(name: &str) -> bool {
    flags().iter().any(|flag| flag.split('=').next() == Some(name))
}

pub(crate) fn set_flag(name: &str, is_on: bool) {
    let mut flags = flags();
    flags.retain(|flag| flag.split('=').next() != Some(name));
    flags.extend(is_on.then(|| name.to_owned()));
    let mark = if flags.is_empty() { "" } else { "?" };
    replace(&format!("{}{mark}{}{}", of_page(), flags.join("&"), fragment()));
}

/// Changes the address of the entry that the tab is on.
pub(crate) fn replace(address: &str) {
    let _ =
        history().replace_state_with_url(&history().state().unwrap_or_default(), "", Some(address));
}

fn flags() -> Vec<String> {
    query().split(['?', '&']).filter(|flag| !flag.is_empty()).map(str::to_owned).collect()
}

fn query() -> String {
    window().location().search().unwrap_or_default()
}

fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}
