//! A control-flow graph or a call graph. The glue lays it out.

mod camera;
mod shapes;

use std::rc::Rc;

use irstat_core::Detail;
use irstat_session::format::{counted, grouped};
use irstat_session::glue::{Arrow, LayoutInput, Placement, Size};
use irstat_session::panels::graph::{Graph, Meaning, Subject};
use yew::prelude::*;

use self::camera::{Camera, ZOOM_STEP};
use crate::browser::convert::{from_js, to_js};
use crate::browser::glue;
use crate::browser::picture::Chart;
use crate::page::Page;
use crate::parts::controls::{calls, choices, savers};

const DRAWINGS: [(Detail, &str); 3] =
    [(Detail::First, "Code"), (Detail::Counts, "Counts"), (Detail::Dominators, "Dominators")];

/// Room for the loop from a box at the edge to itself, with its count.
const SPARE_WIDTH: f64 = 50.0;

#[derive(PartialEq, Properties)]
struct Props {
    graph: Graph,
    detail: Detail,
}

pub(super) fn panel(page: &Page, graph: &Graph) -> Html {
    html! { <Drawn graph={graph.clone()} detail={page.state.view.detail} /> }
}

#[component]
fn Drawn(Props { graph, detail }: &Props) -> Html {
    let placement =
        use_memo(layout_input(graph), |input| from_js::<Placement>(glue::lay_out(to_js(input))));
    let size = Size { width: placement.size.width + SPARE_WIDTH, ..placement.size };
    let camera = use_memo((), |()| Camera::default());
    let place_of = |index: usize| (placement.centres[index], shapes::size_of(&graph.nodes[index]));

    let own = camera.clone();
    use_effect_with((), move |()| {
        let listeners = own.listen();
        || drop(listeners)
    });
    // An edit of the same function leaves the camera where the user put it.
    let (own, (centre, extent)) = (camera.clone(), place_of(0));
    use_effect_with((graph.subject.clone(), graph.nodes[0].code.is_empty()), move |_| {
        own.start(size);
        own.show(centre, extent);
    });
    let own = camera.clone();
    use_effect_with(graph.current.map(place_of), move |current| {
        if let Some((centre, extent)) = *current {
            own.show(centre, extent);
        }
    });

    let most_runs = graph.edges.iter().filter_map(|edge| edge.runs).max().unwrap_or(0);
    let edges = graph.edges.iter().zip(&placement.routes).map(|(edge, route)| match route[..] {
        [] => shapes::edge(edge, &shapes::loop_beside(place_of(edge.from)), most_runs),
        _ => shapes::edge(edge, route, most_runs),
    });
    let nodes = graph.nodes.iter().enumerate().map(|(index, node)| {
        let (own, (centre, extent)) = (camera.clone(), place_of(index));
        shapes::node(
            node,
            centre,
            graph.current == Some(index),
            Callback::from(move |_| own.show(centre, extent)),
        )
    });
    html! {
        <div class="drawing">
            { toolbar(graph, *detail, &camera, size) }
            <div ref={camera.frame.clone()} class="graph" role="group" tabindex="0" aria-label="Graph. Arrow keys pan, plus and minus zoom">
                <svg ref={camera.scene.clone()} width={size.width.to_string()} height={size.height.to_string()}>
                    <g>{ for edges }</g>
                    <g>{ for nodes }</g>
                </svg>
            </div>
        </div>
    }
}

fn layout_input(graph: &Graph) -> LayoutInput {
    let arrows = graph.edges.iter().map(|edge| Arrow {
        from: edge.from,
        to: edge.to,
        is_backward: edge.meaning == Meaning::BackEdge,
    });
    LayoutInput {
        is_downward: graph.subject != Subject::Calls,
        boxes: graph.nodes.iter().map(shapes::size_of).collect(),
        arrows: arrows.collect(),
    }
}

fn toolbar(graph: &Graph, chosen: Detail, camera: &Rc<Camera>, size: Size) -> Html {
    let (name, title, legend): (_, _, &[_]) = match &graph.subject {
        Subject::Flow(name) => (
            Some(name),
            format!("Control flow of {name}"),
            &[("memory", "Memory share"), ("loop", "In a loop"), ("back", "Back edge")],
        ),
        Subject::Calls => (
            None,
            "Calls that the inliner met".to_owned(),
            &[("inlined", "Inlined"), ("kept", "Not inlined")],
        ),
    };
    let drawing =
        if DRAWINGS.iter().any(|&(detail, _)| detail == chosen) { chosen } else { Detail::First };
    let mover = |text: &'static str, label: &'static str, act: fn(&Camera, Size)| {
        let camera = camera.clone();
        html! { <button aria-label={label} onclick={calls(move || act(&camera, size))}>{ text }</button> }
    };
    html! {
        <div class="toolbar">
            <h2 class={name.map(|_| "name")}>{ name.cloned().unwrap_or_default() }<small>{ " " }{ extent(graph) }</small></h2>
            <ul class="legend minor">{ for legend.iter().map(|&(class, text)| html! { <li {class}>{ text }</li> }) }</ul>
            if name.is_some() {
                { choices("Drawing", DRAWINGS, drawing, |view, detail| view.detail = detail) }
            }
            <div class="choices">
                { mover("−", "Zoom out", |camera, _| camera.zoom(1.0 / ZOOM_STEP)) }
                { mover("Fit", "Fit", Camera::fit) }
                { mover("+", "Zoom in", |camera, _| camera.zoom(ZOOM_STEP)) }
            </div>
            { savers(Chart { stem: "graph", title, parts: &[".graph > svg", ".drawing .legend"] }) }
        </div>
    }
}

fn extent(Graph { subject, size, nodes, .. }: &Graph) -> String {
    let (noun, centre) =
        if *subject == Subject::Calls { ("function", "caller") } else { ("block", "cursor") };
    let all = counted(*size as u64, noun);
    if nodes.len() < *size {
        format!("{} of {all}, around the {centre}", grouped(nodes.len() as u64))
    } else {
        all
    }
}
