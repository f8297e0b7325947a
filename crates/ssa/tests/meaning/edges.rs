use cranelift_entity::EntitySet;
use expect_test::expect;
use irstat_ssa::analysis::reachable;
use irstat_ssa::{Block, Module, Numbering, Type};

use crate::{body, global, parse};

const SWITCH: &str = "
define i8 @f(i8 %x) {
entry:
  switch i8 %x, label %other [ i8 1, label %join  i8 2, label %join ], !prof !0
other:
  br label %join
join:
  %result = phi i8 [ 1, %entry ], [ 1, %entry ], [ 2, %other ]
  ret i8 %result
}
!0 = !{!\"branch_weights\", !\"expected\", i32 1, i32 -1, i32 3}";

fn blocks(module: &Module) -> [Block; 3] {
    Vec::from_iter(body(module).blocks()).try_into().unwrap()
}

#[test]
fn a_known_condition_picks_a_case_or_the_default() {
    let mut module = parse(SWITCH);
    let [entry, other, join] = blocks(&module);
    let [listed, unlisted] = [2, 3].map(|value| module.context.int(Type::I8, value));
    let (context, body) = (&module.context, body(&module));
    let switch = body.terminator(entry);
    assert_eq!(context.taken_successor(body, switch, listed), Some(join));
    assert_eq!(context.taken_successor(body, switch, unlisted), Some(other));
    assert_eq!(context.only_successor(body, switch), None);
    assert_eq!(context.branch_weights(&body[switch]), Some(vec![1, u32::MAX, 3]));
}

#[test]
fn a_walk_finds_only_what_lies_ahead() {
    let module = parse(SWITCH);
    let [_, other, join] = blocks(&module);
    let reached: EntitySet<_> = reachable([other], |block| body(&module).successors(block));
    assert_eq!(Vec::from_iter(reached.iter()).len(), 2);
    assert!(reached.contains(other) && reached.contains(join));
}

#[test]
fn phis_follow_the_edges_that_are_left() {
    let mut module = parse(SWITCH);
    let ([entry, _, join], function) = (blocks(&module), global(&module, "f"));
    let body = module.bodies[function].as_mut().unwrap();
    assert!(!body.merge_into_predecessor(join));
    body.make_jump(body.terminator(entry), join);
    assert_eq!(body.remove_unreachable_blocks(&mut module.context), 1);
    assert_eq!(body.incoming(body.phis(join).next().unwrap()).count(), 1);
    assert!(body.merge_into_predecessor(join));
    module.verify().unwrap();
    expect![[r#"
        define i8 @f(i8 %x) {
        entry:
          ret i8 1
        }

        !0 = !{!"branch_weights", !"expected", i32 1, i32 -1, i32 3}
    "#]]
    .assert_eq(&module.print(Numbering::Kept));
}
