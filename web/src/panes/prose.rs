//! The text of a lesson.

use irstat_lesson::{Measured, Prose, Style};
use irstat_session::format::integer;
use yew::prelude::*;

use crate::parts::text::sentence;

/// `blanks` has the numbers that it names.
pub(super) fn prose(parts: &[Prose], blanks: &[Measured]) -> Html {
    let part = |part: &Prose| match part {
        Prose::Text(text) => text.into(),
        Prose::Code(code) => html! { <code>{ code }</code> },
        Prose::Blank(index) => html! { <b class="number">{ measured(&blanks[*index]) }</b> },
        Prose::Break => html! { <br /> },
        Prose::Styled(style, inside) => styled(style, inside, blanks),
    };
    parts.iter().map(part).collect()
}

/// A number, or why there is none.
pub(super) fn measured(number: &Measured) -> Html {
    match number {
        Ok(number) => integer(*number).into(),
        Err(reason) => html! { <mark>{ sentence(reason) }</mark> },
    }
}

fn styled(style: &Style, inside: &[Prose], blanks: &[Measured]) -> Html {
    let content = || prose(inside, blanks);
    let tag = match style {
        Style::Link(address) => {
            return html! { <a href={address.clone()} target="_blank" rel="noreferrer">{ content() }</a> };
        }
        Style::Table => return html! { <table><tbody>{ content() }</tbody></table> },
        Style::HeadRow => {
            let titles = inside.iter().map(|cell| match cell {
                Prose::Styled(_, title) => html! { <th scope="col">{ prose(title, blanks) }</th> },
                _ => Html::default(),
            });
            return html! { <tr>{ for titles }</tr> };
        }
        Style::Paragraph => "p",
        Style::Heading => "h4",
        Style::Quote => "blockquote",
        Style::Preformatted => "pre",
        Style::Strong => "strong",
        Style::Emphasis => "em",
        Style::Struck => "s",
        Style::Bullets => "ul",
        Style::Numbered => "ol",
        Style::Item => "li",
        Style::Row => "tr",
        Style::Cell => "td",
    };
    html! { <@{tag}>{ content() }</@> }
}
