//! Code that is only to be read, in the editor's colours.

use irstat_session::glue::Token;
use irstat_session::panels::Diff;
use yew::prelude::*;

use crate::browser::convert::from_js;
use crate::browser::glue;
use crate::parts::text::caveat;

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

/// Two versions of a function. Where one has no text, nothing is marked as added or removed.
#[component]
pub(crate) fn SideBySide(DiffProps { diff }: &DiffProps) -> Html {
    let (side, text) = match (&diff.before, &diff.after) {
        (Some(before), Some(after)) => {
            return html! { <Marked before={before.clone()} after={after.clone()} /> };
        }
        (None, Some(text)) if !text.is_empty() => ("the baseline", text),
        (Some(text), None) if !text.is_empty() => ("what is open", text),
        _ => {
            return caveat(
                "only the counts of this function are known, as bitcode and saved counts have no text",
            );
        }
    };
    html! {<>
        { caveat(&format!("{side} has only the counts of this function, so this is the other side's code")) }
        <Viewer text={text.clone()} />
    </>}
}

#[derive(PartialEq, Properties)]
struct MarkedProps {
    before: AttrValue,
    after: AttrValue,
}

#[component]
fn Marked(MarkedProps { before, after }: &MarkedProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), before.clone(), after.clone()), |(node, before, after)| {
        if let Some(parent) = node.cast() {
            glue::show_diff(&parent, before, after);
        }
    });
    html! {<>
        <div class="sides" aria-hidden="true">
            <span>{ if before.is_empty() { "Before: no such function" } else { "Before" } }</span>
            <span>{ if after.is_empty() { "After: no such function" } else { "After" } }</span>
        </div>
        <div class="diff" ref={node} />
    </>}
}
