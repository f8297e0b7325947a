//! Holds the API of `irstat-core` to that of the release, with cargo-semver-checks.
//!
//! That tool sees one crate, and takes an item that is re-exported from another for a missing one.
//! So the released API is split by the crate that defines each item today, and each share is compared
//! with its crate. The tool does not compare types: `tests/frozen/api.rs` does.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::LEFT_OUT;
use crate::tools;

const RELEASE: &str = "396935bea7cde19734b2ce928cf3ac4a469febe4";
const STABLE_CRATE: &str = "irstat_core";
const TOOL_VERSION: &str = "0.51.0";

pub(super) fn check(shell: &Shell) -> Result<()> {
    let folder = shell.create_dir(tools::target_folder(shell).join("api"))?;
    if !has_release(shell) {
        eprintln!("{LEFT_OUT} cargo-semver-checks: git cannot find the released commit {RELEASE}");
        return Ok(());
    }
    let tool = install_tool(shell)?;
    let release = document_release(shell, &folder)?;

    let core = Rustdoc::read(shell, &document(shell, &folder, STABLE_CRATE)?)?;
    let homes = core.homes_of(release.exports().into_keys());
    ensure!(!homes.is_empty(), "found no released item: has rustdoc's JSON a new format?");
    for (home, names) in homes {
        println!("{home} has to keep {names:?}");
        let baseline = folder.join("baseline.json");
        shell.write_file(&baseline, release.share(home, &names).to_string())?;
        let current = document(shell, &folder, home)?;
        cmd!(
            shell,
            "{tool} semver-checks --release-type minor
             --baseline-rustdoc {baseline} --current-rustdoc {current}"
        )
        .run()?;
    }
    Ok(())
}

/// A shallow clone fetches the commit. A copy without history cannot have it.
fn has_release(shell: &Shell) -> bool {
    let is_there =
        || cmd!(shell, "git cat-file -e {RELEASE}").quiet().ignore_stderr().run().is_ok();
    let is_shallow = || {
        let answer = cmd!(shell, "git rev-parse --is-shallow-repository").ignore_stderr().read();
        answer.is_ok_and(|answer| answer == "true")
    };
    is_there() || is_shallow() && cmd!(shell, "git fetch --depth=1 origin {RELEASE}").run().is_ok()
}

fn install_tool(shell: &Shell) -> Result<PathBuf> {
    // Even its debug profile optimises its 300 dependencies, which takes far longer than it saves.
    let unoptimised = [
        "--config=profile.dev.package.'*'.opt-level=0",
        "--config=profile.dev.package.'*'.debug-assertions=false",
        "--config=profile.dev.debug=false",
    ];
    cmd!(
        shell,
        "cargo install --locked --debug {unoptimised...} --root .tools cargo-semver-checks@{TOOL_VERSION}"
    )
    .run()?;
    Ok(shell.current_dir().join(".tools/bin/cargo-semver-checks"))
}

fn document_release(shell: &Shell, target: &Path) -> Result<Rustdoc> {
    let folder = shell.create_dir(target.join(RELEASE))?;
    let archive = folder.join("sources.tar");
    cmd!(shell, "git archive --output {archive} {RELEASE}").run()?;
    let _folder = shell.push_dir(folder);
    cmd!(shell, "tar -xf {archive}").run()?;
    // The two trees share their dependencies. Cargo would take their own crates for the same too, but
    // it keeps apart what is built through a wrapper.
    let _wrapper = shell.push_env("RUSTC_WORKSPACE_WRAPPER", "env");
    Rustdoc::read(shell, &document(shell, target, STABLE_CRATE)?)
}

/// Writes rustdoc's JSON for a crate, with the features that the stable crate gives it by default.
fn document(shell: &Shell, target: &Path, name: &str) -> Result<PathBuf> {
    let packages = [STABLE_CRATE, name].map(|name| format!("--package={}", name.replace('_', "-")));
    let flags = "-Zunstable-options --output-format=json --document-private-items \
                 --document-hidden-items --cap-lints=allow";
    // What is there may be of the other tree.
    let json = target.join(format!("doc/{name}.json"));
    shell.remove_path(&json)?;
    cmd!(shell, "cargo doc --locked --no-deps --target-dir {target} {packages...}")
        .env("RUSTDOCFLAGS", flags)
        // The JSON is unstable. cargo-semver-checks gets it from a stable toolchain in the same way.
        .env("RUSTC_BOOTSTRAP", "1")
        .run()?;
    Ok(json)
}

/// rustdoc's JSON for one crate. It stays untyped, as its format changes with each toolchain.
struct Rustdoc {
    json: Value,
    /// The key of the crate's root module in the index.
    root: String,
    /// What that module holds.
    root_items: Vec<Value>,
}

impl Rustdoc {
    fn read(shell: &Shell, path: &Path) -> Result<Self> {
        let json: Value = serde_json::from_str(&shell.read_file(path)?)?;
        let root = json["root"].to_string();
        let items = json["index"][&root]["inner"]["module"]["items"].as_array();
        let root_items = items.context("rustdoc's JSON has an unknown format")?.clone();
        Ok(Self { json, root, root_items })
    }

    /// Each public name at the root, with the id of the item that it stands for.
    fn exports(&self) -> BTreeMap<&str, &Value> {
        self.root_items.iter().filter_map(|id| self.export(id)).collect()
    }

    fn export(&self, id: &Value) -> Option<(&str, &Value)> {
        let item = &self.json["index"][id.to_string()];
        let named = item["inner"].get("use").unwrap_or(item);
        (item["visibility"] == "public").then_some((named["name"].as_str()?, &named["id"]))
    }

    /// Sorts names by the crate that defines them. One that is gone is missed in the stable crate.
    fn homes_of<'a>(
        &self,
        names: impl Iterator<Item = &'a str>,
    ) -> BTreeMap<&str, BTreeSet<&'a str>> {
        let exports = self.exports();
        let mut homes = BTreeMap::<_, BTreeSet<_>>::new();
        for name in names {
            let path = exports.get(name).map(|id| &self.json["paths"][id.to_string()]["path"]);
            let home = path.and_then(|path| path[0].as_str()).unwrap_or(STABLE_CRATE);
            homes.entry(home).or_default().insert(name);
        }
        homes
    }

    /// The JSON as it would be if the crate were called `home`, and exported only `names`.
    fn share(&self, home: &str, names: &BTreeSet<&str>) -> Value {
        let is_kept = |id: &&Value| self.export(id).is_none_or(|(name, _)| names.contains(name));
        let mut json = self.json.clone();
        let root = &mut json["index"][&self.root];
        root["name"] = home.into();
        root["inner"]["module"]["items"] =
            self.root_items.iter().filter(is_kept).cloned().collect();
        json
    }
}
