//! An object file, which may have the bitcode that it was made from in a section.

use object::{FileKind, Object, ObjectSection};

use super::{Refusal, Wrapper};
use crate::Document;
use crate::input::bitcode;
use crate::input::content::{Recognised, recognised_if};

/// Where `-ffat-lto-objects` and `-fembed-bitcode` put it, the latter also in Mach-O. The first is
/// what the linker takes, if there are two.
const SECTIONS: [&str; 3] = [".llvm.lto", ".llvmbc", "__bitcode"];

pub(super) const NO_BITCODE: &str = "this is machine code with no bitcode in it: compile with clang's \
    `-flto` or `-fembed-bitcode`, or rustc's `-Cembed-bitcode=yes`, or make IR with \
    `clang -S -emit-llvm FILE.c`";

pub(in crate::input) fn recognise(bytes: &[u8]) -> Recognised {
    recognised_if(is_in(bytes), Wrapper::Container(open))
}

pub(super) fn is_in(bytes: &[u8]) -> bool {
    use FileKind::{Coff, CoffBig, Elf32, Elf64, MachO32, MachO64};
    matches!(FileKind::parse(bytes), Ok(Elf32 | Elf64 | MachO32 | MachO64 | Coff | CoffBig))
}

pub(super) fn open<'a>(file: &Document<'a>) -> Result<Vec<Document<'a>>, Refusal> {
    let damaged = |error| format!("this object file is cut off or damaged: {error}");
    let object = object::File::parse(file.bytes()).map_err(damaged)?;
    for section in SECTIONS.into_iter().filter_map(|name| object.section_by_name(name)) {
        let contents = section.data().map_err(damaged)?;
        // `-fembed-bitcode=marker` leaves a section with nothing in it.
        if bitcode::is_in(contents) {
            return Ok(vec![file.part(file.name().to_owned(), contents)]);
        }
    }
    Err(NO_BITCODE.into())
}
