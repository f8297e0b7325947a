//! What `ssa` says that IR means.

mod attributes;
mod debug;
mod edges;
mod effects;
mod evaluate;
mod intrinsics;

use irstat_ssa::{Body, Global, Inst, Module, Name};

fn parse(text: &str) -> Module {
    let parsed = Module::parse(text).unwrap();
    assert_eq!(parsed.skipped.first().map(|skipped| &skipped.fault), None);
    parsed.module
}

fn global(module: &Module, name: &str) -> Global {
    module.context.find_global(name).unwrap()
}

/// The body of `@f`.
fn body(module: &Module) -> &Body {
    module.body(global(module, "f")).unwrap()
}

/// The instruction of `@f` that has the given name.
fn inst(module: &Module, name: &str) -> Inst {
    let body = body(module);
    let has_name =
        |&inst: &Inst| matches!(body[inst].name, Name::Text(text) if &module.context[text] == name);
    body.all_instructions().find(has_name).unwrap()
}
