//! A static library or a Rust `.rlib`, whose members are named as in `libz.a(deflate.o)`.

use irstat_report::words::{plural, some_of};
use object::read::archive::{ArchiveFile, ArchiveMember};

use super::object::{self as object_file, NO_BITCODE};
use super::{Refusal, Wrapper};
use crate::input::content::{Recognised, Uncounted, recognised_if};
use crate::{Diagnostic, Document};

const THIN_MAGIC: &[u8] = b"!<thin>\n";

pub(in crate::input) fn recognise(bytes: &[u8]) -> Recognised {
    let is_archive = bytes.starts_with(b"!<arch>\n") || bytes.starts_with(THIN_MAGIC);
    recognised_if(is_archive, Wrapper::Container(open))
}

/// The paths of a thin archive's members, which it does not hold itself.
pub(in crate::input) fn thin_members(bytes: &[u8]) -> Option<Vec<String>> {
    if !bytes.starts_with(THIN_MAGIC) {
        return None;
    }
    let members = members(bytes).ok().filter(|members| !members.is_empty())?;
    Some(members.iter().map(name_of).collect())
}

fn open<'a>(archive: &Document<'a>) -> Result<Vec<Document<'a>>, Refusal> {
    if let Some(paths) = thin_members(archive.bytes()) {
        let paths = some_of(&paths);
        return Err(
            format!("this is a thin archive, which only names its files: open {paths}").into()
        );
    }
    let damaged = |error| format!("this archive is cut off or damaged: {error}");
    let mut documents = Vec::new();
    let mut machine_code = Vec::new();
    for member in members(archive.bytes()).map_err(damaged)? {
        let name = name_of(&member);
        let contents = member.data(archive.bytes()).map_err(damaged)?;
        // An rlib has the crate's metadata beside its code.
        if name.starts_with("lib.rmeta") {
            continue;
        }
        let path = if archive.name().is_empty() {
            name.clone()
        } else {
            format!("{}({name})", archive.name())
        };
        let document = archive.part(path, contents);
        let lacks_bitcode = object_file::is_in(contents)
            && object_file::open(&document).is_err_and(|reason| reason == NO_BITCODE.into());
        if lacks_bitcode { machine_code.push(name) } else { documents.push(document) }
    }
    match (documents.is_empty(), machine_code.is_empty()) {
        (true, true) => return Err("this archive has no object in it".into()),
        (true, false) => return Err(NO_BITCODE.into()),
        (false, true) => {}
        (false, false) => {
            let gap = Diagnostic::gap(format!(
                "{} of this archive cannot be counted, for lack of bitcode: {}",
                plural(machine_code.len() as u64, "object"),
                some_of(&machine_code)
            ));
            documents.push(
                archive
                    .part(
                        if archive.name().is_empty() { "the archive" } else { archive.name() }
                            .to_owned(),
                        &[],
                    )
                    .with_content(Uncounted(gap)),
            );
        }
    }
    Ok(documents)
}

fn members(bytes: &[u8]) -> object::Result<Vec<ArchiveMember<'_>>> {
    ArchiveFile::parse(bytes)?.members().collect()
}

fn name_of(member: &ArchiveMember<'_>) -> String {
    String::from_utf8_lossy(member.name()).into_owned()
}
