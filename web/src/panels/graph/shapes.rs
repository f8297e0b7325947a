//! The boxes and the arrows of a graph.

use irstat_core::{Chosen, Detail, percent};
use irstat_session::format::{brief, grouped, warmth};
use irstat_session::glue::{Point, Size};
use irstat_session::panels::Place;
use irstat_session::panels::graph::{Edge, Meaning, Node};
use yew::prelude::*;

use crate::page::{editing, sets};
use crate::parts::controls::calls;

const HEIGHT: f64 = 44.0;
const PADDING: f64 = 10.0;
/// About how wide a letter is, in a title and in the caption below it.
const TITLE_LETTER: f64 = 7.3;
const CAPTION_LETTER: f64 = 5.9;
const CODE_LETTER: f64 = 6.6;
const CODE_LINE: f64 = 15.0;
const MOST_LETTERS: usize = 34;
const MOST_CODE_LETTERS: usize = 52;

pub(super) fn size_of(node: &Node) -> Size {
    let letters = |text: String| text.chars().count() as f64;
    let widest = (TITLE_LETTER * letters(shortened(&node.title, MOST_LETTERS)))
        .max(CAPTION_LETTER * letters(caption(node)));
    let code =
        node.code.iter().map(|line| CODE_LETTER * letters(shortened(line, MOST_CODE_LETTERS)));
    let below = if node.code.is_empty() { 0.0 } else { CODE_LINE * node.code.len() as f64 + 6.0 };
    Size { width: code.fold(widest, f64::max) + 2.0 * PADDING, height: HEIGHT + below }
}

/// `onkeyup` is for when Tab has come to it.
pub(super) fn node(
    node: &Node,
    centre: Point,
    is_current: bool,
    onkeyup: Callback<KeyboardEvent>,
) -> Html {
    let (Size { width, height }, line) = (size_of(node), node.line);
    let code = node.code.iter().enumerate().map(|(index, line)| html! {
        <text class="code" x={PADDING.to_string()} y={(HEIGHT + CODE_LINE * (index as f64 + 0.7)).to_string()}>{ shortened(line, MOST_CODE_LETTERS) }</text>
    });
    let reveal = move || {
        if line > 0 {
            editing::reveal(Place::of_line(line));
        }
    };
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            reveal();
        }
    };
    let rail = |class: &'static str, share: f64| {
        html! {
            <rect {class} x={PADDING.to_string()} y={(HEIGHT - 8.0).to_string()} width={((width - 2.0 * PADDING) * share).to_string()} height="3" />
        }
    };
    html! {
        <g
            class={classes!("node", (node.loop_depth > 0).then_some("loop"), (node.runs == Some(0)).then_some("unused"))}
            role="button"
            tabindex="0"
            aria-current={is_current.to_string()}
            transform={format!("translate({},{})", centre.x - width / 2.0, centre.y - height / 2.0)}
            onclick={calls(reveal)}
            {onkeydown}
            {onkeyup}
        >
            <title>{ format!("{}: {} instructions, {} of memory", node.title, grouped(node.instructions), grouped(node.memory)) }</title>
            <rect class="box" width={width.to_string()} height={height.to_string()} rx="6" />
            { rail("rail", 1.0) }
            { rail("share", percent(node.memory, node.instructions) / 100.0) }
            <text class="label" x={PADDING.to_string()} y="16">{ shortened(&node.title, MOST_LETTERS) }</text>
            <text x={PADDING.to_string()} y="30">{ caption(node) }</text>
            <>{ for code }</>
        </g>
    }
}

/// The way of an arrow from a box to itself.
pub(super) fn loop_beside((centre, size): (Point, Size)) -> [Point; 4] {
    let side = centre.x + size.width / 2.0;
    [(0.0, -10.0), (18.0, -10.0), (18.0, 10.0), (0.0, 10.0)]
        .map(|(right, down)| Point { x: side + right, y: centre.y + down })
}

/// It is the wider the more often it was taken, up to `most_runs`.
pub(super) fn edge(edge: &Edge, route: &[Point], most_runs: u64) -> Html {
    let [.., before_end, end] = *route else { return Html::default() };
    let (path, middle) = (curve(route), route[route.len() / 2]);
    let angle = (end.y - before_end.y).atan2(end.x - before_end.x).to_degrees();
    let arrow = html! {<>
        <path class="line" d={path.clone()} />
        <path class="head" d="M0,0l-7,-3.5v7z" transform={format!("translate({},{}) rotate({angle})", end.x, end.y)} />
    </>};
    let Meaning::Calls { inlined, count, first } = edge.meaning else {
        let class = classes!(
            "edge",
            (edge.meaning == Meaning::BackEdge).then_some("back"),
            (edge.runs == Some(0)).then_some("unused")
        );
        return html! {
            <g {class} style={edge.runs.map(|runs| format!("--warmth:{}", warmth(runs, most_runs)))}>
                { arrow }
                if let Some(runs @ 1..) = edge.runs {
                    <text class="runs" x={(middle.x + 6.0).to_string()} y={(middle.y + 4.0).to_string()}>{ brief(runs) }</text>
                }
            </g>
        };
    };
    let onclick = sets(move |view| {
        view.call = Chosen { name: String::new(), index: first };
        view.detail = Detail::First;
    });
    let count_in_words = grouped(count as u64);
    html! {
        <g class={classes!("edge", if inlined { "inlined" } else { "kept" })} {onclick}>
            <title>{ format!("{count_in_words} {}. Click to see why.", if inlined { "inlined" } else { "not inlined" }) }</title>
            <path class="reach" d={path} />
            { arrow }
            if count > 1 {
                <text x={middle.x.to_string()} y={(middle.y - 5.0).to_string()}>{ format!("×{count_in_words}") }</text>
            }
        </g>
    }
}

/// A path from the first point to the last, which bends towards those between.
fn curve(route: &[Point]) -> String {
    let bends = route[1..].windows(2).map(|pair| {
        let (bend, next) = (pair[0], pair[1]);
        format!("Q{},{} {},{}", bend.x, bend.y, bend.x.midpoint(next.x), bend.y.midpoint(next.y))
    });
    let (start, end) = (route[0], route[route.len() - 1]);
    format!("M{},{}{}L{},{}", start.x, start.y, bends.collect::<String>(), end.x, end.y)
}

fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

fn caption(&Node { instructions, memory, loop_depth, is_loop_header, runs, .. }: &Node) -> String {
    let header = if is_loop_header { " header" } else { "" };
    let depth = if loop_depth > 0 { format!(" · ↻{loop_depth}{header}") } else { String::new() };
    let runs = runs.map(|runs| format!(" · ran {}×", grouped(runs))).unwrap_or_default();
    format!(
        "{} inst · {:.0}% mem{depth}{runs}",
        grouped(instructions),
        percent(memory, instructions)
    )
}
