use irstat_ssa::evaluate::{self, Int, Number, NumberType, Outcome};
use irstat_ssa::{Flags, Numbering, Opcode, Printer, Value};

use crate::{body, inst, parse};

#[track_caller]
fn check(instruction: &str, expected: &str) {
    let mut module = parse(&format!("define void @f() {{\n%result = {instruction}\nret void\n}}"));
    let (body, inst) = (body(&module).clone(), inst(&module, "result"));
    let outcome = module.context.evaluate(&body[inst], body.operands(inst));
    let mut printer = Printer::new(&module, Numbering::Kept);
    printer.enter(&body);
    let found = match outcome {
        Some(Outcome::Value(value)) => printer.name(Value::Const(value)),
        Some(Outcome::BrokenPromise(value)) => {
            format!("poison, or {}", printer.name(Value::Const(value)))
        }
        Some(Outcome::Poison) => "poison".to_owned(),
        Some(Outcome::Undefined(behaviour)) => format!("{behaviour:?}"),
        None => "unknown".to_owned(),
    };
    assert_eq!(found, expected);
}

#[test]
fn only_division_has_undefined_behaviour() {
    check("udiv i8 1, 0", "DivisionByZero");
    check("srem i8 1, 0", "DivisionByZero");
    check("sdiv i8 -128, -1", "DivisionOverflow");
    check("srem i128 -170141183460469231731687303715884105728, -1", "DivisionOverflow");
    check("udiv i8 1, poison", "DivisionByPoison");
    check("udiv i8 poison, 1", "poison");
    check("shl i8 1, 8", "poison");
    check("fptosi double 128.0 to i8", "poison");
    check("fptoui double -1.0 to i8", "poison");
    check("fdiv double 1.0, 0.0", "0x7FF0000000000000");
}

#[test]
fn a_broken_promise_keeps_the_plain_result() {
    check("add nsw i8 127, 1", "poison, or -128");
    check("add nuw i8 127, 1", "-128");
    check("sub nuw i8 0, 1", "poison, or -1");
    check("mul nsw i8 16, 8", "poison, or -128");
    check("shl nsw i8 64, 1", "poison, or -128");
    check("shl nuw i8 64, 1", "-128");
    check("ashr exact i8 -3, 1", "poison, or -2");
    check("lshr exact i8 0, 7", "0");
    check("sdiv exact i8 -7, 2", "poison, or -3");
    check("or disjoint i8 3, 1", "poison, or 3");
    check("trunc nuw i16 256 to i8", "poison, or 0");
    check("trunc nsw i16 -1 to i8", "-1");
    check("zext nneg i8 -1 to i16", "poison, or 255");
    check("icmp samesign ult i8 1, -1", "poison, or true");
    check("fdiv ninf double 1.0, 0.0", "poison, or 0x7FF0000000000000");
    check("call i8 @llvm.abs.i8(i8 -128, i1 true)", "poison, or -128");
    check("call i8 @llvm.ctlz.i8(i8 0, i1 true)", "poison, or 8");
    check("call i8 @llvm.ctlz.i8(i8 0, i1 false)", "8");
}

#[test]
fn numbers_have_their_own_width() {
    check("srem i7 -7, 2", "-1");
    check("fptoui double -0.5 to i8", "0");
    check("sitofp i64 16777217 to float", "0x4170000000000000");
    check("bitcast float 1.0 to i32", "1065353216");
    check("call i24 @llvm.cttz.i24(i24 0, i1 false)", "24");
    check("call i16 @llvm.bswap.i16(i16 1)", "256");
    check("call i8 @llvm.umin.i8(i8 -1, i8 1)", "1");
    check("call {i8, i1} @llvm.umul.with.overflow.i8(i8 16, i8 17)", "{ i8 16, i1 true }");
}

#[test]
fn what_is_not_sure_is_unknown() {
    check("fdiv double 0.0, 0.0", "unknown");
    check("bitcast double 0x7FF8000000000001 to i64", "unknown");
    check("fcmp uno double 0x7FF8000000000001, 0.0", "true");
    check("add i8 undef, 1", "unknown");
    check("zext i8 1 to i256", "unknown");
    check("call i16 @llvm.smax.i8(i8 1, i8 2)", "unknown");
    check("call i8 @llvm.smax.i8(i8 1)", "unknown");
}

#[test]
fn numbers_need_no_module() {
    let byte = |value| Number::Int(Int::new(value, 8).unwrap());
    let plain = Flags::empty();
    assert_eq!(
        evaluate::binary(Opcode::Add, plain, byte(200), byte(100)),
        Some(Outcome::Value(byte(44)))
    );
    assert_eq!(evaluate::binary(Opcode::Add, plain, byte(1), Number::Double(1.0)), None);
    assert_eq!(
        evaluate::cast(Opcode::FPToSI, plain, Number::Double(1.0), NumberType::Int(0)),
        None
    );
    let quotient = evaluate::binary(Opcode::FDiv, plain, Number::Single(0.0), Number::Single(0.0));
    assert!(matches!(quotient, Some(Outcome::Value(number)) if number.is_nan()));
}
