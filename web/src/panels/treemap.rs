//! Modules, generics and functions as nested rectangles. The worker lays them out.

use irstat_session::{Role, Tile};
use yew::prelude::*;

use crate::controls::savers;
use crate::page::Page;
use crate::size::use_size;
use crate::text::{grouped, percent};

pub(crate) fn panel(page: &Page, tiles: &[Tile]) -> Html {
    let zoom = &page.view.zoom;
    let crumbs = ["Everything"].into_iter().chain(zoom.iter().map(String::as_str)).enumerate().map(|(depth, name)| {
        let onclick = page.sets(move |view| view.zoom.truncate(depth));
        html! { <button class="link" aria-current={(depth == zoom.len()).to_string()} {onclick}>{ name }</button> }
    });
    html! {<>
        <div class="toolbar">
            <nav class="crumbs" aria-label="Zoom">{ for crumbs }</nav>
            <small class="scale">{ "Area is instructions. Memory share: 0%" }<span />{ "100%" }</small>
            { savers(page, ".treemap", "treemap") }
        </div>
        <Canvas page={page.clone()}>{ for tiles.iter().map(|it| tile(page, it, zoom)) }</Canvas>
    </>}
}

#[derive(PartialEq, Properties)]
struct CanvasProps {
    page: Page,
    children: Html,
}

/// Tells the worker how much room there is.
#[component]
fn Canvas(CanvasProps { page, children }: &CanvasProps) -> Html {
    let (node, page) = (use_node_ref(), page.clone());
    let size = use_size(&node);
    use_effect_with(size, move |&[width, height]| {
        page.update(move |state| (state.window.width, state.window.height) = (width, height));
    });
    html! { <div class="treemap" ref={node}>{ children.clone() }</div> }
}

/// `path` is the zoom at which the tile would be outermost.
fn tile(page: &Page, Tile { row, rectangle, children }: &Tile, path: &[String]) -> Html {
    let [left, top, right, bottom] = {
        let &[left, top, width, height] = rectangle;
        [left, top, left + width, top + height].map(|edge| edge.round() as i32)
    };
    let (width, height, share) = (right - left, bottom - top, percent(row.percents[0]));
    let style =
        format!("left:{left}px;top:{top}px;width:{width}px;height:{height}px;--share:{share}");
    let inside = [path, std::slice::from_ref(&row.key.name)].concat();
    let (chosen, zoom) =
        (row.clone(), if row.role == Role::Group { &inside } else { path }.to_vec());
    let onclick = page.on(move |page, _| match chosen.role {
        Role::Function => page.choose_function(&chosen),
        _ => {
            let zoom = zoom.clone();
            page.update_view(|view| view.zoom = zoom);
        }
    });
    let size = grouped(row.numbers[0]);
    let title = format!("{}\n{size} instructions, {share} memory", row.label);
    let is_chosen = (row.role == Role::Function).then(|| page.is_chosen(row).to_string());
    html! {
        <div class={classes!("tile", (!children.is_empty()).then_some("parent"))} {style}>
            <button aria-label={title.clone()} {title} aria-pressed={is_chosen} {onclick}>
                if width > 36 && height > 18 {
                    <span>{ if width > 7 * row.label.len() as i32 { &row.label } else { last_segment(&row.label) } }</span>
                    if height > 38 || !children.is_empty() {
                        <small>{ size }</small>
                    }
                }
            </button>
            { for children.iter().map(|child| tile(page, child, &inside)) }
        </div>
    }
}

/// The `push` of `Vec<a::B>::push::<C>`: the part of a long name that says the most.
fn last_segment(name: &str) -> &str {
    let (mut depth, mut start) = (0, 0);
    for (index, window) in name.as_bytes().windows(3).enumerate() {
        match window {
            [b'<' | b'(', ..] => depth += 1,
            [b'>' | b')', ..] => depth -= 1,
            [b':', b':', next] if depth <= 0 && !b"<{".contains(next) => start = index + 2,
            _ => {}
        }
    }
    &name[start..]
}
