//! Start positions: the automaton's historical ones, and random ones.

use std::iter::repeat_with;

use shakmaty::{Bitboard, Chess, Rank, Square};

use crate::engine::position::krk::{Krk, Turn};

/// With the lone king here in the historical start, the bare list mates within fifty moves.
pub const DEFAULT_LONE_KING_SQUARE: Square = Square::E1;

/// With the lone king here in the historical start, the bare list's DTM is highest: 66.
pub const WORST_CASE_LONE_KING_SQUARE: Square = Square::D6;

/// The automaton's start position (Ka8, Rb7), if `lone_king` is a valid square for it.
pub fn historical_start(lone_king: Square) -> Option<Chess> {
    let squares = if lone_king.rank() < Rank::Seventh { lone_king.into() } else { Bitboard::EMPTY };
    Krk::with_lone_king_on(Square::A8, Square::B7, squares, Turn::Attacker)
        .next()
        .map(Krk::to_chess)
}

/// Every position with White to move as the attacker, in an order determined by `seed`.
pub fn shuffled_positions(seed: u64) -> impl Iterator<Item = Krk> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut remaining: Vec<Krk> = Krk::all(Turn::Attacker).collect();
    // Sampling a `u32` makes the order independent of the pointer width.
    let counts = (1..=u32::try_from(remaining.len()).unwrap_or(u32::MAX)).rev();
    counts.map(move |count| remaining.swap_remove(rng.u32(..count) as usize))
}

/// An infinite sample, with replacement, of the positions with White to move as the attacker.
/// Unlike a shuffle, it needs no setup.
pub fn random_positions(seed: u64) -> impl Iterator<Item = Krk> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut square = move || Square::new(rng.u32(..64));
    repeat_with(move || Krk::with_lone_king_on(square(), square(), square().into(), Turn::Attacker))
        .flatten()
}
