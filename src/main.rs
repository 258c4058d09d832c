fn main() -> std::process::ExitCode {
    boardline::main()
}
