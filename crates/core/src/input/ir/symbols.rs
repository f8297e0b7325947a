//! Finds what each function and each global variable refers to, which is what keeps others in a module.

use std::collections::HashSet;
use std::ops::Range;

use irstat_ir::lexer::{Kind, Lexer, Token, unquote};
use irstat_report::{Linkage, Symbol};

use super::joined;
use crate::Function;

/// Those of each module in a `text` that has the given functions.
pub(super) fn of(text: &str, functions: &[Function]) -> Vec<Vec<Symbol>> {
    let modules = joined::modules(text, functions);
    let mut functions = functions.iter().enumerate().peekable();
    let of_module = |module: Range<usize>| {
        let mut symbols = Vec::new();
        let mut position = module.start;
        while let Some((index, function)) =
            functions.next_if(|(_, function)| function.span.start < module.end)
        {
            let span = function.span.clone();
            symbols.extend(variables(text.get(position..span.start).unwrap_or_default()));
            symbols.extend(symbol(
                function.name.clone(),
                Some(index),
                Lexer::within(text, span.clone()).tokens(),
            ));
            position = span.end;
        }
        symbols.extend(variables(text.get(position..module.end).unwrap_or_default()));
        symbols
    };
    modules.into_iter().map(of_module).collect()
}

/// Aliases are among them.
fn variables(text: &str) -> impl Iterator<Item = Symbol> {
    let lines = text.lines().map(str::trim_start).filter(|line| line.starts_with('@'));
    lines.filter_map(|line| {
        let mut tokens = Lexer::within(line, 0..line.len()).tokens();
        symbol(unquote(tokens.next()?.text), None, tokens)
    })
}

/// `None` for a declaration.
fn symbol<'a>(
    name: String,
    function: Option<usize>,
    tokens: impl Iterator<Item = Token<'a>>,
) -> Option<Symbol> {
    let mut tokens = tokens.skip_while(|token| matches!(token.text, "define" | "=")).peekable();
    let linkage = match tokens.peek()?.text {
        "private" | "internal" => Linkage::Local,
        "linkonce" | "linkonce_odr" | "available_externally" => Linkage::OnDemand,
        "external" | "extern_weak" if function.is_none() => return None,
        _ => Linkage::Exported,
    };
    let mut seen = HashSet::new();
    let globals = tokens.filter(|token| token.kind == Kind::Global && seen.insert(token.text));
    let references = globals.map(|global| unquote(global.text)).collect();
    Some(Symbol { name, linkage, function, references })
}
