//! `import`: brings in small functions from other modules for the inliner to see, as ThinLTO does.

use std::collections::VecDeque;

use cranelift_entity::EntitySet;
use irstat_ssa::analysis::reachable;
use irstat_ssa::{Argument, Body, Definition, Global, Key, Linkage, Module, Transfer};
use irstat_stats::{Stats, counters};
use rustc_hash::{FxHashMap, FxHashSet};

counters! {
    IMPORTED "function-import.NumImportedFunctions" "Number of functions imported in backend",
    MODULES "function-import.NumImportedModules" "Number of modules imported from",
}

pub const DEFAULT_LIMIT: u32 = 100;
/// What is left of the limit for the callees of an imported function.
const DECAY: f32 = 0.7;

pub struct Source<'a> {
    pub name: &'a str,
    pub module: Module,
    /// Makes the names of its locals unique.
    pub hash: u64,
}

/// A function that another module defines, and that this one calls or would call through an import.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// As the importing module has it.
    pub name: String,
    /// An index into the sources.
    pub source: usize,
    pub instructions: usize,
    /// The highest with which it was tried.
    pub limit: u32,
    /// Why it is not imported.
    pub refusal: Option<String>,
    function: Global,
}

pub fn run(
    module: &mut Module,
    sources: &[Source<'_>],
    limit: u32,
    stats: &mut Stats,
) -> Vec<Candidate> {
    let candidates = select(module, sources, limit);
    for (index, source) in sources.iter().enumerate() {
        let chosen = candidates
            .iter()
            .filter(|candidate| candidate.source == index && candidate.refusal.is_none());
        let chosen: Vec<_> = chosen.map(|candidate| candidate.function).collect();
        if !chosen.is_empty() {
            stats.bump(MODULES);
            stats.add(IMPORTED, chosen.len());
            link(module, source, &chosen);
        }
    }
    candidates
}

/// A function of one of the sources.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Foreign {
    source: usize,
    function: Global,
}

/// By name, the first definition of each function that the importing module lacks.
struct Offers<'a>(FxHashMap<&'a str, Foreign>);

impl<'a> Offers<'a> {
    fn new(module: &Module, sources: &'a [Source<'_>]) -> Self {
        let mut offers = FxHashMap::default();
        for (source, Source { module: other, .. }) in sources.iter().enumerate().rev() {
            offers.extend(
                exports(other).map(|(name, function)| (name, Foreign { source, function })),
            );
        }
        for (name, _) in exports(module) {
            offers.remove(name);
        }
        Self(offers)
    }

    /// The functions of the sources that `caller` calls. `home` is the source that it is in, if any.
    fn callees(&self, owner: &Module, home: Option<usize>, caller: Global) -> Vec<Foreign> {
        let Some(body) = owner.body(caller) else { return Vec::new() };
        let calls = body.all_instructions().filter(|&inst| body[inst].opcode.has_callee());
        let callees = calls.filter_map(|inst| owner.context.as_global(body.operands(inst)[0]));
        let resolved = callees.filter_map(|function| match &owner.context[function] {
            value if value.linkage.is_local() => Some(Foreign { source: home?, function }),
            value => self.0.get(&owner.context[value.name]).copied(),
        });
        resolved.collect()
    }
}

fn select(module: &Module, sources: &[Source<'_>], limit: u32) -> Vec<Candidate> {
    let offers = Offers::new(module, sources);
    let called = live_functions(module).flat_map(|caller| offers.callees(module, None, caller));
    let mut pending: VecDeque<_> = called.map(|callee| (callee, limit)).collect();
    let mut known = FxHashSet::default();
    let mut candidates = Vec::new();
    // Breadth first, so each is met with its highest limit first.
    while let Some((foreign, limit)) = pending.pop_front() {
        if !known.insert(foreign) {
            continue;
        }
        let Foreign { source, function } = foreign;
        let owner = &sources[source].module;
        let instructions = owner.body(function).map_or(0, |body| body.all_instructions().count());
        let refusal = refusal(owner, function, instructions, limit);
        if refusal.is_none() {
            let next_limit = (limit as f32 * DECAY) as u32;
            let callees = offers.callees(owner, Some(source), function);
            pending.extend(callees.into_iter().map(|callee| (callee, next_limit)));
        }
        let mut name = owner.context.name_of(function);
        if owner.context[function].linkage.is_local() {
            name += &suffix(&sources[source]);
        }
        candidates.push(Candidate { name, source, instructions, limit, refusal, function });
    }
    candidates
}

/// The definitions that other modules can link to, with their names.
fn exports(module: &Module) -> impl Iterator<Item = (&str, Global)> {
    let context = &module.context;
    let defined = context.order.iter().copied().filter(|&global| is_defined(module, global));
    let visible = defined.filter(|&global| !context[global].linkage.is_local());
    visible.map(|global| (&context[context[global].name], global))
}

fn is_defined(module: &Module, global: Global) -> bool {
    let value = &module.context[global];
    value.linkage != Linkage::AvailableExternally && module.body(global).is_some()
        || matches!(value.definition, Definition::Alias { .. } | Definition::Opaque(_))
}

/// Those that something visible reaches.
fn live_functions(module: &Module) -> impl Iterator<Item = Global> {
    let context = &module.context;
    let roots = context.order.iter().copied().filter(|&global| !context[global].linkage.is_local());
    let live: EntitySet<_> = reachable(roots, |global| module.mentions(global));
    module
        .functions()
        .map(|(function, _)| function)
        .filter(move |&function| live.contains(function))
}

fn refusal(module: &Module, function: Global, instructions: usize, limit: u32) -> Option<String> {
    let (context, traits) = (&module.context, module.context.traits(function));
    let Some(body) = module.body(function) else {
        return Some("it is an alias, or its text does not parse".to_owned());
    };
    let is_fixed_local =
        |&global: &Global| context[global].linkage.is_local() && context.section(global).is_some();
    Some(if context.is_interposable(function) {
        "it is interposable: the linker or the loader may choose another definition".to_owned()
    } else if instructions > limit as usize && !traits.has(Key::AlwaysInline) {
        format!("it is too large: {instructions} instructions, and the limit here is {limit}")
    } else if let Some(local) = module.mentions(function).into_iter().find(is_fixed_local) {
        let name = context.name_of(local);
        format!("it needs `{name}`, a local with a section, which cannot be renamed")
    } else if body.blocks().any(|block| body.is_address_taken(block)) {
        "it has a `blockaddress`".to_owned()
    } else if may_name_kept_local(module, body) {
        "its inline assembly may name a local that `llvm.used` keeps".to_owned()
    } else if traits.has(Key::NoInline) {
        "it is `noinline`".to_owned()
    } else {
        return None;
    })
}

fn may_name_kept_local(module: &Module, body: &Body) -> bool {
    let context = &module.context;
    let mut kept = context.keep_lists().flat_map(|list| module.mentions(list));
    let mut operands = body.all_instructions().flat_map(|inst| body.operands(inst));
    kept.any(|global| context[global].linkage.is_local())
        && operands.any(|&operand| context.assembly(operand).is_some())
}

fn suffix(source: &Source<'_>) -> String {
    format!(".llvm.{}", source.hash)
}

fn link(module: &mut Module, source: &Source<'_>, functions: &[Global]) {
    let file = source.module.context.source_filename().unwrap_or_else(|| source.name.to_owned());
    let metadata = &mut module.context.metadata;
    let marks = [
        (Key::SourceModule, metadata.add_string(source.name)),
        (Key::SourceFile, metadata.add_string(&file)),
    ];
    let mut transfer = Transfer::new(&source.module, module, suffix(source));
    let copies: Vec<_> = functions.iter().map(|&function| transfer.function(function)).collect();
    transfer.finish();
    for copy in copies {
        let context = &mut module.context;
        context[copy].linkage = Linkage::AvailableExternally;
        for (key, node) in marks {
            context[copy].attachments =
                context.with(context[copy].attachments, key, Argument::Node(node));
        }
    }
}
