//! Compiles real programs, fetched as crates, into the benchmark's inputs.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

const MANIFEST: &str = r#"
package = { name = "sources", edition = "2021" }
lib.path = "none.rs"
dependencies = { libsqlite3-sys = "=0.30.1", regex-syntax = "=0.8.5" }
[workspace]
"#;

/// Each file with the command that writes it to standard output.
const INPUTS: &[(&str, &str)] = &[
    ("sqlite-O0g.ll", "$CLANG -O0 -g"),
    ("sqlite-O2.ll", "$CLANG -O2"),
    (
        "sqlite.log",
        "$CLANG -O2 -mllvm -print-changed=quiet 2>&1 | head -c 100000000 | sed '$d' | tac | sed '1,/^\\*\\*\\* IR/d' | tac",
    ),
    ("regex-syntax.ll", "$RUSTC"),
    ("regex-syntax-renamed.ll", "$RUSTC -C metadata=other"),
];

pub(super) fn make(shell: &Shell, folder: &Path) -> Result<()> {
    let _folder = shell.push_dir(folder);
    if !shell.path_exists("vendor") {
        shell.write_file("Cargo.toml", MANIFEST)?;
        cmd!(shell, "cargo vendor --quiet --respect-source-config").ignore_stdout().run()?;
    }
    let clang = "clang-22 -w -S -emit-llvm vendor/libsqlite3-sys/sqlite3/sqlite3.c -o -";
    let rustc = "rustc --edition 2021 --crate-type lib --crate-name regex_syntax --cap-lints allow -g \
                 --cfg 'feature=\"std\"' --emit=llvm-ir=- vendor/regex-syntax/src/lib.rs";
    for (file, command) in INPUTS.iter().filter(|(file, _)| !shell.path_exists(file)) {
        let command = command.replace("$CLANG", clang).replace("$RUSTC", rustc);
        let script = format!("{command} > partial && mv partial {file}");
        cmd!(shell, "sh -c {script}").run()?;
    }
    Ok(())
}
