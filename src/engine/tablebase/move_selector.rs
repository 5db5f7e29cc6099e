//! The attacker's move selection, and the mate score and PV that follow from it.
//!
//! No position repeats. Each [`SelectedMove`] has an off-list limit and a DTM under that limit.
//! After any reply, the rest of that mate still fits in `moves_until_draw`, so `(limit, dtm)`
//! strictly decreases along a game. A repeated position would have a smaller `moves_until_draw`,
//! for which `(limit, dtm)` is never smaller: a contradiction. Only `Policy::AlwaysFollowList`
//! has no such guarantee. `proof` checks both premises.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::mate_scores::MateScoreTable;
use super::repetition_search::RepetitionSearch;
use super::retrograde::{NO_MATE, OffListLimit};
use super::tables::Tablebase;
use crate::engine::position::krk::{INDEX_COUNT, Krk, Turn};
use crate::engine::rules::strategy::Policy;

/// [`count_moves_until_draw`] at a halfmove clock of zero.
pub const MAX_MOVES_UNTIL_DRAW: u8 = 50;

/// The halfmove clock at which the game is drawn without a claim. Not reviewing later moves also
/// bounds the number of repetitions in a review.
pub const SEVENTY_FIVE_MOVE_PLIES: u32 = 150;

/// The attacker's moves left before a fifty-move draw. Mate on the hundredth ply counts, and so
/// does a later mate in one, since that draw has to be claimed.
pub fn count_moves_until_draw(turn: Turn, halfmoves: u32) -> u8 {
    let halfmoves = match turn {
        Turn::Attacker if halfmoves < SEVENTY_FIVE_MOVE_PLIES => halfmoves.min(99),
        Turn::Attacker => halfmoves,
        Turn::LoneKing => halfmoves.saturating_add(1),
    };
    u8::try_from(halfmoves / 2).map_or(0, |used| MAX_MOVES_UNTIL_DRAW.saturating_sub(used))
}

/// A move, with the forced mate for which it was selected.
#[derive(Clone, Copy)]
pub struct SelectedMove {
    /// The position after the move.
    pub next: Krk,
    /// The off-list limit under which mate is forced, including this move.
    pub limit: OffListLimit,
    /// The DTM under `limit`, including this move.
    pub dtm: u8,
}

/// The attacker's moves in `position` that satisfy `is_allowed`.
struct Candidates<F> {
    position: Krk,
    /// The successor that does not count as off-list.
    list_move: Option<Krk>,
    is_allowed: F,
}

/// A move's DTM, off-list flag and successor index, packed so that lower is better. Equal DTMs
/// prefer the list's move, then the lowest index, which is invariant under mirroring.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct MoveKey(usize);

impl MoveKey {
    const MAX: Self = Self(usize::MAX);

    fn new(dtm: u8, is_off_list: bool, index: usize) -> Self {
        Self(usize::from(dtm) << 24 | usize::from(is_off_list) << 23 | index)
    }

    fn unpack(self) -> (u8, bool, usize) {
        (self.0.to_le_bytes()[3], self.0 >> 23 & 1 == 1, self.0 % INDEX_COUNT)
    }
}

/// Memoised results of [`MoveSelector::probe_mate_score`], valid for one [`RepetitionSearch`].
pub type MateScoreCache = RefCell<FxHashMap<(Policy, Krk, u8), u8>>;

/// Selects the attacker's moves for one list and one policy.
#[derive(Clone, Copy)]
pub struct MoveSelector<'a> {
    pub policy: Policy,
    /// If set, the shortest mate is selected regardless of `policy`.
    pub is_low_on_time: bool,
    pub tablebase: &'a Tablebase,
    pub repetition_search: &'a RepetitionSearch,
    mate_scores: Option<&'a MateScoreTable>,
    mate_score_cache: &'a MateScoreCache,
}

impl<'a> MoveSelector<'a> {
    pub fn new(
        policy: Policy,
        tablebase: &'a Tablebase,
        repetition_search: &'a RepetitionSearch,
        mate_score_cache: &'a MateScoreCache,
    ) -> Self {
        Self {
            policy,
            is_low_on_time: false,
            tablebase,
            repetition_search,
            mate_scores: tablebase.mate_scores(policy),
            mate_score_cache,
        }
    }

    /// A selector for the shortest mate, with the same repetition draws.
    pub fn with_perfect_play(self) -> Self {
        Self { policy: Policy::IgnoreList, ..self }
    }

    pub fn is_dtm_optimal(&self) -> bool {
        self.is_low_on_time || self.policy == Policy::IgnoreList
    }

    /// The DTM of the successor `next` under `limit`, accounting for repetition draws.
    pub fn probe_dtm_after(&self, limit: OffListLimit, next: Krk) -> u8 {
        self.repetition_search.probe_dtm_after(self.tablebase, limit, next)
    }

    /// The DTM under perfect play, with the attacker to move.
    pub fn probe_dtm(&self, position: Krk) -> u8 {
        let dtm_table = self.tablebase.get_dtm_table(OffListLimit::Unlimited);
        let table_dtm =
            position.moves().map(|next| dtm_table.probe_after(next)).fold(NO_MATE, u8::min);
        if table_dtm < self.repetition_search.min_draw_dtm(self.tablebase, OffListLimit::Unlimited)
        {
            return table_dtm + 1;
        }
        self.select_optimal_move(&Candidates { position, list_move: None, is_allowed: |_| true })
            .dtm
    }

    pub fn select_move(&self, position: Krk, moves_until_draw: u8) -> SelectedMove {
        self.select_move_among(position, moves_until_draw, |_| true)
    }

    /// The policy's move among those that satisfy `is_allowed`, of which there must be one.
    pub fn select_move_among(
        &self,
        position: Krk,
        moves_until_draw: u8,
        is_allowed: impl Fn(Krk) -> bool,
    ) -> SelectedMove {
        let list_move = self.tablebase.play_list_move(position).filter(|&next| is_allowed(next));
        self.select_list_move(list_move, moves_until_draw).unwrap_or_else(|| {
            let moves = Candidates { position, list_move, is_allowed };
            let optimal = self.select_optimal_move(&moves);
            self.select_off_list_moves(&moves, optimal, moves_until_draw).next().unwrap_or(optimal)
        })
    }

    /// The policy's move, and the DTM-optimal move with ties broken in favour of `preferred`.
    pub fn select_with_optimal_move(
        &self,
        position: Krk,
        moves_until_draw: u8,
        preferred: Option<Krk>,
    ) -> (SelectedMove, SelectedMove) {
        let moves = Candidates { position, list_move: preferred, is_allowed: |_| true };
        let optimal = self.select_optimal_move(&moves);
        if self.tablebase.play_list_move(position) != preferred {
            return (self.select_move(position, moves_until_draw), optimal);
        }
        let select_off_list_move =
            || self.select_off_list_moves(&moves, optimal, moves_until_draw).next();
        let selected =
            self.select_list_move(preferred, moves_until_draw).or_else(select_off_list_move);
        (selected.unwrap_or(optimal), optimal)
    }

    /// Calls `callback` with each distinct result of [`Self::select_move`] in `position`, and the
    /// smallest `moves_until_draw` that selects it.
    pub fn for_each_selected_move(&self, position: Krk, mut callback: impl FnMut(u8, Krk)) {
        let list_move = self.tablebase.play_list_move(position);
        let mut moves_until_draw = MAX_MOVES_UNTIL_DRAW;
        if let Some(selected) = self.select_list_move(list_move, moves_until_draw) {
            if self.policy == Policy::AlwaysFollowList {
                return callback(0, selected.next);
            }
            callback(selected.dtm, selected.next);
            moves_until_draw = selected.dtm - 1;
        }
        let moves = Candidates { position, list_move, is_allowed: |_| true };
        let optimal = self.select_optimal_move(&moves);
        self.select_off_list_moves(&moves, optimal, moves_until_draw)
            .for_each(|selected| callback(selected.dtm, selected.next));
        callback(0, optimal.next);
    }

    /// The list's move, if the policy selects it.
    fn select_list_move(
        &self,
        list_move: Option<Krk>,
        moves_until_draw: u8,
    ) -> Option<SelectedMove> {
        let next = list_move.filter(|_| !self.is_dtm_optimal())?;
        let dtm = self.probe_dtm_after(OffListLimit::ZERO, next).saturating_add(1);
        let is_played = dtm <= moves_until_draw || self.policy == Policy::AlwaysFollowList;
        is_played.then_some(SelectedMove { next, limit: OffListLimit::ZERO, dtm })
    }

    /// Yields the mate within `moves_until_draw` with the fewest off-list moves, then each shorter
    /// mate that a higher limit allows. Empty unless the policy counts off-list moves.
    fn select_off_list_moves(
        &self,
        moves: &Candidates<impl Fn(Krk) -> bool>,
        optimal: SelectedMove,
        moves_until_draw: u8,
    ) -> impl Iterator<Item = SelectedMove> {
        let mut max_dtm = if self.policy.counts_off_list_moves() && !self.is_low_on_time {
            moves_until_draw
        } else {
            0
        };
        let mut limits = (1..=moves_until_draw).map(OffListLimit::AtMost);
        std::iter::from_fn(move || {
            if max_dtm < optimal.dtm {
                return None;
            }
            let selected = limits.find_map(|limit| self.select_min_dtm(limit, moves, max_dtm))?;
            max_dtm = selected.dtm - 1;
            Some(selected)
        })
    }

    fn select_optimal_move(&self, moves: &Candidates<impl Fn(Krk) -> bool>) -> SelectedMove {
        self.select_min_dtm(OffListLimit::Unlimited, moves, NO_MATE)
            .expect("the attacker always has a move")
    }

    /// The move with the minimum DTM under a nonzero `limit`, unless that exceeds `max_dtm`.
    fn select_min_dtm(
        &self,
        limit: OffListLimit,
        &Candidates { position, list_move, ref is_allowed }: &Candidates<impl Fn(Krk) -> bool>,
        max_dtm: u8,
    ) -> Option<SelectedMove> {
        let limits = [limit, limit.after_off_list_move()?];
        let dtm_tables = limits.map(|limit| self.tablebase.get_dtm_table(limit));
        let probe_key = |next: Krk, is_off_list: bool| {
            let dtm = dtm_tables[usize::from(is_off_list)].probe_after(next);
            MoveKey::new(dtm, is_off_list, next.index())
        };
        // Table DTMs ignore repetitions and are lower bounds. So visit the moves in the order of
        // their table keys, until none is left that can beat the best exact key.
        let (mut best, mut first_unvisited) = (MoveKey::MAX, MoveKey(0));
        loop {
            let off_list = position.moves().filter(|&next| is_allowed(next));
            let keys = off_list.map(|next| probe_key(next, true));
            let keys = keys.chain(list_move.map(|next| probe_key(next, false)));
            let key = keys.filter(|&key| key >= first_unvisited).fold(best, MoveKey::min);
            let (lower_bound, is_off_list, index) = key.unpack();
            if key == best || lower_bound.saturating_add(1) > max_dtm {
                break;
            }
            let next = position.successor_at(index);
            let dtm = self.probe_dtm_after(limits[usize::from(is_off_list)], next);
            best = best.min(MoveKey::new(dtm, is_off_list, index));
            if best == key {
                break;
            }
            first_unvisited = MoveKey(key.0 + 1);
        }
        let (dtm, _, index) = best.unpack();
        let dtm = dtm.saturating_add(1);
        (dtm <= max_dtm).then(|| SelectedMove { next: position.successor_at(index), limit, dtm })
    }

    /// The length of the longest defence against this selector, with the attacker to move, or
    /// [`NO_MATE`] if some defence exceeds `moves_until_draw`.
    ///
    /// It can exceed [`SelectedMove::dtm`]: after a weak reply, Torres may switch to a longer mate
    /// with fewer off-list moves.
    pub fn probe_mate_score(&self, position: Krk, moves_until_draw: u8) -> u8 {
        if self.is_dtm_optimal() {
            let score = self.probe_dtm(position);
            return if score <= moves_until_draw { score } else { NO_MATE };
        }
        match self.mate_scores.and_then(|table| table.get(position, moves_until_draw)) {
            Some(score) if self.repetition_search.draws.is_empty() => score,
            table_score => self.compute_mate_score(position, moves_until_draw, table_score),
        }
    }

    #[cold]
    fn compute_mate_score(
        &self,
        position: Krk,
        moves_until_draw: u8,
        table_score: Option<u8>,
    ) -> u8 {
        let key = (self.policy, position, moves_until_draw);
        if let Some(&score) = self.mate_score_cache.borrow().get(&key) {
            return score;
        }
        let selected = self.select_move(position, moves_until_draw);
        let score = table_score
            .filter(|_| self.cannot_reach_draws(selected, moves_until_draw))
            .unwrap_or_else(|| self.probe_mate_score_after(selected.next, moves_until_draw));
        self.mate_score_cache.borrow_mut().insert(key, score);
        score
    }

    /// Whether no game after `selected` can reach a repetition draw, so that the table's score is
    /// exact. Every move lowers the limit or the DTM. So this holds if no draw has a lower DTM
    /// under the same limit, and every draw's DTM under a lower limit exceeds `moves_until_draw`.
    fn cannot_reach_draws(&self, selected: SelectedMove, moves_until_draw: u8) -> bool {
        let lower_limit = match self.policy {
            Policy::AlwaysFollowList => return false,
            Policy::ShortestMate if selected.limit == OffListLimit::Unlimited => {
                Some(OffListLimit::ZERO)
            }
            Policy::ShortestMate | Policy::FewestOffListMoves | Policy::IgnoreList => {
                selected.limit.after_off_list_move()
            }
        };
        let min_draw_dtm = |limit| self.repetition_search.min_draw_dtm(self.tablebase, limit);
        selected.dtm <= min_draw_dtm(selected.limit)
            && lower_limit.is_none_or(|lower_limit| moves_until_draw < min_draw_dtm(lower_limit))
    }

    /// [`Self::probe_mate_score`] when the first move is the one to `next`.
    pub fn probe_mate_score_after(&self, next: Krk, moves_until_draw: u8) -> u8 {
        // Under these limits, a DTM that fits in `moves_until_draw` is the score.
        let limit =
            if self.is_dtm_optimal() { OffListLimit::Unlimited } else { OffListLimit::ZERO };
        let dtm = self.probe_dtm_after(limit, next);
        if dtm < moves_until_draw {
            return dtm + 1;
        }
        if self.probe_dtm_after(OffListLimit::Unlimited, next) >= moves_until_draw {
            return NO_MATE;
        }
        // Cutoff: a policy that guarantees mate never exceeds `moves_until_draw`.
        let upper_bound =
            if self.policy.guarantees_mate() { moves_until_draw - 1 } else { NO_MATE };
        let mut max_score = 0;
        for reply in next.replies() {
            max_score = max_score.max(self.probe_mate_score(reply, moves_until_draw - 1));
            if max_score == upper_bound {
                break;
            }
        }
        max_score.saturating_add(1)
    }

    /// The positions of the PV for [`Self::probe_mate_score_after`], from `next` to checkmate.
    /// Where it transposes into one of `siblings`, the PVs of other root moves, the rest is copied.
    pub fn build_pv<'s>(
        &self,
        mut next: Krk,
        moves_until_draw: u8,
        siblings: &'s [Vec<Krk>],
    ) -> Vec<Krk> {
        let score = self.probe_mate_score_after(next, moves_until_draw);
        let mut pv = Vec::with_capacity(2 * usize::from(moves_until_draw));
        pv.push(next);
        if score == NO_MATE {
            return pv;
        }
        let can_skip_probes = self.repetition_search.draws.is_empty() && !self.is_dtm_optimal();
        let mut is_list_only = false;
        for move_count in 1..score {
            let (moves_until_draw, score) = (moves_until_draw - move_count, score - move_count);
            // Once the bare list mates in time, every later move is the list's and scores are
            // independent of the clock. Reading a single row of the table improves locality.
            is_list_only = is_list_only
                || can_skip_probes
                    && self.probe_dtm_after(OffListLimit::ZERO, next) <= moves_until_draw;
            let find_rest = |sibling: &'s Vec<Krk>| {
                let index = sibling.len().checked_sub(2 * usize::from(score) + 1)?;
                sibling[index..].strip_prefix(&[next])
            };
            if is_list_only && let Some(rest) = siblings.iter().find_map(find_rest) {
                pv.extend(rest);
                break;
            }
            let row = if is_list_only { MAX_MOVES_UNTIL_DRAW } else { moves_until_draw };
            let reply = next.replies().find(|&reply| self.probe_mate_score(reply, row) == score);
            let reply = reply.expect("some reply attains the mate score");
            let list_move = is_list_only.then(|| self.tablebase.play_list_move(reply)).flatten();
            next = list_move.unwrap_or_else(|| self.select_move(reply, moves_until_draw).next);
            pv.extend([reply, next]);
        }
        pv
    }
}
