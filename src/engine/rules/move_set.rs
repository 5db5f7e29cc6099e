//! The result of evaluating a rule: the set of moves that it allows.

use shakmaty::{Bitboard, Role, Square};

use crate::engine::position::krk::Krk;

/// A set of attacker moves, not necessarily legal, as one destination bitboard per piece.
#[derive(Clone, Copy)]
pub struct MoveSet {
    king: Bitboard,
    rook: Bitboard,
}

impl MoveSet {
    pub const EMPTY: Self = Self { king: Bitboard::EMPTY, rook: Bitboard::EMPTY };

    pub fn single(role: Role, to: Square) -> Self {
        match role {
            Role::King => Self { king: to.into(), ..Self::EMPTY },
            _ => Self { rook: to.into(), ..Self::EMPTY },
        }
    }

    /// The moves from `position` to each of `successors`.
    pub fn from_successors(position: Krk, successors: impl Iterator<Item = Krk>) -> Self {
        Self::min_by_key(position, successors, |_| ())
    }

    /// The moves from `position` to all `successors` that minimise `key_fn`.
    pub fn min_by_key<M: Ord>(
        position: Krk,
        successors: impl Iterator<Item = Krk>,
        key_fn: impl Fn(Krk) -> M,
    ) -> Self {
        let mut move_set = Self::EMPTY;
        let mut min_by_key = None;
        successors.for_each(|next| {
            let key = Some(key_fn(next));
            if min_by_key.is_none() || key < min_by_key {
                move_set = Self::EMPTY;
                min_by_key = key;
            } else if key > min_by_key {
                return;
            }
            if next.king() == position.king() {
                move_set.rook.add(next.rook());
            } else {
                move_set.king.add(next.king());
            }
        });
        move_set
    }

    pub fn is_empty(self) -> bool {
        (self.king | self.rook).is_empty()
    }

    /// Iterates over the moves as `(role, destination)`.
    pub fn moves(self) -> impl Iterator<Item = (Role, Square)> {
        let king = self.king.into_iter().map(|to| (Role::King, to));
        king.chain(self.rook.into_iter().map(|to| (Role::Rook, to)))
    }
}
