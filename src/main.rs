fn main() -> std::process::ExitCode {
    ladder_judge::main()
}
