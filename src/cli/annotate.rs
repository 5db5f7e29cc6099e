//! `ajedrecista annotate`: connects the input files and the output to the annotator.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use ajedrecista::i18n::{Language, Message};
use ajedrecista::lesson::{AttemptRecord, HelpCounts};
use ajedrecista::pgn::{AnnotateOptions, Annotator, Entry, ReviewedGame};
use ajedrecista::{Engine, Strategy, fen};
use anyhow::{Context, Result, anyhow, bail};
use encoding_rs::{Encoding, WINDOWS_1252};
use serde_json::json;

use super::appender::PgnAppender;
use super::arguments::{RulesArgs, strategy_parser};
use super::autosave::AutosaveFiles;
use super::console::{print_error, print_stderr};
use super::input::{self, quote_path};
use super::output_buffer::OutputBuffer;

const GAMES_PER_PROGRESS_REPORT: usize = 5000;

/// Review every king-and-rook move in PGN files
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ajedrecista annotate games.pgn > annotated.pgn")]
pub struct AnnotateArgs {
    /// The games, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// Add the annotated games to this file, and do not print them
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Print a line of JSON for each game, and not the games
    #[arg(long)]
    json: bool,
    /// The strategy to judge by [default: the one that each game records, or else Torres]
    #[arg(long, ignore_case = true, value_parser = strategy_parser())]
    strategy: Option<Strategy>,
    #[command(flatten)]
    rules: RulesArgs,
    /// The code page of the games that are not UTF-8, such as windows-1251 [default: windows-1252]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,
}

/// State shared across the input files.
struct AnnotateContext<'a> {
    arguments: &'a AnnotateArgs,
    options: AnnotateOptions,
    engine: Engine,
    output: OutputBuffer,
    /// Total over all the files so far.
    game_count: usize,
}

pub fn run(arguments: &AnnotateArgs, language: Language) -> Result<ExitCode> {
    let rules = arguments.rules.parse_list(language)?;
    let terminate_entries = arguments.pgn.is_some() || arguments.files.len() > 1;
    let options = AnnotateOptions {
        strategy: arguments.strategy,
        rules,
        language,
        max_plies: None,
        terminate_entries,
    };
    // The `--pgn` file is created first, so that it can be compared with the other files.
    let appender =
        arguments.pgn.as_ref().map(|path| PgnAppender::open(path, language)).transpose()?;
    if let Some(appender) = appender.as_ref().filter(|_| arguments.json) {
        appender.reject_shared_stdout()?;
    }
    let spooled_inputs = prevent_feedback(&arguments.files, appender.as_ref(), language)?;
    let output = OutputBuffer::new(appender, arguments.json, language);
    let mut context =
        AnnotateContext { arguments, options, engine: Engine::new(), output, game_count: 0 };
    let mut exit_code = ExitCode::SUCCESS;
    for (file, spooled_input) in arguments.files.iter().zip(spooled_inputs) {
        // As in cat, an error in one file does not skip the remaining files.
        if let Err(error) = context.annotate_file(file, spooled_input) {
            print_error(&error, language);
            exit_code = ExitCode::FAILURE;
        }
    }
    if context.game_count >= GAMES_PER_PROGRESS_REPORT {
        print_stderr(&language.translate(Message::TotalGameCount(context.game_count)));
    }
    match context.output.stdout_error {
        Some(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(exit_code),
    }
}

impl AnnotateContext<'_> {
    fn annotate_file(&mut self, file: &Path, spooled_input: Option<Box<dyn Read>>) -> Result<()> {
        let (language, requested_encoding) = (self.options.language, self.arguments.encoding);
        if let Some(output_path) =
            self.arguments.pgn.as_deref().filter(|output_path| output_path.is_file())
            && AutosaveFiles::for_output(output_path).is_saved(file)
        {
            print_stderr(&language.translate(Message::DraftSaved {
                draft: &quote_path(file),
                file: &quote_path(output_path),
            }));
            return Ok(());
        }
        let input = spooled_input.map_or_else(|| input::open(file, language), Ok)?;
        let input = input::transcode(input, requested_encoding);
        if input::is_stdin(file) && io::stdin().is_terminal() {
            print_stderr(&language.translate(Message::ReadingTerminal));
        }
        let code_page = requested_encoding.unwrap_or(WINDOWS_1252);
        let decode = move |bytes: &[u8]| code_page.decode_without_bom_handling(bytes).0.into();
        let mut annotator = Annotator::new(input, self.options, decode);
        self.annotate_games(&mut annotator, file);
        let (write_result, report) = (self.output.finish_file(), annotator.report());
        let notice = if report.has_replaced_bytes {
            Some(Message::ReplacedBytes(code_page.name()))
        } else if report.has_used_code_page && requested_encoding.is_none() {
            Some(Message::AssumedCodePage(code_page.name()))
        } else {
            report.is_empty.then_some(Message::EmptyInput)
        };
        notice.inspect(|&notice| print_notice(file, &language.translate(notice)));
        write_result
            .and(report.error.map_or(Ok(()), |error| Err(anyhow!(error))))
            .with_context(|| language.translate(Message::InFile(&quote_path(file))))
    }

    fn annotate_games(&mut self, annotator: &mut Annotator<impl BufRead>, file: &Path) {
        let mut text = String::new();
        while self.output.has_destination()
            && let Some(entry) = annotator.next_until_error(&mut self.engine, &mut text)
        {
            for notice in entry.notices() {
                print_notice(file, notice);
            }
            if let Entry::Game(game) = entry {
                let json_line =
                    self.arguments.json.then(|| format_json(file, annotator.game_count(), &game));
                self.output.add_game(&text, json_line);
                self.update_progress();
            } else {
                self.output.add_text(&text);
            }
            text.clear();
        }
    }

    fn update_progress(&mut self) {
        self.game_count += 1;
        if self.game_count.is_multiple_of(GAMES_PER_PROGRESS_REPORT) {
            let progress = self.options.language.translate(Message::GameCount(self.game_count));
            let _ = write!(
                io::stderr(),
                "{progress}{}",
                if io::stderr().is_terminal() { '\r' } else { '\n' }
            );
        }
    }
}

fn print_notice(file: &Path, notice: &str) {
    if input::is_stdin(file) {
        print_stderr(notice);
    } else {
        print_stderr(&format!("{}: {notice}", quote_path(file)));
    }
}

fn parse_encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or("there is no such encoding")
}

/// Keeps the run from reading its own output, which would fill the disk. It fails if one of `files`
/// is an output. The source of a pipe is unknown, so before anything is appended to a file, each
/// pipe is read to its end. Returns the contents of those pipes.
fn prevent_feedback(
    files: &[PathBuf],
    appender: Option<&PgnAppender>,
    language: Language,
) -> Result<Vec<Option<Box<dyn Read>>>> {
    let (stdout, output_file) =
        (input::get_stdout_handle(), appender.and_then(PgnAppender::handle));
    let stdout_length = stdout
        .as_ref()
        .map(|stdout| stdout.as_file().metadata())
        .transpose()?
        .map(|metadata| metadata.len());
    for file in files {
        let Some(input) = input::get_file_handle(file) else { continue };
        let message = match stdout.as_ref() == Some(&input) {
            true if stdout_length == Some(0) => Message::InputEmptied,
            false if output_file.as_ref() != Some(&input) => continue,
            _ => Message::OutputIsInput,
        };
        bail!(language.translate(message(&quote_path(file))));
    }
    let is_appending = output_file.is_some() || stdout_length > Some(0);
    files
        .iter()
        .map(|file| if is_appending { input::spool_pipe(file, language) } else { Ok(None) })
        .collect()
}

fn format_json(file: &Path, game_number: usize, game: &ReviewedGame) -> String {
    let moves = &game.endgame.moves;
    let endgame = game.endgame.summary().map(|summary| {
        json!({
            "fen": game.endgame.start_position().map(fen),
            "mated": summary.mated,
            "moves": summary.move_count,
            "fewest": summary.initial_dtm,
            "fastest": summary.optimal_move_count,
            "listed": moves.iter().filter(|reviewed| reviewed.review.order().is_some()).count(),
        })
    });
    let attempt = game.attempt_record().map(|AttemptRecord { pupil, task, target, is_met, score, help, .. }| {
let score = score.map(|score| json!({ "right": score.correct_count, "of": score.total_count }));
        let HelpCounts { hints, undos, rejected_moves, explain_views } = help;
        let help = json!({ "hints": hints, "undos": undos, "refusals": rejected_moves, "looks": explain_views });
        json!({ "pupil": pupil, "task": task.key(), "target": target, "solved": is_met, "score": score, "help": help })
    });
    let file = file.to_string_lossy();
    json!({ "file": file, "game": game_number, "broken": game.is_broken, "endgame": endgame, "homework": attempt })
        .to_string()
}
