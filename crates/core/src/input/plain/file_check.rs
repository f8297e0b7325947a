//! The input that FileCheck dumps when a check fails, with its numbers and its marks.

use super::Plain;
use crate::Diagnostic;
use crate::input::colours::without_colours;

const OPENING: &str = "<<<<<<";
const CLOSING: &str = ">>>>>>";

pub(super) fn input(text: &str) -> Option<Plain> {
    let text = without_colours(text.contains(OPENING).then_some(text)?);
    let mut plain = Plain { code: String::new(), caveats: Vec::new() };
    // The length of what lit or a log put before the dump, while one is open.
    let mut margin = None;
    let (mut has_lines, mut is_filtered) = (false, false);
    for line in text.lines() {
        match (margin, line.trim_end()) {
            // A conflict's mark has seven.
            (None, start) if start.ends_with(OPENING) && !start.ends_with("<<<<<<<") => {
                margin = Some(start.len() - OPENING.len());
            }
            (Some(_), end) if end.ends_with(CLOSING) => margin = None,
            (Some(width), _) => {
                let inside = line.get(width..).unwrap_or_default();
                is_filtered |= inside.trim() == ".";
                let numbered = inside
                    .split_once(':')
                    .filter(|(number, _)| number.trim().parse::<u64>().is_ok());
                if let Some((_, code)) = numbered {
                    has_lines = true;
                    plain.code.extend(std::iter::repeat_n(' ', line.len() - code.len()));
                    plain.code += code;
                }
            }
            (None, _) => {}
        }
        plain.code.push('\n');
    }
    if is_filtered {
        plain.caveats.push(Diagnostic::gap(
            "FileCheck has left out the lines that are far from the failure: run it with \
             `--dump-input-filter=all`",
        ));
    }
    has_lines.then_some(plain)
}
