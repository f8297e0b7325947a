//! Notes in each location of a copied function that it was inlined at a call.

use rustc_hash::FxHashMap;

use super::DebugKind;
use crate::{Argument, Body, Context, Global, Inst, Instruction, Key, Metadata, Node};

/// A chain of `inlinedAt` that is longer than this is taken to be a cycle.
const LONGEST_CHAIN: usize = 10_000;

/// One inlining of one call.
pub struct InlinedAt {
    /// `None` if the call has no location, in which case the copy gets none.
    site: Option<CallSite>,
    is_callee_described: bool,
    /// The copy of each location and loop that has been met.
    copies: FxHashMap<Node, Node>,
}

#[derive(Clone, Copy)]
struct CallSite {
    location: Node,
    /// A copy of that, which tells this inlining from any other at the same place.
    distinct: Node,
}

/// A location, and the one that it says it was inlined at.
struct Link {
    node: Node,
    outer: Option<Node>,
}

impl InlinedAt {
    pub fn new(context: &mut Context, call: &Instruction, callee: Global) -> Self {
        let site = call.location.and_then(|location| {
            let text = context.metadata.text(location)?.trim_start_matches("distinct ");
            Some(CallSite { location, distinct: context.metadata.add(format!("distinct {text}")) })
        });
        let is_callee_described = context.has(context[callee].attachments, Key::DebugInfo);
        Self { site, is_callee_described, copies: FxHashMap::default() }
    }

    /// Rewrites one copied statement. A debug record that cannot stay true is erased.
    pub fn apply(&mut self, context: &mut Context, body: &mut Body, inst: Inst) {
        let Instruction { location, opcode, attachments, .. } = body[inst];
        if let Some(kind) = body[inst].debug_kind()
            && (self.site.is_none() || location.is_none() || kind == DebugKind::Assign)
        {
            return body.erase(inst);
        }
        body[inst].location = self.site.and_then(|site| match location {
            Some(node) => Some(self.copy_location(&mut context.metadata, site, node)),
            None => (!self.is_callee_described || opcode.has_callee()).then_some(site.location),
        });
        if let Some(node) = context.node_argument(attachments, Key::Loop) {
            body[inst].attachments = match self.copy_loop(&mut context.metadata, node) {
                Some(copy) => context.with(attachments, Key::Loop, Argument::Node(copy)),
                None => context.without(attachments, &[Key::Loop]),
            };
        }
    }

    /// Copies the chain of `inlinedAt` from `location` outward, and ends it at the call.
    fn copy_location(&mut self, metadata: &mut Metadata, site: CallSite, location: Node) -> Node {
        let mut chain = Vec::new();
        let mut next = Some(location);
        let mut parent = site.distinct;
        while let Some(node) = next
            && chain.len() < LONGEST_CHAIN
        {
            if let Some(&copy) = self.copies.get(&node) {
                parent = copy;
                break;
            }
            next = metadata.location(node).and_then(|fields| fields.inlined_at);
            chain.push(Link { node, outer: next });
        }
        for Link { node, outer } in chain.into_iter().rev() {
            let text = metadata.text(node).unwrap_or_default();
            let text = match (outer, text.strip_suffix(')')) {
                (None, Some(open)) => format!("{open}, inlinedAt: {parent})"),
                _ => Node::replace_in(text, |old| if Some(old) == outer { parent } else { old }),
            };
            parent = metadata.add(text);
            self.copies.insert(node, parent);
        }
        parent
    }

    /// A loop's node names itself, and may have the locations of its start and its end.
    fn copy_loop(&mut self, metadata: &mut Metadata, node: Node) -> Option<Node> {
        let text = metadata.text(node)?.to_owned();
        if !Node::all_in(&text).into_iter().any(|member| metadata.location(member).is_some()) {
            return Some(node);
        }
        let site = self.site?;
        if let Some(&copy) = self.copies.get(&node) {
            return Some(copy);
        }
        let copy = metadata.reserve();
        self.copies.insert(node, copy);
        let text = Node::replace_in(&text, |member| match metadata.location(member) {
            Some(_) => self.copy_location(metadata, site, member),
            None if member == node => copy,
            None => member,
        });
        metadata.set(copy, text);
        Some(copy)
    }
}
