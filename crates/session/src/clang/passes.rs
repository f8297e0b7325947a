//! The names by which LLVM's passes can be switched off. Its logs have those of their classes.

/// Those that people most often want to try without, each with what it does.
pub const USUAL: [(&str, &str); 10] = [
    ("sroa", "Turns stack slots into values"),
    ("instcombine", "Rewrites instructions as simpler ones"),
    ("simplifycfg", "Merges and removes blocks"),
    ("inline", "Replaces calls by their callees"),
    ("early-cse", "Reuses values that are worked out twice"),
    ("gvn", "The same across branches and memory, from -O2"),
    ("licm", "Hoists what a loop does not change"),
    ("indvars", "Simplifies the counters of loops"),
    ("loop-unroll", "Unrolls loops in part"),
    ("loop-unroll-full", "Unrolls short loops whole"),
];

/// Each of these is its class's name, but for case and hyphens.
const LIKE_CLASSES: &str = "\
    annotation2metadata simplifycfg sroa early-cse callsite-splitting openmp-opt ipsccp \
    called-value-propagation globalopt instcombine openmp-opt-cgscc speculative-execution \
    jump-threading aggressive-instcombine libcalls-shrinkwrap tailcallelim reassociate \
    constraint-elimination loop-simplify lcssa loop-instsimplify loop-simplifycfg licm \
    loop-rotate simple-loop-unswitch loop-deletion vector-combine gvn sccp bdce adce memcpyopt \
    dse move-auto-init globaldce drop-unnecessary-assumes float2int lower-constant-intrinsics \
    loop-distribute inject-tli-mappings loop-vectorize infer-alignment slp-vectorizer \
    loop-unroll alignment-from-assumptions loop-sink instsimplify div-rem-pairs cg-profile \
    rel-lookup-table-converter";

const BY_CLASS: [(&str, &str); 20] = [
    ("MemProfRemoveInfo", "memprof-remove-attributes"),
    ("ForceFunctionAttrs", "forceattrs"),
    ("AssignmentTracking", "declare-to-assign"),
    ("InferFunctionAttrs", "inferattrs"),
    ("LowerExpectIntrinsic", "lower-expect"),
    ("Promote", "mem2reg"),
    ("Inliner", "inline"),
    ("PostOrderFunctionAttrs", "function-attrs"),
    ("ArgumentPromotion", "argpromotion"),
    ("CorrelatedValuePropagation", "correlated-propagation"),
    ("LoopIdiomRecognize", "loop-idiom"),
    ("IndVarSimplify", "indvars"),
    ("LoopFullUnroll", "loop-unroll-full"),
    ("MergedLoadStoreMotion", "mldst-motion"),
    ("DeadArgumentElimination", "deadargelim"),
    ("EliminateAvailableExternally", "elim-avail-extern"),
    ("ReversePostOrderFunctionAttrs", "rpo-function-attrs"),
    ("ControlHeightReduction", "chr"),
    ("LoopLoadElimination", "loop-load-elim"),
    ("ConstantMerge", "constmerge"),
];

/// `None` for a pass that cannot be switched off.
pub(crate) fn name_of(class: &str) -> Option<&'static str> {
    let class = class.strip_suffix("Pass").unwrap_or(class);
    let listed = BY_CLASS.iter().find(|(known, _)| *known == class).map(|&(_, name)| name);
    listed.or_else(|| {
        LIKE_CLASSES.split(' ').find(|name| name.replace('-', "").eq_ignore_ascii_case(class))
    })
}
