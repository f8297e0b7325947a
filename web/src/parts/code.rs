//! Code that is only to be read, in the editor's colours.

use irstat_session::glue::Token;
use irstat_session::panels::Diff;
use yew::prelude::*;

use crate::browser::convert::from_js;
use crate::browser::glue;

#[derive(PartialEq, Properties)]
pub(crate) struct TextProps {
    pub text: AttrValue,
}

#[derive(PartialEq, Properties)]
pub(crate) struct DiffProps {
    pub diff: Diff,
}

/// One line.
#[component]
pub(crate) fn Highlighted(TextProps { text }: &TextProps) -> Html {
    let tokens: Vec<Token> = from_js(glue::tokens_of(text));
    let pieces = tokens.into_iter().map(|Token { text, class }| match class {
        Some(class) => html! { <span {class}>{ text }</span> },
        None => text.into(),
    });
    html! { <code>{ for pieces }</code> }
}

/// A text of any length, of which only the lines on the screen are drawn.
#[component]
pub(crate) fn Viewer(TextProps { text }: &TextProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), text.clone()), |(node, text)| {
        if let Some(parent) = node.cast() {
            glue::show_code(&parent, text);
        }
    });
    html! { <div class="diff" ref={node} /> }
}

/// Two versions of a function.
#[component]
pub(crate) fn SideBySide(DiffProps { diff }: &DiffProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), diff.clone()), |(node, diff)| {
        if let Some(parent) = node.cast() {
            glue::show_diff(&parent, &diff.before, &diff.after);
        }
    });
    html! {<>
        <div class="sides" aria-hidden="true">
            <span>{ if diff.before.is_empty() { "Before: no code" } else { "Before" } }</span>
            <span>{ if diff.after.is_empty() { "After: no code" } else { "After" } }</span>
        </div>
        <div class="diff" ref={node} />
    </>}
}
