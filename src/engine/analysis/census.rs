//! Statistics of a bare list over every position and every defence.

use rustc_hash::FxHashMap;
use shakmaty::Chess;

use super::bare_game::BareGame;
use crate::engine::decision::Flaw;
use crate::engine::decision::root_probe::RootProbe;
use crate::engine::position::krk::{Krk, Turn};
use crate::engine::rules::table::Rule;
use crate::engine::tablebase::move_selector::{MAX_MOVES_UNTIL_DRAW, MoveSelector};
use crate::engine::tablebase::tables::Tablebase;

/// The positions per canonical position: itself and three mirror images.
const SYMMETRY_COUNT: usize = 4;

/// The size and maximum DTM of a set of positions, with an example.
#[derive(Clone, Copy, Default)]
pub struct PositionStats {
    /// The number of positions.
    pub position_count: usize,
    /// The maximum DTM, if any of the positions has a forced mate.
    pub max_dtm: Option<u8>,
    example: Option<Krk>,
}

impl PositionStats {
    /// The position with the maximum DTM or, if none has a mate, the first.
    pub fn example(&self) -> Option<Chess> {
        self.example.map(Krk::to_chess)
    }

    pub(crate) fn add(&mut self, position: Krk, weight: usize, dtm: Option<u8>) {
        self.position_count += weight;
        if self.example.is_none() || dtm > self.max_dtm {
            self.example = Some(position);
            self.max_dtm = dtm;
        }
    }
}

/// The results of a bare list over the legal positions with the attacker to move and a zero
/// halfmove clock.
#[derive(Clone, Default)]
pub struct Census {
    /// The key `None` holds the positions with no flaw.
    stats_by_flaw: FxHashMap<Option<Flaw>, PositionStats>,
    match_counts: FxHashMap<Rule, usize>,
}

impl Census {
    pub(crate) fn compute(selector: MoveSelector) -> Self {
        let mut census = Self::default();
        Krk::all_canonical(Turn::Attacker).for_each(|position| {
            let stats = census.stats_by_flaw.entry(find_flaw(position, selector)).or_default();
            stats.add(position, SYMMETRY_COUNT, selector.tablebase.probe_bare_list_dtm(position));
            if let Some(rule) = selector.tablebase.probe_rule(position) {
                *census.match_counts.entry(rule).or_default() += SYMMETRY_COUNT;
            }
        });
        census
    }

    /// The positions from which the list forces mate within fifty moves.
    pub fn won(&self) -> PositionStats {
        self.stats_by_flaw.get(&None).copied().unwrap_or_default()
    }

    /// The positions in which the list has this flaw.
    pub fn failed(&self, flaw: Flaw) -> PositionStats {
        self.stats_by_flaw.get(&Some(flaw)).copied().unwrap_or_default()
    }

    /// The total number of positions.
    pub fn position_count(&self) -> usize {
        self.stats_by_flaw.values().map(|stats| stats.position_count).sum()
    }

    /// The number of positions from which the list forces mate, ignoring the fifty-move rule.
    pub fn mates(&self) -> usize {
        self.won().position_count + self.failed(Flaw::TooSlow).position_count
    }

    /// The number of positions in which `rule` is the first match.
    pub fn match_count(&self, rule: Rule) -> usize {
        self.match_counts.get(&rule).copied().unwrap_or(0)
    }
}

/// The flaw of the list of `selector` in `position`, at a halfmove clock of zero.
pub fn find_flaw(position: Krk, selector: MoveSelector) -> Option<Flaw> {
    Some(RootProbe::new(position, MAX_MOVES_UNTIL_DRAW, selector).find_list_failure()?.flaw)
}

/// The canonical positions in which the list of `selector` has `flaw`.
pub fn find_flawed_positions(flaw: Flaw, selector: MoveSelector) -> Vec<Krk> {
    let has_flaw = |&position: &Krk| find_flaw(position, selector) == Some(flaw);
    Krk::all_canonical(Turn::Attacker).filter(has_flaw).collect()
}

/// The positions of `flawed` that the list of `baseline` wins or, if there are none, all of them.
pub fn prefer_regressions(flawed: Vec<Krk>, baseline: MoveSelector) -> Vec<Krk> {
    let (regressions, others): (Vec<Krk>, Vec<Krk>) =
        flawed.into_iter().partition(|&position| find_flaw(position, baseline).is_none());
    if regressions.is_empty() { others } else { regressions }
}

/// An evenly spaced sample of `positions`, sorted by the length of their [`BareGame`].
pub fn sample_examples(positions: &[Krk], tablebase: &Tablebase) -> Vec<Chess> {
    const MAX_EXAMPLES: usize = 40;
    let stride = positions.len().div_ceil(MAX_EXAMPLES).max(1);
    let mut examples: Vec<(usize, Krk)> = Vec::new();
    // Reversed, so that the first examples have the attacker's king in the centre.
    for &position in positions.iter().rev().step_by(stride) {
        let ply_count = BareGame::new(tablebase, position).moves.len();
        let index = examples.partition_point(|&(other, _)| other <= ply_count);
        examples.insert(index, (ply_count, position));
    }
    examples.into_iter().map(|(_, position)| position.to_chess()).collect()
}
