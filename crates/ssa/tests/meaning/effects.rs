use crate::{body, global, inst, parse};

#[derive(Debug, PartialEq)]
enum Freedom {
    Stays,
    Removable,
    Speculatable,
}
use Freedom::{Removable, Speculatable, Stays};

fn freedom_in(attributes: &str, instruction: &str) -> Freedom {
    let module = parse(&format!(
        "@pair = global [2 x i32] zeroinitializer, align 4
         @optional = extern_weak global i32
         declare i32 @reads() nounwind willreturn memory(read)
         declare i32 @may_loop() nounwind memory(none)
         declare i32 @may_throw() willreturn memory(none)
         declare i32 @sets_errno() nounwind willreturn memory(errnomem: write)
         declare i32 @total() nounwind willreturn speculatable memory(none)
         define void @f(i32 %x, ptr %p) {attributes} {{
           %slot = alloca i32, align 4
           %result = {instruction}
           ret void
         }}"
    ));
    let (context, body, inst) = (&module.context, body(&module), inst(&module, "result"));
    if context.is_speculatable(global(&module, "f"), body, inst) {
        Speculatable
    } else if context.is_removable(body, inst) {
        Removable
    } else {
        Stays
    }
}

#[track_caller]
fn check(instruction: &str, expected: Freedom) {
    assert_eq!(freedom_in("", instruction), expected);
}

#[test]
fn poison_may_be_speculated_and_undefined_behaviour_may_not() {
    check("add nsw i32 %x, 1", Speculatable);
    check("shl i32 1, %x", Speculatable);
    check("udiv i32 %x, -1", Speculatable);
    check("udiv i32 1, %x", Removable);
    check("urem i32 %x, 0", Removable);
    check("sdiv i32 %x, 3", Speculatable);
    check("sdiv i32 %x, -1", Removable);
    check("srem i32 7, -1", Speculatable);
    check("srem i32 -2147483648, -1", Removable);
}

#[test]
fn a_load_may_be_speculated_only_within_a_variable() {
    let at = |bytes| format!("load i32, ptr getelementptr inbounds (i8, ptr @pair, i64 {bytes})");
    check("load i32, ptr %slot", Speculatable);
    check(&at(4), Speculatable);
    check(&at(2), Removable);
    check(&at(8), Removable);
    check(&at(-4), Removable);
    check("load i64, ptr %slot, align 4", Removable);
    check("load i32, ptr %slot, align 8", Removable);
    check("load i32, ptr %p", Removable);
    check("load i32, ptr @optional", Removable);
    assert_eq!(freedom_in("sanitize_address", "load i32, ptr %slot"), Removable);
}

#[test]
fn accesses_that_others_can_see_stay() {
    check("alloca i8", Removable);
    check("load volatile i32, ptr %slot", Stays);
    check("load atomic i32, ptr %slot acquire, align 4", Stays);
    check("atomicrmw add ptr %p, i32 0 monotonic", Stays);
    check("va_arg ptr %p, i32", Stays);
}

#[test]
fn a_call_needs_every_promise() {
    check("call i32 @total()", Speculatable);
    check("call i32 @reads()", Removable);
    check("call i32 @may_loop()", Stays);
    check("call i32 @may_loop() willreturn", Removable);
    check("call i32 @may_throw()", Stays);
    check("call i32 @sets_errno()", Stays);
    check("call i32 %p()", Stays);
}

#[test]
fn an_unknown_bundle_may_write_unless_the_call_itself_says_otherwise() {
    check(r#"call i32 @reads() [ "state"(ptr %p) ]"#, Stays);
    check(r#"call i32 @total() [ "state"(ptr %p) ]"#, Stays);
    check(r#"call i32 @reads() memory(read) [ "state"(ptr %p) ]"#, Removable);
    check(r#"call i32 @reads() [ "deopt"(ptr %p) ]"#, Removable);
}
