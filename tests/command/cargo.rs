//! `cargo irstat` in a virtual workspace, and the recipe for CI that the manual gives.

use serde_json::{Value, json};

use crate::support::scratch::Scratch;

const COMMIT: &str =
    "git add -A; git -c user.name=irstat -c user.email=irstat@localhost commit -qm Change";

const ONE_COPY: &str = "fn main() { shapes::largest(&[outside::one()]); macros::nothing!(); }";
const TWO_COPIES: &str =
    "fn main() { shapes::largest(&[outside::one()]); shapes::largest(&['a']); }";

fn workspace() -> Scratch {
    let package =
        |name: &str, rest: &str| format!("[package]\nname = '{name}'\nedition = '2021'\n{rest}");
    let dependencies = "[features]\nmore = []\n[dependencies]\nshapes.path = '../shapes'\n\
                        macros.path = '../macros'\noutside.path = '../outside'";
    let scratch = Scratch::with(&[
        (".gitignore", "target"),
        (
            "Cargo.toml",
            "[workspace]\nresolver = '2'\nmembers = ['my-app', 'shapes', 'macros']\nexclude = ['outside']",
        ),
        ("my-app/Cargo.toml", &package("my-app", dependencies)),
        ("my-app/build.rs", "fn main() {}"),
        ("my-app/src/main.rs", ONE_COPY),
        ("shapes/Cargo.toml", &package("shapes", "")),
        (
            "shapes/src/lib.rs",
            "pub fn largest<T: Copy>(all: &[T]) -> T { all[0] }\npub fn plain() {}",
        ),
        ("macros/Cargo.toml", &package("macros", "[lib]\nproc-macro = true")),
        (
            "macros/src/lib.rs",
            "#[proc_macro] pub fn nothing(input: proc_macro::TokenStream) -> proc_macro::TokenStream { input }",
        ),
        ("outside/Cargo.toml", &package("outside", "")),
        ("outside/src/lib.rs", "pub fn one() -> u8 { 1 }"),
    ]);
    scratch.run(&format!("git init -q; cargo generate-lockfile --offline; {COMMIT}"));
    scratch
}

fn group<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["groups"].as_array().unwrap().iter().find(|group| group["name"] == name).unwrap()
}

#[test]
fn the_crates_of_the_program_are_counted_by_generic() {
    let scratch = workspace();
    let report = scratch.json("cargo irstat");
    assert_eq!(report["files"], json!(["bin/my-app", "shapes"]));
    assert_eq!(group(&report, "shapes::largest")["copies"], 1);

    // The folder now has the IR of two builds, and nothing is left to build.
    scratch.write("my-app/src/main.rs", &format!("{ONE_COPY} #[cfg(feature = \"more\")] #[no_mangle] fn more() {{}} #[cfg(feature = \"more\")] #[used] static KEEP: fn() = more;"));
    let definitions = |flags: &str| {
        scratch.json(&format!("cargo irstat {flags}"))["definitions"].as_u64().unwrap()
    };
    let (plain, more) = (definitions(""), definitions("--features more"));
    assert_eq!((more, definitions(""), definitions("--features more")), (plain + 1, plain, more));

    assert_eq!(scratch.json("cargo irstat -p my-app")["files"], json!(["bin/my-app"]));
    assert_eq!(
        scratch.json("cargo irstat --deps")["files"],
        json!(["bin/my-app", "outside", "shapes"])
    );
    assert_eq!(scratch.run("ls target"), "irstat\n");

    scratch.write("shapes/src/lib.rs", "mistake");
    let broken = scratch.attempt("cargo irstat");
    assert!(broken.status == 2 && broken.stderr.contains("shapes/src/lib.rs:1"), "{broken:?}");
}

#[test]
fn a_change_is_explained_against_a_revision_and_by_the_recipe() {
    let scratch = workspace();
    scratch.write("my-app/src/main.rs", TWO_COPIES);
    let state = || scratch.run("git status --porcelain; git worktree list; git rev-parse HEAD");
    let before = state();
    let comparison = scratch.json("cargo irstat --against HEAD");
    assert_eq!(group(&comparison, "shapes::largest")["copies"], json!({ "before": 1, "after": 2 }));
    assert_eq!(state(), before);
    assert_eq!(scratch.attempt("cargo irstat --against no-such-branch").status, 2);

    // As a pull request is checked out: its merge into the base, with one step of history.
    scratch.run(&format!(
        "git checkout -qb change; {COMMIT}; git checkout -q -; \
         git -c user.name=irstat -c user.email=irstat@localhost merge -q --no-ff -m Merge change; \
         git clone -q --depth 2 file://$PWD target/runner"
    ));
    let recipe = include_str!("../../docs/builds.md")
        .lines()
        .find_map(|line| line.strip_prefix("  run: "))
        .unwrap();
    for _ in ["cold", "warm"] {
        let printed = scratch.attempt(&format!(
            "cd target/runner; export GITHUB_STEP_SUMMARY=../summary; : > ../summary; {recipe}"
        ));
        assert!(
            printed.status == 3 && printed.stderr.contains("past the limit of 2%"),
            "{printed:?}"
        );
        assert!(scratch.run("cat target/summary").contains("| `shapes::largest` |"));
    }
}
