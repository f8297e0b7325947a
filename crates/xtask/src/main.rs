//! `cargo xtask`: everything that takes more than cargo. Each task installs what it lacks.

mod bench;
mod installs;
mod npm;
mod site;
mod tools;

use std::path::Path;

use anyhow::Result;
use clap::Parser;
use xshell::{Shell, cmd};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the page and serve it on this machine
    Serve {
        #[arg(long, default_value_t = 8080)]
        port: u16,
    },
    /// Run every lint and test, the page's in Chromium
    Test,
    /// Write the static site to dist/
    Dist,
    /// Write the npm package to npm/dist/, as `npm pack` has it do
    Npm,
    /// Install the command, the library and the npm package outside the checkout, and try each
    Installs,
    /// Measure irstat beside its peers
    Bench {
        /// Run only these parts
        parts: Vec<bench::Part>,
    },
    /// Compile the page's examples again from their sources
    Examples,
}

fn main() -> Result<()> {
    let shell = &Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize()?);
    match Task::parse() {
        Task::Serve { port } => serve(shell, port),
        Task::Test => test(shell),
        Task::Dist => site::build(shell),
        Task::Npm => npm::build(shell),
        Task::Installs => installs::test(shell),
        Task::Bench { parts } => bench::run(shell, &parts),
        Task::Examples => examples(shell),
    }
}

fn serve(shell: &Shell, port: u16) -> Result<()> {
    site::build(shell)?;
    let (esbuild, address) = (tools::node_tool(shell, "esbuild")?, format!("127.0.0.1:{port}"));
    Ok(cmd!(shell, "{esbuild} --servedir=dist --serve={address} --watch=forever").run()?)
}

fn test(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets -- -D warnings").run()?;

    site::build(shell)?;

    // The tests that LLVM judges are marked as ignored, so that `cargo test` runs without it.
    let judged = match tools::install(shell, tools::JUDGES) {
        Ok(()) => Some("--include-ignored"),
        Err(error) if shell.var_os("CI").is_some() => return Err(error),
        Err(error) => {
            eprintln!("warning: the tests that LLVM judges are left out: {error}");
            None
        }
    };
    let packages =
        "--workspace --exclude irstat-web --exclude irstat-js --exclude irstat-npm --exclude xtask"
            .split(' ');
    cmd!(shell, "cargo test --locked {packages...} -- {judged...}").run()?;

    for project in [".", "npm", "web/offline"] {
        tools::run_node_tool(shell, "tsc", &["-p", project])?;
    }
    tools::run_node_tool(shell, "eslint", &["--max-warnings=0"])?;
    tools::find_chromium(shell)?;
    cmd!(shell, "cargo build --locked --package irstat").run()?;
    tools::run_node_tool(shell, "playwright", &["test"])
}

fn examples(shell: &Shell) -> Result<()> {
    #[derive(serde::Deserialize)]
    struct Example {
        command: String,
    }
    tools::install(shell, tools::JUDGES)?;
    cmd!(shell, "rustup target add i686-unknown-linux-gnu").run()?;
    shell.change_dir("web/examples");
    for Example { command } in serde_json::from_str::<Vec<_>>(&shell.read_file("index.json")?)? {
        let command = match command.split_once(' ') {
            Some((compiler @ ("clang" | "clang++"), rest)) => format!("{compiler}-22 {rest}"),
            _ => command,
        };
        cmd!(shell, "sh -c {command}").run()?;
    }
    Ok(())
}
