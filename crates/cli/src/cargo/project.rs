//! Builds a Cargo project, and finds the IR of the crates that are asked for.

use std::collections::HashSet;
use std::env;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message, Metadata, MetadataCommand};
use irstat_report::files::skip;

use super::artifacts::{self, IrFiles};
use super::wrapper;
use crate::arguments::Selection;
use crate::inputs::Found;
use crate::origin::Origin;

pub(super) struct Project<'a> {
    selection: &'a Selection,
    manifest: PathBuf,
    /// Of the workspace's members alone.
    metadata: Metadata,
}

impl<'a> Project<'a> {
    /// With no `manifest`, it is the project of the current folder.
    pub(super) fn of(selection: &'a Selection, manifest: Option<&Path>) -> Result<Self> {
        let mut locate = cargo("locate-project", selection, manifest);
        let manifest = PathBuf::from(answer(locate.arg("--message-format=plain"))?.trim_end());
        let mut metadata = cargo("metadata", selection, Some(&manifest));
        let metadata =
            MetadataCommand::parse(answer(metadata.args(["--no-deps", "--format-version=1"]))?)?;
        Ok(Self { selection, manifest, metadata })
    }

    pub(super) fn manifest(&self) -> &Path {
        &self.manifest
    }

    pub(super) fn target_folder(&self) -> &Path {
        self.metadata.target_directory.as_std_path()
    }

    pub(super) fn build(&self, folder: &Path) -> Result<Found> {
        // Cargo would take a dependency that was built without its IR for fresh.
        let folder = std::path::absolute(folder)?.join(if self.selection.dependencies {
            "all"
        } else {
            "own"
        });
        let targets = self.targets()?;
        let chosen = self.chosen_packages()?;
        let mut built = self.run_build(&folder, &targets)?;
        built.sort_by_cached_key(artifacts::name);
        let title = self.metadata.workspace_root.file_name().unwrap_or_default().to_owned();
        let mut inputs = Found { title, is_build: true, ..Found::default() };
        for target in &targets {
            // A target that is given as a JSON file goes by the stem of that.
            let target =
                target.rsplit(['/', '\\']).next().unwrap_or(target).trim_end_matches(".json");
            let target_folder = folder.join(target);
            let files = IrFiles::in_folder(&target_folder);
            let prefix = if targets.len() > 1 { format!("{target}/") } else { String::new() };
            let is_for_target = |artifact: &&Artifact| {
                artifact.filenames.iter().any(|file| file.starts_with(&target_folder))
            };
            for artifact in built.iter().filter(is_for_target) {
                let name = format!("{prefix}{}", artifacts::name(artifact));
                if self.is_counted(artifact, &chosen) {
                    let path = files.of(artifact).with_context(|| {
                        format!(
                            "rustc left no IR for {name}: delete {} and try again",
                            folder.display()
                        )
                    })?;
                    inputs.origins.push(Origin::Named(name, path));
                } else {
                    skip(
                        &mut inputs.skipped,
                        name,
                        "dependencies count only with `--dependencies`",
                    );
                }
            }
        }
        ensure!(
            !inputs.origins.is_empty(),
            "nothing was built that counts: proc macros never do, and dependencies only with `--dependencies`"
        );
        Ok(inputs)
    }

    /// Naming a target, be it this machine, makes Cargo keep the program apart from its build tools.
    fn targets(&self) -> Result<Vec<String>> {
        let config = cargo_config2::Config::load()?;
        let targets = config.build_target_for_cli(&self.selection.target)?;
        Ok(if targets.is_empty() { vec![config.host_triple()?.to_owned()] } else { targets })
    }

    /// The names of those that `--package` means. Cargo knows best, as a specification may be a pattern.
    fn chosen_packages(&self) -> Result<HashSet<String>> {
        if self.selection.package.is_empty() {
            return Ok(HashSet::new());
        }
        let mut tree = cargo("tree", self.selection, Some(&self.manifest));
        let listing =
            answer(tree.args(self.selection.package_flags()).args(["--depth=0", "--color=never"]))?;
        Ok(listing
            .lines()
            .filter_map(|line| line.split_whitespace().next())
            .map(str::to_owned)
            .collect())
    }

    fn is_counted(&self, artifact: &Artifact, chosen: &HashSet<String>) -> bool {
        let member = self.metadata.packages.iter().find(|member| member.id == artifact.package_id);
        self.selection.dependencies
            || member
                .is_some_and(|member| chosen.is_empty() || chosen.contains(member.name.as_str()))
    }

    fn run_build(&self, folder: &Path, targets: &[String]) -> Result<Vec<Artifact>> {
        let mut build = cargo("build", self.selection, Some(&self.manifest));
        build.args(self.selection.package_flags()).args(self.selection.build_flags());
        build.args(targets.iter().map(|target| format!("--target={target}")));
        // With LTO a binary's IR would have the code of its libraries again, and that of `std`.
        build.arg(format!("--config=profile.{}.lto=false", self.selection.profile()));
        build
            .env("CARGO_TARGET_DIR", folder)
            .env("CARGO_BUILD_BUILD_DIR", folder)
            .env("CARGO_INCREMENTAL", "0");
        wrapper::install(&mut build, self.selection.dependencies)?;
        let mut child =
            build.arg("--message-format=json-render-diagnostics").stdout(Stdio::piped()).spawn()?;
        let mut artifacts = Vec::new();
        for message in Message::parse_stream(BufReader::new(
            child.stdout.take().context("Cargo has no output")?,
        )) {
            if let Message::CompilerArtifact(artifact) = message? {
                artifacts.push(artifact);
            }
        }
        ensure!(child.wait()?.success(), "the build failed");
        Ok(artifacts)
    }
}

/// It runs in the current folder, so that both sides of a comparison get the same toolchain and settings.
fn cargo(subcommand: &str, selection: &Selection, manifest: Option<&Path>) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.arg(subcommand).args(selection.common_flags());
    if let Some(manifest) = manifest {
        command.arg("--manifest-path").arg(manifest);
    }
    command
}

/// What a program prints. Its errors go to the user as they are.
pub(super) fn answer(command: &mut Command) -> Result<String> {
    let program =
        Path::new(command.get_program()).file_stem().unwrap_or_default().display().to_string();
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("{program} does not start"))?;
    ensure!(output.status.success(), "{program} failed");
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
