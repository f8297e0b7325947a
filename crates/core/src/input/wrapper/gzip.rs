//! An input of any kind that has been through gzip.

use std::io::Read;

use flate2::bufread::MultiGzDecoder;

use super::{Refusal, Wrapper};
use crate::Document;
use crate::input::content::{Recognised, recognised_if};
use crate::input::source::Source;

/// The limit of one input: that of the command, or of the page, which has far less memory.
const MOST_MEBIBYTES: u64 = if cfg!(target_pointer_width = "64") { 2048 } else { 256 };

pub(in crate::input) fn recognise(bytes: &[u8]) -> Recognised {
    let is_gzip = bytes.starts_with(b"\x1F\x8B");
    recognised_if(is_gzip, Wrapper::Encoding(open))
}

fn open<'a>(file: &Document<'a>) -> Result<Vec<Document<'a>>, Refusal> {
    let mut inflated = Vec::new();
    let mut decoder = MultiGzDecoder::new(file.bytes()).take(MOST_MEBIBYTES << 20);
    let has_more =
        decoder.read_to_end(&mut inflated).and_then(|_| decoder.get_mut().read(&mut [0]));
    match has_more {
        Ok(0) => Ok(vec![Document::of(file.name().to_owned(), Source::decode(inflated.into()))]),
        Ok(_) => Err(Refusal::PastLimit(format!(
            "this inflates past the limit of {MOST_MEBIBYTES} MiB for one input"
        ))),
        Err(error) => {
            let offset = file.bytes().len() - decoder.get_ref().get_ref().len();
            Err(format!("at offset {offset}, this gzip file is cut off or damaged: {error}").into())
        }
    }
}
