//! Builds the npm package into `npm/dist`.

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;
use xshell::Shell;

use crate::site;
use crate::tools::{self, WASM};

pub(crate) fn build(shell: &Shell) -> Result<()> {
    let cargo = tools::wasm_cargo(shell)?;
    // Beside the site's modules it gets their features, and so shares all that they are made of.
    cargo
        .args(["build", "--locked", "--profile=web", "--target", WASM, "--package=irstat-npm"])
        .args(site::PACKAGES)
        .run()?;
    let built = tools::target_folder(shell).join(WASM).join("web");
    let mut bindgen = Bindgen::new();
    bindgen.input_path(built.join("irstat_npm.wasm")).out_name("bindings").web(true)?;
    bindgen.omit_default_module_path(true).remove_name_section(true).generate(&built)?;

    shell.remove_path("npm/dist")?;
    shell.copy_file("LICENSE", shell.create_dir("npm/dist")?)?;
    let [script, module] = ["bindings.js", "bindings_bg.wasm"].map(|name| built.join(name));
    let bundle = [
        "npm/src/index.ts",
        "--bundle",
        "--format=esm",
        "--target=es2022",
        "--loader:.wasm=binary",
        "--outdir=npm/dist",
        "--log-level=warning",
        &format!("--alias:bindings.js={}", script.display()),
        &format!("--alias:bindings.wasm={}", module.display()),
    ];
    tools::run_node_tool(shell, "esbuild", &bundle)?;
    tools::run_node_tool(shell, "tsc", &["-p", "npm", "--noEmit", "false", "--emitDeclarationOnly"])
}
