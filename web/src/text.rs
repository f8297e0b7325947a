//! Numbers and messages as the page writes them.

use yew::prelude::*;

use crate::page::Page;

/// With commas between thousands.
pub(crate) fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Looks like [`grouped`], but is plain digits to a script and to the clipboard.
pub(crate) fn statistic(name: Option<&str>, number: u64) -> Html {
    let grouped = grouped(number);
    let groups = grouped.split(',').map(|digits| html! { <span>{ digits }</span> });
    html! { <span class="digits" data-stat={name.map(str::to_owned)}>{ for groups }</span> }
}

pub(crate) fn signed(change: i64) -> String {
    format!("{}{}", sign(change), grouped(change.unsigned_abs()))
}

fn sign(change: i64) -> &'static str {
    ["−", "", "+"][(change.signum() + 1) as usize]
}

/// The class that colours a change.
pub(crate) fn direction(change: i64) -> &'static str {
    ["less", "same", "more"][(change.signum() + 1) as usize]
}

pub(crate) fn change(change: i64) -> Html {
    html! { <span class={direction(change)}>{ signed(change) }</span> }
}

pub(crate) fn percent(value: f64) -> String {
    let tenths = (value.abs() * 10.0).round() as u64;
    format!("{}.{}%", grouped(tenths / 10), tenths % 10)
}

pub(crate) fn growth(value: f64) -> String {
    match value {
        0.0 => String::new(),
        f64::INFINITY => "new".to_owned(),
        _ => format!("{}{}", sign(value.signum() as i64), percent(value)),
    }
}

/// A style that gives a bar its length, as a share of the longest.
pub(crate) fn bar(part: u64, whole: u64) -> String {
    format!("--size:{}", percent(irstat_core::percent(part, whole).min(100.0)))
}

/// A message of the core's as a sentence, with what is in backticks as code.
pub(crate) fn sentence(message: &str) -> Html {
    let mut message = message.to_owned();
    // `x86-64` and `mem2reg` are names.
    let is_word =
        !message.split(' ').next().unwrap_or_default().contains(|it: char| it.is_ascii_digit());
    if let Some(first) = message.get_mut(..1).filter(|_| is_word) {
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

/// The last thing that worked. It fades, and a new key starts that again.
pub(crate) fn confirmation(page: &Page) -> Html {
    let done =
        page.done.iter().map(|(number, what)| html! { <p key={*number} class="done">{ what }</p> });
    done.collect()
}
