//! The `CHESS` program.

fn main() -> std::process::ExitCode {
    matchbox::run()
}
