//! A pass log or a run, step by step.

use irstat_core::PassTotal;
use irstat_session::{Place, Row, StepDetail, Timeline};
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use super::drawing::side_by_side;
use crate::controls::savers;
use crate::icon::{Icon, icon_button};
use crate::page::Page;
use crate::text::{bar, change, grouped, percent, sentence, signed};

pub(crate) fn panel(page: &Page, timeline: &Timeline) -> Html {
    let Some(step) = &timeline.step else {
        return html! { <p class="nothing">{ "This log shows no pass that changed anything here." }</p> };
    };
    let (at, last) = (step.index, timeline.length - 1);
    let onkeydown = page.on(move |page, event: KeyboardEvent| {
        // The slider and the code have their own use for these keys.
        let is_taken = event
            .target_unchecked_into::<Element>()
            .closest("input, .diff")
            .is_ok_and(|it| it.is_some());
        match event.key().as_str() {
            "ArrowLeft" if !is_taken => move_by(page, -1, at, last),
            "ArrowRight" if !is_taken => move_by(page, 1, at, last),
            _ => {}
        }
    });
    html! {
        <div class="timeline" tabindex="-1" {onkeydown}>
            <div class="steps">{ chart(page, timeline, step) }{ detail(page, step, last) }</div>
            { ranking(&timeline.passes) }
        </div>
    }
}

/// `at` is where the timeline is, if the view does not say.
fn move_by(page: &Page, steps: isize, at: usize, last: usize) {
    page.update_view(move |view| {
        let next = view.step.unwrap_or(at).min(last).saturating_add_signed(steps).min(last);
        (view.step, view.diff) = (Some(next), None);
    });
}

/// A slider lies unseen over the chart, which gives it the pointer and the keyboard.
fn chart(page: &Page, Timeline { length, points, .. }: &Timeline, step: &StepDetail) -> Html {
    let most = points.iter().map(|point| point[0]).max().unwrap_or(0);
    let series = |class: &'static str, part: usize| {
        let stairs = points
            .iter()
            .enumerate()
            .map(|(index, it)| format!("V{}H{}", most.saturating_sub(it[part]), index + 1));
        html! { <path {class} d={format!("M0 {most}{}V{most}", stairs.collect::<String>())} /> }
    };
    let oninput = page.on(|page, event: InputEvent| {
        let step = event.target_unchecked_into::<HtmlInputElement>().value_as_number() as usize;
        page.update_view(move |view| (view.step, view.diff) = (Some(step), None));
    });
    let cursor = percent((step.index as f64 + 0.5) * 100.0 / *length as f64);
    html! {<div class="course">
        <ul class="legend">
            <li class="other">{ "Instructions " }<b>{ grouped(step.instructions) }</b></li>
            <li class="memory">{ "Memory instructions " }<b>{ grouped(step.memory) }</b></li>
            <li class="peak">{ "Peak " }{ grouped(most) }</li>
        </ul>
        <div class="chart" style={format!("--cursor:{cursor}")}>
            <svg viewBox={format!("0 0 {} {}", points.len(), most.max(1))} preserveAspectRatio="none" aria-hidden="true">
                { series("other", 0) }{ series("memory", 1) }
            </svg>
            <input
                type="range"
                aria-label="Step"
                aria-valuetext={format!("{}, {}", step.pass, signed(step.change))}
                max={(length - 1).to_string()}
                value={page.view.step.unwrap_or(step.index).min(length - 1).to_string()}
                {oninput}
            />
        </div>
    </div>}
}

fn detail(page: &Page, step: &StepDetail, last: usize) -> Html {
    let at = step.index;
    let banner = Place { file: None, line: step.line, column: 1, length: 0 };
    let opcodes = step
        .opcodes
        .iter()
        .map(|(name, it)| html! { <span class="chip"><code>{ name }</code>{ change(*it) }</span> });
    let shown = step
        .functions
        .iter()
        .find(|it| step.diff.as_ref().is_some_and(|diff| diff.label == it.0.label));
    let functions = step
        .functions
        .iter()
        .map(|(row, it)| function(page, row, *it, shown.is_some_and(|it| it.0 == *row)));
    let follow = shown.filter(|_| page.view.function.is_none()).map(|(row, _)| {
        let key = row.key.clone();
        let onclick =
            page.sets(move |view| (view.function, view.step, view.diff) = (Some(key), None, None));
        html! { <button class="link" {onclick}>{ "Follow this function" }</button> }
    });
    html! {<>
        <div class="toolbar">
            { icon_button(Icon::Left, "Previous step", page.on(move |page, _| move_by(page, -1, at, last))) }
            { icon_button(Icon::Right, "Next step", page.on(move |page, _| move_by(page, 1, at, last))) }
            <small>{ format!("{} of {}", grouped(step.index as u64 + 1), grouped(last as u64 + 1)) }</small>
            <h2>{ &step.pass }{ " " }{ change(step.change) }<small>{ &step.unit }</small></h2>
            { follow }
            if step.line > 0 {
                <button class="link" onclick={page.on(move |page, _| page.reveal(&banner))}>{ "Show in the log" }</button>
            }
            { savers(page, ".course", "timeline") }
        </div>
        { step.note.as_ref().map(|note| html! { <p class="caveat">{ sentence(note) }</p> }) }
        <div class="chips" role="group" aria-label="Changes" tabindex="0">
            if step.functions.len() > 1 {
                { for functions }
            }
            <>{ for opcodes }</>
        </div>
        { step.diff.as_ref().map(|diff| side_by_side(page, diff)) }
    </>}
}

fn function(page: &Page, row: &Row, growth: i64, is_shown: bool) -> Html {
    let key = row.key.clone();
    html! {
        <button class="chip" title={row.label.clone()} aria-pressed={is_shown.to_string()} onclick={page.sets(|view| view.diff = Some(key))}>
            <code>{ "@" }{ &row.label }</code>{ change(growth) }
        </button>
    }
}

fn ranking(passes: &[PassTotal]) -> Html {
    let most = passes.iter().map(|it| it.added.max(it.removed)).max().unwrap_or(0);
    let rows = passes.iter().map(|PassTotal { pass, added, removed, .. }| {
        html! {
            <tr>
                <th scope="row" title={pass.clone()}>{ pass }</th>
                <td class="less" style={bar(*removed, most)}>{ signed(-(*removed as i64)) }</td>
                <td class="more" style={bar(*added, most)}>{ signed(*added as i64) }</td>
            </tr>
        }
    });
    html! {
        <div class="ranking" role="region" aria-label="Passes by what they added and removed" tabindex="0">
            <table>
                <thead><tr><th>{ "Pass" }</th><th>{ "Removed" }</th><th>{ "Added" }</th></tr></thead>
                <tbody>{ for rows }</tbody>
            </table>
        </div>
    }
}
