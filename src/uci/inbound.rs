//! Commands from the client.

use std::iter::Peekable;

use shakmaty::CastlingMode;
use vampirc_uci::UciMessage;

use super::error::{Error, PositionSyntaxError};
use super::go::GoCommand;
use super::vampirc;
use crate::Game;
use crate::text::{InputLine, find_keyword, normalize_whitespace, split_at_keyword, split_words};

pub enum ClientCommand {
    Uci,
    Debug(bool),
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    Position(Result<Box<Game>, Error>),
    /// An invalid `go` still gets a `bestmove`.
    Go(Result<GoCommand, Error>),
    Stop,
    PonderHit,
    Quit,
    Invalid(Error),
}

#[rustfmt::skip]
const COMMANDS: [&str; 11] = [
    "uci", "debug", "isready", "setoption", "register", "ucinewgame", "position", "go", "stop",
    "ponderhit", "quit",
];

/// Whether `line` contains a UCI command.
pub fn is_command(line: &str) -> bool {
    find_keyword(line, &COMMANDS).is_some()
}

/// Parses `line`, or returns `None` if it needs no action. Unknown tokens before the command are
/// skipped, as UCI requires.
pub fn parse(line: &InputLine, mode: CastlingMode) -> Option<ClientCommand> {
    let keyword = find_keyword(&line.text, &COMMANDS);
    if line.is_truncated {
        let error = Error::LineTooLong(line.text.clone());
        return Some(match keyword {
            Some(("position", _)) => ClientCommand::Position(Err(error)),
            Some(("go", _)) => ClientCommand::Go(Err(error)),
            _ => ClientCommand::Invalid(error),
        });
    }
    let message = match keyword? {
        ("position", rest) => return Some(ClientCommand::Position(parse_position(rest, mode))),
        ("go", rest) => return Some(ClientCommand::Go(Ok(GoCommand::parse(rest)))),
        ("register", _) => return None,
        ("setoption", rest) => vampirc::parse_setoption(rest),
        ("debug", rest) => vampirc::parse_debug(rest)?,
        (command, _) => vampirc::parse_message(command),
    };
    Some(match message {
        UciMessage::Uci => ClientCommand::Uci,
        UciMessage::Debug(on) => ClientCommand::Debug(on),
        UciMessage::IsReady => ClientCommand::IsReady,
        UciMessage::SetOption { name, value } => {
            ClientCommand::SetOption { name, value: value.unwrap_or_default() }
        }
        UciMessage::UciNewGame => ClientCommand::NewGame,
        UciMessage::Stop => ClientCommand::Stop,
        UciMessage::PonderHit => ClientCommand::PonderHit,
        UciMessage::Quit => ClientCommand::Quit,
        _ => ClientCommand::Invalid(Error::MissingOptionName(line.text.clone())),
    })
}

/// Parses the arguments of `position`. Any invalid token rejects the whole command.
fn parse_position(arguments: &str, mode: CastlingMode) -> Result<Box<Game>, Error> {
    let (start, moves) = split_at_keyword(arguments, "moves");
    let fen = parse_start_position(start)
        .map_err(|error| Error::Position(normalize_whitespace(start), error))?;
    let mut game = match fen {
        Some(fen) => Game::from_fen(&fen, mode)?,
        None => Game::default(),
    };
    // vampirc-uci would silently truncate the list at an invalid move, which the error has to name.
    game.play_all_uci(&split_words(moves).collect::<Vec<_>>())?;
    Ok(Box::new(game))
}

/// Parses the arguments before `moves` into a FEN, or `None` for `startpos`.
fn parse_start_position(arguments: &str) -> Result<Option<String>, PositionSyntaxError> {
    let (keyword, rest) =
        find_keyword(arguments, &["startpos", "fen"]).ok_or(PositionSyntaxError::MissingKeyword)?;
    let mut tokens = split_words(rest).peekable();
    let fen = (keyword == "fen").then(|| complete_fen(&mut tokens)).transpose()?;
    let surplus = tokens.find(|token| has_digit(token));
    surplus.map_or(Ok(fen), |token| Err(PositionSyntaxError::UnexpectedToken(token.into())))
}

/// Consumes a FEN, and fills in the defaults of its missing fields. shakmaty validates the result,
/// since vampirc-uci supports neither short FENs nor Chess960 castling letters.
fn complete_fen<'a>(
    tokens: &mut Peekable<impl Iterator<Item = &'a str>>,
) -> Result<String, PositionSyntaxError> {
    let board = tokens.next().ok_or(PositionSyntaxError::MissingFen)?;
    let [turn, castling, en_passant] = ["w", "-", "-"].map(|default| {
        tokens.next_if(|token| !token.starts_with(char::is_numeric)).unwrap_or(default)
    });
    let [turn, en_passant] = [turn, en_passant].map(str::to_ascii_lowercase);
    let mut counters = tokens.filter(|token| has_digit(token));
    let halfmoves = counters.next().map_or(Ok(0), parse_counter)?;
    let fullmoves = counters.next().map_or(Ok(1), parse_counter)?;
    Ok(format!("{board} {turn} {castling} {en_passant} {halfmoves} {fullmoves}"))
}

/// Unknown tokens are skipped, unless they contain a digit and so may be a counter or a move.
fn has_digit(token: &str) -> bool {
    token.contains(char::is_numeric)
}

/// Parses a FEN counter, clamped to four digits so that any partner can parse it.
fn parse_counter(counter: &str) -> Result<u16, PositionSyntaxError> {
    if !counter.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(PositionSyntaxError::InvalidCounter(counter.into()));
    }
    Ok(counter.parse().unwrap_or(u16::MAX).min(9999))
}
