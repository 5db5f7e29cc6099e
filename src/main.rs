//! The `ajedrecista` binary.

mod cli;

use std::process::ExitCode;

fn main() -> ExitCode {
    env_logger::init();
    cli::main()
}
