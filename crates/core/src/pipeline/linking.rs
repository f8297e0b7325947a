//! Makes one module of several that were joined end to end, so that passes can read it.
//!
//! As in `llvm-link`, what is a module's own gets another name where two modules would share it. Every
//! line stays where it was, so lines in the result are lines in the user's text.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use irstat_ir::lexer::{Kind, Lexer, Token};

use crate::Document;
use crate::input::joined;

pub(super) struct Linked {
    pub document: Document<'static>,
    modules: usize,
    /// Whether two modules define a type such as `%0` in different ways. It cannot be told from the
    /// values of that name, so it is not renamed.
    has_type_clash: bool,
}

impl Linked {
    pub(super) fn warning(&self) -> String {
        let clash = if self.has_type_clash { ", and mix up their numbered types" } else { "" };
        format!(
            "this text has {} modules, so passes link them into one{clash}: give each as a file of \
             its own to keep them apart",
            self.modules
        )
    }
}

/// `None` if the document has only one module.
pub(super) fn link(document: &Document<'_>) -> Option<Linked> {
    let text = document.code();
    let spans = joined::modules(text, &document.report().functions);
    if spans.len() == 1 {
        return None;
    }
    let modules: Vec<_> = spans.iter().map(|span| Names::of(&text[span.clone()])).collect();
    let mut linker = Linker::default();
    linker.globals.extend(modules.iter().flat_map(|module| &module.shared));
    linker.defined.extend(modules.iter().flat_map(|module| &module.variables));
    for (index, (span, module)) in spans.iter().zip(&modules).enumerate() {
        linker.append(&text[span.clone()], module, index);
    }
    let Linker { text, has_type_clash, .. } = linker;
    Some(Linked { document: Document::new(text), modules: spans.len(), has_type_clash })
}

/// What one module defines or declares.
#[derive(Default)]
struct Names<'a> {
    /// The globals with local linkage.
    own: Vec<&'a str>,
    shared: Vec<&'a str>,
    /// The shared variables that it defines, and the lines of those that it only declares.
    variables: Vec<&'a str>,
    externals: Vec<(&'a str, Range<usize>)>,
    /// Each with the rest of its line.
    types: Vec<(&'a str, &'a str)>,
    /// The lines that may be in a module only once, each with its name: comdats and the module's flags.
    unique: Vec<(&'a str, Range<usize>)>,
}

impl<'a> Names<'a> {
    fn of(text: &'a str) -> Self {
        let mut names = Self::default();
        for lexer in tokens(text).filter(|lexer| lexer.token.starts_line) {
            let first = lexer.token;
            let line = || lexer.rest_of_line();
            let line_end = || line().last().map_or(first.end(), |last| last.end());
            let keyword = lexer.after().after().token;
            match (first.kind, first.text) {
                (Kind::Global, _) if lexer.after().token.kind != Kind::Equals => {}
                (Kind::Global, _) | (_, "define" | "declare") => {
                    let is_own = line().any(|token| matches!(token.text, "private" | "internal"));
                    let name = line().find(|token| token.kind == Kind::Global);
                    let list = if is_own { &mut names.own } else { &mut names.shared };
                    list.extend(name.map(|name| name.text));
                    if first.kind == Kind::Global && keyword.text == "external" {
                        names.externals.push((first.text, first.start..line_end()));
                    } else if first.kind == Kind::Global && !is_own {
                        names.variables.push(first.text);
                    }
                }
                (Kind::Local, name) if keyword.text == "type" => {
                    names.types.push((name, &text[keyword.start..line_end()]));
                }
                (_, name) if name == "!llvm.module.flags" || name.starts_with('$') => {
                    let name = line().take_while(|token| token.kind != Kind::Equals).last();
                    let name = &text[first.start..name.map_or(first.end(), |last| last.end())];
                    names.unique.push((name, first.start..line_end()));
                }
                _ => {}
            }
        }
        names
    }
}

#[derive(Default)]
struct Linker<'a> {
    text: String,
    globals: HashSet<&'a str>,
    defined: HashSet<&'a str>,
    types: HashMap<&'a str, &'a str>,
    unique: HashSet<&'a str>,
    /// The first `!N` and `#N` that no module so far has used.
    free_number: u64,
    has_type_clash: bool,
}

impl<'a> Linker<'a> {
    fn append(&mut self, text: &'a str, names: &Names<'a>, index: usize) {
        let renamed = self.claim(names);
        let repeats = names.unique.iter().filter(|(name, _)| !self.unique.insert(name));
        let resolved = names.externals.iter().filter(|(name, _)| self.defined.contains(name));
        let mut repeats = Vec::from_iter(repeats.chain(resolved).map(|(_, span)| span));
        repeats.sort_by_key(|span| span.start);
        let mut repeats = repeats.into_iter().peekable();
        let first_number = self.free_number;
        let mut copied = 0;
        for token in tokens(text).map(|lexer| lexer.token) {
            let (replacement, end) = if token.start < copied {
                continue;
            } else if let Some(repeat) = repeats.next_if(|span| span.start == token.start) {
                (String::new(), repeat.end)
            } else if let Some(number) = number_of(token) {
                self.free_number = self.free_number.max(first_number + number + 1);
                (format!("{}{}", &token.text[..1], first_number + number), token.end())
            } else if renamed.contains(token.text) {
                let name = token.text[1..].trim_matches('"');
                (format!("{}\"{name}.module.{}\"", &token.text[..1], index + 1), token.end())
            } else {
                continue;
            };
            self.text += &text[copied..token.start];
            self.text += &replacement;
            copied = end;
        }
        self.text += &text[copied..];
    }

    /// Takes a module's own names for it, and returns those that were taken already.
    fn claim(&mut self, names: &Names<'a>) -> HashSet<&'a str> {
        let mut taken: HashSet<_> =
            names.own.iter().copied().filter(|name| !self.globals.insert(name)).collect();
        for &(name, definition) in &names.types {
            let is_numbered = name[1..].starts_with(|first: char| first.is_ascii_digit());
            match self.types.insert(name, definition) {
                Some(earlier) if is_numbered => self.has_type_clash |= earlier != definition,
                Some(_) => _ = taken.insert(name),
                None => {}
            }
        }
        taken
    }
}

/// The 7 of `!7` or `#7`.
fn number_of(token: Token<'_>) -> Option<u64> {
    token.text.strip_prefix(['!', '#'])?.parse::<u32>().ok().map(u64::from)
}

/// A cursor on each token of `text`. A lexer stops where a section could, so there a new one starts.
fn tokens(text: &str) -> impl Iterator<Item = Lexer<'_>> {
    let mut lexer = Lexer::within(text, 0..text.len());
    std::iter::from_fn(move || {
        while lexer.token.kind == Kind::End {
            let start = Some(lexer.token.start).filter(|&start| start < text.len())?;
            lexer = Lexer::within(text, start..text.len());
        }
        let next = lexer.after();
        Some(std::mem::replace(&mut lexer, next))
    })
}
