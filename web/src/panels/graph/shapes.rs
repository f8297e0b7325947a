//! The boxes and the arrows of a graph.

use irstat_core::percent;
use irstat_session::format::grouped;
use irstat_session::glue::{Point, Size};
use irstat_session::panels::Place;
use irstat_session::panels::graph::{Edge, Meaning, Node};
use irstat_session::state::{Chosen, Detail};
use yew::prelude::*;

use crate::page::{editing, sets};
use crate::parts::controls::calls;

const HEIGHT: f64 = 44.0;
const PADDING: f64 = 10.0;
/// About how wide a letter is, in a title and in the caption below it.
const TITLE_LETTER: f64 = 7.3;
const CAPTION_LETTER: f64 = 5.9;
const MOST_LETTERS: usize = 34;

pub(super) fn size_of(node: &Node) -> Size {
    let letters = |text: String| text.chars().count() as f64;
    let widest = (TITLE_LETTER * letters(shortened(&node.title)))
        .max(CAPTION_LETTER * letters(caption(node)));
    Size { width: widest + 2.0 * PADDING, height: HEIGHT }
}

/// `onkeyup` is for when Tab has come to it.
pub(super) fn node(
    node: &Node,
    centre: Point,
    is_current: bool,
    onkeyup: Callback<KeyboardEvent>,
) -> Html {
    let (width, line) = (size_of(node).width, node.line);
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
            class={classes!("node", (node.loop_depth > 0).then_some("loop"))}
            role="button"
            tabindex="0"
            aria-current={is_current.to_string()}
            transform={format!("translate({},{})", centre.x - width / 2.0, centre.y - HEIGHT / 2.0)}
            onclick={calls(reveal)}
            {onkeydown}
            {onkeyup}
        >
            <title>{ format!("{}: {} instructions, {} of memory", node.title, grouped(node.instructions), grouped(node.memory)) }</title>
            <rect class="box" width={width.to_string()} height={HEIGHT.to_string()} rx="6" />
            { rail("rail", 1.0) }
            { rail("share", percent(node.memory, node.instructions) / 100.0) }
            <text class="label" x={PADDING.to_string()} y="16">{ shortened(&node.title) }</text>
            <text x={PADDING.to_string()} y="30">{ caption(node) }</text>
        </g>
    }
}

/// The way of an arrow from a box to itself.
pub(super) fn loop_beside((centre, size): (Point, Size)) -> [Point; 4] {
    let side = centre.x + size.width / 2.0;
    [(0.0, -10.0), (18.0, -10.0), (18.0, 10.0), (0.0, 10.0)]
        .map(|(right, down)| Point { x: side + right, y: centre.y + down })
}

pub(super) fn edge(edge: &Edge, route: &[Point]) -> Html {
    let [.., before_end, end] = *route else { return Html::default() };
    let (path, middle) = (curve(route), route[route.len() / 2]);
    let angle = (end.y - before_end.y).atan2(end.x - before_end.x).to_degrees();
    let arrow = html! {<>
        <path class="line" d={path.clone()} />
        <path class="head" d="M0,0l-7,-3.5v7z" transform={format!("translate({},{}) rotate({angle})", end.x, end.y)} />
    </>};
    let Meaning::Calls { inlined, count, first } = edge.meaning else {
        return html! { <g class={classes!("edge", (edge.meaning == Meaning::BackEdge).then_some("back"))}>{ arrow }</g> };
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

fn shortened(title: &str) -> String {
    match title.chars().nth(MOST_LETTERS) {
        Some(_) => title.chars().take(MOST_LETTERS - 1).chain(['…']).collect(),
        None => title.to_owned(),
    }
}

fn caption(&Node { instructions, memory, loop_depth, .. }: &Node) -> String {
    let depth = if loop_depth > 0 { format!(" · ↻{loop_depth}") } else { String::new() };
    format!("{} inst · {:.0}% mem{depth}", grouped(instructions), percent(memory, instructions))
}
