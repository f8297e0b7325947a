//! Tells IR that is still inside a string or a web page, where its quotes and line ends are escaped.

use irstat_ir::outline::opening;

const ENTITIES: [&str; 6] = ["&lt", "&gt", "&quot", "&amp", "&nbsp", "&#"];
/// Enough of a line to tell what it starts with.
const SAMPLE: usize = 512;

/// A message that names the wrapping, if `text` has IR in a string.
pub(super) fn in_string(text: &str) -> Option<&'static str> {
    let starts_with_ir = |piece: &str| {
        let piece = piece.trim_start_matches("\\t");
        opening(&piece[..piece.floor_char_boundary(SAMPLE)]).is_some()
    };
    let has_ir = |line: &str| {
        let strings = line.split("\\n").flat_map(|piece| piece.split('"'));
        line.contains("\\n") && line.contains('"') && strings.skip(1).any(starts_with_ir)
    };
    let line = text.lines().find(|line| has_ir(line))?;
    let is_json = text.trim_start().starts_with(['{', '['])
        || line.contains("\":")
        || line.trim() == text.trim() && line.trim().ends_with('"');
    Some(if is_json {
        "this is IR inside a JSON string: take it out first, as with `jq -r`"
    } else {
        "this is IR inside a C string: remove its quotes, and make each `\\n` a line break"
    })
}

/// The same, if `text` has IR with the entities of HTML. Their `;` would start a comment.
pub(super) fn in_html(text: &str) -> Option<&'static str> {
    let has_entity = |line: &str| {
        let Some((code, _)) = line.split_once(';') else { return false };
        let code = code.trim_end_matches(|digit: char| digit.is_ascii_digit());
        !code.contains('"') && ENTITIES.iter().any(|entity| code.ends_with(entity))
    };
    let has_ir = text.contains("define ") && text.contains('@')
        || text.lines().any(|line| opening(line).is_some());
    (text.contains('&') && has_ir && text.lines().any(has_entity)).then_some(
        "this is IR inside HTML, with entities such as `&lt;`: copy it from the page as it is shown, \
         or download the raw file",
    )
}
