//! Holds the counts of real WebAssembly to wabt's disassembly.

use std::collections::BTreeMap;

use crate::support::{EXAMPLES, json, path, shell};

fn assert_counts_as_listed(file: &str) {
    let mut listed = BTreeMap::<_, u64>::new();
    let listing = shell(".", &format!("wasm-objdump -d {file}"));
    for name in listing.lines().filter_map(|line| line.split_once('|')?.1.split_whitespace().next())
    {
        if !matches!(name, "end" | "else") && !name.starts_with("local[") {
            *listed.entry(name).or_default() += 1;
        }
    }
    assert!(listed.len() > 10);
    assert_eq!(json(&[file])["totals"]["opcodes"], serde_json::json!(listed), "{file}");
}

#[test]
#[ignore = "needs LLVM 22 and wabt"]
fn an_object_of_clangs_with_simd() {
    let folder = tempfile::tempdir().unwrap();
    shell(
        &folder,
        &format!("clang-22 --target=wasm32 -O3 -msimd128 -c {EXAMPLES}/sort.c -o sort.o"),
    );
    let file = path(&folder, "sort.o");
    assert_counts_as_listed(&file);
    let report = json(&[&file, "--by", "retained"]);
    assert!(report["proposals"].as_array().unwrap().contains(&"simd".into()));
    assert_eq!(report["functions"][0]["name"], "insertion_sort");
    assert_eq!(report["functions"][0]["retention"]["kept_by"], "export");
}

#[test]
#[ignore = "needs wabt and `cargo xtask dist`"]
fn the_modules_of_the_page() {
    let listing = shell(concat!(env!("CARGO_MANIFEST_DIR"), "/../dist"), "ls \"$PWD\"/*.wasm");
    listing.lines().for_each(assert_counts_as_listed);
}
