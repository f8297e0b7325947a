//! `irstat link`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use irstat_core::{Document, Input, Link, Share};

use crate::origin::Origin;
use crate::{Status, arguments, count, output};

pub(crate) fn run(arguments: &arguments::Link) -> Result<Status> {
    let (document, status) = open(&arguments.input)?;
    let baseline = arguments.baseline.as_deref().map(open).transpose()?;
    let status = baseline.iter().fold(status, |status, baseline| status.max(baseline.1));

    let function = arguments.function.as_deref();
    let mut share = Share::default();
    share.function = function.map(|name| crate::find(document.report(), name)).transpose()?;
    share.numbers_only = arguments.numbers_only;
    let link = Link::of(&document, baseline.as_ref().map(|baseline| &baseline.0), share);
    let url = link.to_url(&arguments.base)?;
    if url.len() > Link::CHAT_LENGTH {
        output::warning(&format!(
            "this link has {} characters, and chat may cut one of more than {}: try \
             --function NAME or --numbers-only",
            url.len(),
            Link::CHAT_LENGTH
        ));
    }
    output::print(&(url + "\n"))?;
    Ok(status)
}

fn open(path: &Path) -> Result<(Document<'static>, Status)> {
    let arguments = [PathBuf::from(path)];
    if let [origin] = Origin::all(&arguments).as_slice() {
        let bytes = origin.read().with_context(|| origin.name())?;
        if let Ok([document]) = <[_; 1]>::try_from(Input::new(origin.name(), &*bytes).open()) {
            let report = document.report();
            output::remark(&output::describe(
                document.name(),
                &report.diagnostics,
                document.text(),
            ));
            let status = Status::of(report);
            return Ok((document.into_owned(), status));
        }
    }
    let counted = count::count(&arguments, None, None);
    Ok((Document::saved(&counted.report), counted.status))
}
