//! The four headline numbers, the memory instructions, and a bar for each opcode.

use irstat_core::Kind;
use irstat_session::{Counter, Counters, Snapshot};
use yew::prelude::*;

use crate::controls::savers;
use crate::icon::{Icon, icon_button};
use crate::page::Page;
use crate::text::{bar, direction, grouped, percent, sentence, signed, statistic};

const CLASSES: [&str; 5] = ["memory", "control", "arithmetic", "cast", "other"];

pub(crate) fn counters(page: &Page, snapshot: &Snapshot) -> Html {
    let Snapshot { counters, kind, .. } = snapshot;
    let [instructions, .., memory] = &counters.totals[..] else { return Html::default() };
    let share = |count| percent(irstat_core::percent(count, instructions.value));
    let most = counters.opcodes.first().map_or(0, |counter| counter.value);
    let opcodes =
        counters.opcodes.iter().map(|it| opcode(page, counters, it, most, share(it.value)));
    let classes =
        CLASSES.into_iter().filter(|class| counters.opcodes.iter().any(|it| it.class == *class));
    html! {<>
        { scope(page, snapshot) }
        <dl class="totals">{ for counters.totals.iter().map(|it| total(page, it)) }</dl>
        <div class="figures" role="group" aria-label="Figures" tabindex="0">
            { named(if counters.is_partial { "x86 code, partial" } else { "x86 code" }, page, &counters.code) }
            { named("What the passes counted", page, &counters.passes) }
            if counters.bytes > 0 {
                <h3>{ "Code" }<span>{ statistic(Some("wasm.CodeBytes"), counters.bytes) }{ " bytes" }</span></h3>
            }
            if !counters.opcodes.is_empty() {
                <h3>{ "Memory instructions" }<span>{ share(memory.value) }{ " of all" }</span></h3>
                <div class="meter" style={bar(memory.value, instructions.value)} />
                <div class="chips">{ for counters.memory.iter().map(|it| chip(page, it)) }</div>
                <h3>{ "Opcodes" }<span>{ "Choose one to light up its lines" }</span></h3>
                <ul class="opcodes">{ for opcodes }</ul>
                <div class="key">
                    <ul class="legend" aria-label="Classes">{ for classes.map(|class| html! { <li {class}>{ class }</li> }) }</ul>
                    { savers(page, ".opcodes", "opcodes") }
                </div>
            }
            if *kind != Kind::Unknown {
                <h3>{ "What is counted" }</h3>
                { for counters.notes.iter().map(|note| html! { <p class="note">{ sentence(note) }</p> }) }
            }
        </div>
    </>}
}

fn named(title: &'static str, page: &Page, counters: &[Counter]) -> Html {
    html! {
        if !counters.is_empty() {
            <h3>{ title }</h3>
            <dl class="named">{ for counters.iter().map(|it| total(page, it)) }</dl>
        }
    }
}

fn scope(page: &Page, &Snapshot { ref counters, ref stages, kind, stage, .. }: &Snapshot) -> Html {
    let after =
        page.view.setup.passes.get(stage.wrapping_sub(1)).map(|it| format!("After {}", it.name()));
    let whole = match kind {
        _ if !stages.is_empty() => after.as_deref().unwrap_or("Before the passes"),
        Kind::Assembly => "Assembly",
        Kind::PassLog => "After the last pass",
        Kind::Statistics => "LLVM's own report",
        Kind::Unknown => "Nothing to count",
        _ if page.origin.files.is_some() => "All files",
        _ => "Whole module",
    };
    let function = counters.function.as_ref().map(|row| &row.label);
    html! {
        <div class="toolbar">
            <h2 class={function.map(|_| "name")} title={function.cloned()}>{ function.map_or(whole, |name| name) }</h2>
            if function.is_some() && !stages.is_empty() {
                <small>{ whole }</small>
            }
            if counters.is_incomplete && kind != Kind::Unknown {
                <span class="badge" title="The text has errors, so these counts may be too low">{ "Incomplete" }</span>
            }
            if function.is_some() {
                { icon_button(Icon::Close, "Back to all functions", page.sets(|view| view.function = None)) }
            }
        </div>
    }
}

fn total(page: &Page, counter: &Counter) -> Html {
    html! {
        <div title={(!counter.help.is_empty()).then(|| counter.help.clone())}>
            <dt>{ &counter.name }</dt>
            <dd>{ statistic(counter.statistic.as_deref(), counter.value) }{ flash(page, counter) }</dd>
        </div>
    }
}

/// The last change of a counter. It fades, and a new key starts that again.
fn flash(page: &Page, counter: &Counter) -> Html {
    let change = Some(page.flash.change_of(counter)).filter(|&change| change != 0);
    let flash = change.map(|change| {
        html! { <span key={page.flash.number} class={classes!("flash", direction(change))} aria-hidden="true">{ signed(change) }</span> }
    });
    flash.into_iter().collect()
}

/// A button that lights up the lines of `counter`, or puts them out.
fn lighter(page: &Page, counter: &Counter, class: Classes, content: Html) -> Html {
    let is_lit = page.view.opcode.as_ref() == Some(&counter.name);
    let opcode = (!is_lit).then(|| counter.name.clone());
    let onclick = page.on(move |page, _| {
        let opcode = opcode.clone();
        if opcode.is_some() {
            page.browser.step(0);
        }
        page.update_view(|view| view.opcode = opcode);
    });
    let title = match counter.class.as_str() {
        "" => counter.name.clone(),
        kind => format!("{} Class: {kind}.", counter.help.replace('`', "")),
    };
    html! {
        <button {class} {title} aria-pressed={is_lit.to_string()} disabled={counter.value == 0} {onclick}>{ content }</button>
    }
}

fn chip(page: &Page, counter: &Counter) -> Html {
    lighter(
        page,
        counter,
        classes!("chip"),
        html! {<><code>{ &counter.name }</code>{ grouped(counter.value) }</>},
    )
}

fn opcode(page: &Page, counters: &Counters, counter: &Counter, most: u64, share: String) -> Html {
    let row = |counter: &Counter, class: &str, share: &str| {
        let content = html! {<>
            <code>{ &counter.name }</code>
            <span class="track"><span class="bar" style={bar(counter.value, most)} />{ flash(page, counter) }</span>
            { statistic(counter.statistic.as_deref(), counter.value) }
            <small>{ share }</small>
        </>};
        lighter(page, counter, classes!("opcode", class.to_owned()), content)
    };
    let callees = if counter.name == "call" { &counters.callees[..] } else { &[] };
    let is_open =
        callees.iter().chain([counter]).any(|it| page.view.opcode.as_ref() == Some(&it.name));
    html! {
        <li key={counter.name.as_str()} class={is_open.then_some("open")}>
            { row(counter, &counter.class, &share) }
            if is_open {
                <p class="help">{ sentence(&counter.help) }</p>
                { for callees.iter().map(|callee| row(callee, "callee", "")) }
            }
        </li>
    }
}
