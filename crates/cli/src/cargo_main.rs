fn main() -> std::process::ExitCode {
    irstat::cargo_main()
}
