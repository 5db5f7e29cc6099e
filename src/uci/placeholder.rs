//! The move for other material when there is no partner. It exists only because clients hang or
//! forfeit on `bestmove 0000`, so it looks one ply ahead and no further.

use std::cmp::Reverse;

use shakmaty::{ByRole, Chess, Color, Move, Position};

const PIECE_VALUES: ByRole<i32> =
    ByRole { pawn: 100, knight: 300, bishop: 300, rook: 500, queen: 900, king: 0 };

pub struct Placeholder {
    pub best_move: Move,
    pub is_mate: bool,
    /// The material balance after the move, in centipawns for the side that makes it.
    pub balance: i32,
    /// The number of positions evaluated, including the root.
    pub nodes: usize,
}

impl Placeholder {
    /// The first move that mates, or else the first with the best material balance. An empty
    /// `root_moves` allows every legal move, of which there must be one.
    pub fn select(position: &Chess, root_moves: &[Move]) -> Self {
        let mut moves = position.legal_moves();
        moves.retain(|legal_move| root_moves.is_empty() || root_moves.contains(legal_move));
        let evaluate = |&best_move: &Move| {
            let mut next = position.clone();
            next.play_unchecked(best_move);
            let balance = count_material(&next, !next.turn()) - count_material(&next, next.turn());
            Self { best_move, is_mate: next.is_checkmate(), balance, nodes: 1 + moves.len() }
        };
        let best =
            moves.iter().map(evaluate).min_by_key(|next| Reverse((next.is_mate, next.balance)));
        best.expect("the game is not over")
    }
}

fn count_material(position: &Chess, side: Color) -> i32 {
    let counts = position.board().material_side(side);
    counts.zip(PIECE_VALUES).into_iter().map(|(count, value)| i32::from(count) * value).sum()
}
