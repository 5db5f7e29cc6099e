//! The input of a lesson, as data.

use crate::notation::ParsedMove;

/// A user's input to a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A move or a guess, legal or not.
    Move(ParsedMove),
    /// Requests a hint, or the next hint level.
    Hint,
    /// Requests the rule trace of the attacker's last move.
    Why,
    /// The user views the Explain screen, which can show the answer.
    ViewExplain,
    /// Undoes the user's last move.
    Undo,
    /// Resigns the game.
    Resign,
}
