//! Holds the inliner's rules for attributes to `opt`'s, on every pair of a caller and a callee.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;

use crate::support::{IRSTAT, path, shell};

/// Each row has attributes that bear on one another.
const ROWS: &[&[&str]] = &[
    &["ssp", "sspstrong", "sspreq"],
    &["mustprogress", "noimplicitfloat", "speculative_load_hardening", "null_pointer_is_valid"],
    &["sanitize_address", "sanitize_hwaddress", "sanitize_memory", "sanitize_memtag"],
    &["sanitize_numerical_stability", "sanitize_thread", "sanitize_type", "sanitize_alloc_token"],
    &["sanitize_realtime", "sanitize_realtime_blocking", "safestack", "shadowcallstack"],
    &["noprofile", "strictfp", r#""use-sample-profile""#, r#""loader-replaceable""#],
    &[r#""no-builtins""#, r#""no-builtin-memcpy""#, r#""no-builtin-memset""#],
    &[r#""no-nans-fp-math"="true""#, r#""no-nans-fp-math"="false""#],
    &[r#""no-infs-fp-math"="true""#, r#""no-signed-zeros-fp-math"="true""#],
    &[r#""less-precise-fpmad"="true""#, r#""profile-sample-accurate"="true""#],
    &[r#""no-jump-tables"="true""#, r#""no-jump-tables"="false""#],
    &[r#""probe-stack"="inline-asm""#, r#""probe-stack"="probe""#],
    &[r#""stack-probe-size"="900""#, r#""stack-probe-size"="8192""#],
    &[r#""min-legal-vector-width"="64""#, r#""min-legal-vector-width"="512""#],
    &[
        r#""sign-return-address"="all" "sign-return-address-key"="a_key""#,
        r#""sign-return-address"="all" "sign-return-address-key"="b_key""#,
        r#""sign-return-address"="non-leaf" "sign-return-address-key"="a_key""#,
        r#""branch-protection-pauth-lr""#,
    ],
    &[
        r#""denormal-fp-math"="ieee""#,
        r#""denormal-fp-math"="preserve-sign""#,
        r#""denormal-fp-math"="positive-zero,ieee""#,
        r#""denormal-fp-math"="dynamic""#,
        r#""denormal-fp-math"="dynamic,ieee""#,
        r#""denormal-fp-math"="preserve-sign,dynamic""#,
        r#""denormal-fp-math-f32"="preserve-sign""#,
        r#""denormal-fp-math"="dynamic" "denormal-fp-math-f32"="ieee""#,
    ],
    &[
        r#""target-cpu"="x86-64""#,
        r#""target-cpu"="haswell""#,
        r#""target-cpu"="haswell" "target-features"="-sse4.1""#,
        r#""target-features"="+avx512f,-avx2""#,
        r#""target-features"="+avx,+cx16,+sahf""#,
        r#""target-features"="-sse,+soft-float""#,
        r#""target-features"="+retpoline""#,
    ],
];

#[test]
#[ignore = "needs LLVM 22"]
fn attributes_conflict_and_merge_as_in_opt() {
    let mut module = String::new();
    for (number, row) in ROWS.iter().enumerate() {
        let choices = || row.iter().chain(&[""]).enumerate();
        for (inner, of_callee) in choices() {
            // `alwaysinline` overrules conflicts, and so shows what is merged in spite of them.
            for force in ["", "alwaysinline"] {
                let callee = format!("@callee{number}.{inner}{force}");
                _ = writeln!(module, "define void {callee}() {force} {of_callee} {{ ret void }}");
                for (outer, of_caller) in choices() {
                    let caller = format!("{callee}.in{outer}");
                    _ = writeln!(
                        module,
                        "define void {caller}() {of_caller} {{\ncall void {callee}()\nret void\n}}"
                    );
                }
            }
        }
    }
    compare(&module);
}

#[test]
#[ignore = "needs LLVM 22"]
fn each_processor_has_the_features_that_opt_gives_it() {
    let help = shell(".", "llc-22 -mtriple=x86_64 -mattr=help 2>&1");
    let (_, features) = help.split_once("Available features").unwrap();
    let rows = features.lines().filter_map(|line| line.split_once(" - "));
    // The others are modes, and tuning that no front end writes.
    let is_extension = |about: &str| {
        ["Enable ", "Support "].iter().any(|verb| about.starts_with(verb))
            && !about.contains("256-bit")
            && !about.contains("generation of")
    };
    let features: Vec<_> =
        rows.filter(|(_, about)| is_extension(about)).map(|(name, _)| name.trim()).collect();
    let complaint = shell(".", "clang-22 -march=none -fsyntax-only -xc /dev/null 2>&1 || true");
    let processors: Vec<_> = complaint.split_once("are: ").unwrap().1.trim().split(", ").collect();
    assert!(features.len() > 80 && processors.len() > 50);

    let with_feature = |feature| format!(r#""target-features"="+{feature}""#);
    let mut module = String::new();
    let mut calls = String::new();
    for &feature in &features {
        _ = writeln!(
            module,
            "define void @needs.{feature}() {} {{ ret void }}",
            with_feature(feature)
        );
        _ = writeln!(calls, "call void @needs.{feature}()");
    }
    let by_processor = processors.iter().map(|processor| format!(r#""target-cpu"="{processor}""#));
    for (number, target) in by_processor.chain(features.into_iter().map(with_feature)).enumerate() {
        _ = writeln!(module, "define void @caller{number}() {target} {{\n{calls}ret void\n}}");
    }
    compare(&module);
}

fn compare(module: &str) {
    let folder = tempfile::tempdir().unwrap();
    let module = format!("target triple = \"x86_64-unknown-linux-gnu\"\n{module}");
    fs::write(path(&folder, "in.ll"), module).unwrap();
    shell(&folder, &format!("{IRSTAT} in.ll --passes inline --emit out.ll"));
    let ours = functions(&shell(&folder, "opt-22 -S out.ll"));
    let theirs = functions(&shell(&folder, "opt-22 -S -passes=inline in.ll"));
    assert!(!theirs.is_empty() && ours.keys().eq(theirs.keys()));
    for (name, theirs) in &theirs {
        let differences: Vec<_> = ours[name].symmetric_difference(theirs).collect();
        assert!(
            differences.is_empty(),
            "{name} differs in {differences:?}, where opt has {theirs:?}"
        );
    }
}

/// By name, the attributes of each function that `opt` printed, and the callees that it has left.
fn functions(text: &str) -> BTreeMap<String, BTreeSet<String>> {
    let groups =
        text.lines().filter_map(|line| line.strip_prefix("attributes ")?.split_once(" = "));
    let groups: BTreeMap<_, _> = groups.collect();
    let definitions = text.split("define void ").skip(1).map(|rest| {
        let (name, rest) = rest.split_once("() ").unwrap();
        let (header, body) = rest.split_once('{').unwrap();
        let attributes = groups.get(header.trim()).copied().unwrap_or_default();
        let attributes = attributes.trim_matches(['{', '}']).split_whitespace();
        let callees = body.split_whitespace().filter(|word| word.starts_with('@'));
        (name.to_owned(), attributes.chain(callees).map(str::to_owned).collect())
    });
    definitions.collect()
}
