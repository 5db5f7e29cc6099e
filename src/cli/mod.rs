//! The command line.

mod annotate;
mod appender;
mod arguments;
mod autosave;
mod board;
mod command;
mod console;
mod explain;
mod input;
mod output_buffer;
mod play;
mod positions;
mod recorder;
mod renderer;
mod session;
mod signals;
mod verify;

use std::ffi::OsString;
use std::io::{self, BufRead, IsTerminal, Read};
use std::process::ExitCode;

use ajedrecista::i18n::{Language, Message};
use ajedrecista::{text, uci};
use anyhow::Result;

use self::command::{CliCommand, CommandLine};
use self::console::{print_error, print_stderr};

/// Runs the program with the arguments of this process.
pub fn main() -> ExitCode {
    signals::block_file_size_signal();
    match CommandLine::parse_arguments(std::env::args_os().collect()) {
        Ok(arguments) => run(arguments),
        Err(exit_code) => exit_code,
    }
}

fn run(CommandLine { command, lang: language }: CommandLine) -> ExitCode {
    let result = match command {
        None if io::stdin().is_terminal() => return run_startup_prompt(language),
        None => run_uci(io::stdin().lock()),
        Some(CliCommand::Play(arguments)) => play::run_play(&arguments, language),
        Some(CliCommand::Practice(arguments)) => play::run_practice(&arguments, language),
        Some(CliCommand::Explain(arguments)) => explain::run(&arguments, language),
        Some(CliCommand::Annotate(arguments)) => match annotate::run(&arguments, language) {
            Ok(exit_code) => return exit_code,
            Err(error) => Err(error),
        },
        Some(CliCommand::Positions(arguments)) => positions::run(&arguments, language),
        Some(CliCommand::Verify(arguments)) => verify::run(&arguments, language),
    };
    to_exit_code(result, language)
}

fn to_exit_code(result: Result<()>, language: Language) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has closed the pipe, as `head` does.
        Err(error)
            if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            print_error(&error, language);
            ExitCode::FAILURE
        }
    }
}

/// A user who double-clicks the executable has no command line, so accept one on stdin.
fn run_startup_prompt(language: Language) -> ExitCode {
    print_stderr(&language.translate(Message::Greeting));
    let mut reader = text::LineReader::default();
    loop {
        let Ok(Some(line)) = reader.read_line(&mut io::stdin().lock()) else {
            return ExitCode::SUCCESS;
        };
        let mut words = text::split_words(&line.text).skip_while(|&word| word == "ajedrecista");
        match words.next().map(str::to_lowercase).as_deref() {
            Some(subcommand @ ("play" | "practice" | "practise")) => {
                let command =
                    ["ajedrecista", "--lang", language.code(), subcommand].map(OsString::from);
                if let Ok(arguments) = CommandLine::parse_arguments(
                    command.into_iter().chain(words.map(OsString::from)).collect(),
                ) {
                    return run(arguments);
                }
            }
            _ if uci::is_command(&line.text) => {
                let first_line = io::Cursor::new(format!("{}\n", line.text));
                return to_exit_code(run_uci(first_line.chain(io::stdin().lock())), language);
            }
            _ => print_stderr(&language.translate(Message::Greeting)),
        }
    }
}

fn run_uci(input: impl BufRead) -> Result<()> {
    signals::install_signal_handler();
    Ok(uci::run(input, io::stdout())?)
}
