//! Stands between Cargo and rustc, and has rustc write IR too. Flags in `RUSTFLAGS` would replace the
//! project's own, and make IR of every dependency.

use std::env;
use std::process::{Command, ExitCode};

use anyhow::Result;

/// Set for Cargo, and so for all that it runs.
const IS_WRAPPER: &str = "IRSTAT_IS_RUSTC_WRAPPER";

/// Has `cargo` call this program for the members of the workspace, or else for all crates.
pub(super) fn install(cargo: &mut Command, is_for_all: bool) -> Result<()> {
    let [own, other] = if is_for_all {
        ["RUSTC_WRAPPER", "RUSTC_WORKSPACE_WRAPPER"]
    } else {
        ["RUSTC_WORKSPACE_WRAPPER", "RUSTC_WRAPPER"]
    };
    // A cache such as sccache would bring back a crate without its IR.
    cargo.env(own, env::current_exe()?).env(other, "").env(IS_WRAPPER, "1");
    Ok(())
}

pub(crate) fn run_if_called() -> Option<ExitCode> {
    env::var_os(IS_WRAPPER)?;
    let mut arguments = env::args_os().skip(1);
    let mut rustc = Command::new(arguments.next()?);
    rustc.args(arguments);
    // Build scripts, proc macros and what they use are built with no `--target`.
    let is_program = rustc.get_args().any(|argument| argument == "--target")
        && rustc
            .get_args()
            .any(|argument| argument.as_encoded_bytes().starts_with(b"--emit=dep-info"));
    if is_program {
        // Several units would each have a copy of an `#[inline]` function, in a split that varies.
        rustc.args(["--emit=llvm-ir", "-Ccodegen-units=1"]);
    }
    let status = rustc
        .status()
        .inspect_err(|error| crate::output::error(&format!("rustc does not start: {error}")));
    Some(if status.is_ok_and(|status| status.success()) {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
