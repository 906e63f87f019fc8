//! The `batalha` program.

fn main() -> std::process::ExitCode {
    batalha::main()
}
