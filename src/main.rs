fn main() -> std::process::ExitCode {
    skillhold::cli::main()
}
