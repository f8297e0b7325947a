//! The bar across the top: the ways to get a text in, and to share it.

use yew::prelude::*;

use super::drafts::Drafts;
use super::presenting;
use crate::browser::catalogue::{EXAMPLES, LESSONS};
use crate::browser::theme;
use crate::page::{Page, changes, drafts, generating, lessons, opening};
use crate::parts::controls::{Pick, calls, file_input, item, menu, picks};
use crate::parts::icon::{Icon, icon, icon_button};

pub(crate) fn header(page: &Page) -> Html {
    let share = changes(|model| {
        model.is_sharing = true;
        model.toast = None;
    });
    html! {
        <header>
            <h1>
                <svg viewBox="0 0 16 16" aria-hidden="true">
                    <path class="memory" d="M2 3h12" />
                    <path class="control" d="M2 8h8" />
                    <path class="arithmetic" d="M2 13h4" />
                </svg>
                <span>{ "irstat" }</span>
            </h1>
            <nav aria-label="Texts">
                <Examples />
                { menu("Open", calls(drafts::list), openings(page)) }
                <Lessons />
                <button class="quiet" title="Make a program from a seed" onclick={calls(generating::next_seed)}>{ "Generate" }</button>
            </nav>
            <p class="motto">{ "Counted in your browser. Nothing is uploaded." }</p>
            { icon_button(Icon::Present, "Present", calls(|| presenting::set(true))) }
            { icon_button(Icon::Theme, "Switch between light and dark", calls(theme::toggle)) }
            <button class="primary" onclick={share}>{ icon(Icon::Link) }{ "Share" }</button>
        </header>
    }
}

#[component]
fn Examples() -> Html {
    let items = EXAMPLES.iter().map(|example| {
        item("Examples", &example.title, &example.about, calls(|| opening::example(example)))
    });
    menu("Examples", Callback::noop(), items.collect())
}

#[component]
fn Lessons() -> Html {
    let items = LESSONS.iter().map(|lesson| {
        item("Lessons", &lesson.title, &lesson.about, calls(|| lessons::open(lesson)))
    });
    menu("Lessons", Callback::noop(), items.collect())
}

fn openings(page: &Page) -> Html {
    let open_id = page.state.draft.as_ref().map(|mark| mark.id.clone());
    html! {<>
        { item("Open", "Empty text", "To paste or type into", calls(opening::empty)) }
        { item("Open", "C or C++", "To type, and watch LLVM compile it", calls(opening::starter)) }
        { item("Open", "Files…", "Or drop them anywhere on the page", picks("files")) }
        { item("Open", "Folder…", "Counts the IR, bitcode or WebAssembly in it", picks("folder")) }
        { item("Open", "Add files…", "Counts them with what is open, which can import from them", picks("more-files")) }
        { file_input("files", Pick::Files, opening::chosen_files) }
        { file_input("folder", Pick::Folder, opening::chosen_files) }
        { file_input("more-files", Pick::Files, opening::added_files) }
        <Drafts drafts={page.drafts.clone()} {open_id} />
    </>}
}
