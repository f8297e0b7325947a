//! Finds the two sides of an input that has both.

use std::sync::Arc;

use super::host::Host;
use super::request::{Contents, File, Inputs, Request};
use super::{program::Unit, read};
use crate::{Document, Refusal};

const ONE_SIDE: &str = "this is neither a patch of IR, nor a pair called `src` and `tgt`, nor a link \
with a baseline: name a second input to compare it with";

/// The units of the side before, and of the side after.
pub(super) fn sides(
    inputs: &Inputs,
    request: &Request,
    host: &dyn Host,
) -> Result<[Vec<Unit>; 2], Refusal> {
    let refusal = || Refusal(format!("{}: {ONE_SIDE}", inputs.title()));
    let [file] = &inputs.files[..] else { return Err(refusal()) };
    let after = read::documents(file, host)?;
    let Some(File { contents: Contents::Open(document), .. }) = after.first() else {
        return Err(refusal());
    };
    if let before @ [_, ..] = document.link_baseline() {
        let before = Vec::from_iter(before.iter().map(File::open));
        return Ok([
            read::together(&before, request, host)?,
            read::together(&after, request, host)?,
        ]);
    }

    let mut faults = document.report().clone();
    faults.diagnostics.pop_if(|_| faults.scope.patch);
    let (Some(mut sides), 1) = (document.sides(), after.len()) else {
        host.examine(&file.name, &faults, document.text());
        return Err(refusal());
    };
    if request.pipeline_with(document.link_view())?.is_none() {
        host.examine(&file.name, &faults, document.text());
    } else if document.is_ir() {
        // A pair goes through the passes together.
        let whole = read::together(&after, &Request { keeps_code: true, ..request.clone() }, host)?;
        let stage = whole[0].stage(request.stage.unwrap_or(usize::MAX));
        let passed = stage.and_then(|stage| Document::new(stage.text()).sides());
        sides = passed.ok_or("the passes fail on this pair, or leave no IR of it to compare")?;
    } else {
        return Err("passes take whole functions, and a patch has only some of their lines".into());
    }
    let unit = |side: Document<'static>| Unit {
        name: file.name.clone(),
        document: Some(Arc::new(side)),
        ..Unit::default()
    };
    Ok(sides.map(|side| vec![unit(side)]))
}
