fn main() -> std::process::ExitCode {
    rulepress::main()
}
