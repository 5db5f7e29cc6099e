//! The top-level command-line parser, with one-line usage errors.

use std::ffi::OsString;
use std::process::ExitCode;

use ajedrecista::i18n::{Language, Message};
use ajedrecista::text::{normalize_whitespace, quote};
use clap::error::ContextKind;
use clap::{Parser, Subcommand};

use super::arguments::choice_parser;
use super::console::print_stderr;
use super::{annotate, explain, play, positions, verify};

/// Torres Quevedo's 1912 chess automaton: king and rook against king.
///
/// With no command it is a UCI engine.
#[derive(Parser)]
#[command(version, after_help = "Example:\n  ajedrecista play")]
pub struct CommandLine {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    /// The language of the sentences and of the piece letters
    #[arg(long, global = true, ignore_case = true, default_value = "en", value_parser = choice_parser(Language::ALL, Language::code), display_order = 99)]
    pub lang: Language,
}

#[derive(Subcommand)]
pub enum CliCommand {
    Play(play::PlayArgs),
    #[command(alias = "practise")]
    Practice(play::PracticeArgs),
    Explain(explain::Arguments),
    Annotate(annotate::AnnotateArgs),
    Positions(positions::PositionsArgs),
    Verify(verify::Arguments),
}

impl CommandLine {
    /// Parses `args`. For help, version or a usage error, prints it and returns the exit code.
    pub fn parse_arguments(args: Vec<OsString>) -> Result<Self, ExitCode> {
        let is_requested = |language: &Language| {
            let code = language.code();
            args.iter().any(|arg| *arg == *format!("--lang={code}"))
                || args.windows(2).any(|pair| pair == ["--lang", code])
        };
        let language = Language::ALL.into_iter().find(is_requested).unwrap_or_default();
        Self::try_parse_from(args).map_err(|error| {
            if !error.use_stderr() {
                let _ = error.print();
                return ExitCode::SUCCESS;
            }
            let context_value =
                |kind| error.get(kind).map(|context_value| quote(&context_value.to_string()));
            let argument = context_value(ContextKind::InvalidArg)
                .or(context_value(ContextKind::InvalidSubcommand));
            let (error_text, value) = (error.to_string(), context_value(ContextKind::InvalidValue));
            let cause = normalize_whitespace(
                error_text.split("\n\n").next().unwrap_or_default().trim_start_matches("error:"),
            );
            let message = Message::InvalidArgument {
                argument: &argument.unwrap_or_default(),
                value: &value.unwrap_or_default(),
                cause: &cause,
            };
            print_stderr(&format!(
                "{}: {}",
                language.translate(Message::Error),
                language.translate(message)
            ));
            ExitCode::from(2)
        })
    }
}
