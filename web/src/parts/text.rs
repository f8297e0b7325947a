//! Numbers and messages as the page shows them.

use irstat_session::format::{grouped, percent, signed};
use yew::prelude::*;

/// Has commas to the eye, but is plain digits to a script and to the clipboard.
pub(crate) fn statistic(name: Option<&str>, number: u64) -> Html {
    let grouped = grouped(number);
    let groups = grouped.split(',').map(|digits| html! { <span>{ digits }</span> });
    html! { <span class="digits" data-stat={name.map(str::to_owned)}>{ for groups }</span> }
}

/// The class that colours a change.
pub(crate) fn direction(change: i64) -> &'static str {
    match change {
        ..0 => "less",
        0 => "same",
        1.. => "more",
    }
}

pub(crate) fn change(change: i64) -> Html {
    html! { <span class={direction(change)}>{ signed(change) }</span> }
}

/// A style that gives a bar its length, as a share of the longest.
pub(crate) fn bar(part: u64, whole: u64) -> String {
    format!("--size:{}", percent(irstat_core::percent(part, whole).min(100.0)))
}

pub(crate) fn progress(label: &'static str, done: f64) -> Html {
    html! { <div class="progress" role="progressbar" aria-label={label} style={format!("--size:{}", percent(done * 100.0))} /> }
}

/// A message of the core's as a sentence, with what is in backticks as code.
pub(crate) fn sentence(message: &str) -> Html {
    let mut message = message.to_owned();
    // `x86-64` and `mem2reg` are names.
    let first_word = message.split(' ').next().unwrap_or_default();
    let is_name = first_word.contains(|letter: char| letter.is_ascii_digit());
    if !is_name && let Some(first) = message.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if !message.ends_with(['.', '?']) {
        message.push('.');
    }
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => html! { part },
        _ => html! { <code>{ part }</code> },
    };
    message.split('`').enumerate().map(part).collect()
}

/// Says why a panel has nothing to show.
pub(crate) fn nothing(reason: &str) -> Html {
    html! { <p class="nothing">{ sentence(reason) }</p> }
}

/// What a reader must know before trusting the numbers below it.
pub(crate) fn caveat(note: &str) -> Html {
    html! { <p class="caveat">{ sentence(note) }</p> }
}
