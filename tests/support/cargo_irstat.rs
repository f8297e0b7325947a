//! `cargo irstat`, as the tests run it.

fn main() -> std::process::ExitCode {
    irstat::cargo_main()
}
