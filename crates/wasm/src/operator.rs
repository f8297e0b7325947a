//! The operators, with all that is known of each derived from wasmparser's list of them.

use std::sync::LazyLock;

macro_rules! define_operators {
    ($(@$proposal:ident $name:ident $({ $($arguments:tt)* })? => $visit:ident ($($arity:tt)*))*) => {
        #[derive(Clone, Copy)]
        pub(crate) enum Code { $($name),* }

        /// Each operator's visitor method and proposal, in the order of `Code`.
        pub(crate) const LISTED: &[(&str, &str)] = &[$((stringify!($visit), stringify!($proposal))),*];
    };
}
wasmparser::for_each_operator!(define_operators);

#[derive(Debug)]
pub struct Operator {
    /// As in the text format. Several encodings can share one, as those of `select` do.
    pub name: String,
    /// `None` for those of WebAssembly 1.0.
    pub proposal: Option<String>,
}

/// In the order of wasmparser's list.
pub fn all() -> &'static [Operator] {
    static ALL: LazyLock<Vec<Operator>> = LazyLock::new(|| {
        let operator = |&(visit, proposal): &(&str, &str)| Operator {
            name: text_name(visit),
            proposal: (proposal != "mvp").then(|| proposal.replace('_', "-")),
        };
        LISTED.iter().map(operator).collect()
    });
    &ALL
}

/// `i32.atomic.rmw8.add_u` for `visit_i32_atomic_rmw8_add_u`.
fn text_name(visit: &str) -> String {
    const NAMESPACES: &str =
        "local global memory table data elem ref struct array any extern cont atomic rmw";
    let name = visit.trim_start_matches("visit_");
    if name.starts_with("typed_select") {
        return "select".to_owned();
    }
    // In the text format, an immediate tells these apart.
    let has_heap_type = name.starts_with("ref_test") || name.starts_with("ref_cast");
    let mut rest = if has_heap_type {
        name.trim_end_matches("_non_null").trim_end_matches("_nullable")
    } else {
        name
    };
    let mut dotted = String::new();
    while let Some((word, tail)) = rest.split_once('_') {
        let is_type = word.starts_with(['i', 'f', 'v']) && word[1..].starts_with(char::is_numeric);
        let is_namespace = match dotted.is_empty() {
            true => is_type || NAMESPACES.split(' ').any(|namespace| namespace == word),
            false => word == "atomic" || word.starts_with("rmw"),
        };
        if !is_namespace {
            break;
        }
        (dotted, rest) = (dotted + word + ".", tail);
    }
    dotted + rest
}

/// `end` and `else` only mark the parts of a block.
pub fn is_counted(name: &str) -> bool {
    !matches!(name, "end" | "else")
}

pub fn opens_block(name: &str) -> bool {
    matches!(name, "block" | "loop" | "if" | "try" | "try_table")
}

/// Whether it works on linear memory: a load, a store, an atomic or a `memory.*`.
pub fn is_memory(name: &str) -> bool {
    match name.split_once('.') {
        Some(("memory" | "atomic", _)) => true,
        Some(("i32" | "i64" | "f32" | "f64" | "v128", rest)) => {
            ["load", "store", "atomic"].iter().any(|it| rest.starts_with(it))
        }
        _ => false,
    }
}

/// Its class, of the five that opcodes of IR have, and one sentence on its family.
pub fn describe(name: &str) -> (&'static str, &'static str) {
    let (namespace, action) = name.split_once('.').unwrap_or(("", name));
    let starts = |words: &str| words.split(' ').any(|word| action.starts_with(word));
    let is = |words: &str| words.split(' ').any(|word| action.split('_').next() == Some(word));
    match namespace {
        _ if is_memory(name) && name.contains("atomic") => {
            ("memory", "Works on memory that threads share, in one atomic step.")
        }
        "memory" => ("memory", "Measures, grows, fills or copies linear memory."),
        _ if is_memory(name) && starts("load") => ("memory", "Reads a value from linear memory."),
        _ if is_memory(name) => ("memory", "Writes a value to linear memory."),
        "local" => ("other", "Reads or writes a parameter or a local variable."),
        "global" => ("other", "Reads or writes a global variable, such as the stack pointer."),
        "table" => ("other", "Works on a table of references."),
        "data" | "elem" => ("other", "Frees a segment that has been copied in."),
        "struct" | "array" => {
            ("other", "Makes, reads or writes an object that the collector manages.")
        }
        "ref" | "i31" | "any" | "extern" => ("other", "Makes, tests or converts a reference."),
        "" if opens_block(name) => ("control", "Opens a block, which branches can name."),
        "" if starts("call return_call") => {
            ("control", "Calls a function: by index, through a table, or by reference.")
        }
        "" if starts("br") => {
            ("control", "Leaves an enclosing block, or goes round an enclosing loop again.")
        }
        "" if is("return") => ("control", "Leaves the function with the values on the stack."),
        "" if is("unreachable") => ("control", "Traps."),
        "" if is("throw rethrow catch delegate") => {
            ("control", "Throws, catches or passes on an exception.")
        }
        "" if is("select") => {
            ("other", "Picks one of two values by a condition, without branching.")
        }
        "" if is("drop") => ("other", "Discards the value on top of the stack."),
        "" if is("nop pause") => ("other", "Changes nothing."),
        "" | "cont" => ("control", "Makes, suspends or resumes a continuation."),
        _ if is("const") => ("other", "Pushes a constant."),
        _ if is("eq eqz ne lt gt le ge") => ("other", "Compares, giving true or false."),
        _ if is("splat extract replace shuffle swizzle") => {
            ("other", "Moves values into, out of or among a vector's lanes.")
        }
        _ if starts("wrap extend trunc_ convert demote promote reinterpret narrow") => {
            ("cast", "Converts to another type or width.")
        }
        _ => ("arithmetic", "Computes on the numbers on top of the stack."),
    }
}
