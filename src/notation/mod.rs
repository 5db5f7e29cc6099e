//! Lenient parsers for moves and positions, shared by every front end.

mod moves;
mod position;

pub use self::moves::{ENGLISH_LETTERS, MoveMatchError, ParsedMove, PieceLetters};
pub use self::position::{read_endgame, read_krk, read_position};
