//! A legal position of king and rook against king, for either colour.
//!
//! The side with the rook is the *attacker*, and the other king is the *lone king*.
//! Internally, a move is represented by its successor position.

use shakmaty::attacks::{king_attacks, rook_attacks};
use shakmaty::{
    Bitboard, CastlingMode, Chess, Color, FromSetup, Move, Position, Role, Setup, Square,
};

/// The exclusive upper bound of [`Krk::index`].
pub const INDEX_COUNT: usize = 1 << 18;

/// The size of a table that stores one entry for a position and its three mirror images.
pub const CANONICAL_INDEX_COUNT: usize = INDEX_COUNT / 4;

/// The attacker's maximum move count: 8 king moves, 14 rook moves and castling.
pub const MAX_MOVES: usize = 23;

/// The squares on the edge of the board.
pub const EDGE: Bitboard = Bitboard(0xff81_8181_8181_81ff);

/// The side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    Attacker,
    LoneKing,
}

/// The squares of the three pieces, and the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Krk {
    king: Square,
    rook: Square,
    lone_king: Square,
    turn: Turn,
    attacker: Color,
    can_castle: bool,
}

/// The squares that neither `king` nor `rook` attacks. This includes an undefended rook's square.
pub fn find_safe_squares(king: Square, rook: Square) -> Bitboard {
    !(king_attacks(king).with(king) | find_rook_destinations(king, rook))
}

/// The rook's destinations. The lone king is no blocker: it would be in check.
pub fn find_rook_destinations(king: Square, rook: Square) -> Bitboard {
    rook_attacks(rook, king.into()).without(king)
}

/// The lone king squares that give a legal position.
pub fn find_legal_lone_king_squares(king: Square, rook: Square, turn: Turn) -> Bitboard {
    match turn {
        _ if king == rook => Bitboard::EMPTY,
        Turn::Attacker => find_safe_squares(king, rook).without(rook),
        Turn::LoneKing => !king_attacks(king).with(king).with(rook),
    }
}

impl Krk {
    /// The legal positions with the lone king on one of `squares` and White as the attacker.
    pub fn with_lone_king_on(
        king: Square,
        rook: Square,
        squares: Bitboard,
        turn: Turn,
    ) -> impl Iterator<Item = Self> {
        let (attacker, can_castle) = (Color::White, false);
        let legal = squares & find_legal_lone_king_squares(king, rook, turn);
        legal.into_iter().map(move |lone_king| Self {
            king,
            rook,
            lone_king,
            turn,
            attacker,
            can_castle,
        })
    }

    /// Every legal position with White as the attacker.
    pub fn all(turn: Turn) -> impl Iterator<Item = Self> {
        Self::all_within(Bitboard::FULL, Bitboard::FULL, turn)
    }

    /// One position per set of mirror images: the one with `index() < CANONICAL_INDEX_COUNT`.
    pub fn all_canonical(turn: Turn) -> impl Iterator<Item = Self> {
        const A1_TO_D4: Bitboard = Bitboard(0x0f0f_0f0f);
        match turn {
            Turn::Attacker => Self::all_within(A1_TO_D4, Bitboard::FULL, turn),
            Turn::LoneKing => Self::all_within(Bitboard::FULL, A1_TO_D4, turn),
        }
    }

    fn all_within(
        king_squares: Bitboard,
        lone_king_squares: Bitboard,
        turn: Turn,
    ) -> impl Iterator<Item = Self> {
        king_squares.into_iter().flat_map(move |king| {
            Square::ALL
                .into_iter()
                .flat_map(move |rook| Self::with_lone_king_on(king, rook, lone_king_squares, turn))
        })
    }

    /// The position, if its material is king and rook against king.
    pub fn from_chess(position: &Chess) -> Option<Self> {
        let board = position.board();
        let rook = (board.occupied() ^ board.kings()).single_square()?;
        let piece = board.piece_at(rook).filter(|piece| piece.role == Role::Rook)?;
        Some(Self {
            king: board.king_of(piece.color)?,
            rook,
            lone_king: board.king_of(!piece.color)?,
            turn: if position.turn() == piece.color { Turn::Attacker } else { Turn::LoneKing },
            attacker: piece.color,
            can_castle: position.castles().any(),
        })
    }

    /// The position, if the side to move has king and rook against king.
    pub fn from_attacker_to_move(position: &Chess) -> Option<Self> {
        Self::from_chess(position).filter(|position| position.turn == Turn::Attacker)
    }

    pub fn to_chess(self) -> Chess {
        let mut setup = Setup::empty();
        setup.board.set_piece_at(self.king, self.attacker.king());
        setup.board.set_piece_at(self.rook, self.attacker.rook());
        setup.board.set_piece_at(self.lone_king, (!self.attacker).king());
        setup.turn = self.attacker ^ (self.turn == Turn::LoneKing);
        setup.castling_rights.set(self.rook, self.can_castle);
        Chess::from_setup(setup, CastlingMode::Chess960).expect("a Krk is legal")
    }

    /// This position with ranks and files swapped.
    pub fn transposed(self) -> Self {
        let [king, rook, lone_king] =
            [self.king, self.rook, self.lone_king].map(Square::flip_diagonal);
        Self { king, rook, lone_king, can_castle: false, ..self }
    }

    pub fn king(self) -> Square {
        self.king
    }

    pub fn rook(self) -> Square {
        self.rook
    }

    pub fn lone_king(self) -> Square {
        self.lone_king
    }

    pub fn turn(self) -> Turn {
        self.turn
    }

    pub fn attacker(self) -> Color {
        self.attacker
    }

    /// A colour-independent index, unique among the positions with the same side to move. Mirror
    /// images are equal modulo [`CANONICAL_INDEX_COUNT`]. The pieces that moved last take the low
    /// bits, so the successors of a position are close together in a table.
    pub fn index(self) -> usize {
        let (king, rook, lone_king) =
            (self.king.to_usize(), self.rook.to_usize(), self.lone_king.to_usize());
        let (anchor, second, third) = match self.turn {
            Turn::Attacker => (king, rook, lone_king),
            Turn::LoneKing => (lone_king, king, rook),
        };
        let mirror = self.mirror_mask();
        let canonical_square = anchor ^ mirror;
        let (east, north) = (mirror & 1, mirror >> 5);
        let quadrant = north << 5 | east << 4 | (canonical_square >> 3) << 2 | canonical_square & 3;
        quadrant << 12 | (second ^ mirror) << 6 | (third ^ mirror)
    }

    /// The XOR mask that maps square indices between this position and its image in
    /// [`Self::all_canonical`].
    pub fn mirror_mask(self) -> usize {
        let anchor =
            if self.turn == Turn::Attacker { self.king } else { self.lone_king }.to_usize();
        let (east, north) = (anchor >> 2 & 1, anchor >> 5);
        (east * 0o07) | (north * 0o70)
    }

    /// The one of [`Self::moves`] that has this `index`.
    pub fn successor_at(self, index: usize) -> Self {
        let mirror = self.with_attacker_on(self.king, self.rook).mirror_mask();
        let [king, rook] = [index >> 6, index].map(|bits| Square::ALL[(bits ^ mirror) % 64]);
        self.with_attacker_on(king, rook)
    }

    /// The successor positions, with the attacker to move.
    #[inline]
    pub fn moves(self) -> impl Iterator<Item = Self> + Clone {
        self.king_moves().chain(self.rook_moves()).chain(self.after_castling())
    }

    /// The successors by a king move, excluding castling.
    pub fn king_moves(self) -> impl Iterator<Item = Self> + Clone {
        self.king_destinations().into_iter().map(move |to| self.with_attacker_on(to, self.rook))
    }

    /// The successors by a rook move.
    pub fn rook_moves(self) -> impl Iterator<Item = Self> + Clone {
        find_rook_destinations(self.king, self.rook)
            .into_iter()
            .map(move |to| self.with_attacker_on(self.king, to))
    }

    /// The successors that are checkmate. Mate needs a rook move, the lone king on the edge, and
    /// a king distance of 2.
    pub fn mating_moves(self) -> impl Iterator<Item = Self> {
        let can_mate = EDGE.contains(self.lone_king) && self.king.distance(self.lone_king) == 2;
        can_mate.then(|| self.rook_moves()).into_iter().flatten().filter(|next| next.is_mate())
    }

    /// The successor after the attacker's `role` moves to `to`, if that is legal.
    pub fn after_move_to(self, role: Role, to: Square) -> Option<Self> {
        match role {
            Role::King => {
                self.king_destinations().contains(to).then(|| self.with_attacker_on(to, self.rook))
            }
            _ => find_rook_destinations(self.king, self.rook)
                .contains(to)
                .then(|| self.with_attacker_on(self.king, to)),
        }
    }

    /// The successor after the attacker's move `played`, if that is legal.
    pub fn after_move(self, played: Move) -> Option<Self> {
        let next = if played.is_castle() {
            self.after_castling()
        } else {
            self.after_move_to(played.role(), played.to())
        };
        next.filter(|&next| self.move_to(next) == played)
    }

    /// The successors with the lone king to move, excluding a capture of the rook.
    pub fn replies(self) -> impl Iterator<Item = Self> {
        let squares = self.lone_king_destinations().without(self.rook).into_iter();
        squares.map(move |lone_king| Self { lone_king, turn: Turn::Attacker, ..self })
    }

    /// The lone king's capture of the rook, if it is legal.
    pub fn rook_capture(self) -> Option<Move> {
        let is_legal = self.lone_king_destinations().contains(self.rook);
        is_legal.then(|| make_normal_move(Role::King, self.lone_king, self.rook, Some(Role::Rook)))
    }

    pub fn is_check(self) -> bool {
        find_rook_destinations(self.king, self.rook).contains(self.lone_king)
    }

    pub fn is_mate(self) -> bool {
        self.is_check() && self.lone_king_destinations().is_empty()
    }

    pub fn is_stalemate(self) -> bool {
        !self.is_check() && self.lone_king_destinations().is_empty()
    }

    /// Whether the lone king, to move, is not stalemated and cannot capture the rook.
    pub fn avoids_immediate_draw(self) -> bool {
        let destinations = self.lone_king_destinations();
        !destinations.contains(self.rook) && (destinations.any() || self.is_check())
    }

    /// The move that leads to `next`, which is one of [`Self::moves`] or [`Self::replies`].
    pub fn move_to(self, next: Self) -> Move {
        if self.turn == Turn::LoneKing {
            make_normal_move(Role::King, self.lone_king, next.lone_king, None)
        } else if self.after_castling() == Some(next) {
            Move::Castle { king: self.king, rook: self.rook }
        } else if self.king == next.king {
            make_normal_move(Role::Rook, self.rook, next.rook, None)
        } else {
            make_normal_move(Role::King, self.king, next.king, None)
        }
    }

    fn king_destinations(self) -> Bitboard {
        king_attacks(self.king) & !king_attacks(self.lone_king).with(self.rook)
    }

    fn lone_king_destinations(self) -> Bitboard {
        king_attacks(self.lone_king) & find_safe_squares(self.king, self.rook)
    }

    /// Every move clears the castling right, so tables need not index it.
    fn with_attacker_on(self, king: Square, rook: Square) -> Self {
        Self { king, rook, turn: Turn::LoneKing, can_castle: false, ..self }
    }

    fn after_castling(self) -> Option<Self> {
        if self.can_castle { self.play_castling() } else { None }
    }

    #[cold]
    fn play_castling(self) -> Option<Self> {
        let mut position = self.to_chess();
        let castling = position.legal_moves().into_iter().find(|m| m.is_castle())?;
        position.play_unchecked(castling);
        Self::from_chess(&position)
    }
}

fn make_normal_move(role: Role, from: Square, to: Square, capture: Option<Role>) -> Move {
    Move::Normal { role, from, capture, to, promotion: None }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn move_generation_matches_shakmaty() {
        for position in Krk::all(Turn::Attacker).chain(Krk::all(Turn::LoneKing)) {
            let chess = position.to_chess();
            let actual: HashSet<Move> = if position.turn == Turn::Attacker {
                assert!(position.moves().all(|next| position.successor_at(next.index()) == next));
                assert!(position.mating_moves().eq(position.moves().filter(|next| next.is_mate())));
                position.moves().map(|next| position.move_to(next)).collect()
            } else {
                assert_eq!(position.is_stalemate(), chess.is_stalemate());
                assert_eq!(position.is_mate(), chess.is_checkmate());
                let replies = position.replies().map(|next| position.move_to(next));
                replies.chain(position.rook_capture()).collect()
            };
            assert_eq!(actual, chess.legal_moves().into_iter().collect(), "{position:?}");
            assert_eq!(Krk::from_chess(&chess), Some(position));
        }
    }

    #[test]
    fn indices_are_unique_and_symmetric() {
        for turn in [Turn::Attacker, Turn::LoneKing] {
            let mut seen = vec![false; INDEX_COUNT];
            for position in Krk::all(turn) {
                assert!(!std::mem::replace(&mut seen[position.index()], true));
                for flip in [Square::flip_horizontal, Square::flip_vertical] {
                    let [king, rook, lone_king] =
                        [position.king, position.rook, position.lone_king].map(flip);
                    let image = Krk { king, rook, lone_king, ..position };
                    assert_eq!(
                        image.index() % CANONICAL_INDEX_COUNT,
                        position.index() % CANONICAL_INDEX_COUNT
                    );
                }
            }
        }
    }
}
