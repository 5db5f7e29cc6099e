//! Why a move is illegal, in a position with king and rook against king.

use shakmaty::attacks::attacks;
use shakmaty::{Chess, Move, Position, Role, Square};

use crate::notation::ParsedMove;

/// Why a move is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalMoveReason {
    /// The side to move has no such piece.
    NoSuchPiece(Role),
    /// The side to move has no piece on this square.
    NoPieceOn(Square),
    /// The piece is not on the given file or rank.
    WrongOrigin(Role),
    /// There is no right to castle, or the way is not free.
    Castling,
    /// A null move.
    NullMove,
    /// The piece is on this square already.
    SameSquare(Square),
    /// A piece of the mover's own stands on this square.
    OwnPiece(Square),
    /// The square is not on an open line from the rook.
    RookPath,
    /// The square is not next to the king, which stands here.
    KingStep(Square),
    /// The other king guards the rook on this square.
    Guarded(Square),
    /// This square is next to the other king.
    NextToKing(Square),
    /// The rook attacks this square.
    Attacked(Square),
}

/// Resolves `parsed` to a legal move, or returns why it is illegal. A bare square is a king move.
pub fn resolve_move(position: &Chess, parsed: ParsedMove) -> Result<Move, IllegalMoveReason> {
    parsed.to_move(position, Role::King).map_err(|_| diagnose_illegal_move(position, parsed))
}

fn diagnose_illegal_move(position: &Chess, parsed: ParsedMove) -> IllegalMoveReason {
    let board = position.board();
    let (role, file, rank, to) = match parsed {
        ParsedMove::Null => return IllegalMoveReason::NullMove,
        ParsedMove::Castle(_) => return IllegalMoveReason::Castling,
        ParsedMove::Normal { promotion: Some(_), .. } => {
            return IllegalMoveReason::NoSuchPiece(Role::Pawn);
        }
        ParsedMove::Normal { role, file, rank, to, .. } => (role, file, rank, to),
    };
    let role = match (role, parsed.origin()) {
        (Some(role), _) => role,
        (None, Some(from)) if !position.us().contains(from) => {
            return IllegalMoveReason::NoPieceOn(from);
        }
        (None, from) => from.and_then(|from| board.role_at(from)).unwrap_or(Role::King),
    };
    let Some(from) = position.our(role).first() else {
        return IllegalMoveReason::NoSuchPiece(role);
    };
    let attacked = attacks(from, role.of(position.turn()), board.occupied());
    let attackers = position.king_attackers(to, !position.turn(), board.occupied().without(from));
    if file.is_some_and(|file| file != from.file()) || rank.is_some_and(|rank| rank != from.rank())
    {
        IllegalMoveReason::WrongOrigin(role)
    } else if from == to {
        IllegalMoveReason::SameSquare(to)
    } else if position.us().contains(to) {
        IllegalMoveReason::OwnPiece(to)
    } else if role == Role::Rook {
        IllegalMoveReason::RookPath
    } else if !attacked.contains(to) {
        IllegalMoveReason::KingStep(from)
    } else if position.them().contains(to) {
        IllegalMoveReason::Guarded(to)
    } else if (attackers & board.kings()).any() {
        IllegalMoveReason::NextToKing(to)
    } else {
        IllegalMoveReason::Attacked(to)
    }
}
