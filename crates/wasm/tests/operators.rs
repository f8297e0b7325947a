use irstat_wasm::{operator, text};

#[test]
fn the_assembler_knows_every_operator_by_its_name() {
    let is_unknown = |name: &&str| {
        let errors = text::assemble(&format!("(module (func\n{name}\n))")).errors;
        errors
            .first()
            .is_some_and(|error| error.offset == 14 && error.message.contains("unknown operator"))
    };
    let names = operator::all().iter().map(|operator| operator.name.as_str());
    assert_eq!(names.chain(["i32.sum"]).filter(is_unknown).collect::<Vec<_>>(), ["i32.sum"]);
}
