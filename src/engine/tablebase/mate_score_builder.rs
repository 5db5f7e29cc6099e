//! Tabulates a policy's mate scores, in steps of a few milliseconds.

use super::move_selector::{MAX_MOVES_UNTIL_DRAW, MoveSelector};
use super::retrograde::{MAX_PERFECT_DTM, NO_MATE, OffListLimit};
use crate::engine::position::krk::{CANONICAL_INDEX_COUNT, Krk, Turn};
use crate::engine::rules::strategy::Policy;

/// A complete table has one row per `moves_until_draw`.
pub const ROW_COUNT: usize = MAX_MOVES_UNTIL_DRAW as usize + 1;

const BATCH_SIZE: usize = 1000;

/// The limits whose DTM tables `policy` probes, in ascending order.
pub fn list_limits(policy: Policy) -> impl DoubleEndedIterator<Item = OffListLimit> {
    let finite_count = if policy.counts_off_list_moves() { MAX_PERFECT_DTM } else { 1 };
    (0..finite_count).map(OffListLimit::AtMost).chain([OffListLimit::Unlimited])
}

pub struct MateScoreBuilder {
    /// The DTM tables still to build, last first.
    limits: Vec<OffListLimit>,
    /// The positions whose moves are not yet in `changes`.
    positions: Vec<Krk>,
    /// For each row, the positions whose selected move differs from the previous row's, as
    /// `(index, successor)`. Few do.
    changes: Vec<Vec<(usize, Krk)>>,
    /// Each position's `(successor index, successor)` in the last row built.
    selected_moves: Vec<Option<(usize, Krk)>>,
    next_row: u8,
}

impl MateScoreBuilder {
    pub fn new(policy: Policy) -> Self {
        Self {
            limits: list_limits(policy).rev().collect(),
            positions: Krk::all_canonical(Turn::Attacker).collect(),
            changes: vec![Vec::new(); ROW_COUNT],
            selected_moves: vec![None; CANONICAL_INDEX_COUNT],
            next_row: 0,
        }
    }

    pub fn is_finished(&self) -> bool {
        usize::from(self.next_row) == ROW_COUNT
    }

    /// Runs one step. A row that it returns has to be in the table of `selector` at the next step,
    /// since each row is computed from the previous one.
    pub fn advance(&mut self, selector: &MoveSelector) -> Option<Vec<u8>> {
        if let Some(limit) = self.limits.pop() {
            selector.tablebase.get_dtm_table(limit);
        } else if self.positions.is_empty() {
            return Some(self.build_row(selector));
        } else {
            for position in self.positions.drain(self.positions.len().saturating_sub(BATCH_SIZE)..)
            {
                selector.for_each_selected_move(position, |row, next| {
                    self.changes[usize::from(row)].push((position.index(), next));
                });
            }
        }
        None
    }

    fn build_row(&mut self, selector: &MoveSelector) -> Vec<u8> {
        let moves_until_draw = self.next_row;
        self.next_row += 1;
        for &(index, next) in &self.changes[usize::from(moves_until_draw)] {
            self.selected_moves[index] = Some((next.index() % CANONICAL_INDEX_COUNT, next));
        }
        // Many positions share a successor, whose score is computed once.
        let mut score_by_successor = vec![None; CANONICAL_INDEX_COUNT];
        let mut get_mate_score = |(index, next): (usize, Krk)| {
            *score_by_successor[index]
                .get_or_insert_with(|| selector.probe_mate_score_after(next, moves_until_draw))
        };
        self.selected_moves
            .iter()
            .map(|selected| selected.map_or(NO_MATE, &mut get_mate_score))
            .collect()
    }
}
