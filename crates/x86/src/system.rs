//! The systems that can use what the back end writes: ELF assembly that keeps the System V ABI.

use irstat_ssa::Context;

const MACH_O: [&str; 10] = [
    "apple",
    "bridgeos",
    "darwin",
    "driverkit",
    "ios",
    "macho",
    "macos",
    "tvos",
    "watchos",
    "xros",
];
const COFF: [&str; 7] = ["coff", "cygwin", "mingw", "msys", "uefi", "win32", "windows"];
const OTHER_ABIS: [&str; 4] = ["elfiamcu", "gnux32", "muslx32", "nacl"];

/// What a module's system needs in place of that, by its triple or else by its data layout.
pub fn foreign_need(context: &Context) -> Option<&'static str> {
    let triple = context.triple().unwrap_or_default();
    let layout = context.layout_text().unwrap_or_default();
    // A part may end in a version, as `macosx14.0` does.
    let is_for = |systems: &[&str]| {
        triple.split('-').any(|part| systems.iter().any(|system| part.starts_with(system)))
    };
    let mangling = layout.split('-').find_map(|rule| rule.strip_prefix("m:"));
    if is_for(&MACH_O) || mangling == Some("o") {
        Some("Mach-O assembly")
    } else if is_for(&COFF) || matches!(mangling, Some("w" | "x")) {
        Some("COFF assembly and the calls of Windows")
    } else {
        is_for(&OTHER_ABIS).then_some("an ABI of its own")
    }
}
