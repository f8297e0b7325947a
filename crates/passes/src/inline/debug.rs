//! Notes in each copied location that it was inlined at the call.

use irstat_ssa::{Argument, Body, Context, Detail, Global, Inst, Instruction, Node};
use rustc_hash::FxHashMap;

/// A chain of `inlinedAt` that is longer than this is taken to be a cycle.
const LONGEST_CHAIN: usize = 10_000;

pub(super) struct Relocation {
    /// The call's own location, and the copy of it that tells this inlining from any other.
    site: Option<(Node, Node)>,
    is_callee_described: bool,
    moved: FxHashMap<Node, Node>,
}

impl Relocation {
    pub(super) fn new(context: &mut Context, call: &Instruction, callee: Global) -> Self {
        let site = call.location.and_then(|node| {
            let text = context.metadata.text(node)?.trim_start_matches("distinct ");
            Some((node, context.metadata.add(format!("distinct {text}"))))
        });
        let is_callee_described = context.has(context[callee].attachments, "!dbg");
        Self { site, is_callee_described, moved: FxHashMap::default() }
    }

    pub(super) fn apply(&mut self, context: &mut Context, body: &mut Body, inst: Inst) {
        let Instruction { location, detail, opcode, attachments, .. } = body[inst];
        if let Detail::Debug { kind, .. } = detail
            && (self.site.is_none() || location.is_none() || context[kind].ends_with("assign"))
        {
            return body.erase(inst);
        }
        body[inst].location = self.site.and_then(|(own, _)| match location {
            Some(node) => Some(self.relocate(context, node)),
            None => (!self.is_callee_described || opcode.has_callee()).then_some(own),
        });
        if let Some(node) = context.node_argument(attachments, "!llvm.loop") {
            let node = self.relocate_loop(context, node);
            body[inst].attachments = match node {
                Some(node) => context.with(attachments, "!llvm.loop", Argument::Node(node)),
                None => context.without(attachments, &["!llvm.loop"]),
            };
        }
    }

    fn relocate(&mut self, context: &mut Context, location: Node) -> Node {
        let metadata = &mut context.metadata;
        let outer = |node: &Node| Node::parse(metadata.field(*node, "inlinedAt")?);
        let (mut chain, mut parent) = (Vec::new(), self.site.map_or(location, |site| site.1));
        for node in std::iter::successors(Some(location), outer).take(LONGEST_CHAIN) {
            if let Some(&moved) = self.moved.get(&node) {
                parent = moved;
                break;
            }
            chain.push((node, outer(&node)));
        }
        for (node, old) in chain.into_iter().rev() {
            let text = metadata.text(node).unwrap_or_default();
            let text = match (old, text.strip_suffix(')')) {
                (None, Some(open)) => format!("{open}, inlinedAt: {parent})"),
                _ => Node::replace_in(text, |it| if Some(it) == old { parent } else { it }),
            };
            parent = metadata.add(text);
            self.moved.insert(node, parent);
        }
        parent
    }

    /// A loop's node has the locations of its start and its end.
    fn relocate_loop(&mut self, context: &mut Context, node: Node) -> Option<Node> {
        let text = context.metadata.text(node)?.to_owned();
        let is_location = |context: &Context, it| {
            context.metadata.text(it).is_some_and(|text| text.contains("!DILocation("))
        };
        if !Node::all_in(&text).into_iter().any(|it| is_location(context, it)) {
            return Some(node);
        }
        self.site?;
        if let Some(&moved) = self.moved.get(&node) {
            return Some(moved);
        }
        let moved = context.metadata.reserve();
        self.moved.insert(node, moved);
        let text = Node::replace_in(&text, |it| match it == node || is_location(context, it) {
            true => self.relocate(context, it),
            false => it,
        });
        context.metadata.set(moved, text);
        Some(moved)
    }
}
