//! The editor, with its title above it and the text's problems below.

use irstat_core::Severity;
use irstat_session::Problem;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::bridge::{Marks, Recipe, to_js};
use crate::generator::Knobs;
use crate::icon::{Icon, icon_button};
use crate::page::Page;
use crate::text::{grouped, percent, sentence};

/// More files than this are chosen from a list.
const MOST_TABS: usize = 5;

pub(crate) fn pane(page: &Page, editor: &NodeRef) -> Html {
    let problems = page.snapshot.as_ref().map_or(&[][..], |it| &it.problems);
    let toggle_recipe = page.on(|page, _| page.update(|state| state.shows_recipe ^= true));
    html! {
        <section class="source" aria-label="Text">
            <div class="toolbar">
                { title(page) }
                if page.origin.recipe.is_some() {
                    <button class="quiet" aria-expanded={page.shows_recipe.to_string()} onclick={toggle_recipe}>
                        { "Source and command" }
                    </button>
                }
                if page.snapshot.as_ref().is_some_and(|it| it.listed.is_some()) {
                    <small class="minor">{ "One function, read-only" }</small>
                }
                { page.view.opcode.as_ref().map(|opcode| stepper(page, opcode)) }
                if let Some(done) = page.progress {
                    <div class="progress" role="progressbar" aria-label="Opening" style={format!("--size:{}", percent(done * 100.0))} />
                }
            </div>
            if let Some(command) = page.snapshot.as_ref().and_then(|it| it.generator.clone()) {
                <Knobs page={page.clone()} {command} />
            }
            <div class="texts">
                <div class="editor" ref={editor} />
                // Always there, or Yew would take the editor's element for the recipe's.
                <div hidden={!page.shows_recipe}>{ page.origin.recipe.as_ref().map(recipe) }</div>
            </div>
            <ul class="problems" aria-label="Problems" aria-live="polite" tabindex={(problems.len() + page.faults.len() > 2).then_some("0")}>
                { for problems.iter().chain(&*page.faults).map(|it| problem(page, it)) }
            </ul>
        </section>
    }
}

fn title(page: &Page) -> Html {
    let title = &page.origin.title;
    let Some(files) = &page.origin.files else { return html! { <h2>{ title }</h2> } };
    if files.len() <= MOST_TABS {
        let tabs = files.iter().cloned().map(|name| {
            let (text, is_shown) = (name.clone(), name == *title);
            let onclick = page.on(move |page, _| page.browser.show_file(&name));
            html! { <button class="quiet" aria-current={is_shown.to_string()} {onclick}>{ text }</button> }
        });
        return html! { <nav class="files" aria-label="File in the editor">{ for tabs }</nav> };
    }
    let onchange = page.on(|page, event: Event| {
        page.browser.show_file(&event.target_unchecked_into::<HtmlSelectElement>().value());
    });
    let options = files.iter().map(
        |name| html! { <option value={name.clone()} selected={name == title}>{ name }</option> },
    );
    html! {<>
        <h2>{ grouped(files.len() as u64) }{ " files" }</h2>
        <select aria-label="File in the editor" {onchange}>{ for options }</select>
    </>}
}

fn recipe(Recipe { command, code }: &Recipe) -> Html {
    html! {
        <div class="recipe" role="region" aria-label="Source and command" tabindex="0">
            <pre class="command">{ command }</pre>
            <pre>{ code }</pre>
        </div>
    }
}

fn stepper(page: &Page, opcode: &str) -> Html {
    let step = |direction| page.on(move |page, _| page.browser.step(direction));
    let place = match page.marks {
        Marks { count: 0, .. } => "not in this text".to_owned(),
        Marks { count: 1, position: 0 } => "1 line".to_owned(),
        Marks { count, position: 0 } => format!("{} lines", grouped(count)),
        Marks { count, position } => format!("{} of {}", grouped(position), grouped(count)),
    };
    html! {
        <div class="stepper" role="group" aria-label="Lit lines">
            <code>{ opcode }</code>
            <output>{ place }</output>
            { icon_button(Icon::Up, "Previous line", step(-1)) }
            { icon_button(Icon::Down, "Next line", step(1)) }
            { icon_button(Icon::Close, "Put out the lines", page.sets(|view| view.opcode = None)) }
        </div>
    }
}

fn problem(page: &Page, Problem { severity, message, place, file }: &Problem) -> Html {
    let (class, word) =
        if *severity == Severity::Error { ("error", "Error") } else { ("warning", "Note") };
    let jump = place.clone().map(|place| {
        let label = format!("{}:{}", place.line, place.column);
        let onclick = page.on(move |page, _| page.browser.reveal(to_js(&place), true));
        html! { <button class="link" title="Go there" {onclick}>{ label }</button> }
    });
    html! {
        <li {class}>
            <b>{ word }</b>
            { file.as_ref().map(|file| html! { <span class="file">{ file }</span> }) }
            { jump }
            <p>{ sentence(message) }</p>
        </li>
    }
}
