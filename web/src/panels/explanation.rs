//! Why one call was inlined or not: the verdict, what its two numbers are made of, and the priced callee.

use irstat_core::{Call, Part, PricedLine};
use irstat_session::format::{grouped, integer};
use irstat_session::panels::inlining::{Explanation, THRESHOLD};
use yew::prelude::*;

use crate::panes::options;
use crate::parts::code::Highlighted;
use crate::parts::controls::{calls, link};
use crate::parts::text::sentence;

pub(super) fn panel(
    Explanation { call, caller, callee, listing, hidden_lines }: &Explanation,
) -> Html {
    html! {
        <div class="explanation" role="group" aria-label="Explanation" tabindex="0">
            <h2>
                <code>{ callee }</code>
                if call.inlined {
                    <b class="less">{ " is inlined into " }</b>
                } else {
                    <b class="more">{ " is not inlined into " }</b>
                }
                <code>{ caller }</code>
            </h2>
            <p>{ sentence(&call.reason) }{ " " }{ turning_point(call) }</p>
            if let Some((cost, threshold)) = call.cost.zip(call.threshold) {
                <div class="sums">
                    { sum(if call.at_least { "Cost, at least" } else { "Cost" }, cost, &call.cost_parts) }
                    { sum("Threshold", threshold, &call.threshold_parts) }
                </div>
            }
            if !listing.is_empty() {
                <div class="priced">{ for listing.iter().map(priced) }</div>
            }
            if *hidden_lines > 0 {
                <p class="note">{ grouped(*hidden_lines as u64) }{ " more lines are not shown." }</p>
            }
        </div>
    }
}

/// The threshold at which the verdict changes, with a button to try its other side.
fn turning_point(call: &Call) -> Html {
    match call.least_threshold {
        None => Html::default(),
        Some(..=0) => "It would be inlined even at a threshold of 0.".into(),
        Some(least) => {
            let other_side = least - i64::from(call.inlined);
            let onclick = calls(move || options::set(THRESHOLD, &other_side.to_string()));
            html! {<>
                { format!("The lowest threshold that inlines it is {}.", integer(least)) }
                { link(&format!("Try {}", integer(other_side)), onclick) }
            </>}
        }
    }
}

fn sum(title: &'static str, total: i64, parts: &[Part]) -> Html {
    let rows = parts
        .iter()
        .map(|part| html! { <tr><td>{ &*part.name }</td><td>{ integer(part.amount) }</td></tr> });
    html! {
        <table>
            <thead><tr><th>{ title }</th><th>{ integer(total) }</th></tr></thead>
            <tbody>{ for rows }</tbody>
        </table>
    }
}

fn priced(line: &PricedLine) -> Html {
    let price =
        if line.is_dead { "dead".to_owned() } else { line.cost.map(integer).unwrap_or_default() };
    html! {
        <div class={line.is_dead.then_some("dead")}>
            <b class={line.cost.is_none_or(|cost| cost == 0).then_some("free")}>{ price }</b>
            if line.is_dead {
                <code>{ &line.text }</code>
            } else {
                <Highlighted text={line.text.clone()} />
            }
            if !line.note.is_empty() {
                <small>{ &line.note }</small>
            }
        </div>
    }
}
