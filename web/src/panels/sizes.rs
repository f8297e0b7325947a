//! The module's size against the inliner's threshold.

use irstat_session::format::{grouped, integer};
use irstat_session::panels::inlining::{SizeAt, Sizes, THRESHOLD};
use yew::prelude::*;

use crate::browser::picture::Chart;
use crate::page::Page;
use crate::panes::options;
use crate::parts::controls::{calls, savers};

const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 270.0;
/// The edges of the area that has the points.
const LEFT: f64 = 70.0;
const RIGHT: f64 = 500.0;
const TOP: f64 = 22.0;
const BOTTOM: f64 = 228.0;
/// How many parts the grid cuts each axis into.
const PARTS: u64 = 4;

/// The largest value on each axis.
#[derive(Clone, Copy)]
struct Scale {
    threshold: i32,
    instructions: u64,
}

impl Scale {
    fn across(self, threshold: i32) -> f64 {
        LEFT + (RIGHT - LEFT) * f64::from(threshold.max(0)) / f64::from(self.threshold)
    }

    fn down(self, instructions: u64) -> f64 {
        BOTTOM - (BOTTOM - TOP) * instructions as f64 / self.instructions as f64
    }
}

pub(super) fn panel(page: &Page, &Sizes { ref points, before, threshold }: &Sizes) -> Html {
    let largest = points.iter().map(|point| point.instructions).fold(before, u64::max);
    let scale = Scale {
        threshold: points.last().map_or(1, |last| last.threshold).max(threshold).max(1),
        instructions: PARTS * round_up(largest.div_ceil(PARTS)),
    };
    let now = scale.across(threshold);
    let course = points.iter().map(|point| {
        format!("{},{}", scale.across(point.threshold), scale.down(point.instructions))
    });
    // The name of the first size goes on the side of its line that the points are not on.
    let ends_below = points.last().is_some_and(|last| last.instructions < before);
    let clearance = if ends_below { -9.0 } else { 18.0 };
    let title = format!("{}: instructions after the passes, by threshold", page.state.title);
    html! {
        <div class="drawing">
            <div class="toolbar">
                <h2>{ "Instructions after the passes" }</h2>
                { savers(Chart { stem: "plot", title, parts: &[".plot"] }) }
            </div>
            <svg class="plot" viewBox={format!("0 0 {WIDTH} {HEIGHT}")} role="img" aria-label={in_words(points)}>
                { grid(scale) }
                { level("before", scale.down(before)) }
                { label(RIGHT, scale.down(before) + clearance, "end", &format!("before inlining: {}", grouped(before))) }
                <path class="now" d={format!("M{now} {}V{BOTTOM}", TOP - 4.0)} />
                { label(now, TOP - 9.0, "middle", &integer(threshold.into())) }
                <polyline points={course.collect::<Vec<_>>().join(" ")} />
                <g>{ for points.iter().map(|&point| dot(scale, point)) }</g>
            </svg>
        </div>
    }
}

fn grid(scale: Scale) -> Html {
    let lines = (0..=PARTS).map(|part| {
        let instructions = scale.instructions / PARTS * part;
        let threshold = (i64::from(scale.threshold) * part as i64 / PARTS as i64) as i32;
        html! {<>
            { level("grid", scale.down(instructions)) }
            { label(LEFT - 8.0, scale.down(instructions) + 4.0, "end", &grouped(instructions)) }
            { label(scale.across(threshold), BOTTOM + 17.0, "middle", &integer(threshold.into())) }
        </>}
    });
    html! {
        <g>
            <g>{ for lines }</g>
            { label((LEFT + RIGHT) / 2.0, HEIGHT - 6.0, "middle", "Threshold") }
            <g transform="rotate(-90)">{ label(-(TOP + BOTTOM) / 2.0, 11.0, "middle", "Instructions") }</g>
        </g>
    }
}

fn level(class: &'static str, down: f64) -> Html {
    html! { <path {class} d={format!("M{LEFT} {down}H{RIGHT}")} /> }
}

fn label(across: f64, down: f64, anchor: &'static str, text: &str) -> Html {
    html! { <text x={across.to_string()} y={down.to_string()} text-anchor={anchor}>{ text }</text> }
}

fn dot(scale: Scale, SizeAt { threshold, instructions }: SizeAt) -> Html {
    let onclick = calls(move || options::set(THRESHOLD, &threshold.to_string()));
    html! {
        <circle cx={scale.across(threshold).to_string()} cy={scale.down(instructions).to_string()} r="4" {onclick}>
            <title>{ format!("Threshold {}: {} instructions", integer(threshold.into()), grouped(instructions)) }</title>
        </circle>
    }
}

fn in_words(points: &[SizeAt]) -> String {
    let steps = points.chunk_by(|left, right| left.instructions == right.instructions);
    let steps =
        steps.map(|step| format!("{} at {}", grouped(step[0].instructions), step[0].threshold));
    format!("Instructions by threshold: {}", steps.collect::<Vec<_>>().join(", "))
}

/// The least of 1, 1.5, 2, 2.5 and so on times a power of ten that is whole and at least `size`.
fn round_up(size: u64) -> u64 {
    let half = (10u64.pow(size.max(1).ilog10()) / 2).max(1);
    size.max(1).next_multiple_of(half)
}
