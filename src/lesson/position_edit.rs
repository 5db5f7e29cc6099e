//! Editing a position, one change at a time.

use shakmaty::{CastlingMode, Chess, Color, EnPassantMode, Position, PositionError, Setup, Square};

use crate::engine::position::krk::Krk;

/// One change to a position.
#[derive(Clone, Copy, Debug)]
pub enum PositionEdit {
    /// A piece is put on another square.
    Move {
        /// The square that the piece leaves.
        from: Square,
        /// The square that it is put on.
        to: Square,
    },
    /// The other side gets the move.
    SwapTurn,
    /// Every piece changes colour, so that the other side has the rook.
    SwapColours,
}

/// Why a position edit was rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PositionEditError {
    /// Another piece stands on this square.
    Occupied(Square),
    /// The kings would stand next to each other.
    AdjacentKings,
    /// The lone king is in check, so the move has to be its own.
    InCheck,
    /// The rook has been captured, so no edit can produce a KRK position.
    NoRook,
}

/// Applies `edit` and resets the halfmove clock. The result may be mate or stalemate.
///
/// # Errors
///
/// If the resulting position is illegal.
pub fn edit_position(position: &Chess, edit: PositionEdit) -> Result<Chess, PositionEditError> {
    let mut setup =
        Setup { board: position.board().clone(), turn: position.turn(), ..Setup::empty() };
    match edit {
        _ if position.is_insufficient_material() => Err(PositionEditError::NoRook),
        PositionEdit::Move { to, .. } if setup.board.occupied().contains(to) => {
            Err(PositionEditError::Occupied(to))
        }
        PositionEdit::Move { from, to } => {
            move_piece(&mut setup, from, to);
            // If the moved piece gives check, the turn passes to the side in check.
            let swapped = setup.clone().into_swapped_turn();
            validate_setup(setup)
                .or_else(|| validate_setup(swapped))
                .ok_or(PositionEditError::AdjacentKings)
        }
        PositionEdit::SwapTurn => {
            validate_setup(setup.into_swapped_turn()).ok_or(PositionEditError::InCheck)
        }
        PositionEdit::SwapColours => {
            setup.board.swap_colors();
            validate_setup(setup.into_swapped_turn()).ok_or(PositionEditError::InCheck)
        }
    }
}

/// The side that has the rook. With other material it is White.
pub fn rook_side(position: &Chess) -> Color {
    Krk::from_chess(position).map_or(Color::White, Krk::attacker)
}

/// `position` with the lone king moved to `to`, if that is legal.
pub(super) fn with_lone_king_on(position: &Chess, to: Square) -> Option<Chess> {
    let from = Krk::from_chess(position)?.lone_king();
    let mut setup = position.to_setup(EnPassantMode::Legal);
    let is_free = !setup.board.occupied().without(from).contains(to);
    move_piece(&mut setup, from, to);
    validate_setup(setup).filter(|_| is_free)
}

fn move_piece(setup: &mut Setup, from: Square, to: Square) {
    if let Some(piece) = setup.board.remove_piece_at(from) {
        setup.board.set_piece_at(to, piece);
    }
}

fn validate_setup(setup: Setup) -> Option<Chess> {
    setup.position(CastlingMode::Standard).or_else(PositionError::ignore_impossible_check).ok()
}
