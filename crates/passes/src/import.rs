//! `import`: brings in small functions from other modules for the inliner to see, as ThinLTO does.

use cranelift_entity::EntitySet;
use irstat_ssa::analysis::components;
use irstat_ssa::{Argument, Constant, Definition, Global, Linkage, Module, Transfer};
use irstat_stats::{Stats, counters};
use rustc_hash::FxHashMap;

counters! {
    IMPORTED "function-import.NumImportedFunctions" "Number of functions imported in backend",
    MODULES "function-import.NumImportedModules" "Number of modules imported from",
}

pub const DEFAULT_LIMIT: u32 = 100;
/// The metadata that marks a function as imported.
pub(crate) const SOURCE_MODULE: &str = "!thinlto_src_module";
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
        let chosen = candidates.iter().filter(|it| it.source == index && it.refusal.is_none());
        let chosen: Vec<_> = chosen.map(|candidate| candidate.function).collect();
        if !chosen.is_empty() {
            stats.bump(MODULES);
            stats.add(IMPORTED, chosen.len());
            link(module, source, &chosen);
        }
    }
    candidates
}

fn select(module: &Module, sources: &[Source<'_>], limit: u32) -> Vec<Candidate> {
    let mut definitions = FxHashMap::default();
    for (index, Source { module: other, .. }) in sources.iter().enumerate().rev() {
        let context = &other.context;
        let is_offered =
            |it: &&Global| is_defined(other, **it) && !context[**it].linkage.is_local();
        definitions.extend(
            context
                .order
                .iter()
                .filter(is_offered)
                .map(|&it| (&context[context[it].name], (index, it))),
        );
    }
    let context = &module.context;
    for &global in context
        .order
        .iter()
        .filter(|&&it| is_defined(module, it) && !context[it].linkage.is_local())
    {
        definitions.remove(&context[context[global].name]);
    }
    // The functions of other modules that `caller` calls. `home` is the source that it is in.
    let callees = |owner: &Module, home: Option<usize>, caller| -> Vec<(usize, Global)> {
        let Some(body) = owner.body(caller) else { return Vec::new() };
        let calls = body.all_instructions().filter(|&inst| body[inst].opcode.has_callee());
        let callees = calls.filter_map(|inst| owner.context.as_global(body.operands(inst)[0]));
        let resolved = callees.filter_map(|callee| match &owner.context[callee] {
            value if value.linkage.is_local() => Some((home?, callee)),
            value => definitions.get(&owner.context[value.name]).copied(),
        });
        resolved.collect()
    };

    let mut candidates: Vec<Candidate> = Vec::new();
    let mut known = rustc_hash::FxHashSet::default();
    let mut pending: std::collections::VecDeque<_> = live_functions(module)
        .flat_map(|it| callees(module, None, it))
        .map(|it| (it, limit))
        .collect();
    // Breadth first, so each is met with its highest limit first.
    while let Some(((index, function), limit)) = pending.pop_front() {
        if !known.insert((index, function)) {
            continue;
        }
        let source = &sources[index];
        let instructions =
            source.module.body(function).map_or(0, |it| it.all_instructions().count());
        let refusal = refusal(&source.module, function, instructions, limit);
        if refusal.is_none() {
            let next = (limit as f32 * DECAY) as u32;
            pending.extend(
                callees(&source.module, Some(index), function).into_iter().map(|it| (it, next)),
            );
        }
        let suffix = if source.module.context[function].linkage.is_local() {
            suffix(source)
        } else {
            String::new()
        };
        let name = source.module.context.name_of(function) + &suffix;
        candidates.push(Candidate { name, source: index, instructions, limit, refusal, function });
    }
    candidates
}

fn is_defined(module: &Module, global: Global) -> bool {
    let value = &module.context[global];
    value.linkage != Linkage::AvailableExternally && module.body(global).is_some()
        || matches!(value.definition, Definition::Alias { .. } | Definition::Opaque(_))
}

/// Those that something visible reaches.
fn live_functions(module: &Module) -> impl Iterator<Item = Global> {
    let context = &module.context;
    let roots = context.order.iter().copied().filter(|&it| !context[it].linkage.is_local());
    let mentions = |global| {
        let mut mentions = Vec::new();
        module.globals_in(global, &mut |it| mentions.push(it));
        mentions.into_iter()
    };
    let mut live = EntitySet::new();
    live.extend(components(roots, mentions).into_iter().flatten());
    module.functions().map(|it| it.0).filter(move |&function| live.contains(function))
}

fn refusal(module: &Module, function: Global, instructions: usize, limit: u32) -> Option<String> {
    let (context, attributes) = (&module.context, module.context.function_attributes(function));
    let Some(body) = module.body(function) else {
        return Some("it is an alias, or its text does not parse".to_owned());
    };
    let mut fixed_local = None;
    module.globals_in(function, &mut |it| {
        let lists = [context[it].options, context.function_attributes(it)];
        let has_section = lists.into_iter().any(|list| context.has(list, "section"));
        fixed_local = fixed_local.or((context[it].linkage.is_local() && has_section).then_some(it));
    });
    let constants = || {
        body.all_instructions()
            .flat_map(|it| body.operands(it))
            .filter_map(|&it| context.as_constant(it))
    };
    let mut keeps_locals = false;
    for used in
        ["llvm.used", "llvm.compiler.used"].into_iter().filter_map(|it| context.find_global(it))
    {
        module.globals_in(used, &mut |it| keeps_locals |= context[it].linkage.is_local());
    }
    Some(match fixed_local {
        _ if context[function].linkage.is_interposable() => {
            "it is interposable: the linker may choose another definition".to_owned()
        }
        _ if instructions > limit as usize && !context.has(attributes, "alwaysinline") => {
            format!("it is too large: {instructions} instructions, and the limit here is {limit}")
        }
        Some(local) => format!(
            "it needs `{}`, a local with a section, which cannot be renamed",
            context.name_of(local)
        ),
        _ if body.blocks().any(|it| body.is_address_taken(it)) => {
            "it has a `blockaddress`".to_owned()
        }
        _ if keeps_locals && constants().any(|it| matches!(it, Constant::Assembly(_))) => {
            "its inline assembly may name a local that `llvm.used` keeps".to_owned()
        }
        _ if context.has(attributes, "noinline") => "it is `noinline`".to_owned(),
        _ => return None,
    })
}

fn suffix(source: &Source<'_>) -> String {
    format!(".llvm.{}", source.hash)
}

fn link(module: &mut Module, source: &Source<'_>, functions: &[Global]) {
    let file = source.module.context.source_filename().unwrap_or_else(|| source.name.to_owned());
    let marks = [(SOURCE_MODULE, source.name), ("!thinlto_src_file", &file)].map(|(kind, name)| {
        (
            kind,
            Argument::Node(
                module
                    .context
                    .metadata
                    .add(format!("!{{!{}}}", irstat_ssa::quoted(name.as_bytes()))),
            ),
        )
    });
    let mut transfer = Transfer::new(&source.module, module, suffix(source));
    let copies: Vec<_> = functions.iter().map(|&function| transfer.function(function)).collect();
    transfer.finish();
    for copy in copies {
        let context = &mut module.context;
        context[copy].linkage = Linkage::AvailableExternally;
        for (kind, node) in marks {
            context[copy].attachments = context.with(context[copy].attachments, kind, node);
        }
    }
}
