//! Each file in `runs/` has a command line, and then all that it prints. `UPDATE_EXPECT=1` rewrites
//! the latter, for you to review.

use std::fs;

#[test]
fn commands_print_what_their_files_say() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/runs")).unwrap() {
        let path = entry.unwrap().path();
        let text = fs::read_to_string(&path).unwrap();
        let runs = text.lines().filter_map(|line| line.strip_prefix("$ irstat ")).map(|line| {
            let output =
                crate::support::irstat(&line.split(' ').collect::<Vec<_>>()).output().unwrap();
            let printed = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
            format!("$ irstat {line}\n{printed}[{}]\n", output.status)
        });
        expect_test::expect_file![path].assert_eq(&runs.collect::<Vec<_>>().join("\n"));
    }
}
