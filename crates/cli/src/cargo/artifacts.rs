//! Finds the IR of each crate that Cargo has built or found fresh.
//!
//! A target folder also has the IR of earlier builds with other features, and Cargo names a binary only
//! by its copy without a hash. So the right IR is the one beside a file that equals the artifact.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::{Artifact, TargetKind};
use walkdir::WalkDir;

/// All files of a target folder, by the path that their crate's IR would have.
pub(super) struct IrFiles(HashMap<PathBuf, Vec<PathBuf>>);

impl IrFiles {
    pub(super) fn in_folder(folder: &Path) -> Self {
        let mut outputs = HashMap::<_, Vec<_>>::new();
        for file in
            WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file())
        {
            let name = file.file_name().to_string_lossy();
            let stem = name.split('.').next().unwrap_or_default();
            for stem in [Some(stem), stem.strip_prefix("lib")].into_iter().flatten() {
                let ir = file.path().with_file_name(format!("{stem}.ll"));
                outputs.entry(ir).or_default().push(file.path().to_owned());
            }
        }
        outputs.retain(|ir, _| ir.exists());
        Self(outputs)
    }

    pub(super) fn of(&self, artifact: &Artifact) -> Option<PathBuf> {
        let product = artifact.executable.as_ref().or(artifact.filenames.first())?.as_std_path();
        let crate_name = artifact.target.name.replace('-', "_");
        let is_of_crate = |ir: &Path| {
            let stem = ir.file_stem().unwrap_or_default().to_string_lossy();
            stem.split('-').next() == Some(&crate_name)
        };
        let candidates = self.0.iter().filter(|(ir, _)| is_of_crate(ir));
        let own = candidates.filter(|(_, files)| files.iter().any(|file| is_same(file, product)));
        own.map(|(ir, _)| ir).min().cloned()
    }
}

fn is_same(file: &Path, other: &Path) -> bool {
    let size = |path: &Path| path.metadata().ok().map(|metadata| metadata.len());
    file == other || size(file) == size(other) && fs::read(file).ok() == fs::read(other).ok()
}

/// The same in every build, such as `parser` for a library and `bin/parse` for a binary.
pub(super) fn name(Artifact { target, profile, .. }: &Artifact) -> String {
    let kind = match target.kind.first() {
        Some(TargetKind::Test) => "test/",
        Some(TargetKind::Bench) => "bench/",
        Some(TargetKind::Example) => "example/",
        Some(TargetKind::Bin) if profile.test => "test/bin/",
        Some(TargetKind::Bin) => "bin/",
        _ if profile.test => "test/lib/",
        _ => "",
    };
    format!("{kind}{}", target.name)
}
