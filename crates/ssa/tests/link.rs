//! Links modules, and looks at the text of the result.

use irstat_ssa::{LinkPurpose, Linked, Module, Numbering, TargetMismatch, link};

fn try_link(texts: &[&str]) -> Result<Linked, TargetMismatch> {
    let modules = Vec::from_iter(texts.iter().map(|text| Module::parse(text).unwrap().module));
    link(&Vec::from_iter(&modules), LinkPurpose::Compiling)
}

/// The linked text, which has each of `expected`.
#[track_caller]
fn check(texts: &[&str], expected: &[&str]) -> String {
    let mut linked = try_link(texts).unwrap();
    assert_eq!(linked.duplicates, []);
    assert_eq!(linked.module.verify(), Ok(()));
    let text = linked.module.print(Numbering::Consecutive);
    for part in expected {
        assert!(text.contains(part), "`{part}` is not in\n{text}");
    }
    text
}

#[test]
fn the_strongest_definition_stays_in_either_order() {
    let ascending = [
        "@v = extern_weak global i8",
        "@v = external global i8",
        "@v = available_externally global i8 1",
        "@v = linkonce global i8 2",
        "@v = weak global i8 3",
        "@v = common global i8 0",
        "@v = common global i64 0",
        "@v = global i8 4",
    ];
    for (index, &strong) in ascending.iter().enumerate() {
        for &weak in &ascending[..index] {
            assert_eq!(check(&[weak, strong], &[]).trim(), strong);
            assert_eq!(check(&[strong, weak], &[]).trim(), strong);
        }
    }
}

#[test]
fn a_second_strong_definition_is_told_of_and_dropped() {
    let linked = try_link(&["@v = global i8 1", "", "@v = global i8 2"]).unwrap();
    let [duplicate] = linked.duplicates[..] else { panic!("{:?}", linked.duplicates) };
    assert_eq!((duplicate.kept.module, duplicate.dropped.module), (0, 2));
    assert_eq!(linked.module.print(Numbering::Consecutive), "@v = global i8 1\n");
}

#[test]
fn only_a_modules_own_names_change() {
    let own = "@v = internal global i8 1\n@0 = private constant ptr @v";
    check(
        &[own, own, "@v = global i8 3"],
        &[
            "@0 = private constant ptr @v.module.1",
            "@\"0.module.2\" = private constant ptr @v.module.2",
            "@v = global i8 3",
        ],
    );
}

#[test]
fn types_with_one_name_are_shared_only_if_they_are_the_same() {
    check(
        &[
            "%0 = type { i8 }\n%s = type { %0 }\n@a = global %s zeroinitializer",
            "%0 = type { i64 }\n%s = type { %0 }\n@b = global %s zeroinitializer",
            "%0 = type { i64 }\n%s = type { %0 }\n@c = global %s zeroinitializer",
        ],
        &["%s.1 = type { %\"0.1\" }", "@a = global %s ", "@b = global %s.1 ", "@c = global %s.1 "],
    );
}

#[test]
fn a_repeated_comdat_loses_its_members_and_its_constructor() {
    let module = |value| {
        format!(
            "$v = comdat any\n@v = linkonce_odr global i8 {value}, comdat\n\
             @llvm.global_ctors = appending global [2 x {{ i32, ptr, ptr }}] [\
             {{ i32, ptr, ptr }} {{ i32 1, ptr @of_v, ptr @v }}, {{ i32, ptr, ptr }} {{ i32 2, ptr @own, ptr null }}]\n\
             define internal void @of_v() comdat($v) {{ ret void }}\n\
             define internal void @own() {{ ret void }}"
        )
    };
    let expected =
        ["global i8 1, comdat", "global [3 x", "ptr @of_v,", "ptr @own,", "ptr @own.module.2,"];
    let text = check(&[&module(1), &module(2)], &expected);
    assert_eq!(text.matches("$v = comdat").count(), 1);
}

#[test]
fn an_alias_keeps_the_weak_definition_beside_it() {
    check(
        &["@v = weak global i8 1\n@a = alias i8, ptr @v", "@v = global i8 2"],
        &[
            "@v.module.1 = private global i8 1",
            "@a = alias i8, ptr @v.module.1",
            "@v = global i8 2",
        ],
    );
}

#[test]
fn the_blocks_of_a_dropped_copy_have_no_address() {
    let module = |label| {
        format!(
            "@table = private constant ptr blockaddress(@f, %{label})\n\
             define linkonce_odr void @f() {{\n  br label %{label}\n{label}:\n  ret void\n}}"
        )
    };
    let expected = ["ptr blockaddress(@f, %one)", "@table.module.2 = private constant ptr poison"];
    check(&[&module("one"), &module("two")], &expected);
}

#[test]
fn groups_and_metadata_get_new_numbers_even_in_text_that_did_not_parse() {
    let module = |name, attribute, code| {
        format!(
            "define void @{name}() #0 !mark !0 {{\n  {code}\n}}\nattributes #0 = {{ {attribute} }}\n\
             !llvm.module.flags = !{{!1}}\n!names = !{{!0}}\n!0 = !{{!\"{name}\"}}\n!1 = !{{i32 1, !\"wchar_size\", i32 4}}"
        )
    };
    check(
        &[&module("a", "cold", "ret void"), &module("b", "hot", "ret i8 %lost")],
        &[
            "@b() #1 !mark !2",
            "#1 = { hot }",
            "!2 = !{!\"b\"}",
            "!names = !{!0, !2}",
            "flags = !{!1}",
        ],
    );
}

#[test]
fn modules_for_other_machines_do_not_link() {
    let triple = |triple| format!("target triple = \"{triple}\"");
    let error = try_link(&["", &triple("x86_64-linux"), &triple("aarch64-linux")]).err().unwrap();
    assert_eq!(error.modules, [1, 2]);
    let error = try_link(&[&triple("x86_64-linux"), "target datalayout = \"e-p:32:32\""]);
    assert_eq!(error.err().unwrap().targets, ["pointers of 64 bits", "pointers of 32 bits"]);
    check(&["", &triple("i686-linux"), &triple("i386-linux")], &["i686-linux"]);
}

#[test]
fn many_modules_can_each_have_their_own_of_one_name() {
    let texts = Vec::from_iter((1..=5000).map(|length| {
        format!("%t = type {{ [{length} x i8] }}\n@v = internal global %t zeroinitializer")
    }));
    let texts = Vec::from_iter(texts.iter().map(String::as_str));
    check(&texts, &["@v.module.5000 = internal global %t.4999 "]);
}
