//! A table of one strategy's mate scores, by position and by moves until the fifty-move draw.

use std::borrow::Cow;

use crate::engine::position::krk::{CANONICAL_INDEX_COUNT, Krk};

/// A matrix of mate scores with one row per `moves_until_draw`. In an embedded table, positions
/// with identical columns share one.
#[derive(Clone)]
pub struct MateScoreTable {
    /// The column index of each canonical position, as a little-endian `u16`.
    pub column_indices: Cow<'static, [u8]>,
    /// The length of a row.
    pub column_count: usize,
    /// The matrix in row-major order, from `moves_until_draw == 0` up.
    pub scores: Cow<'static, [u8]>,
}

impl MateScoreTable {
    /// A table with no rows, and one column per position.
    pub fn empty() -> Self {
        let column_indices = (0..=u16::MAX).flat_map(u16::to_le_bytes).collect();
        Self { column_indices, column_count: CANONICAL_INDEX_COUNT, scores: Cow::default() }
    }

    pub fn row_count(&self) -> usize {
        self.scores.len() / self.column_count
    }

    /// The mate score with the attacker to move, if the table has a row for `moves_until_draw`.
    pub fn get(&self, position: Krk, moves_until_draw: u8) -> Option<u8> {
        let column = u16::from_le_bytes(
            self.column_indices.as_chunks().0[position.index() % CANONICAL_INDEX_COUNT],
        );
        self.scores
            .get(usize::from(moves_until_draw) * self.column_count + usize::from(column))
            .copied()
    }
}
