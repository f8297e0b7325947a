//! A lesson's text as a tree of a few kinds. A lesson cannot run script or load anything, as no kind
//! could: HTML stays text, and a picture is its description.

use pulldown_cmark::{Event, Tag};

use super::{Mistake, Query, settings};

/// What is nested deeper than this loses its styles, so that no walk over the tree is deep.
const MOST_DEPTH: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub enum Prose {
    Text(String),
    Code(String),
    /// A `{{…}}`: the number of the task's blank at this index.
    Blank(usize),
    Break,
    Styled(Style, Vec<Prose>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Style {
    Paragraph,
    Heading,
    Quote,
    Preformatted,
    Strong,
    Emphasis,
    Struck,
    /// To an `http` or `https` address.
    Link(String),
    Bullets,
    Numbered,
    Item,
    Table,
    HeadRow,
    Row,
    Cell,
}

/// The events of the Markdown parser, each with its line.
pub(super) struct Events<'a> {
    events: Box<dyn Iterator<Item = (Event<'a>, usize)> + 'a>,
    line_starts: Vec<usize>,
    depth: usize,
    /// All that has been found wrong so far.
    pub mistakes: Vec<Mistake>,
}

impl<'a> Events<'a> {
    /// Each of `events` has the byte of `markdown` at which it starts.
    pub(super) fn new(
        markdown: &str,
        events: impl Iterator<Item = (Event<'a>, usize)> + 'a,
    ) -> Self {
        let ends = markdown.match_indices('\n').map(|(end, _)| end + 1);
        Self {
            events: Box::new(events),
            line_starts: std::iter::once(0).chain(ends).collect(),
            depth: 0,
            mistakes: Vec::new(),
        }
    }

    pub(super) fn next(&mut self) -> Option<(Event<'a>, usize)> {
        let (event, byte) = self.events.next()?;
        match event {
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth -= 1,
            _ => {}
        }
        Some((event, self.line_starts.partition_point(|&start| start <= byte)))
    }

    /// The text of the element that has just started, without any markup.
    pub(super) fn plain_text(&mut self) -> String {
        let (depth, mut text) = (self.depth, String::new());
        while let Some((event, _)) = self.next().filter(|_| self.depth >= depth) {
            match event {
                Event::Text(part) | Event::Code(part) => text += &part,
                Event::Html(part) | Event::InlineHtml(part) => text += &part,
                _ => {}
            }
        }
        text
    }
}

impl Prose {
    /// Reads all that `event` starts. Each number that it names is added to `blanks`.
    pub(super) fn read<'a>(
        event: Event<'a>,
        line: usize,
        events: &mut Events<'a>,
        blanks: &mut Vec<Query>,
    ) -> Vec<Self> {
        match event {
            Event::Start(_) if events.depth > MOST_DEPTH => vec![Self::Text(events.plain_text())],
            Event::Start(Tag::CodeBlock(_)) => {
                vec![Self::Styled(Style::Preformatted, vec![Self::Text(events.plain_text())])]
            }
            Event::Start(Tag::HtmlBlock) => match events.plain_text() {
                html if is_comment(&html) => Vec::new(),
                html => vec![Self::Styled(
                    Style::Paragraph,
                    with_blanks(&html, line, blanks, &mut events.mistakes),
                )],
            },
            Event::Start(tag) => {
                let (depth, mut inside) = (events.depth, Vec::new());
                while let Some((event, line)) = events.next().filter(|_| events.depth >= depth) {
                    inside.extend(Self::read(event, line, events, blanks));
                }
                match Style::of(tag) {
                    Some(style) => vec![Self::Styled(style, inside)],
                    None => inside,
                }
            }
            Event::InlineHtml(html) if is_comment(&html) => Vec::new(),
            Event::Text(text) | Event::InlineHtml(text) => {
                with_blanks(&text, line, blanks, &mut events.mistakes)
            }
            Event::Code(code) => vec![Self::Code(code.to_string())],
            Event::HardBreak => vec![Self::Break],
            _ => Vec::new(),
        }
    }
}

impl Style {
    fn of(tag: Tag<'_>) -> Option<Self> {
        let is_of_the_web = |address: &str| {
            let scheme = address.split_once("://").map_or("", |(scheme, _)| scheme);
            scheme.eq_ignore_ascii_case("http") || scheme.eq_ignore_ascii_case("https")
        };
        Some(match tag {
            Tag::Paragraph => Self::Paragraph,
            Tag::Heading { .. } => Self::Heading,
            Tag::BlockQuote(_) => Self::Quote,
            Tag::Strong => Self::Strong,
            Tag::Emphasis => Self::Emphasis,
            Tag::Strikethrough => Self::Struck,
            Tag::Link { dest_url, .. } if is_of_the_web(&dest_url) => {
                Self::Link(dest_url.to_string())
            }
            Tag::List(None) => Self::Bullets,
            Tag::List(Some(_)) => Self::Numbered,
            Tag::Item => Self::Item,
            Tag::Table(_) => Self::Table,
            Tag::TableHead => Self::HeadRow,
            Tag::TableRow => Self::Row,
            Tag::TableCell => Self::Cell,
            _ => return None,
        })
    }
}

fn is_comment(html: &str) -> bool {
    html.trim_start().starts_with("<!--") && html.trim_end().ends_with("-->")
}

fn with_blanks(
    mut text: &str,
    mut line: usize,
    blanks: &mut Vec<Query>,
    mistakes: &mut Vec<Mistake>,
) -> Vec<Prose> {
    let mut parts = Vec::new();
    while let Some((before, rest)) = text.split_once("{{")
        && let Some((number, after)) = rest.split_once("}}")
    {
        line += before.matches('\n').count();
        parts.push(Prose::Text(before.replace('\n', " ")));
        match settings::query(number, line) {
            Ok(query) => {
                parts.push(Prose::Blank(blanks.len()));
                blanks.push(query);
            }
            Err(message) => mistakes.push(Mistake::at(line, message)),
        }
        line += number.matches('\n').count();
        text = after;
    }
    parts.push(Prose::Text(text.replace('\n', " ")));
    parts
}
