//! Errors and warnings as data, and their messages.

use std::io;

use crate::i18n::{Language, Message};
use crate::notation::MoveMatchError;
use crate::text::quote;
use crate::{ListError, PositionFault};

/// An error that ends the reading of a file.
pub enum ReadError {
    Io(io::Error),
    NotText,
    /// The game that starts at this line exceeds the size limit.
    GameTooLarge(usize),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl ReadError {
    pub fn into_io_error(self, language: Language) -> io::Error {
        match self {
            Self::Io(error) => error,
            Self::NotText => io::Error::other(language.translate(Message::NotText)),
            Self::GameTooLarge(line) => {
                io::Error::other(language.translate(Message::GameTooLarge(line)))
            }
        }
    }
}

/// An error or a warning in one game, with its line number in the file.
pub struct Diagnostic {
    pub line: usize,
    pub kind: DiagnosticKind,
}

pub enum DiagnosticKind {
    InvalidFen {
        fen: String,
        fault: PositionFault,
    },
    /// `error` is `None` if `token` does not parse as a move.
    InvalidMove {
        token: String,
        move_number: u32,
        error: Option<MoveMatchError>,
    },
    ForeignLetters(String),
    UnclosedBracket(char),
    UnmatchedParenthesis,
    NestedTooDeep(usize),
    TooManyPlies(usize),
    TooManyTokens(usize),
    UnsupportedVariant(String),
    /// One of our tags is invalid. `error` is `None` for an unknown strategy.
    InvalidTag {
        tag: String,
        error: Option<ListError>,
        is_replaced: bool,
    },
}

impl DiagnosticKind {
    /// Whether the game counts as broken. The other kinds are warnings.
    pub fn is_error(&self) -> bool {
        !matches!(self, Self::UnsupportedVariant(_) | Self::InvalidTag { .. })
    }

    pub fn format(&self, language: Language) -> String {
        let translate = |message: Message| language.translate(message);
        match *self {
            Self::InvalidFen { ref fen, ref fault } => language.format_position_fault(fen, fault),
            Self::InvalidMove { ref token, move_number: number, error } => {
                let token = &quote(token);
                translate(match error {
                    None => Message::InvalidMoveToken { token, number },
                    Some(MoveMatchError::Illegal) => Message::IllegalMoveToken { token, number },
                    Some(MoveMatchError::Ambiguous) => {
                        Message::AmbiguousMoveToken { token, number }
                    }
                })
            }
            Self::ForeignLetters(ref token) => translate(Message::ForeignLetters(&quote(token))),
            Self::UnclosedBracket(bracket) => translate(Message::UnclosedBracket(bracket)),
            Self::UnmatchedParenthesis => translate(Message::UnmatchedParenthesis),
            Self::NestedTooDeep(limit) => translate(Message::NestedTooDeep(limit)),
            Self::TooManyPlies(limit) => {
                translate(Message::TooManyPlies(&language.format_number(limit)))
            }
            Self::TooManyTokens(limit) => {
                translate(Message::TooManyTokens(&language.format_number(limit)))
            }
            Self::UnsupportedVariant(ref name) => {
                translate(Message::UnsupportedVariant(&quote(name)))
            }
            Self::InvalidTag { ref tag, ref error, is_replaced } => {
                let cause = &match error {
                    Some(error) => language.format_list_error(error),
                    None => translate(Message::NoSuchStrategy),
                };
                translate(Message::InvalidConfigTag { tag: &quote(tag), cause, is_replaced })
            }
        }
    }
}
