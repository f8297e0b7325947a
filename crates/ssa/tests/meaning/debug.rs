use irstat_ssa::debug::{DebugKind, InlinedAt};
use irstat_ssa::{Node, Value};

use crate::{body, global, inst, parse};

const LOCATED: &str = "
define void @f(i8 %x) !dbg !0 {
  %slot = alloca i8, !dbg !1
  #dbg_declare(ptr %slot, !0, !DIExpression(), !1)
  call void @llvm.dbg.declare(metadata ptr %slot, metadata !0, metadata !DIExpression()), !dbg !1
  %nested = add i8 %x, 1, !dbg !2
  %site = call i8 @g(), !dbg !3
  ret void
}
!0 = distinct !DISubprogram(name: \"f\", line: 1)
!1 = !DILocation(line: 2, column: 7, scope: !0)
!2 = !DILocation(line: 3, scope: !0, inlinedAt: !1)
!3 = !DILocation(line: 4, scope: !0)";

#[test]
fn only_a_location_has_its_fields() {
    let module = parse(LOCATED);
    let location = |name| module.context.metadata.location(Node::parse(name).unwrap());
    let outer = location("!1").unwrap();
    assert_eq!((outer.line, outer.column, outer.scope), (2, 7, Node::parse("!0")));
    assert_eq!((outer.inlined_at, location("!2").unwrap().inlined_at), (None, Node::parse("!1")));
    assert_eq!((location("!0"), location("!9")), (None, None));
}

#[test]
fn inlining_adds_the_call_to_the_end_of_a_chain() {
    let mut module = parse(LOCATED);
    let (mut body, callee) = (body(&module).clone(), global(&module, "f"));
    let [slot, nested, site] = ["slot", "nested", "site"].map(|name| inst(&module, name));
    let context = &mut module.context;
    let mut inlined_at = InlinedAt::new(context, &body[site], callee);
    inlined_at.apply(context, &mut body, nested);
    inlined_at.apply(context, &mut body, slot);

    let location = |node: Option<Node>| context.metadata.location(node?);
    let chain =
        std::iter::successors(location(body[nested].location), |inner| location(inner.inlined_at));
    assert_eq!(Vec::from_iter(chain.map(|link| link.line)), [3, 2, 4]);
    assert_eq!(location(body[nested].location).unwrap().inlined_at, body[slot].location);
}

#[test]
fn a_value_is_described_in_the_form_of_its_declaration() {
    let mut module = parse(LOCATED);
    let (mut body, next) = (body(&module).clone(), inst(&module, "nested"));
    let is_declaration = |&inst: &_| body[inst].debug_kind() == Some(DebugKind::Declare);
    let [record, call] =
        Vec::from_iter(body.all_statements().filter(is_declaration)).try_into().unwrap();
    let context = &mut module.context;

    context.describe_value(&mut body, record, Value::Parameter(0), next);
    assert_eq!(context.find_global("llvm.dbg.value"), None);
    context.describe_value(&mut body, call, Value::Parameter(0), next);
    assert!(context.find_global("llvm.dbg.value").is_some());

    let described = body.previous_statement(next).unwrap();
    assert_eq!(body[described].debug_kind(), Some(DebugKind::Value));
    assert_eq!(body.operands(described)[0], Value::Parameter(0));
}
