//! The `data:` URL in which a binary travels where only text can, as in a link.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::{Refusal, Wrapper};
use crate::Document;
use crate::input::content::{Recognised, recognised_if};
use crate::input::source::Source;
use crate::input::{foreign, wasm};

const WASM: &str = "data:application/wasm;base64,";
const ANY_BINARY: &str = "data:application/octet-stream;base64,";

pub(in crate::input) fn recognise(source: &Source<'_>) -> Recognised {
    let is_url = payload(source.text()).is_some_and(|payload| !payload.trim_end().contains('\n'));
    recognised_if(is_url, Wrapper::Encoding(open))
}

fn open<'a>(url: &Document<'a>) -> Result<Vec<Document<'a>>, Refusal> {
    let binary = decode(url.text()).ok_or_else(|| foreign::guess(url.text()))?;
    Ok(vec![Document::of(url.name().to_owned(), Source::of_binary(binary.into()))])
}

fn decode(text: &str) -> Option<Vec<u8>> {
    STANDARD.decode(payload(text)?.trim_end()).ok()
}

fn payload(text: &str) -> Option<&str> {
    text.strip_prefix(WASM).or_else(|| text.strip_prefix(ANY_BINARY))
}

pub(in crate::input) fn encode(binary: &[u8]) -> String {
    let mut url = if binary.starts_with(wasm::MAGIC) { WASM } else { ANY_BINARY }.to_owned();
    STANDARD.encode_string(binary, &mut url);
    url
}
