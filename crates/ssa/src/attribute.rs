//! Lists of words with arguments: attributes, a global's options, and attached metadata.
//!
//! No list of their names is needed, so those of any LLVM version are carried through.

use std::ops::Index;

use cranelift_entity::entity_impl;

use crate::{Const, Context, Node, Symbol, Type};

/// A list in the order of the text. The default is the empty one.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Attributes(u32);
entity_impl!(Attributes, "attributes");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attribute {
    /// As written: `nounwind`, `"target-cpu"`, `#0` or `!tbaa`.
    pub name: Symbol,
    pub argument: Argument,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    None,
    /// `byval(%pair)`
    Type(Type),
    /// `personality ptr @f`
    Constant(Const),
    /// `!tbaa !3`
    Node(Node),
    /// All that follows the name, such as `(argmem: read)`, ` 8` or `="x86-64"`.
    Text(Symbol),
}

impl Context {
    pub fn attributes(&mut self, list: &[Attribute]) -> Attributes {
        if list.is_empty() { Attributes::default() } else { self.attributes.intern_copy(list) }
    }

    /// The attributes of a list, with those of the groups that it names.
    pub fn expanded(&self, list: Attributes) -> impl Iterator<Item = &Attribute> {
        self[list].iter().flat_map(|attribute| match self.groups.get(&attribute.name) {
            Some(&group) => &self[group],
            None => std::slice::from_ref(attribute),
        })
    }

    pub fn argument(&self, list: Attributes, name: &str) -> Option<Argument> {
        self.expanded(list).find(|it| &self[it.name] == name).map(|it| it.argument)
    }

    pub fn has(&self, list: Attributes, name: &str) -> bool {
        self.argument(list, name).is_some()
    }

    /// The argument of an attribute, without the punctuation around it.
    pub fn text_argument(&self, list: Attributes, name: &str) -> Option<&str> {
        match self.argument(list, name)? {
            Argument::Text(text) => Some(self[text].trim_matches([' ', '=', '"', '(', ')'])),
            _ => None,
        }
    }

    pub fn type_argument(&self, list: Attributes, name: &str) -> Option<Type> {
        match self.argument(list, name)? {
            Argument::Type(ty) => Some(ty),
            _ => None,
        }
    }

    pub fn node_argument(&self, list: Attributes, name: &str) -> Option<Node> {
        match self.argument(list, name)? {
            Argument::Node(node) => Some(node),
            _ => None,
        }
    }

    pub fn alignment(&self, list: Attributes) -> Option<u64> {
        self.text_argument(list, "align")?.parse().ok().filter(|it: &u64| it.is_power_of_two())
    }

    /// `list` with an attribute at its end, in place of any of that name.
    pub fn with(&mut self, list: Attributes, name: &str, argument: Argument) -> Attributes {
        let name = self.symbol(name);
        let others = self[list].iter().filter(|it| it.name != name).copied();
        self.attributes(&others.chain([Attribute { name, argument }]).collect::<Vec<_>>())
    }

    /// The end of a function's header, with a `gc` or a `personality` where LLVM wants it.
    pub fn with_in_header(
        &mut self,
        list: Attributes,
        name: &str,
        argument: Argument,
    ) -> Attributes {
        let list = self.with(list, name, argument);
        let mut list = self[list].to_vec();
        let last = ["gc", "prefix", "prologue", "personality"];
        list.sort_by_key(|it| last.iter().position(|&name| name == &self[it.name]));
        self.attributes(&list)
    }

    /// `list` without the given names. Groups stay as they are.
    pub fn without(&mut self, list: Attributes, names: &[&str]) -> Attributes {
        let is_kept = |attribute: &&Attribute| !names.contains(&&self[attribute.name]);
        if self[list].iter().all(|it| is_kept(&it)) {
            return list;
        }
        self.attributes(&self[list].iter().filter(is_kept).copied().collect::<Vec<_>>())
    }

    /// `list` without the given names. A group that has one of them gives way to one that has not.
    pub fn regrouped_without(&mut self, list: Attributes, names: &[&str]) -> Attributes {
        let list = self.without(list, names);
        let mut list = self[list].to_vec();
        list.retain_mut(|attribute| {
            let Some(&group) = self.groups.get(&attribute.name) else { return true };
            let rest = Some(self.without(group, names)).filter(|it| !self[*it].is_empty());
            rest.map(|rest| attribute.name = self.group_of(rest)).is_some()
        });
        self.attributes(&list)
    }

    /// The name of a group, which is added if no group has just these attributes.
    pub fn group_of(&mut self, list: Attributes) -> Symbol {
        let known = self.group_names.get(&list).filter(|name| self.groups[*name] == list);
        known.copied().unwrap_or_else(|| {
            while self.symbols.find(&*format!("#{}", self.free_group)).is_some() {
                self.free_group += 1;
            }
            let name = self.symbol(&format!("#{}", self.free_group));
            self.define_group(name, list);
            name
        })
    }

    pub(crate) fn define_group(&mut self, name: Symbol, list: Attributes) {
        self.groups.insert(name, list);
        self.group_names.insert(list, name);
    }
}

impl Index<Attributes> for Context {
    type Output = [Attribute];

    fn index(&self, list: Attributes) -> &[Attribute] {
        &self.attributes[list]
    }
}
