//! Generates the package's TypeScript types from the Rust ones.

use std::collections::BTreeMap;

use irstat_core::{
    Generator, Invocation, Layout, Measure, OptionValue, PassOption, Pipeline, Selection, Target,
};
use irstat_report::{SavedComparison, SavedReport};
use ts_rs::{Config, TS, TypeVisitor};

use crate::lessons::Grading;
use crate::request::{Answer, Options};

const HEADING: &str =
    "// Generated from the Rust types: `UPDATE_EXPECT=1 cargo test -p irstat-npm` rewrites it.\n";

/// By their names.
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    /// Adds a type and all that it refers to.
    fn visit<Type: TS + ?Sized + 'static>(&mut self) {
        let config = config();
        if Type::output_path().is_some() && !self.0.contains_key(&Type::ident(&config)) {
            self.0.insert(
                Type::ident(&config),
                format!("{}export {}", Type::docs().unwrap_or_default(), Type::decl(&config)),
            );
            Type::visit_dependencies(self);
        }
    }
}

impl Declarations {
    /// Adds a type that is read, and so needs none of its fields.
    fn add_partial<Type: TS + 'static>(&mut self, more_fields: &str) {
        self.visit::<Type>();
        let (name, fields) = (Type::ident(&config()), Type::inline(&config()));
        let fields = fields.strip_suffix('}').expect("it is a struct");
        self.0.insert(
            name.clone(),
            format!("export type {name} = Partial<{fields}{more_fields}}}>;"),
        );
    }
}

fn config() -> Config {
    Config::new().with_large_int("number")
}

fn field(name: &str, help: &str, values: &str) -> String {
    format!("\n/** {help} */\n{}: {values},", name.replace('-', "_"))
}

fn option_field(option: &PassOption) -> String {
    let values = match option.value {
        OptionValue::Switch => "boolean".to_owned(),
        OptionValue::Number { .. } => "number".to_owned(),
        OptionValue::Choice { names, .. } => format!("\"{}\"", names.join("\" | \"")),
    };
    field(option.name, option.help, &values)
}

/// A field that may be absent is never `null` as well.
fn without_needless_nulls(declaration: &str) -> String {
    let field = |field: &str| match field.strip_suffix(" | null, ") {
        Some(start) if start.rsplit('\n').next().is_some_and(|line| line.contains("?: ")) => {
            format!("{start}, ")
        }
        _ => field.to_owned(),
    };
    declaration.split_inclusive(", ").map(field).collect()
}

#[test]
fn the_package_has_these_types() {
    let mut declarations = Declarations(BTreeMap::new());
    declarations.visit::<SavedReport<'_>>();
    declarations.visit::<SavedComparison<'_>>();
    declarations.visit::<Answer<'_>>();
    declarations.visit::<Grading>();
    declarations.visit::<irstat_core::By>();
    declarations.visit::<Measure>();
    declarations.visit::<Target>();
    declarations.add_partial::<Options>("");
    declarations.add_partial::<Layout>("");
    declarations.add_partial::<Selection>("");
    declarations.add_partial::<Invocation>("");
    declarations.add_partial::<Pipeline>(&String::from_iter(PassOption::all().map(option_field)));

    let knobs = String::from_iter(
        Generator::KNOBS.iter().map(|knob| field(knob.name, knob.help, "number")),
    );
    let generating =
        format!("export type Generating = Partial<{{ seed: number, target: Target,{knobs} }}>;");
    let all = declarations.0.into_values().chain([generating]);
    let text = String::from_iter(
        all.map(|declaration| format!("\n{}\n", without_needless_nulls(&declaration))),
    );
    expect_test::expect_file!["../../../npm/src/types.ts"].assert_eq(&format!("{HEADING}{text}"));
}
