//! Splits IR into tokens. Any text lexes: what LLVM would refuse becomes [`Kind::Other`].
//!
//! Beyond LLVM's own syntax, the lexer passes over what copying adds: Unicode spaces, terminal
//! colours and typographic quotes.

use std::ops::Range;

use memchr::{memchr2, memchr3, memmem};

use crate::section::is_boundary;
use crate::vectors::{is, is_letter, vector, within};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A keyword, a type, or any other bare name.
    Word,
    Number,
    String,
    /// A string whose line ended first.
    UnclosedString,
    /// `name:`, with its colon.
    Label,
    /// `%name`
    Local,
    /// `@name`
    Global,
    /// `!name`, or `!` alone before a node or a string.
    Metadata,
    /// `#0` or `#dbg_value`
    Hash,
    /// `(`, `[` or `{`. Angle brackets are `Other`, as demangled names leave them unbalanced.
    Open(Bracket),
    Close(Bracket),
    Comma,
    Equals,
    Other,
    /// The end of the text, or a section boundary.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bracket {
    Round,
    Square,
    Curly,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
    pub starts_line: bool,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(&self) -> Range<usize> {
        self.start..self.end()
    }

    /// Whether this is the first token of a later line, or the end.
    pub fn is_past_line(&self) -> bool {
        self.starts_line || self.kind == Kind::End
    }
}

/// A cursor on one token. Copy it to look ahead.
#[derive(Clone, Copy)]
pub struct Lexer<'a> {
    text: &'a str,
    pub token: Token<'a>,
    /// Where the token before this one ended.
    pub previous_end: usize,
    /// Where a `/*` that is never closed began.
    pub unclosed_comment: Option<usize>,
}

impl<'a> Lexer<'a> {
    /// A lexer on the first token from `position`, which counts as the start of a line.
    pub(crate) fn at_line(text: &'a str, position: usize) -> Self {
        let token = Token { kind: Kind::End, text: "", start: position, starts_line: true };
        let mut lexer = Self { text, token, previous_end: position, unclosed_comment: None };
        lexer.lex(position, true);
        lexer
    }

    /// A lexer for `span` of `text`.
    pub fn within(text: &'a str, span: Range<usize>) -> Self {
        Self::at_line(&text[..span.end], span.start)
    }

    /// Moves to the next token and returns the one that it leaves. [`Kind::End`] is never left.
    pub fn bump(&mut self) -> Token<'a> {
        let token = self.token;
        if token.kind != Kind::End {
            self.previous_end = token.end();
            self.lex(token.end(), false);
        }
        token
    }

    /// A copy of this lexer, one token on.
    pub fn after(mut self) -> Self {
        self.bump();
        self
    }

    /// Moves to the first token of the next line.
    pub fn skip_line(&mut self) {
        self.bump();
        while !self.token.is_past_line() {
            self.bump();
        }
    }

    /// The tokens from this one to [`Kind::End`], which is not among them.
    pub fn tokens(mut self) -> impl Iterator<Item = Token<'a>> {
        std::iter::from_fn(move || Some(self.bump()).filter(|token| token.kind != Kind::End))
    }

    /// The tokens from this one to the end of its line.
    pub fn rest_of_line(mut self) -> impl Iterator<Item = Token<'a>> {
        let first = self.bump();
        let rest = std::iter::from_fn(move || (!self.token.is_past_line()).then(|| self.bump()));
        std::iter::once(first).chain(rest)
    }

    /// Whether nothing separates this token from the one before it.
    pub fn is_glued(&self) -> bool {
        self.token.start == self.previous_end && !self.token.starts_line
    }

    fn lex(&mut self, position: usize, starts_line: bool) {
        let bytes = self.text.as_bytes();
        // What LLVM itself prints between tokens.
        let (start, is_indented) = match bytes[position..] {
            [b'\n', b' ', b' ', ..] => (position + 3, true),
            [b' ', ..] => (position + 1, false),
            _ => (position, false),
        };
        let Some((kind, end)) = common_token_at(bytes, start) else {
            return self.lex_any(position, starts_line);
        };
        let starts_line = starts_line || is_indented;
        self.token = Token { kind, text: &self.text[start..end], start, starts_line };
    }

    #[inline(never)]
    fn lex_any(&mut self, position: usize, starts_line: bool) {
        let (start, starts_line, is_end) = self.skip_trivia(position, starts_line);
        let (kind, end) = if is_end { (Kind::End, start) } else { self.token_at(start) };
        self.token = Token { kind, text: &self.text[start..end], start, starts_line };
    }

    /// Where the next token starts, whether it starts a line, and whether it is the end.
    fn skip_trivia(&mut self, mut position: usize, mut starts_line: bool) -> (usize, bool, bool) {
        let bytes = self.text.as_bytes();
        loop {
            match bytes[position..] {
                [] => return (position, starts_line, true),
                [b' ' | b'\t' | b'\0' | b'\x0C' | b'\x1A', ..] => position += 1,
                [b'\n', ref line @ ..] if is_boundary(line) => return (position + 1, true, true),
                [b'\n' | b'\r', ..] => (position, starts_line) = (position + 1, true),
                [b';', ..] | [b'/', b'/', ..] => position = line_end(bytes, position),
                // Not the `/*` of a path such as `src/*.ll`.
                [b'/', b'*', ref rest @ ..] if !follows_name(bytes, position) => {
                    position = match memmem::find(rest, b"*/") {
                        Some(length) => position + length + 4,
                        None => {
                            self.unclosed_comment = Some(position);
                            bytes.len()
                        }
                    };
                }
                [b'\x1B', b'[', ref rest @ ..] => {
                    let parameters = rest.iter().take_while(|byte| matches!(byte, b'0'..=b'?'));
                    position += 2 + parameters.count();
                    position +=
                        usize::from(bytes.get(position).is_some_and(u8::is_ascii_alphabetic));
                }
                [0x80..=0xFF, ..] if is_invisible(self.char_at(position)) => {
                    position += self.char_at(position).len_utf8();
                }
                _ => return (position, starts_line, false),
            }
        }
    }

    fn token_at(&self, start: usize) -> (Kind, usize) {
        let bytes = self.text.as_bytes();
        let kind = match bytes[start] {
            b'%' => return self.sigil_name(Kind::Local, start),
            b'@' => return self.sigil_name(Kind::Global, start),
            b'!' => return (Kind::Metadata, name_end(bytes, start + 1)),
            b'#' => return (Kind::Hash, name_end(bytes, start + 1)),
            b'(' => Kind::Open(Bracket::Round),
            b'[' => Kind::Open(Bracket::Square),
            b'{' => Kind::Open(Bracket::Curly),
            b')' => Kind::Close(Bracket::Round),
            b']' => Kind::Close(Bracket::Square),
            b'}' => Kind::Close(Bracket::Curly),
            b',' => Kind::Comma,
            b'=' => Kind::Equals,
            first => {
                let (kind, end) = self.string(start).unwrap_or_else(|| {
                    let is_number = first.is_ascii_digit() || first == b'-';
                    (if is_number { Kind::Number } else { Kind::Word }, self.bare_name_end(start))
                });
                return match bytes.get(end) {
                    _ if end == start => (Kind::Other, start + self.char_at(start).len_utf8()),
                    Some(b':') if kind != Kind::UnclosedString => (Kind::Label, end + 1),
                    _ => (kind, end),
                };
            }
        };
        (kind, start + 1)
    }

    fn sigil_name(&self, kind: Kind, start: usize) -> (Kind, usize) {
        match self.string(start + 1) {
            Some((Kind::String, end)) => (kind, end),
            Some(unclosed) => unclosed,
            None if kind == Kind::Global => (kind, self.demangled_name_end(start + 1)),
            None => (kind, self.bare_name_end(start + 1)),
        }
    }

    /// The end of a name, which may have non-ASCII letters and `::` if it was demangled.
    fn bare_name_end(&self, mut position: usize) -> usize {
        let bytes = self.text.as_bytes();
        loop {
            position = name_end(bytes, position);
            position += match bytes[position..] {
                [b':', b':', ..] => 2,
                [0x80..=0xFF, ..] if self.char_at(position).is_alphanumeric() => {
                    self.char_at(position).len_utf8()
                }
                _ => return position,
            };
        }
    }

    /// The end of a name and its generic arguments, in which the `;` of `[u8; 4]` is no comment.
    fn demangled_name_end(&self, start: usize) -> usize {
        let bytes = self.text.as_bytes();
        let mut end = self.bare_name_end(start);
        let mut position = end;
        let mut depth = 0;
        while let Some(&byte) = bytes.get(position) {
            position += 1;
            match byte {
                b'<' => depth += 1,
                _ if depth == 0 => break,
                b'\n' | b'\r' | b'@' | b'%' => break,
                b'>' if bytes[position - 2] != b'-' => {
                    depth -= 1;
                    if depth == 0 {
                        end = self.bare_name_end(position);
                        position = end;
                    }
                }
                _ => {}
            }
        }
        end
    }

    /// The string that starts at `start`, if one does.
    fn string(&self, start: usize) -> Option<(Kind, usize)> {
        let (inside, closing) = match self.text.as_bytes()[start..] {
            [b'"', ..] => (&self.text[start + 1..], '"'),
            [0x80..=0xFF, ..] => (self.text[start..].strip_prefix('“')?, '”'),
            _ => return None,
        };
        let offset = self.text.len() - inside.len();
        if closing == '"'
            && let Some(index) = memchr3(b'"', b'\n', b'\r', inside.as_bytes())
            && inside.as_bytes()[index] == b'"'
        {
            return Some((Kind::String, offset + index + 1));
        }
        // LLVM lets any string span lines, but only data and assembly ever do. Elsewhere the line's
        // end is the better guess at where a lost quote belonged.
        let may_span_lines = closing == '"' && introduces_long_string(&self.token);
        let mut line_ends = None;
        for (index, found) in inside.match_indices([closing, '\n', '\r']) {
            if found.starts_with(closing) {
                return Some((Kind::String, offset + index + found.len()));
            }
            line_ends.get_or_insert(offset + index);
            if !may_span_lines || is_boundary(&inside.as_bytes()[index + 1..]) {
                break;
            }
        }
        Some((Kind::UnclosedString, line_ends.unwrap_or(self.text.len())))
    }

    fn char_at(&self, position: usize) -> char {
        self.text[position..].chars().next().unwrap_or_default()
    }
}

/// A shortcut for nine tokens in ten: punctuation, and names that end in plain ASCII.
#[inline]
fn common_token_at(bytes: &[u8], start: usize) -> Option<(Kind, usize)> {
    let kind = match *bytes.get(start)? {
        b',' => return Some((Kind::Comma, start + 1)),
        b'=' => return Some((Kind::Equals, start + 1)),
        b'(' => return Some((Kind::Open(Bracket::Round), start + 1)),
        b')' => return Some((Kind::Close(Bracket::Round), start + 1)),
        b'a'..=b'z' => Kind::Word,
        b'0'..=b'9' => Kind::Number,
        b'%' => Kind::Local,
        b'!' => Kind::Metadata,
        _ => return None,
    };
    let end = name_end(bytes, start + 1);
    matches!(bytes.get(end)?, b' ' | b',' | b'\n' | b')').then_some((kind, end))
}

fn introduces_long_string(previous: &Token<'_>) -> bool {
    matches!(previous.text, "c" | "asm" | "sideeffect" | "alignstack" | "inteldialect" | "unwind")
}

fn is_invisible(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

fn follows_name(bytes: &[u8], position: usize) -> bool {
    position > 0 && (is_name_byte(bytes[position - 1]) || bytes[position - 1] == b'*')
}

/// Where the line that holds `position` ends, before its line break.
#[inline]
pub(crate) fn line_end(bytes: &[u8], position: usize) -> usize {
    memchr2(b'\n', b'\r', &bytes[position..]).map_or(bytes.len(), |offset| position + offset)
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'$' | b'.' | b'_' | b'-')
}

/// The end of the run of bytes, from `position`, that LLVM allows in an unquoted name.
#[inline]
pub(crate) fn name_end(bytes: &[u8], mut position: usize) -> usize {
    // A branch for each byte would be mispredicted at the end of each name.
    while let Some(block) = bytes.get(position..position + 16).map(vector) {
        let is_name =
            is_letter(block) | within(block, b'-', b'9') & !is(block, b'/') | is(block, b'$');
        match is_name.to_bitmask().trailing_ones() {
            16 => position += 16,
            length => return position + length as usize,
        }
    }
    position + bytes.iter().skip(position).take_while(|&&byte| is_name_byte(byte)).count()
}

/// A name as LLVM holds it: without its sigil or quotes, and with `\XX` escapes resolved.
pub fn unquote(token: &str) -> String {
    String::from_utf8(unescape(token))
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

/// The bytes of a name or a string.
pub fn unescape(token: &str) -> Vec<u8> {
    let name = token.strip_prefix(['@', '%']).unwrap_or(token);
    let Some(quoted) = name.strip_prefix(['"', '“']).and_then(|rest| rest.strip_suffix(['"', '”']))
    else {
        return name.into();
    };
    let mut bytes = Vec::with_capacity(quoted.len());
    let mut rest = quoted.as_bytes();
    while let Some((&byte, tail)) = rest.split_first() {
        let digit = |index: usize| char::from(*tail.get(index)?).to_digit(16);
        let (byte, skipped) = match (byte, digit(0), digit(1)) {
            (b'\\', Some(high), Some(low)) => ((high * 16 + low) as u8, 2),
            (b'\\', ..) if tail.first() == Some(&b'\\') => (byte, 1),
            _ => (byte, 0),
        };
        bytes.push(byte);
        rest = &tail[skipped..];
    }
    bytes
}
