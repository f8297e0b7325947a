//! Keeps what is known about aliasing, which holds only within one run of the callee.
//!
//! Each copy gets scopes of its own in the place of the callee's. A `noalias` parameter becomes one more:
//! the accesses through it are in that scope, and those that cannot be through it say so.

use irstat_ssa::analysis::reachable;
use irstat_ssa::{
    Argument, Body, Constant, Context, Global, Inst, Intrinsic, IntrinsicInserter, Key,
    MemoryEffects, Node, Opcode, Type, Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

const KEYS: [Key; 2] = [Key::AliasScope, Key::NoAliasScopes];

/// A `noalias` parameter.
struct Unique {
    parameter: Value,
    scope: Node,
    /// Whether a pointer that is loaded, or a call that is not given it, could still be based on it.
    may_escape: bool,
}

/// `copies` has each instruction of `callee` that is left, with its copy.
pub(super) fn renew(
    context: &mut Context,
    body: &mut Body,
    call: Inst,
    (function, callee): (Global, &Body),
    copies: &[(Inst, Inst)],
) {
    let uniques = declare(context, body, call, function, callee);
    let around =
        KEYS.map(|key| members(context, context.node_argument(body[call].attachments, key)));
    let mut twins = Twins::default();
    for &(original, copy) in copies {
        if context.intrinsic(body, copy) == Some(Intrinsic::NoAliasScopeDeclaration) {
            twins.redeclare(context, body, copy);
            continue;
        }
        let old = KEYS.map(|key| {
            context
                .has(body[copy].attachments, key)
                .then(|| context.node_argument(body[copy].attachments, key))
                .flatten()
        });
        let is_touched = old != [None; 2]
            || !uniques.is_empty()
            || around.iter().any(|scopes| !scopes.is_empty());
        if !is_touched || context.memory_effects(callee, original) == MemoryEffects::NONE {
            continue;
        }
        let own = scopes_of(context, callee, original, &uniques).unwrap_or_default();
        for (((key, old), own), around) in KEYS.into_iter().zip(old).zip(own).zip(&around) {
            let mut scopes = twins.of_list(context, old);
            scopes.extend(own.iter().chain(around));
            if !scopes.is_empty() {
                let list = Argument::Node(twins.list(context, scopes));
                body[copy].attachments = context.with(body[copy].attachments, key, list);
            }
        }
    }
}

fn members(context: &Context, list: Option<Node>) -> Vec<Node> {
    list.and_then(|list| context.metadata.text(list)).map(Node::all_in).unwrap_or_default()
}

/// A domain, or with one, a scope in it.
fn new_node(context: &mut Context, domain: Option<Node>) -> Node {
    let node = context.metadata.reserve();
    let domain = domain.map(|domain| format!(", {domain}")).unwrap_or_default();
    context.metadata.set(node, format!("distinct !{{{node}{domain}}}"));
    node
}

fn declare(
    context: &mut Context,
    body: &mut Body,
    call: Inst,
    function: Global,
    callee: &Body,
) -> Vec<Unique> {
    let is_unique = |&index: &usize| {
        let mut headers = context.call(&body[call]).into_iter().chain(context.header(function));
        headers.any(|header| context.has(header.arguments[index], Key::NoAlias))
    };
    let parameters =
        (0..callee.parameters.len()).filter(is_unique).map(|index| Value::Parameter(index as u32));
    let parameters: Vec<_> = parameters.filter(|&parameter| callee.is_used(parameter)).collect();
    let domain = (!parameters.is_empty()).then(|| new_node(context, None));
    let uniques = parameters.into_iter().map(|parameter| {
        let scope = new_node(context, domain);
        let list = context.metadata.add(format!("!{{{scope}}}"));
        IntrinsicInserter { context, body, before: call, on_behalf_of: call }.declare_scope(list);
        Unique { parameter, scope, may_escape: may_escape(context, callee, parameter) }
    });
    uniques.collect()
}

fn passes_pointer_on(opcode: Opcode) -> bool {
    matches!(
        opcode,
        Opcode::GetElementPtr
            | Opcode::BitCast
            | Opcode::AddrSpaceCast
            | Opcode::PHI
            | Opcode::Select
    )
}

fn may_escape(context: &Context, body: &Body, pointer: Value) -> bool {
    let derived = |value: Value| {
        body.users(value).filter(|&user| passes_pointer_on(body[user].opcode)).map(Value::Inst)
    };
    let pointers: FxHashSet<_> = reachable([pointer], derived);
    let mut uses = pointers.into_iter().flat_map(|pointer| body.uses(pointer));
    uses.any(|(user, index)| match body[user].opcode {
        opcode if passes_pointer_on(opcode) || body[user].is_debug() => false,
        Opcode::Load | Opcode::Ret => false,
        Opcode::Store => index == 0,
        _ => !matches!(
            context.intrinsic(body, user),
            Some(Intrinsic::MemCopy { .. } | Intrinsic::MemMove | Intrinsic::MemSet { .. })
        ),
    })
}

/// The scopes that an access is in, and those that it is sure to keep out of.
fn scopes_of(
    context: &Context,
    body: &Body,
    access: Inst,
    uniques: &[Unique],
) -> Option<[Vec<Node>; 2]> {
    let (opcode, operands) = (body[access].opcode, body.operands(access));
    let pointers = match opcode {
        _ if uniques.is_empty() => return None,
        Opcode::Load | Opcode::VAArg | Opcode::AtomicCmpXchg | Opcode::AtomicRMW => &operands[..1],
        Opcode::Store => &operands[1..],
        _ => &operands[1..=context.call(&body[access])?.arguments.len()],
    };
    let is_pointer =
        |value: &Value| context.is_pointer(context.scalar(context.type_of(body, *value)));
    let is_step =
        |value: &Value| value.inst().is_some_and(|inst| passes_pointer_on(body[inst].opcode));
    let sources = |value: Value| {
        value
            .inst()
            .filter(|_| is_step(&value))
            .into_iter()
            .flat_map(|inst| body.operands(inst))
            .copied()
            .filter(is_pointer)
    };
    let objects: FxHashSet<_> = reachable(pointers.iter().copied().filter(is_pointer), sources);

    let mut reaches_anything =
        opcode.has_callee() && !context.memory_effects(body, access).is_of_arguments();
    let mut is_only_unique = !reaches_anything;
    for &object in objects.iter().filter(|object| !is_step(object)) {
        is_only_unique &= uniques.iter().any(|unique| unique.parameter == object);
        match object.inst().map(|inst| body[inst].opcode) {
            None | Some(Opcode::Alloca) => {}
            Some(Opcode::Load | Opcode::IntToPtr) => reaches_anything = true,
            Some(Opcode::Call | Opcode::Invoke)
                if context.intrinsic(body, object.inst()?).is_none() =>
            {
                reaches_anything = true
            }
            Some(_) => return None,
        }
    }
    let (used, others): (Vec<_>, Vec<_>) =
        uniques.iter().partition(|unique| objects.contains(&unique.parameter));
    let inside = used.into_iter().filter(|_| is_only_unique).map(|unique| unique.scope);
    let outside = others.into_iter().filter(|unique| !(reaches_anything && unique.may_escape));
    Some([inside.collect(), outside.map(|unique| unique.scope).collect()])
}

/// The nodes that one copy has in the place of the callee's.
#[derive(Default)]
struct Twins {
    nodes: FxHashMap<Node, Node>,
    members: FxHashMap<Node, Vec<Node>>,
    lists: FxHashMap<Vec<Node>, Node>,
}

impl Twins {
    fn of_list(&mut self, context: &mut Context, list: Option<Node>) -> Vec<Node> {
        let Some(list) = list else { return Vec::new() };
        if !self.members.contains_key(&list) {
            let scopes = members(context, Some(list)).into_iter().map(|scope| {
                let domain = members(context, Some(scope))
                    .last()
                    .map(|&domain| self.of(context, domain, None));
                self.of(context, scope, domain)
            });
            let scopes = scopes.collect();
            self.members.insert(list, scopes);
        }
        self.members[&list].clone()
    }

    fn of(&mut self, context: &mut Context, node: Node, domain: Option<Node>) -> Node {
        *self.nodes.entry(node).or_insert_with(|| new_node(context, domain))
    }

    fn list(&mut self, context: &mut Context, scopes: Vec<Node>) -> Node {
        *self.lists.entry(scopes).or_insert_with_key(|scopes| {
            let names: Vec<_> = scopes.iter().map(Node::to_string).collect();
            context.metadata.add(format!("!{{{}}}", names.join(", ")))
        })
    }

    fn redeclare(&mut self, context: &mut Context, body: &mut Body, declaration: Inst) {
        let written = body.operands(declaration).get(1).and_then(|&list| context.as_constant(list));
        let Some(&Constant::Text(written)) = written else { return };
        let scopes = self.of_list(context, Node::parse(&context[written]));
        if !scopes.is_empty() {
            let list = self.list(context, scopes).to_string();
            let text = Constant::Text(context.symbol(&list));
            body.set_operand(declaration, 1, context.value(Type::METADATA, text));
        }
    }
}
