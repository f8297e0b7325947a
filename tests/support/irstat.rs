//! The command, as the tests run it. Cargo builds only a package's own binaries for its tests.

fn main() -> std::process::ExitCode {
    irstat::main()
}
