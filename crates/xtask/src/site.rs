//! Builds the static site. Every file but `index.html` has a hash of its content in its name, so a
//! cache can never mix two releases.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use crate::tools::{self, WASM};

/// Each package with the name that the glue imports it by.
const MODULES: [(&str, &str); 2] = [("irstat-js", "core"), ("irstat-web", "app")];

pub(crate) fn build(shell: &Shell) -> Result<()> {
    for (package, name) in MODULES {
        module(shell, package, name)?;
    }
    shell.remove_path("dist")?;
    bundle(shell, "web/glue/worker.ts", &[])?;
    let worker = built(shell, "worker-", ".js")?;
    bundle(shell, "web/glue/main.ts", &[&format!("--define:WORKER_FILE=\"./{worker}\"")])?;

    let assets = format!(
        "<link rel=\"stylesheet\" href=\"{}\" />\n    <script type=\"module\" src=\"{}\"></script>",
        built(shell, "main-", ".css")?,
        built(shell, "main-", ".js")?,
    );
    let page = shell.read_file("index.html")?.replace("<!-- assets -->", &assets);
    Ok(shell.write_file("dist/index.html", page)?)
}

/// Compiles a package, and writes it with its bindings to `web/generated`.
fn module(shell: &Shell, package: &str, name: &str) -> Result<()> {
    let cargo = tools::wasm_cargo(shell)?;
    cargo
        .args(["build", "--locked", "--profile=web", "--target", WASM, "--package", package])
        .run()?;
    let file = format!("{WASM}/web/{}.wasm", package.replace('-', "_"));
    let compiled = tools::target_folder(shell).join(file);

    // wasm-opt takes longer than all the rest.
    let mut hasher = DefaultHasher::new();
    (shell.read_binary_file(&compiled)?, include_str!("site.rs")).hash(&mut hasher);
    let (hash, stamp) = (hasher.finish().to_string(), format!("web/generated/{name}.hash"));
    if shell.read_file(&stamp).is_ok_and(|old| old == hash) {
        return Ok(());
    }
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(compiled)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true);
    bindgen.generate(shell.current_dir().join("web/generated"))?;
    let module = format!("web/generated/{name}_bg.wasm");
    tools::run_node_tool(shell, "wasm-opt", &["-O1", "--strip-debug", &module, "-o", &module])?;
    Ok(shell.write_file(stamp, hash)?)
}

fn bundle(shell: &Shell, entry: &str, options: &[&str]) -> Result<()> {
    let esbuild = tools::node_tool(shell, "esbuild")?;
    let texts =
        ["ll", "log", "c", "cpp", "rs"].map(|extension| format!("--loader:.{extension}=text"));
    let command = cmd!(
        shell,
        "{esbuild} {entry} --bundle --minify --splitting --format=esm --target=es2022 --outdir=dist
         --entry-names=[name]-[hash] --loader:.wasm=file {texts...} --log-level=warning {options...}"
    );
    Ok(command.quiet().run()?)
}

/// The name of the file in `dist` that has a hash between `start` and `end`.
fn built(shell: &Shell, start: &str, end: &str) -> Result<String> {
    let files = shell.read_dir("dist")?;
    let mut names = files.iter().filter_map(|path| path.file_name()?.to_str());
    let name = names.find(|name| name.starts_with(start) && name.ends_with(end));
    Ok(name.with_context(|| format!("the bundler wrote no {start}*{end}"))?.to_owned())
}
