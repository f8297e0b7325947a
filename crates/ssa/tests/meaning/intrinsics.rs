use irstat_ssa::{Arithmetic, Extreme, Intrinsic, MathFunction, Opcode, Reduction};

use crate::{body, inst, parse};

#[test]
fn types_do_not_change_which_intrinsic_a_name_is() {
    let unsigned_product = Arithmetic { opcode: Opcode::Mul, is_signed: false };
    for (name, intrinsic) in [
        ("llvm.lifetime.start", Intrinsic::LifetimeStart),
        ("llvm.lifetime.start.p0i8", Intrinsic::LifetimeStart),
        ("llvm.umul.with.overflow.v4i32", Intrinsic::WithOverflow(unsigned_product)),
        ("llvm.smax.i64", Intrinsic::Extreme(Extreme::SIGNED_MAXIMUM)),
        ("llvm.vector.reduce.xor.v8i8", Intrinsic::Reduce(Reduction::Binary(Opcode::Xor))),
        ("llvm.experimental.noalias.scope.decl", Intrinsic::NoAliasScopeDeclaration),
        ("llvm.allow.runtime.check", Intrinsic::AllowCheck),
        ("\"llvm.ssa.copy.s_class.std::pairs\"", Intrinsic::SsaCopy),
    ] {
        assert_eq!(Intrinsic::named(name), Some(intrinsic), "{name}");
    }
}

#[test]
fn a_longer_name_is_not_taken_for_a_shorter_one() {
    for (name, intrinsic) in [
        ("llvm.round.f32", Intrinsic::Math(MathFunction::Round)),
        ("llvm.roundeven.f32", Intrinsic::Math(MathFunction::RoundEven)),
        ("llvm.memcpy.p0.p0.i64", Intrinsic::MemCopy { is_inline: false }),
        ("llvm.memcpy.inline.p0.p0.i64", Intrinsic::MemCopy { is_inline: true }),
        ("llvm.memcpy.element.unordered.atomic.p0.p0.i32", Intrinsic::Unknown),
        ("llvm.memset.pattern.p0.i32.i64", Intrinsic::Unknown),
        ("llvm.", Intrinsic::Unknown),
    ] {
        assert_eq!(Intrinsic::named(name), Some(intrinsic), "{name}");
    }
}

#[test]
fn only_a_call_of_an_llvm_name_is_an_intrinsic() {
    let module = parse(
        "define void @f() {
           %undeclared = call i8 @llvm.ctpop.i8(i8 1)
           %ordinary = call i8 @ctpop(i8 1)
           %address = ptrtoint ptr @llvm.ctpop.i8 to i64
           ret void
         }",
    );
    let intrinsic = |name| module.context.intrinsic(body(&module), inst(&module, name));
    assert_eq!(
        ["undeclared", "ordinary", "address"].map(intrinsic),
        [Some(Intrinsic::CountOnes), None, None]
    );
}
