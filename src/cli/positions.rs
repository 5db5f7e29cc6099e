//! `ajedrecista positions`: prints normalized FENs, sampled at random or read from a file.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use ajedrecista::i18n::{Language, Message};
use ajedrecista::notation::read_endgame;
use ajedrecista::shakmaty::Chess;
use ajedrecista::text::{LineReader, is_separator};
use ajedrecista::{Engine, fen};
use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::arguments::SampleArgs;
use super::console::print_stderr;
use super::input::{self, quote_path};

/// Print distinct random positions, with White to move and the rook
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ajedrecista positions --count 6 --mate-in 2")]
pub struct PositionsArgs {
    /// How many
    #[arg(long, value_name = "N", default_value_t = 10, allow_negative_numbers = true, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    #[command(flatten)]
    sample_args: SampleArgs,
    /// Check and clean the positions in this file instead, one a line
    #[arg(long, conflicts_with_all = ["count", "mate_in", "seed"])]
    file: Option<PathBuf>,
    /// Print each as a line of JSON, with the number of its line
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &PositionsArgs, language: Language) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut print_position = |line, position: &Chess| -> Result<()> {
        let fen = &fen(position);
        let text =
            if arguments.json { &json!({ "line": line, "fen": fen }).to_string() } else { fen };
        Ok(writeln!(out, "{text}")?)
    };
    if let Some(path) = &arguments.file {
        read_positions(path, language, &mut print_position)?;
    } else {
        let count = usize::try_from(arguments.count).unwrap_or(usize::MAX);
        let mut printed_count = 0;
        for position in Engine::new()
            .positions(arguments.sample_args.seed(), arguments.sample_args.mate_in)
            .take(count)
        {
            printed_count += 1;
            print_position(printed_count, &position)?;
        }
        if printed_count < count {
            out.flush()?;
            print_stderr(&language.translate(Message::TooFewPositions(printed_count)));
        }
    }
    Ok(out.flush()?)
}

/// Reports every invalid line. Skips blank lines, `#` comments, a spreadsheet's header, and in a PGN
/// file all but the `FEN` tags.
fn read_positions(
    path: &Path,
    language: Language,
    mut print_position: impl FnMut(usize, &Chess) -> Result<()>,
) -> Result<()> {
    let (quoted_path, mut input) =
        (quote_path(path), input::transcode(input::open(path, language)?, None));
    let (mut line_number, mut valid_count, mut invalid_count) = (0, 0, 0);
    let (mut reader, mut is_pgn) = (LineReader::default(), false);
    while let Some(line) = reader
        .read_line(&mut input)
        .with_context(|| language.translate(Message::CannotRead(&quoted_path)))?
    {
        line_number += 1;
        let location =
            || language.translate(Message::AtLine { file: &quoted_path, line: line_number });
        ensure!(!line.is_truncated, "{}: {}", location(), language.translate(Message::LineTooLong));
        let text = line.text.trim_matches(is_separator);
        ensure!(!text.contains('\0'), "{quoted_path}: {}", language.translate(Message::NotText));
        let is_blank = text.chars().all(|c| is_separator(c) || ",;\"".contains(c));
        is_pgn |= text.starts_with("[Event ");
        if is_blank
            || is_pgn && !text.starts_with("[FEN ")
            || text.starts_with('#')
            || valid_count == 0 && is_header(text)
        {
            continue;
        }
        match read_endgame(text) {
            Ok(game) => {
                valid_count += 1;
                print_position(line_number, game.position())?;
            }
            Err(error) => {
                invalid_count += 1;
                print_stderr(&format!(
                    "{}: {}",
                    location(),
                    language.format_position_fault(text, &error)
                ));
            }
        }
    }
    ensure!(invalid_count == 0, language.translate(Message::InvalidLineCount(invalid_count)));
    ensure!(valid_count > 0, language.translate(Message::NoPosition(&quoted_path)));
    Ok(())
}

/// Whether `row` has no board, and names a column of positions.
fn is_header(row: &str) -> bool {
    let names = ["fen", "fens", "epd", "position", "positions", "posición", "posiciones"];
    !row.contains('/')
        && row.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| names.contains(&word))
}
