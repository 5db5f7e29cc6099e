//! The errors reported as `info string error:`. Each holds the offending input.

use std::io;
use std::time::Duration;

use crate::text::quote;
use crate::{GameError, ListError};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("line is longer than 1 MiB: {}", quote(.0))]
    LineTooLong(String),
    #[error("missing option name in {}", quote(.0))]
    MissingOptionName(String),
    #[error("there is no option {}", quote(.0))]
    UnknownOption(String),
    #[error("{option} takes {expected}, not {}", quote(.value))]
    InvalidValue { option: &'static str, expected: ExpectedValue, value: String },
    #[error("PartnerOptions cannot contain UCI_Chess960; set that option directly")]
    Chess960InPartnerOptions,
    #[error("invalid position {}: {}", quote(.0), .1)]
    Position(String, PositionSyntaxError),
    #[error(transparent)]
    Rules(#[from] ListError),
    #[error(transparent)]
    Game(#[from] GameError),
    #[error("the partner {} {}", quote(.0), .1)]
    Partner(String, PartnerError),
}

/// The valid values of an option.
#[derive(Debug, thiserror::Error)]
pub enum ExpectedValue {
    #[error("{}", .0.join(" or "))]
    OneOf(Vec<String>),
    #[error("an integer from {0} to {1}")]
    Range(i64, i64),
}

/// A syntax error in the part of a `position` command before `moves`.
#[derive(Debug, thiserror::Error)]
pub enum PositionSyntaxError {
    #[error("expected 'startpos' or 'fen'")]
    MissingKeyword,
    #[error("expected a FEN after 'fen'")]
    MissingFen,
    #[error("move counter {} is not a non-negative integer", quote(.0))]
    InvalidCounter(String),
    #[error("unexpected token {} after the position; expected 'moves'", quote(.0))]
    UnexpectedToken(String),
}

/// A failure of the partner engine.
#[derive(Debug, thiserror::Error)]
pub enum PartnerError {
    #[error("cannot be started ({0})")]
    SpawnFailed(io::ErrorKind),
    #[error("exited")]
    Exited,
    #[error("timed out: no {response} within {} s", .timeout.as_secs())]
    Timeout { response: &'static str, timeout: Duration },
    #[error("timed out: no readyok within {} s of stop", .0.as_secs())]
    LoadTimeout(Duration),
    #[error("sent an invalid bestmove: {0}")]
    InvalidMove(GameError),
    #[error("does not support UCI_Chess960")]
    Chess960Unsupported,
    #[error("has no option {}", quote(.0))]
    UnknownOption(String),
    #[error("takes {expected} for {}, not {}", quote(.option), quote(.value))]
    InvalidValue { option: String, expected: ExpectedValue, value: String },
}
