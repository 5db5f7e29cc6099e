//! Exhaustive verification: plays each strategy's moves against every defence.

use std::thread;

use rustc_hash::FxHashMap;
use shakmaty::Square;

pub use super::census::{Census, PositionStats};
use super::start_positions::historical_start;

use crate::engine::decision::root_probe::RootProbe;
use crate::engine::position::krk::{INDEX_COUNT, Krk, Turn};
use crate::engine::rules::features::PositionFeatures;
use crate::engine::rules::list::List;
use crate::engine::rules::strategy::{Policy, Strategy};
use crate::engine::rules::table::Rule;
use crate::engine::tablebase::cache::TablebaseCache;
use crate::engine::tablebase::embedded::EMBEDDED_TABLEBASES;
use crate::engine::tablebase::move_selector::{MAX_MOVES_UNTIL_DRAW, MoveSelector, SelectedMove};
use crate::engine::tablebase::retrograde::{NO_MATE, OffListLimit};
use crate::engine::tablebase::tables::Tablebase;

/// The results over the legal positions with the attacker to move and a zero halfmove clock.
pub struct Proof {
    /// The number of positions.
    pub position_count: usize,
    /// The results of the bare list.
    pub census: Census,
    /// The number of positions that the automaton was designed for: the rook on the a-, b-, g- or
    /// h-file, and on a rank between the kings.
    pub intended_count: usize,
    /// The number of those from which the bare list forces mate.
    pub intended_win_count: usize,
    /// The results of each strategy.
    pub strategy_proofs: Vec<StrategyProof>,
    /// Each historical start position, with the DTM of the bare list.
    historical_dtms: Vec<(Krk, Option<u8>)>,
}

/// The results of one strategy, played from every position against every defence.
#[derive(Default)]
pub struct StrategyProof {
    /// The strategy that was played.
    pub strategy: Strategy,
    /// The positions from which it mates every defence in time.
    pub won: PositionStats,
    /// The number of positions whose first move is selected with 0, 1, 2, … off-list moves.
    pub wins_by_off_list_count: Vec<usize>,
    /// The number of moves whose mate score differs from the length of the longest defence.
    pub wrong_score_count: usize,
    /// The number of moves that break the ordering which rules out repetitions. Nonzero for Strict.
    pub rank_violation_count: usize,
    first_move_counts: FxHashMap<Rule, usize>,
    dtms: Vec<u8>,
}

/// The mate lengths from a historical start position.
pub struct HistoricalMate {
    /// The DTM of the bare list, ignoring the fifty-move rule.
    pub bare_list: Option<u8>,
    /// The strategy's mate score, if it mates in time.
    pub strategy: Option<u8>,
}

impl Proof {
    /// Verifies every strategy, one thread each. `custom_list` overrides every strategy's list,
    /// and the 1912 list in the census.
    ///
    /// # Panics
    ///
    /// If a thread cannot be started.
    pub fn compute(custom_list: Option<List>) -> Self {
        let positions: Vec<Krk> = Krk::all(Turn::Attacker).collect();
        let prove = |strategy: Strategy| {
            let strategy = strategy.with_custom_list(custom_list);
            let mut cache = load_cache(strategy.list());
            cache.prepare(strategy.policy());
            StrategyProof::new(strategy, &cache.get_initial_selector(strategy.policy()), &positions)
        };
        let strategy_proofs = thread::scope(|scope| {
            let threads = Strategy::ALL.map(|strategy| scope.spawn(move || prove(strategy)));
            threads.map(|thread| thread.join().expect("a proof thread panicked")).into()
        });
        let mut cache = load_cache(custom_list.unwrap_or_default());
        let selector = cache.get_initial_selector(Policy::AlwaysFollowList);
        let with_dtm = |position| (position, selector.tablebase.probe_bare_list_dtm(position));
        let intended_dtms: Vec<_> = positions
            .iter()
            .copied()
            .filter(|&position| is_intended(position))
            .map(with_dtm)
            .collect();
        let starts = Square::ALL.into_iter().filter_map(historical_start);
        let historical_dtms =
            starts.filter_map(|start| Krk::from_chess(&start)).map(with_dtm).collect();
        Self {
            position_count: positions.len(),
            census: Census::compute(selector),
            intended_count: intended_dtms.len(),
            intended_win_count: intended_dtms.iter().filter(|(_, dtm)| dtm.is_some()).count(),
            strategy_proofs,
            historical_dtms,
        }
    }

    /// The results of `strategy`.
    ///
    /// # Panics
    ///
    /// Never: every preset has a result.
    pub fn get_strategy_proof(&self, strategy: Strategy) -> &StrategyProof {
        let proof =
            self.strategy_proofs.iter().find(|proof| proof.strategy.preset() == strategy.preset());
        proof.expect("every preset has a proof")
    }

    /// The mate lengths from the historical start, if `lone_king` is a valid square for it.
    pub fn get_historical_mate(
        &self,
        lone_king: Square,
        strategy: Strategy,
    ) -> Option<HistoricalMate> {
        let &(start, bare_list) =
            self.historical_dtms.iter().find(|(start, _)| start.lone_king() == lone_king)?;
        Some(HistoricalMate { bare_list, strategy: self.get_strategy_proof(strategy).dtm(start) })
    }

    /// Whether every score is exact, and all but Strict always mate in time without repeating.
    pub fn holds(&self) -> bool {
        self.strategy_proofs.iter().all(|proof| proof.holds(self.position_count))
    }
}

fn load_cache(list: List) -> TablebaseCache {
    TablebaseCache::new(Tablebase::load(list, EMBEDDED_TABLEBASES))
}

fn is_intended(position: Krk) -> bool {
    let features = PositionFeatures::of(position);
    let king_to_rook = position.king().rank().distance(position.rook().rank());
    features.rook_can_wait && features.rook_ranks.max(king_to_rook) < features.king_ranks
}

/// A selected move's `(limit, dtm)`. No position repeats if this decreases with every move and,
/// for a fixed position, never decreases as the halfmove clock grows.
type TerminationRank = (OffListLimit, u8);
const MAX_RANK: TerminationRank = (OffListLimit::Unlimited, NO_MATE);

impl StrategyProof {
    fn new(strategy: Strategy, selector: &MoveSelector, positions: &[Krk]) -> Self {
        let mut proof = Self { strategy, ..Self::default() };
        let starts = positions.iter().map(|&position| (position, MAX_RANK)).collect();
        proof.dtms = proof.expand_frontier(
            selector,
            starts,
            MAX_MOVES_UNTIL_DRAW,
            &mut vec![(OffListLimit::ZERO, 0); INDEX_COUNT],
        );
        for &position in positions {
            if let Some(dtm) = proof.dtm(position) {
                proof.won.add(position, 1, Some(dtm));
            }
        }
        proof
    }

    /// The number of positions in which the strategy's first move follows `rule`.
    pub fn first_move_count(&self, rule: Rule) -> usize {
        self.first_move_counts.get(&rule).copied().unwrap_or(0)
    }

    fn holds(&self, position_count: usize) -> bool {
        let guaranteed =
            self.won.position_count == position_count && self.rank_violation_count == 0;
        self.wrong_score_count == 0 && (guaranteed || !self.strategy.policy().guarantees_mate())
    }

    /// The length of the longest defence from `position`, if every defence is mated in time.
    fn dtm(&self, position: Krk) -> Option<u8> {
        Some(self.dtms[position.index()]).filter(|&dtm| dtm != NO_MATE)
    }

    /// Plays one move in each `reached` position, then recurses on every reply. Each position is
    /// paired with the minimum rank of its parents. Returns the game lengths by position index.
    fn expand_frontier(
        &mut self,
        selector: &MoveSelector,
        reached: Vec<(Krk, TerminationRank)>,
        moves_until_draw: u8,
        previous_ranks: &mut [TerminationRank],
    ) -> Vec<u8> {
        if moves_until_draw == 0 || reached.is_empty() {
            return vec![NO_MATE; INDEX_COUNT];
        }
        let mut moves = Vec::with_capacity(reached.len());
        let mut replies = Frontier::new();
        for (position, parent_rank) in reached {
            let selected = selector.select_move(position, moves_until_draw);
            let rank = (selected.limit, selected.dtm);
            let previous_rank = std::mem::replace(&mut previous_ranks[position.index()], rank);
            self.rank_violation_count += usize::from(rank >= parent_rank || rank < previous_rank);
            if moves_until_draw == MAX_MOVES_UNTIL_DRAW {
                self.count_first_move(
                    &RootProbe::new(position, moves_until_draw, *selector),
                    selected,
                );
            }
            if selected.next.avoids_immediate_draw() {
                selected.next.replies().for_each(|reply| replies.add(reply, rank));
                moves.push((position, selected.next));
            } else {
                self.wrong_score_count += usize::from(
                    selector.probe_mate_score_after(selected.next, moves_until_draw) != NO_MATE,
                );
            }
        }
        let reply_dtms = self.expand_frontier(
            selector,
            replies.into_positions(),
            moves_until_draw - 1,
            previous_ranks,
        );
        let mut dtms = vec![NO_MATE; INDEX_COUNT];
        for (position, next) in moves {
            let max_dtm = next.replies().map(|reply| reply_dtms[reply.index()]).fold(0, u8::max);
            let dtm = max_dtm.saturating_add(1);
            self.wrong_score_count +=
                usize::from(dtm != selector.probe_mate_score_after(next, moves_until_draw));
            dtms[position.index()] = dtm;
        }
        dtms
    }

    fn count_first_move(&mut self, probe: &RootProbe, selected: SelectedMove) {
        if let Some(order) = probe.find_order_for_move(selected.next) {
            *self.first_move_counts.entry(order.rule).or_default() += 1;
        }
        if let OffListLimit::AtMost(off_list_count) = selected.limit {
            let off_list_count = usize::from(off_list_count);
            self.wins_by_off_list_count
                .resize(self.wins_by_off_list_count.len().max(off_list_count + 1), 0);
            self.wins_by_off_list_count[off_list_count] += 1;
        }
    }
}

/// A set of positions, each with the minimum rank that it was added with.
struct Frontier {
    positions: Vec<Krk>,
    min_rank: Vec<Option<TerminationRank>>,
}

impl Frontier {
    fn new() -> Self {
        Self { positions: Vec::new(), min_rank: vec![None; INDEX_COUNT] }
    }

    fn add(&mut self, position: Krk, rank: TerminationRank) {
        let min_rank = self.min_rank[position.index()].get_or_insert_with(|| {
            self.positions.push(position);
            rank
        });
        *min_rank = rank.min(*min_rank);
    }

    fn into_positions(self) -> Vec<(Krk, TerminationRank)> {
        let min_rank = |position: Krk| Some((position, self.min_rank[position.index()]?));
        self.positions.iter().copied().filter_map(min_rank).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn prove_as_torres(mut cache: TablebaseCache, policy: Policy) -> StrategyProof {
        let positions: Vec<Krk> = Krk::all(Turn::Attacker).collect();
        StrategyProof::new(Strategy::Torres, &cache.get_initial_selector(policy), &positions)
    }

    #[test]
    fn lost_wins_fail_proof() {
        let proof = prove_as_torres(load_cache(List::Original), Policy::AlwaysFollowList);
        assert!(
            proof.rank_violation_count > 0
                && proof.won.position_count < 175_168
                && !proof.holds(175_168)
        );
    }

    #[test]
    fn wrong_scores_fail_proof() {
        let mut cache = load_cache(List::Original);
        for (_, mate_scores) in &mut cache.tablebase.mate_scores {
            mate_scores.scores.to_mut().fill(1);
        }
        let proof = prove_as_torres(cache, Policy::FewestOffListMoves);
        assert!(proof.won.position_count == 175_168 && !proof.holds(175_168));
    }
}
