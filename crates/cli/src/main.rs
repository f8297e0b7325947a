fn main() -> std::process::ExitCode {
    irstat::main()
}
