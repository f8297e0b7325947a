//! A function's assembly: beside its IR, or for both targets at both levels.

use std::collections::HashSet;
use std::rc::Rc;

use irstat_core::{Assembly, AssemblyLine, Detail, LineRole};
use irstat_session::format::grouped;
use irstat_session::panels::Place;
use irstat_session::panels::assembly::{Compiled, Variant};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::registers;
use crate::page::{Page, editing};
use crate::parts::code::Highlighted;
use crate::parts::controls::choices;
use crate::parts::text::caveat;

const MARKED: [LineRole; 3] = [LineRole::Spill, LineRole::Fill, LineRole::Save];

#[derive(PartialEq, Properties)]
struct Props {
    compiled: Rc<Compiled>,
    /// The line of the editor's cursor.
    #[prop_or_default]
    cursor: usize,
}

pub(super) fn panel(page: &Page, compiled: &Rc<Compiled>) -> Html {
    let ways = [(Detail::First, "Beside the IR"), (Detail::AllWays, Detail::AllWays.title())];
    let shown = if compiled.variants.len() == 1 { Detail::First } else { Detail::AllWays };
    // Another function starts at its top, and an edit of this one keeps its place.
    let columns = match shown {
        Detail::AllWays => {
            html! { <AllWays key={&*compiled.function} compiled={compiled.clone()} /> }
        }
        _ => {
            html! { <Beside key={&*compiled.function} compiled={compiled.clone()} cursor={page.cursor()} /> }
        }
    };
    html! {
        <div class="drawing">
            <div class="toolbar ruled">
                <h2 class="name">{ &compiled.function }</h2>
                <ul class="legend minor">{ for MARKED.map(|role| html! { <li class={role.name()}>{ role.name() }</li> }) }</ul>
                { choices("Show", ways, shown, |view, detail| view.detail = detail) }
            </div>
            <>{ for [columns] }</>
        </div>
    }
}

#[component]
fn AllWays(Props { compiled, .. }: &Props) -> Html {
    let column = |Variant { title, counters, code }: &Variant| {
        let numbers = counters.iter().map(|counter| html! { <div><dt>{ &counter.name }</dt><dd>{ grouped(counter.value) }</dd></div> });
        let content = match code {
            Err(reason) => caveat(reason),
            Ok(assembly) => html! {<>
                <dl class="named">{ for numbers }</dl>
                <div class="listing" role="group" aria-label={title.clone()} tabindex="0">
                    { for code_of(assembly).map(|line| machine_line(line, false, None)) }
                </div>
            </>},
        };
        html! { <div><h3>{ title }</h3>{ content }</div> }
    };
    html! { <div class="columns four">{ for compiled.variants.iter().map(column) }</div> }
}

#[component]
fn Beside(&Props { ref compiled, cursor }: &Props) -> Html {
    // The index of the line of IR that was last clicked, and where that left the cursor. Passes make
    // lines that the editor does not have, and several from one.
    let clicked = use_state_eq(|| None::<(usize, usize)>);
    let columns = use_node_ref();
    let code = &compiled.variants[0].code;
    let ir = code.as_ref().map_or(&[][..], |assembly| &assembly.ir);
    let lit = clicked.filter(|&(_, left_at)| left_at == cursor).map(|(index, _)| index);
    let lit = lit.or_else(|| ir.iter().position(|line| cursor > 0 && line.line == cursor));
    use_effect_with((columns.clone(), lit), |(columns, _)| {
        if let Some(columns) = columns.cast() {
            scroll_to_lit(&columns);
        }
    });
    let assembly = match code {
        Ok(assembly) => assembly,
        Err(reason) => return html! { <div class="columns">{ caveat(reason) }</div> },
    };

    let (lines, setter): (Vec<_>, _) =
        (ir.iter().map(|line| line.line).collect(), clicked.setter());
    let choose = Callback::from(move |index: usize| match lines.get(index) {
        None => {}
        Some(0) => setter.set(Some((index, cursor))),
        Some(&line) => {
            setter.set(Some((index, line)));
            editing::reveal(Place::of_line(line));
        }
    });
    let step = choose.clone();
    let onkeydown = move |event: KeyboardEvent| {
        match event.key().as_str() {
            "ArrowDown" => step.emit(lit.map_or(0, |index| index + 1)),
            "ArrowUp" => step.emit(lit.unwrap_or(0).saturating_sub(1)),
            _ => return,
        }
        event.prevent_default();
    };
    let machine = code_of(assembly).map(|line| {
        machine_line(
            line,
            lit.is_some() && line.ir == lit,
            line.ir.map(|index| choose.reform(move |_| index)),
        )
    });
    html! {
        <div class="columns" ref={columns}>
            <div class="listing" role="group" aria-label="IR of the function" tabindex="0" {onkeydown}>
                { ir_lines(assembly, lit, &choose) }
            </div>
            <div class="listing" role="group" aria-label="Assembly" tabindex="0">{ for machine }</div>
            { registers::aside(&compiled.function, assembly, &choose) }
        </div>
    }
}

/// Labels and instructions. The other directives say nothing about the code.
fn code_of(assembly: &Assembly) -> impl Iterator<Item = &AssemblyLine> {
    assembly.lines.iter().filter(|line| !line.text.is_empty() && !line.text.starts_with("\t."))
}

fn ir_lines(assembly: &Assembly, lit: Option<usize>, choose: &Callback<usize>) -> Html {
    const FREE: &str = "No code of its own: it is a part of another instruction, or needs none";
    let compiled: HashSet<_> = code_of(assembly).filter_map(|line| line.ir).collect();
    let lines = assembly.ir.iter().enumerate().map(|(index, line)| {
        let is_free = line.text.starts_with(' ') && !compiled.contains(&index);
        let class = classes!(is_free.then_some("free"), (lit == Some(index)).then_some("lit"));
        html! {
            <div {class} title={is_free.then_some(FREE)} onclick={choose.reform(move |_| index)}>
                if is_free {
                    <code>{ &line.text }</code>
                } else {
                    <Highlighted text={line.text.clone()} />
                }
            </div>
        }
    });
    lines.collect()
}

fn machine_line(line: &AssemblyLine, is_lit: bool, onclick: Option<Callback<MouseEvent>>) -> Html {
    let mark = Some(line.role).filter(|role| MARKED.contains(role)).map(LineRole::name);
    // The comment of a marked line says only what its mark does.
    let comment = if mark.is_some() { line.text.rfind('#') } else { line.text.rfind("# in Loop") };
    let code = line.text[..comment.unwrap_or(line.text.len())].trim_end();
    let text = code
        .strip_prefix('\t')
        .map_or(code.to_owned(), |rest| format!("  {rest}"))
        .replace('\t', " ");
    html! {
        <div class={classes!(mark, is_lit.then_some("lit"))} {onclick}>
            <Highlighted {text} />
            if let Some(mark) = mark {
                <small>{ mark }</small>
            }
        </div>
    }
}

/// Scrolls each listing, and nothing around it.
fn scroll_to_lit(columns: &Element) {
    for listing in
        std::iter::successors(columns.first_element_child(), Element::next_element_sibling)
    {
        let Ok(Some(line)) = listing.query_selector(".lit") else { continue };
        let (top, height) =
            (line.unchecked_into::<HtmlElement>().offset_top(), listing.client_height());
        if !(listing.scroll_top()..listing.scroll_top() + height - 40).contains(&top) {
            listing.set_scroll_top(top - height / 3);
        }
    }
}
