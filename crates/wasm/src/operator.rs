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
