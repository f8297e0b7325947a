use irstat_ssa::{Access, Convention, Key, MemoryEffects, Reserved, Shortfall, Type, Visibility};

use crate::{body, global, inst, parse};

fn memory(attributes: &str) -> MemoryEffects {
    let module = parse(&format!("declare void @f() #0\nattributes #0 = {{ {attributes} }}"));
    module.context.traits(global(&module, "f")).memory()
}

#[test]
fn a_location_overrides_the_default_access() {
    assert_eq!(memory("nounwind"), MemoryEffects::ANY);
    assert_eq!(memory("memory(none)"), MemoryEffects::NONE);
    assert_eq!(
        memory("memory(read, argmem: readwrite, inaccessiblemem: none)"),
        MemoryEffects {
            arguments: Access::all(),
            inaccessible: Access::empty(),
            other: Access::READ
        }
    );
    let writes_arguments = memory("memory(argmem: write)");
    assert!(writes_arguments.may_write() && !writes_arguments.may_read());
}

#[test]
fn unknown_locations_and_accesses_are_not_taken_for_harmless() {
    assert!(memory("memory(errnomem: write)").may_write());
    assert!(memory("memory(write, later_location: none)").other.contains(Access::WRITE));
    assert!(memory("memory(later_access)").may_write());
}

#[test]
fn older_words_mean_what_llvm_upgrades_them_to() {
    for (older, newer) in [
        ("readnone", "memory(none)"),
        ("readonly writeonly", "memory(none)"),
        ("argmemonly readonly", "memory(argmem: read)"),
        ("inaccessiblememonly", "memory(inaccessiblemem: readwrite)"),
        (
            "inaccessiblemem_or_argmemonly writeonly",
            "memory(argmem: write, inaccessiblemem: write)",
        ),
    ] {
        assert_eq!(memory(older), memory(newer), "{older}");
    }
}

#[test]
fn a_function_has_its_own_attributes_and_those_of_its_groups() {
    let module = parse(
        r#"declare void @f() cold #0
           declare void @g() "no-builtin-memset"
           declare void @h() "no-builtins"
           attributes #0 = { minsize "noinline"
                             "no-jump-tables"="true" "no-builtin-memset" "no-builtin-memcpy" }"#,
    );
    let [f, g, h] = ["f", "g", "h"].map(|name| module.context.traits(global(&module, name)));
    assert!(f.has(Key::Cold) && f.optimises_for_size() && !g.optimises_for_size());
    assert!(!f.has(Key::NoInline), "a string attribute is not the keyword that it spells");
    assert!(!f.allows_jump_tables() && g.allows_jump_tables());
    assert_eq!(f.builtin_restriction_beyond(g), Some("no-builtin-memcpy"));
    assert_eq!((g.builtin_restriction_beyond(f), f.builtin_restriction_beyond(h)), (None, None));
}

#[test]
fn denormal_modes_are_the_same_in_both_spellings() {
    let denormals = |attributes: &str| {
        let module = parse(&format!("declare void @f() {attributes}"));
        module.context.traits(global(&module, "f")).denormals()
    };
    for (newer, older) in [
        ("preservesign", r#""denormal-fp-math"="preserve-sign,preserve-sign""#),
        ("ieee|dynamic", r#""denormal-fp-math"="ieee,dynamic""#),
        ("float: positivezero", r#""denormal-fp-math-f32"="positive-zero""#),
        ("dynamic, float: ieee", r#""denormal-fp-math"="dynamic" "denormal-fp-math-f32"="ieee""#),
    ] {
        assert_eq!(denormals(&format!("denormal_fpenv({newer})")), denormals(older));
        assert_ne!(denormals(older), denormals(""));
    }
}

#[test]
fn features_of_other_targets_are_taken_as_they_are_listed() {
    let module = parse(
        r#"target triple = "aarch64-linux"
           declare void @plain()
           declare void @wide() "target-features"="+sve,+aes"
           declare void @narrow() "target-features"="-neon"
           declare void @tuned() "target-cpu"="apple-m1""#,
    );
    let [plain, wide, narrow, tuned] = ["plain", "wide", "narrow", "tuned"]
        .map(|name| module.context.target_features(global(&module, name)));
    assert_eq!((plain.beyond(wide), plain.beyond(tuned)), (None, None));
    assert_eq!(wide.beyond(plain), Some(Shortfall::Features(vec!["aes", "sve"])));
    assert_eq!(plain.beyond(narrow), Some(Shortfall::Features(vec!["neon"])));
    assert_eq!(tuned.beyond(plain), Some(Shortfall::Processor("apple-m1")));
}

#[test]
fn a_call_joins_its_promises_with_those_of_a_callee_of_its_type() {
    let module = parse(
        "declare i8 @g() nounwind memory(argmem: readwrite)
         define void @f() {
           %direct = call i8 @g() cold memory(read)
           %mistyped = call i16 @g()
           ret void
         }",
    );
    let traits = |name| module.context.call_traits(body(&module), inst(&module, name));
    assert!(traits("direct").has(Key::Cold) && traits("direct").has(Key::NoUnwind));
    assert_eq!(traits("direct").memory(), memory("memory(argmem: read)"));
    assert!(!traits("mistyped").has(Key::NoUnwind));
}

#[test]
fn a_changed_call_is_read_again() {
    let mut module = parse("declare i8 @g()\ndefine void @f() {\n%c = call i8 @g()\nret void\n}");
    let mut call = body(&module)[inst(&module, "c")];
    let context = &mut module.context;
    assert_eq!(
        context.list_traits(context.call(&call).unwrap().trailing).inline_cost_multiplier(),
        1
    );
    context.set_inline_cost_multiplier(&mut call, 4);
    assert_eq!(
        context.list_traits(context.call(&call).unwrap().trailing).inline_cost_multiplier(),
        4
    );
}

#[test]
fn a_header_says_how_values_are_passed() {
    let module = parse(
        "declare coldcc signext i8 @f(ptr byval(i64) align 16, ptr nonnull)
         declare x86_stdcallcc void @g()",
    );
    let context = &module.context;
    let [f, g] = ["f", "g"].map(|name| context.header(global(&module, name)).unwrap());
    assert_eq!(context.convention(f), Convention::Cold);
    assert_eq!(context.convention(g).keyword(context), "x86_stdcallcc");
    assert!(context.value_traits(f.leading).has(Key::SignExt));
    let [first, second] = [0, 1].map(|index| context.value_traits(f.arguments[index]));
    assert_eq!((first.copied_type(), first.alignment()), (Some(Type::I64), Some(16)));
    assert_eq!((second.copied_type(), second.has(Key::NonNull)), (None, true));
}

#[test]
fn variables_and_functions_are_placed_alike() {
    let module = parse(
        r#"@v = hidden thread_local global i8 0, section ".mine", comdat($group), align 8
           @llvm.global_ctors = appending global [0 x i8] zeroinitializer
           define void @f() section ".hot" comdat align 32 { ret void }"#,
    );
    let (context, v, f) = (&module.context, global(&module, "v"), global(&module, "f"));
    let placement =
        |global| (context.section(global), context.comdat(global), context.alignment(global));
    assert_eq!(placement(v), (Some(".mine"), Some("group"), Some(8)));
    assert_eq!(placement(f), (Some(".hot"), Some("f"), Some(32)));
    assert_eq!(context.visibility(v), Visibility::Hidden);
    assert!(context.is_dso_local(v) && context.is_thread_local(v) && !context.is_dso_local(f));
    assert_eq!(
        context.reserved(global(&module, "llvm.global_ctors")),
        Some(Reserved::Constructors)
    );
    assert_eq!(context.reserved(v), None);
}

#[test]
fn content_is_fixed_only_if_nothing_can_replace_it() {
    let module = parse(
        "@fixed = linkonce_odr constant i8 1
         @variable = global i8 1
         @replaceable = weak constant i8 1
         @loaded = externally_initialized constant i8 1",
    );
    let is_fixed = |name| module.context.fixed_content(global(&module, name)).is_some();
    assert_eq!(
        ["fixed", "variable", "replaceable", "loaded"].map(is_fixed),
        [true, false, false, false]
    );
}
