//! The `data:` URL in which a WebAssembly binary travels where only text can, as in a link.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::Document;
use crate::input::foreign;
use crate::input::source::Source;

const PREFIX: &str = "data:application/wasm;base64,";

pub(in crate::input) fn is_in(text: &str) -> bool {
    text.strip_prefix(PREFIX).is_some_and(|payload| !payload.trim_end().contains('\n'))
}

pub(in crate::input) fn open<'a>(url: &Document<'a>) -> Result<Vec<Document<'a>>, String> {
    let binary = decode(url.text()).ok_or_else(|| foreign::guess(url.text()))?;
    Ok(vec![Document::of(url.name().to_owned(), Source::of_binary(binary.into()))])
}

pub(in crate::input) fn decode(text: &str) -> Option<Vec<u8>> {
    STANDARD.decode(text.strip_prefix(PREFIX)?.trim_end()).ok()
}

pub(in crate::input) fn encode(binary: &[u8]) -> String {
    let mut url = PREFIX.to_owned();
    STANDARD.encode_string(binary, &mut url);
    url
}
