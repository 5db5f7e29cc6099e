//! The cached tables and search results of one list.

use rustc_hash::FxHashMap;

use super::mate_score_builder::{MateScoreBuilder, ROW_COUNT, list_limits};
use super::mate_scores::MateScoreTable;
use super::move_selector::{MAX_MOVES_UNTIL_DRAW, MateScoreCache, MoveSelector};
use super::repetition_search::RepetitionSearch;
use super::retrograde::NO_MATE;
use super::tables::Tablebase;
use crate::engine::position::krk::Krk;
use crate::engine::rules::strategy::Policy;

/// The mate score cache is cleared beyond this many entries, which take about 4 MB.
const MAX_CACHED_MATE_SCORES: usize = 200_000;

/// A list's tablebase, and the search results for the repetition draws of the last probe.
pub struct TablebaseCache {
    pub tablebase: Tablebase,
    repetition_search: RepetitionSearch,
    mate_score_cache: MateScoreCache,
    /// The mate score tables that are partly built.
    builders: FxHashMap<Policy, MateScoreBuilder>,
}

impl TablebaseCache {
    pub fn new(tablebase: Tablebase) -> Self {
        Self {
            tablebase,
            repetition_search: RepetitionSearch::new(Vec::new(), NO_MATE),
            mate_score_cache: MateScoreCache::default(),
            builders: FxHashMap::default(),
        }
    }

    /// A selector for this list in a game where reaching one of `draws` is a draw. The results of
    /// the previous probe are reused if it had the same `draws`.
    pub fn get_selector(
        &mut self,
        policy: Policy,
        draws: &[Krk],
        moves_until_draw: u8,
    ) -> MoveSelector<'_> {
        let is_stale = self.repetition_search.draws != draws
            || !draws.is_empty() && self.repetition_search.max_dtm < moves_until_draw
            || self.mate_score_cache.get_mut().len() > MAX_CACHED_MATE_SCORES;
        if is_stale {
            self.repetition_search = RepetitionSearch::new(draws.to_vec(), moves_until_draw);
            self.mate_score_cache.take();
        }
        MoveSelector::new(policy, &self.tablebase, &self.repetition_search, &self.mate_score_cache)
    }

    /// A selector with no repetition draws, at a halfmove clock of zero.
    pub fn get_initial_selector(&mut self, policy: Policy) -> MoveSelector<'_> {
        self.get_selector(policy, &[], MAX_MOVES_UNTIL_DRAW)
    }

    /// Builds every table that `policy` needs.
    pub fn prepare(&mut self, policy: Policy) {
        self.build_dtm_tables(policy);
        while self.advance_mate_score_build(policy) {}
    }

    /// Builds every DTM table that `policy` needs.
    pub fn build_dtm_tables(&self, policy: Policy) {
        for limit in list_limits(policy) {
            self.tablebase.get_dtm_table(limit);
        }
    }

    /// Runs one step of tabulating the mate scores of `policy`: a DTM table, a batch of positions
    /// or a row. Returns `false` if the table was complete. Probes are correct between steps.
    pub fn advance_mate_score_build(&mut self, policy: Policy) -> bool {
        let row_count = self.tablebase.mate_scores(policy).map_or(0, MateScoreTable::row_count);
        // The mate score of perfect play is the DTM, which the unlimited table already holds.
        if policy == Policy::IgnoreList || row_count == ROW_COUNT {
            return false;
        }
        let mut builder =
            self.builders.remove(&policy).unwrap_or_else(|| MateScoreBuilder::new(policy));
        if let Some(row) = builder.advance(&self.get_initial_selector(policy)) {
            self.tablebase.append_mate_scores(policy, &row);
        }
        if !builder.is_finished() {
            self.builders.insert(policy, builder);
        }
        true
    }
}
