//! The bar of passes: their order, each one's stage, and their options.

use irstat_core::{Pass, Pipeline, X86Opt};
use irstat_session::{MOST_PASSES, Snapshot, Tab, View};
use yew::prelude::*;

use crate::controls::{button, choices, item, menu, slider};
use crate::icon::{Icon, icon_button};
use crate::page::Page;
use crate::text::{change, grouped, percent};

const ADD: &str = "Add a pass";
/// Neither target has more, so this many is no limit.
const ALL_REGISTERS: i32 = 16;

pub(crate) fn adder(page: &Page) -> Html {
    let items = Pass::ALL
        .iter()
        .map(|&pass| item(ADD, pass.name(), pass.help(), page.sets(move |view| add(view, pass))));
    menu(ADD, Callback::noop(), items.collect())
}

/// A back end stays last, and takes the place of the other.
fn add(view: &mut View, pass: Pass) {
    edit(view, |passes| {
        let back_end = passes.pop_if(|last| last.target().is_some());
        passes.push(pass);
        passes.extend(back_end.filter(|_| pass.target().is_none()));
    });
    view.tab = Some(match pass {
        Pass::Inline => Tab::Inlining,
        Pass::Import => Tab::Imports,
        _ if pass.target().is_some() => Tab::Assembly,
        _ => Tab::Timeline,
    });
}

fn edit(view: &mut View, change: impl FnOnce(&mut Vec<Pass>)) {
    change(&mut view.setup.passes);
    (view.step, view.diff, view.setup.call, view.setup.is_paused) = Default::default();
}

pub(crate) fn bar(page: &Page, snapshot: &Snapshot) -> Html {
    let passes = &page.view.setup.passes;
    html! {
        <div class="pipeline" role="group" aria-label="Passes">
            <div class="stages">
                <ol>{ for (0..=passes.len()).map(|index| stage(page, snapshot, index)) }</ol>
                if passes.len() < MOST_PASSES {
                    { adder(page) }
                }
                <div class="status">{ status(page, snapshot) }</div>
            </div>
            <div class="options">{ for options(page) }</div>
        </div>
    }
}

/// Stage 0 is the input, and each other follows a pass.
fn stage(page: &Page, Snapshot { stages, stage, .. }: &Snapshot, index: usize) -> Html {
    let passes = &page.view.setup.passes;
    let pass = passes.get(index.wrapping_sub(1));
    let name = pass.map_or("Input", |pass| pass.name());
    let size =
        stages.get(index).filter(|_| stages.len() == passes.len() + 1).map(|&size| match pass {
            Some(pass) if pass.target().is_none() => change(size as i64 - stages[index - 1] as i64),
            _ => html! { <small>{ grouped(size) }</small> },
        });
    let moves = |place: usize| passes.get(place).is_some_and(|pass| pass.target().is_none());
    let swap = |drawing, word, left: usize| {
        let onclick = page.sets(move |view| edit(view, |passes| passes.swap(left, left + 1)));
        (moves(left) && moves(left + 1))
            .then(|| icon_button(drawing, format!("Move {name} {word}"), onclick))
    };
    let onclick = page.sets(move |view| (view.step, view.diff) = (Some(index), None));
    let is_shown = index == *stage && !stages.is_empty();
    html! {
        <li class={is_shown.then_some("shown")}>
            <button class="quiet" title={pass.map(|it| it.help())} aria-current={is_shown.to_string()} {onclick}>
                <code>{ name }</code>{ size }
            </button>
            if pass.is_some() {
                { swap(Icon::Left, "earlier", index.wrapping_sub(2)) }
                { swap(Icon::Right, "later", index - 1) }
                { icon_button(Icon::Close, format!("Remove {name}"), page.sets(move |view| edit(view, |passes| _ = passes.remove(index - 1)))) }
            }
        </li>
    }
}

fn status(page: &Page, snapshot: &Snapshot) -> Html {
    let setup = &page.view.setup;
    let pause = |is_paused| page.sets(move |view| view.setup.is_paused = is_paused);
    let (text, action) = match (&page.running, snapshot.held_back) {
        _ if setup.is_paused => ("Cancelled".to_owned(), button("Run again", pause(false))),
        (Some((phase, _)), _) => (format!("Running: {phase}…"), button("Cancel", pause(true))),
        (_, 1..) => (
            "optnone stops passes".to_owned(),
            button("Override", page.sets(|view| view.setup.ignore_optnone = true)),
        ),
        _ => return Html::default(),
    };
    html! {<>
        <span class="badge" role="status">{ text }</span>
        { action }
        if let Some((_, done)) = page.running {
            <div class="progress" role="progressbar" aria-label="Passes" style={format!("--size:{}", percent(done * 100.0))} />
        }
    </>}
}

fn options(page: &Page) -> Vec<Html> {
    let (setup, mut options) = (&page.view.setup, Vec::new());
    let slides = |set: fn(&mut View, i32)| {
        page.on(move |page, value| page.update_view(move |view| set(view, value)))
    };
    let switch = |label: &'static str, is_on: bool, set: fn(&mut View, bool)| {
        let onclick = page.sets(move |view| set(view, !is_on));
        html! { <label><input type="checkbox" checked={is_on} {onclick} />{ label }</label> }
    };
    if setup.passes.contains(&Pass::Import) {
        let limit = setup.import_limit.unwrap_or(Pipeline::DEFAULT_IMPORT_INSTR_LIMIT) as i32;
        let slide = slides(|view, limit| view.setup.import_limit = Some(limit as u32));
        options.push(slider("import limit", [0, limit, 300], &limit.to_string(), slide));
    }
    if setup.passes.contains(&Pass::Inline) {
        let threshold = setup.threshold.unwrap_or(Pipeline::DEFAULT_INLINE_THRESHOLD);
        // Naming the default is not the same to LLVM as leaving it.
        let slide = slides(|view, it| {
            view.setup.threshold = Some(it).filter(|&it| it != Pipeline::DEFAULT_INLINE_THRESHOLD)
        });
        options.push(slider("threshold", [0, threshold, 1000], &threshold.to_string(), slide));
        options.push(switch("deferral", setup.deferral, |view, is_on| view.setup.deferral = is_on));
    }
    if setup.passes.iter().any(|pass| pass.target().is_some()) {
        let levels = [(X86Opt::M1, "Om1"), (X86Opt::O2, "O2")];
        options.push(choices(page, "Level", levels, setup.level, |view, level| {
            view.setup.level = level
        }));
        let range = [
            Pipeline::LEAST_REGISTERS as i32,
            setup.registers.map_or(ALL_REGISTERS, |it| it as i32),
            ALL_REGISTERS,
        ];
        let slide = slides(|view, count| {
            view.setup.registers = (count < ALL_REGISTERS).then_some(count as usize)
        });
        options.push(slider(
            "registers",
            range,
            &setup.registers.map_or("all".to_owned(), |it| it.to_string()),
            slide,
        ));
    }
    if setup.ignore_optnone {
        options
            .push(switch("ignore optnone", true, |view, is_on| view.setup.ignore_optnone = is_on));
    }
    options
}
