//! What only a real folder shows: links, and files that are gzipped.

use serde_json::json;

use crate::support::scratch::Scratch;

const ONE: &str = "define void @f() { ret void }";

#[test]
fn a_file_that_is_reached_twice_counts_once() {
    let scratch = Scratch::with(&[("build/a.ll", ONE)]);
    let report =
        scratch.json("ln -s a.ll build/link.ll; irstat build build/a.ll ./build/../build/a.ll");
    assert_eq!(
        (&report["totals"]["instructions"], &report["files"]),
        (&json!(1), &json!(["build/a.ll"]))
    );
    assert_eq!(report["skipped"][0]["files"].as_array().unwrap().len(), 3);
}

#[test]
fn gzip_is_opened_to_a_limit_and_a_cut_is_noticed() {
    let scratch = Scratch::with(&[("build/a.ll", ONE)]);
    assert_eq!(scratch.json("gzip build/a.ll; irstat build")["totals"]["instructions"], 1);
    for (line, status, message) in [
        ("head -c 30 build/a.ll.gz | irstat", 1, "cut off"),
        ("cat build/a.ll.gz | gzip | gzip | gzip | gzip | irstat", 2, "limit of 4 wrappers"),
    ] {
        let printed = scratch.attempt(line);
        assert!(printed.status == status && printed.stderr.contains(message), "{printed:?}");
    }
}

#[test]
fn long_names_are_shortened_to_the_terminal() {
    let name = |leaf: &str| format!("tree<{}{leaf}>::insert", "pair<long, long>, ".repeat(30));
    let module = |leaves: &[&str]| {
        String::from_iter(
            leaves.iter().map(|leaf| ONE.replace("@f", &format!("@\"{}\"", name(leaf))) + "\n"),
        )
    };
    let scratch = Scratch::with(&[("before.ll", ONE), ("after.ll", &module(&["apple", "pear"]))]);
    let table = scratch.run("COLUMNS=90 irstat diff before.ll after.ll");
    assert!(table.lines().all(|line| line.chars().count() <= 90), "{table}");
    assert!(table.contains("apple") && table.contains("pear"), "{table}");
}
