//! Holds counts to what LLVM itself makes of the same text.

use crate::support::{EXAMPLES, json, path, shell};
use serde_json::Value;

/// Each function's instructions, blocks, loads and stores.
type Sizes = Vec<(String, [u64; 4])>;

fn sizes(report: &Value) -> Sizes {
    let size = |function: &Value| {
        let numbers = [
            &function["instructions"],
            &function["blocks"],
            &function["opcodes"]["load"],
            &function["opcodes"]["store"],
        ];
        (
            function["name"].as_str().unwrap().to_owned(),
            numbers.map(|number| number.as_u64().unwrap_or(0)),
        )
    };
    let mut sizes: Vec<_> = report["functions"].as_array().unwrap().iter().map(size).collect();
    sizes.sort();
    sizes
}

fn sizes_by_opt(file: &str) -> Sizes {
    let command = format!("opt-22 {file} -disable-output -passes='print<func-properties>' 2>&1");
    let printed = shell(".", &command);
    let size = |section: &str| {
        let number = |key: &str| {
            section
                .lines()
                .find_map(|line| line.strip_prefix(key)?.strip_prefix(": ")?.parse().ok())
        };
        let keys = ["TotalInstructionCount", "BasicBlockCount", "LoadInstCount", "StoreInstCount"];
        (section.split("':").next().unwrap().to_owned(), keys.map(|key| number(key).unwrap()))
    };
    let mut sizes: Vec<_> = printed.split("for function '").skip(1).map(size).collect();
    sizes.sort();
    sizes
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_examples_count_as_opt_counts_them() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["sort-O0.ll", "sort-O2.ll", "sort-32.ll", "shapes.ll", "scores.ll", "scores-32.ll"]
    {
        // The analysis that judges here leaves out unreachable blocks, and `optnone` functions.
        shell(
            &folder,
            &format!(
                "sed 's/ optnone//' {EXAMPLES}/{name} | opt-22 -S -passes=unreachableblockelim -o {name}"
            ),
        );
        let file = path(&folder, name);
        assert_eq!(sizes(&json(&[&file])), sizes_by_opt(&file), "{name}");
    }
}
