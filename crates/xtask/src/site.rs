//! Builds the static site. Every file but `index.html` and the service worker has a hash of its
//! content in its name, so a cache can never mix two releases.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use crate::tools::{self, WASM};

/// The builds of the worker, each with its cargo features. `crates/js` says why there are two.
const WORKERS: [(&str, &str); 2] = [("starter", ""), ("full", "full")];

pub(crate) fn build(shell: &Shell) -> Result<()> {
    module(shell, "irstat-web", "", "app")?;
    shell.remove_path("dist")?;
    let mut workers = BTreeMap::new();
    for (name, features) in WORKERS {
        module(shell, "irstat-js", features, name)?;
        let aliases = [".js", "_bg.wasm"]
            .map(|end| format!("--alias:worker-build{end}=./web/generated/{name}{end}"));
        bundle(shell, &format!("{name}=web/glue/worker.ts"), &aliases)?;
        workers.insert(name, built(shell, &format!("{name}-"), ".js")?);
    }
    bundle(
        shell,
        "web/glue/main.ts",
        &[format!("--define:WORKER_FILES={}", serde_json::to_string(&workers)?)],
    )?;

    let assets = format!(
        "<link rel=\"stylesheet\" href=\"{}\" />\n    <script type=\"module\" src=\"{}\"></script>",
        built(shell, "main-", ".css")?,
        built(shell, "main-", ".js")?,
    );
    let page = shell.read_file("index.html")?.replace("<!-- assets -->", &assets);
    shell.write_file("dist/index.html", page)?;

    let files = shell.read_dir("dist")?;
    let names: Vec<_> = files.iter().filter_map(|path| path.file_name()?.to_str()).collect();
    let options = [
        format!("--define:RELEASE_FILES={}", serde_json::to_string(&names)?),
        "--entry-names=[name]".to_owned(),
    ];
    bundle(shell, "web/offline/service-worker.ts", &options)
}

/// Compiles a package, and writes it with its bindings to `web/generated`.
fn module(shell: &Shell, package: &str, features: &str, name: &str) -> Result<()> {
    let cargo =
        tools::wasm_cargo(shell)?.args(["build", "--locked", "--profile=web", "--target", WASM]);
    cargo.args(["--package", package, "--features", features]).run()?;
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
    // To the glue, a module is its URL.
    shell.remove_path(format!("{module}.d.ts"))?;
    // Sorted by name, the copies of a generic lie side by side, where gzip finds them. One of the page's
    // examples is a module that keeps its names.
    let named = format!("web/generated/{name}_named.wasm");
    tools::run_node_tool(
        shell,
        "wasm-opt",
        &["-O1", "--reorder-functions-by-name", "-g", &module, "-o", &named],
    )?;
    tools::run_node_tool(shell, "wasm-opt", &["--strip-debug", &named, "-o", &module])?;
    Ok(shell.write_file(stamp, hash)?)
}

fn bundle(shell: &Shell, entry: &str, options: &[String]) -> Result<()> {
    let esbuild = tools::node_tool(shell, "esbuild")?;
    let texts = ["ll", "log", "c", "cpp", "rs", "md"]
        .map(|extension| format!("--loader:.{extension}=text"));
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
