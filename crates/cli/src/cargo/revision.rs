//! Writes the files of a commit into a folder, through an index of its own. The user's tree, index and
//! list of worktrees stay as they are, and a file that did not change keeps its time, so that Cargo
//! does not build it again.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::project::answer;

/// Gives the path that `manifest` has in the folder.
pub(super) fn check_out(revision: &str, manifest: &Path, folder: &Path) -> Result<PathBuf> {
    let project = manifest.parent().context("the manifest is in no folder")?;
    let root = answer(git(project).args(["rev-parse", "--show-toplevel"]));
    let root = PathBuf::from(root.context("`--against` takes a git repository")?.trim_end());
    let commit = format!("{revision}^{{commit}}");
    let commit =
        answer(git(&root).args(["rev-parse", "--verify", "--quiet", "--end-of-options", &commit]))
            .ok()
            .with_context(|| {
                format!("git has no commit `{revision}`: in a shallow clone, fetch it first")
            })?;
    let tree = path::absolute(folder)?.join("tree");
    write_tree(&root, commit.trim_end(), &tree, &tree.with_file_name("indices"))?;

    let inside = manifest.canonicalize()?.strip_prefix(root.canonicalize()?)?.to_owned();
    ensure!(tree.join(&inside).exists(), "{revision} has no {}", inside.display());
    Ok(tree.join(inside))
}

/// Submodules come from the user's own clones of them.
fn write_tree(repository: &Path, commit: &str, tree: &Path, indices: &Path) -> Result<()> {
    fs::create_dir_all(tree)?;
    fs::create_dir_all(indices)?;
    let mut read_tree = git(repository);
    read_tree.env("GIT_INDEX_FILE", indices.join(".index")).arg("--work-tree").arg(tree);
    answer(read_tree.args([
        "read-tree",
        "--reset",
        "-u",
        "--no-sparse-checkout",
        "--no-recurse-submodules",
        commit,
    ]))?;
    let entries = answer(git(repository).args(["ls-tree", "-r", "-d", "-z", commit]))?;
    let submodules = entries
        .split('\0')
        .filter_map(|entry| entry.strip_prefix("160000 commit ")?.split_once('\t'));
    for (commit, path) in submodules.filter(|(_, path)| repository.join(path).join(".git").exists())
    {
        write_tree(&repository.join(path), commit, &tree.join(path), &indices.join(path))?;
    }
    Ok(())
}

fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder);
    git
}
