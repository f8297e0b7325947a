//! A pass log or a run, step by step.

use irstat_core::View;
use irstat_session::format::{grouped, percent, signed};
use irstat_session::panels::Place;
use irstat_session::panels::timeline::{Changed, Point, RankedPass, StepDetail, Timeline};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::browser::dom;
use crate::browser::picture::Chart;
use crate::page::{self, Page, editing, sets};
use crate::parts::code::SideBySide;
use crate::parts::controls::{calls, link, savers};
use crate::parts::icon::{Icon, icon_button};
use crate::parts::text::{bar, caveat, change, nothing};

pub(super) fn panel(page: &Page, timeline: &Timeline) -> Html {
    let Some(step) = &timeline.step else {
        return nothing("this log shows no pass that changed anything here");
    };
    let (shown, length) = (step.index, timeline.length);
    let onkeydown = move |event: KeyboardEvent| match event.key().as_str() {
        // The slider and the code have their own use for these keys.
        _ if event.alt_key() || dom::is_within(&event, "input, .diff") => {}
        "ArrowLeft" => move_by(-1, shown, length),
        "ArrowRight" => move_by(1, shown, length),
        _ => {}
    };
    html! {
        <div class="timeline" tabindex="-1" {onkeydown}>
            <div class="steps">{ chart(page, timeline, step) }{ heading(page, step, length) }{ detail(step) }</div>
            { ranking(&timeline.passes) }
        </div>
    }
}

/// `shown` is where the timeline is, if the view does not say.
pub(crate) fn move_by(steps: isize, shown: usize, length: usize) {
    let last = length.saturating_sub(1);
    page::update_view(|view| {
        go_to(view, view.step.unwrap_or(shown).min(last).saturating_add_signed(steps).min(last))
    });
}

fn go_to(view: &mut View, step: usize) {
    view.step = Some(step);
    view.diff = None;
}

/// A button that the next step may not have hands the focus to the timeline, so that its keys go on working.
fn acts(change: impl FnOnce(&mut View) + Clone + 'static) -> Callback<MouseEvent> {
    calls(move || {
        dom::focus(".timeline");
        page::update_view(change.clone());
    })
}

/// A slider lies unseen over the chart, which gives it the pointer and the keyboard.
fn chart(page: &Page, Timeline { length, points, .. }: &Timeline, step: &StepDetail) -> Html {
    let most = points.iter().map(|point| point.instructions).max().unwrap_or(0);
    let series = |class: &'static str, value: fn(&Point) -> u64| {
        let stairs = points
            .iter()
            .enumerate()
            .map(|(index, point)| format!("V{}H{}", most.saturating_sub(value(point)), index + 1));
        html! { <path {class} d={format!("M0 {most}{}V{most}", stairs.collect::<String>())} /> }
    };
    let most_executed = points.iter().filter_map(|point| point.executed).max();
    let executed = most_executed.map(|top| {
        let height = |point: &Point| {
            most as f64 * (1.0 - point.executed.unwrap_or(0) as f64 / top.max(1) as f64)
        };
        let stairs = points.iter().enumerate().map(|(index, point)| {
            format!("{}{index} {:.2}h1", if index == 0 { "M" } else { "L" }, height(point))
        });
        html! { <path class="ran" d={stairs.collect::<String>()} /> }
    });
    let oninput = |event: InputEvent| {
        let step = event.target_unchecked_into::<HtmlInputElement>().value_as_number() as usize;
        page::update_view(|view| go_to(view, step));
    };
    let cursor = percent((step.index as f64 + 0.5) * 100.0 / *length as f64);
    html! {
        <div class="course">
            <ul class="legend">
                <li class="other">{ "Instructions " }<b>{ grouped(step.instructions) }</b></li>
                <li class="memory">{ "Memory instructions " }<b>{ grouped(step.memory) }</b></li>
                if let Some(executed) = points.get(step.index).and_then(|point| point.executed) {
                    <li class="ran">{ "Executed " }<b>{ grouped(executed) }</b></li>
                }
            </ul>
            <div class="axes">
                <div class="upright"><small>{ grouped(most) }</small><small>{ "0" }</small></div>
                <div class="chart">
                    <svg viewBox={format!("0 0 {} {}", points.len(), most.max(1))} preserveAspectRatio="none" aria-hidden="true">
                        { series("other", |point| point.instructions) }
                        { series("memory", |point| point.memory) }
                        { executed.unwrap_or_default() }
                    </svg>
                    <span class="needle" style={format!("left:{cursor}")} />
                    <input
                        type="range"
                        aria-label="Step"
                        aria-valuetext={format!("{}, {}", step.pass, signed(step.change))}
                        max={(length - 1).to_string()}
                        value={page.state.view.step.unwrap_or(step.index).min(length - 1).to_string()}
                        {oninput}
                    />
                </div>
                if let Some(top) = most_executed {
                    <div class="upright ran"><small>{ grouped(top) }</small><small>{ "0" }</small></div>
                }
                <div class="level"><small>{ "Step 1" }</small><small>{ grouped(*length as u64) }</small></div>
            </div>
        </div>
    }
}

fn heading(page: &Page, step: &StepDetail, length: usize) -> Html {
    let (shown, line) = (step.index, step.line);
    let function = step.diff.as_ref().map(|&(index, _)| step.functions[index].key.clone());
    let title = format!(
        "{}: instructions after each pass",
        page.state.view.function.as_ref().map_or(page.state.title.clone(), |_| page.subject())
    );
    let show_banner = calls(move || {
        dom::focus(".timeline");
        editing::reveal(Place::of_line(line));
    });
    html! {
        <div class="toolbar">
            { icon_button(Icon::Left, "Previous step", calls(move || move_by(-1, shown, length))) }
            { icon_button(Icon::Right, "Next step", calls(move || move_by(1, shown, length))) }
            <small>{ format!("{} of {}", grouped(shown as u64 + 1), grouped(length as u64)) }</small>
            <h2>{ &step.pass }{ " " }{ change(step.change) }<small>{ &step.unit }</small></h2>
            if let Some(function) = function.filter(|_| page.state.view.function.is_none()) {
                { link("Follow this function", acts(|view| {
                    view.function = Some(function);
                    view.step = None;
                    view.diff = None;
                })) }
            }
            if let Some(pass) = step.switch.clone() {
                { link(&format!("Switch off {pass}"), acts(move |view| view.compiling.switch(&pass, false))) }
            }
            if line > 0 {
                { link("Show in the log", show_banner) }
            }
            { savers(Chart { stem: "timeline", title, parts: &[".course"] }) }
        </div>
    }
}

fn detail(step: &StepDetail) -> Html {
    let shown = step.diff.as_ref().map(|&(index, _)| index);
    let functions = step.functions.iter().enumerate().map(|(index, Changed { label, key, change: growth })| {
        let key = key.clone();
        html! {
            <button class="chip" title={label.clone()} aria-pressed={(shown == Some(index)).to_string()} onclick={acts(|view| view.diff = Some(key))}>
                <code>{ "@" }{ label }</code>{ change(*growth) }
            </button>
        }
    });
    let opcodes = step.opcodes.iter().map(|opcode| html! { <span class="chip"><code>{ &opcode.label }</code>{ change(opcode.change) }</span> });
    html! {<>
        if let Some(note) = &step.note {
            { caveat(note) }
        }
        <div class="chips" role="group" aria-label="Changes" tabindex="0">
            if step.functions.len() > 1 {
                { for functions }
            }
            <>{ for opcodes }</>
        </div>
        if let Some((_, diff)) = &step.diff {
            <SideBySide diff={diff.clone()} />
        }
    </>}
}

fn ranking(passes: &[RankedPass]) -> Html {
    let most = passes.iter().map(|pass| pass.added.max(pass.removed)).max().unwrap_or(0);
    let rows = passes.iter().map(|RankedPass { pass, added, removed, largest_step }| html! {
        <tr onclick={largest_step.map(|step| sets(move |view| go_to(view, step)))}>
            <th scope="row">
                <button title={format!("{pass}: go to the step in which it changed the most")} disabled={largest_step.is_none()}>
                    { pass }
                </button>
            </th>
            <td class="less" style={bar(*removed, most)}>{ signed(-(*removed as i64)) }</td>
            <td class="more" style={bar(*added, most)}>{ signed(*added as i64) }</td>
        </tr>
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
