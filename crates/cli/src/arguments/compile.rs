//! The arguments of `irstat compile`.

use std::path::PathBuf;

use clap::Args;

use super::Reporting;

#[derive(Args)]
pub(crate) struct Compile {
    /// C or C++ files, a compile_commands.json, or the folder that has one. Its commands are run, so give only one that you trust
    #[arg(value_name = "FILE", required = true)]
    pub inputs: Vec<PathBuf>,
    /// The clang to run [default: the one that an entry names, or else the one on the PATH]
    #[arg(long, value_name = "PROGRAM", env = "IRSTAT_CLANG")]
    pub clang: Option<PathBuf>,
    /// Flags for clang, which come after those of each entry
    #[arg(value_name = "COMPILER_FLAG", last = true)]
    pub flags: Vec<String>,
    #[command(flatten)]
    pub reporting: Reporting,
}
