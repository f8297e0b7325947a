//! The parts of panels that the glue fills, with code that is loaded when first needed.

use irstat_session::Diff;
use web_sys::Element;
use yew::prelude::*;

use crate::bridge::Browser;
use crate::page::Page;

pub(crate) fn canvas(page: &Page, drawing: &str) -> Html {
    filled(page, "drawing", [drawing, &page.view.detail], Browser::draw)
}

pub(super) fn code(page: &Page, text: &str) -> Html {
    filled(page, "diff", [text, ""], |browser, parent, text, _| browser.show_code(parent, text))
}

/// Two versions of a function.
pub(super) fn side_by_side(page: &Page, Diff { before, after, .. }: &Diff) -> Html {
    html! {<>
        <div class="sides" aria-hidden="true">
            <span>{ if before.is_empty() { "Before: no code" } else { "Before" } }</span>
            <span>{ if after.is_empty() { "After: no code" } else { "After" } }</span>
        </div>
        { filled(page, "diff", [before, after], Browser::show_diff) }
    </>}
}

type Fill = fn(&Browser, &Element, &str, &str);

fn filled(page: &Page, class: &'static str, texts: [&str; 2], fill: Fill) -> Html {
    html! { <Filled browser={page.browser.clone()} {class} texts={texts.map(str::to_owned)} {fill} /> }
}

#[derive(Properties)]
struct Props {
    browser: Browser,
    class: &'static str,
    texts: [String; 2],
    fill: Fill,
}

impl PartialEq for Props {
    /// All else is fixed by its place in the page.
    fn eq(&self, other: &Self) -> bool {
        self.texts == other.texts
    }
}

#[component]
fn Filled(&Props { ref browser, class, ref texts, fill }: &Props) -> Html {
    let node = use_node_ref();
    let (parent, browser) = (node.clone(), browser.clone());
    use_effect_with(texts.clone(), move |[first, second]| {
        parent.cast().inspect(|parent| fill(&browser, parent, first, second));
    });
    html! { <div {class} ref={node} /> }
}
