//! A function's live values and its stack frame.

use irstat_core::{Assembly, FramePart, LineRole};
use irstat_session::format::{counted, grouped};
use web_sys::Element;
use yew::prelude::*;

use crate::browser::picture::Chart;
use crate::parts::controls::savers;

/// `choose` takes the index of a line of IR.
pub(super) fn aside(function: &str, assembly: &Assembly, choose: &Callback<usize>) -> Html {
    let heading = |text: &'static str, stem, parts| {
        html! {
            <h3>{ text }{ savers(Chart { stem, title: format!("{text} of {function}"), parts }) }</h3>
        }
    };
    html! {
        <div class="aside" role="group" aria-label="Register pressure and stack frame" tabindex="0">
            { heading("Live values", "pressure", &[".pressure"]) }
            { pressure(assembly, choose.clone()) }
            { heading("Stack frame", "frame", &[".frame"]) }
            <ul class="frame">{ for assembly.frame.iter().map(frame_part) }</ul>
        </div>
    }
}

fn pressure(assembly: &Assembly, choose: Callback<usize>) -> Html {
    let instructions = assembly.lines.iter().filter(|line| line.role != LineRole::Directive);
    let (live, origins): (Vec<_>, Vec<_>) =
        instructions.map(|line| (line.pressure, line.ir)).unzip();
    let [integers, floats] =
        [0, 1].map(|kind| live.iter().map(|values| values[kind]).collect::<Vec<_>>());
    let peak = |values: &[u32]| values.iter().copied().max().unwrap_or(0);
    let (registers, length) = (assembly.registers as u32, live.len());
    let top = peak(&integers).max(peak(&floats)).max(registers) + 1;

    let series = |class: &'static str, values: &[u32]| {
        let stairs = values
            .iter()
            .enumerate()
            .map(|(index, value)| format!("V{}H{}", top - value, index + 1));
        html! { <path {class} d={format!("M0 {top}{}V{top}", stairs.collect::<String>())} /> }
    };
    let onclick = move |event: MouseEvent| {
        let Ok(Some(chart)) = event.target_unchecked_into::<Element>().closest("svg") else {
            return;
        };
        let place = chart.get_bounding_client_rect();
        let index = (f64::from(event.client_x()) - place.x()) / place.width() * length as f64;
        if let Some(&Some(origin)) = origins.get(index as usize) {
            choose.emit(origin);
        }
    };
    let item = |class: &'static str, text: &'static str, value: u32| html! { <li {class}>{ text }<b>{ value }</b></li> };
    html! {
        <div class="pressure">
            <div class="axes">
                <div class="upright"><small>{ top }</small><small>{ "0" }</small></div>
                <svg viewBox={format!("0 0 {length} {top}")} preserveAspectRatio="none" aria-hidden="true" {onclick}>
                    { series("memory", &integers) }
                    { series("cast", &floats) }
                    <path class="limit" d={format!("M0 {}H{length}", top - registers)} />
                </svg>
                <div class="level"><small>{ "Entry" }</small><small>{ counted(length as u64, "instruction") }</small></div>
            </div>
            <ul class="legend">
                { item("memory", "Integers, peak ", peak(&integers)) }
                if peak(&floats) > 0 {
                    { item("cast", "Floats, peak ", peak(&floats)) }
                }
                { item("limit", "Registers ", registers) }
            </ul>
        </div>
    }
}

fn frame_part(part: &FramePart) -> Html {
    html! {
        <li class={part.role.name()} style={format!("--bytes:{:.1}", (f64::from(part.bytes) + 1.0).log2())}>
            <span>{ &part.name }</span><span>{ grouped(part.bytes.into()) }{ " B" }</span>
        </li>
    }
}
