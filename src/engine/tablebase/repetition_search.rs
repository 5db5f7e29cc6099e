//! Exact DTMs in a game with repetitions, where a position that has occurred twice is a draw.
//!
//! A draw can only increase a DTM, and only if the mate is long enough to pass through it. So a
//! small iterative-deepening search finds the DTM, with the tables as lower bounds. If it exceeds
//! its node limit, retrograde analysis is rerun with the draws. Both results are exact.

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::retrograde::{NO_MATE, OffListLimit, RetrogradeSolver};
use super::tables::{DtmTable, Tablebase};
use crate::engine::position::krk::{Krk, MAX_MOVES, Turn};

/// Searching this many nodes costs about as much as one retrograde pass.
const NODE_LIMIT: u32 = 4000;

/// The DTMs of one list for one set of repetition draws.
///
/// Invariant: a mate through a draw takes at least the distance to that draw plus the draw's table
/// DTM. So a table DTM below that sum for every draw is exact.
pub struct RepetitionSearch {
    /// The positions that have occurred twice.
    pub draws: Vec<Krk>,
    /// Under a finite off-list limit, DTMs above this count as no mate.
    pub max_dtm: u8,
    /// The table DTM of each of `draws`, by off-list limit.
    draw_dtms: RefCell<FxHashMap<OffListLimit, Vec<u8>>>,
    /// Transposition table: `start <= dtm <= end`.
    bounds: RefCell<FxHashMap<(OffListLimit, Krk), Range<u8>>>,
    nodes_left: Cell<u32>,
    solver: OnceCell<RetrogradeSolver>,
}

impl RepetitionSearch {
    pub fn new(draws: Vec<Krk>, max_dtm: u8) -> Self {
        // Each node scans `draws`, so with many of them retrograde analysis is faster.
        let nodes_left = Cell::new(if draws.len() > 200 { 0 } else { NODE_LIMIT });
        Self {
            draws,
            max_dtm,
            draw_dtms: RefCell::default(),
            bounds: RefCell::default(),
            nodes_left,
            solver: OnceCell::new(),
        }
    }

    /// The exact DTM of the successor `next` under `limit`.
    pub fn probe_dtm_after(&self, tablebase: &Tablebase, limit: OffListLimit, next: Krk) -> u8 {
        let table_dtm = tablebase.get_dtm_table(limit).probe_after(next);
        if self.draws.is_empty() || table_dtm == NO_MATE {
            return table_dtm;
        }
        self.compute_dtm(tablebase, limit, next, table_dtm)
    }

    #[cold]
    fn compute_dtm(
        &self,
        tablebase: &Tablebase,
        limit: OffListLimit,
        next: Krk,
        table_dtm: u8,
    ) -> u8 {
        self.search_dtm(tablebase, limit, next, table_dtm).unwrap_or_else(|| {
            let solver =
                self.solver.get_or_init(|| RetrogradeSolver::new(&self.draws, self.max_dtm));
            tablebase.solve(solver, limit).probe_dtm_after(next)
        })
    }

    /// The minimum table DTM of the draws under `limit`. No shorter mate can reach one.
    pub fn min_draw_dtm(&self, tablebase: &Tablebase, limit: OffListLimit) -> u8 {
        if self.draws.is_empty() {
            NO_MATE
        } else {
            self.min_dtm_through_draws(tablebase, limit, |_| 0)
        }
    }

    /// The minimum over all draws of `distance_to(draw)` plus the draw's table DTM.
    fn min_dtm_through_draws(
        &self,
        tablebase: &Tablebase,
        limit: OffListLimit,
        distance_to: impl Fn(Krk) -> u8,
    ) -> u8 {
        let dtm = |&draw: &Krk| match draw.turn() {
            Turn::LoneKing => tablebase.get_dtm_table(limit).probe_after(draw),
            Turn::Attacker => generate_sorted_moves(tablebase, limit, draw, NO_MATE - 1)
                .first()
                .map_or(NO_MATE, |&(dtm, ..)| dtm),
        };
        let mut draw_dtms = self.draw_dtms.borrow_mut();
        let draw_dtms =
            draw_dtms.entry(limit).or_insert_with(|| self.draws.iter().map(dtm).collect());
        let totals = self
            .draws
            .iter()
            .zip(draw_dtms)
            .map(|(&draw, dtm)| dtm.saturating_add(distance_to(draw)));
        totals.fold(NO_MATE, u8::min)
    }

    /// Searches for the exact DTM of `next`, starting at `table_dtm`. `None` at the node limit.
    fn search_dtm(
        &self,
        tablebase: &Tablebase,
        limit: OffListLimit,
        next: Krk,
        table_dtm: u8,
    ) -> Option<u8> {
        if self.nodes_left.get() == 0 {
            return None;
        }
        let dtm_bound = match limit {
            _ if self.is_drawn(next) => 0,
            OffListLimit::Unlimited => NO_MATE,
            // With no off-list moves there is no alternative line, so only `table_dtm` can succeed.
            OffListLimit::ZERO => self.max_dtm.min(table_dtm.saturating_add(1)),
            OffListLimit::AtMost(_) => self.max_dtm,
        };
        for depth in table_dtm..dtm_bound {
            if self.search_lone_king_node(tablebase, limit, next, depth)? {
                return Some(depth);
            }
        }
        Some(NO_MATE)
    }

    /// Whether the DTM of `next` is at most `depth`, given that its table DTM is.
    fn search_lone_king_node(
        &self,
        tablebase: &Tablebase,
        limit: OffListLimit,
        next: Krk,
        depth: u8,
    ) -> Option<bool> {
        if tablebase.get_dtm_table(limit).probe_after(next)
            < self.min_dtm_through_draws(tablebase, limit, |draw| estimate_min_moves(next, draw))
        {
            return Some(true);
        }
        let known_bounds = self.bounds.borrow().get(&(limit, next)).cloned().unwrap_or(0..NO_MATE);
        if !known_bounds.contains(&depth) {
            return Some(depth >= known_bounds.end);
        }
        self.nodes_left.set(self.nodes_left.get().checked_sub(1)?);
        let mut is_mate = !self.is_drawn(next);
        for reply in next.replies() {
            is_mate = is_mate && self.search_attacker_node(tablebase, limit, reply, depth)?;
        }
        let narrowed =
            if is_mate { known_bounds.start..depth } else { depth + 1..known_bounds.end };
        self.bounds.borrow_mut().insert((limit, next), narrowed);
        Some(is_mate)
    }

    fn search_attacker_node(
        &self,
        tablebase: &Tablebase,
        limit: OffListLimit,
        position: Krk,
        depth: u8,
    ) -> Option<bool> {
        for (_, limit, next) in generate_sorted_moves(tablebase, limit, position, depth) {
            if self.search_lone_king_node(tablebase, limit, next, depth - 1)? {
                return Some(true);
            }
        }
        Some(false)
    }

    fn is_drawn(&self, next: Krk) -> bool {
        self.draws.contains(&next) || next.replies().any(|reply| self.draws.contains(&reply))
    }
}

/// A lower bound on the attacker moves needed to get from `next` to `draw`.
fn estimate_min_moves(next: Krk, draw: Krk) -> u8 {
    let (from, to) = (next.rook(), draw.rook());
    let rook_moves = u32::from(from.file() != to.file()) + u32::from(from.rank() != to.rank());
    let lone_king_moves = next
        .lone_king()
        .distance(draw.lone_king())
        .saturating_sub((draw.turn() == Turn::Attacker).into());
    u8::try_from(lone_king_moves.max(rook_moves + next.king().distance(draw.king())))
        .unwrap_or(NO_MATE)
}

/// The moves allowed under `limit` whose table DTM is at most `max_dtm`, sorted by that DTM, as
/// `(dtm, remaining limit, successor)`.
fn generate_sorted_moves(
    tablebase: &Tablebase,
    limit: OffListLimit,
    position: Krk,
    max_dtm: u8,
) -> ArrayVec<(u8, OffListLimit, Krk), { MAX_MOVES + 1 }> {
    let mut moves = ArrayVec::new();
    let mut add_move = |limit, dtm_table: DtmTable, next| {
        let dtm = dtm_table.probe_after(next);
        if dtm < max_dtm {
            moves.push((dtm + 1, limit, next));
        }
    };
    if limit != OffListLimit::Unlimited
        && let Some(next) = tablebase.play_list_move(position)
    {
        add_move(limit, tablebase.get_dtm_table(limit), next);
    }
    if let Some(lower_limit) = limit.after_off_list_move() {
        let dtm_table = tablebase.get_dtm_table(lower_limit);
        position.moves().for_each(|next| add_move(lower_limit, dtm_table, next));
    }
    moves.sort_unstable_by_key(|&(dtm, ..)| dtm);
    moves
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::rules::strategy::Strategy;

    #[test]
    fn search_matches_retrograde_solver() {
        for list in rustc_hash::FxHashSet::from_iter(Strategy::ALL.map(Strategy::list)) {
            compare_search_and_solver(&Tablebase::new(list));
        }
    }

    fn compare_search_and_solver(tablebase: &Tablebase) {
        let mut rng = fastrand::Rng::with_seed(2);
        let positions: Vec<Krk> = Krk::all(Turn::Attacker).collect();
        let (mut searched_count, mut increased_count) = (0, 0);
        for _ in 0..50 {
            // Draws on an optimal line affect the most DTMs.
            let mut line = vec![positions[rng.usize(..positions.len())]];
            while let Some(reply) = {
                let next = generate_sorted_moves(
                    tablebase,
                    OffListLimit::AtMost(5),
                    line[line.len() - 1],
                    50,
                )[0]
                .2;
                line.push(next);
                rng.choice(next.replies().collect::<Vec<_>>())
            } {
                line.push(reply);
            }
            let draws: Vec<Krk> = (0..4).map(|_| line[rng.usize(..line.len() - 1)]).collect();
            let solver = RetrogradeSolver::new(&draws, 50);
            for limit in [
                OffListLimit::ZERO,
                OffListLimit::AtMost(1),
                OffListLimit::AtMost(3),
                OffListLimit::Unlimited,
            ] {
                let repetition_search = RepetitionSearch::new(draws.clone(), 50);
                for next in line.iter().step_by(2).rev().flat_map(|position| position.moves()) {
                    let table_dtm = tablebase.get_dtm_table(limit).probe_after(next);
                    if let Some(dtm) =
                        repetition_search.search_dtm(tablebase, limit, next, table_dtm)
                    {
                        assert_eq!(
                            dtm,
                            tablebase.solve(&solver, limit).probe_dtm_after(next),
                            "{next:?} {draws:?}"
                        );
                        searched_count += 1;
                        increased_count += usize::from(table_dtm < dtm && dtm < NO_MATE);
                    }
                }
            }
        }
        assert!(
            searched_count > 15_000 && increased_count > 300,
            "{searched_count} {increased_count}"
        );
    }
}
