//! The tables of one list, ignoring repetitions.
//!
//! Each table is solved on first use, unless `build.rs` has embedded it. A position and its three
//! mirror images share one entry.

use std::borrow::Cow;
use std::cell::OnceCell;

use shakmaty::{Role, Square};

use super::mate_scores::MateScoreTable;
use super::retrograde::{
    MAX_PERFECT_DTM, NO_MATE, OffListLimit, PredecessorTable, RetrogradeResult, RetrogradeSolver,
};
use crate::engine::position::krk::{CANONICAL_INDEX_COUNT, Krk, Turn};
use crate::engine::rules::list::{List, Order};
use crate::engine::rules::strategy::Policy;
use crate::engine::rules::table::Rule;

/// An [`Order`] in two bytes: the rule's index, then the destination with [`KING_MOVE_FLAG`].
type PackedOrder = [u8; 2];
const NO_ORDER: PackedOrder = [u8::MAX; 2];
const KING_MOVE_FLAG: u8 = 64;

/// The tables of one list as embedded by `build.rs`.
pub struct EmbeddedTablebase {
    pub list: List,
    pub orders: &'static [u8],
    pub unlimited: &'static [u8],
    /// The DTM tables for 0, 1, 2, … off-list moves, as many as the list's strategies need.
    pub limited: &'static [&'static [u8]],
    pub mate_scores: &'static [(Policy, MateScoreTable)],
}

/// The tables of one list.
pub struct Tablebase {
    pub list: List,
    pub orders: Cow<'static, [PackedOrder]>,
    pub mate_scores: Vec<(Policy, MateScoreTable)>,
    unlimited: OnceCell<Cow<'static, [u8]>>,
    /// A limit of [`MAX_PERFECT_DTM`] or more equals perfect play.
    limited: [OnceCell<Cow<'static, [u8]>>; MAX_PERFECT_DTM as usize],
    predecessors: OnceCell<PredecessorTable>,
    solver: OnceCell<RetrogradeSolver>,
}

impl Tablebase {
    /// Evaluates `list` in every position. DTM tables are solved on first use.
    pub fn new(list: List) -> Self {
        TablebaseBuilder::new(list).finish()
    }

    /// The tables of `list` from `embedded` if it has them, and otherwise [`Self::new`].
    pub fn load(list: List, embedded: &'static [EmbeddedTablebase]) -> Self {
        let Some(embedded) = embedded.iter().find(|embedded| embedded.list == list) else {
            return Self::new(list);
        };
        let mut tablebase = Self::with_orders(list, embedded.orders.as_chunks().0.into());
        tablebase.mate_scores = embedded.mate_scores.into();
        tablebase.unlimited = Cow::from(embedded.unlimited).into();
        for (cell, &dtms) in tablebase.limited.iter_mut().zip(embedded.limited) {
            *cell = Cow::from(dtms).into();
        }
        tablebase
    }

    fn with_orders(list: List, orders: Cow<'static, [PackedOrder]>) -> Self {
        Self {
            list,
            orders,
            mate_scores: Vec::new(),
            unlimited: OnceCell::new(),
            limited: Default::default(),
            predecessors: OnceCell::new(),
            solver: OnceCell::new(),
        }
    }

    /// The tabulated result of [`List::order`].
    pub fn probe_order(&self, position: Krk) -> Option<Order> {
        let (rule, role, to) = self.unpack_order(position)?;
        Some(self.list.build_order(position, rule, role, to))
    }

    /// The successor after the list's move, if there is one and it is legal.
    pub fn play_list_move(&self, position: Krk) -> Option<Krk> {
        self.unpack_order(position).and_then(|(_, role, to)| position.after_move_to(role, to))
    }

    /// The first matching rule in `position`.
    pub fn probe_rule(&self, position: Krk) -> Option<Rule> {
        self.unpack_order(position).map(|(rule, ..)| rule)
    }

    fn unpack_order(&self, position: Krk) -> Option<(Rule, Role, Square)> {
        let [rule, target] = self.orders[position.index() % CANONICAL_INDEX_COUNT];
        let rule = *Rule::ALL.get(usize::from(rule))?;
        let role = if target & KING_MOVE_FLAG == 0 { Role::Rook } else { Role::King };
        Some((rule, role, Square::ALL[(usize::from(target) ^ position.mirror_mask()) % 64]))
    }

    pub fn get_dtm_table(&self, limit: OffListLimit) -> DtmTable<'_> {
        let (limit, cell) = match limit {
            OffListLimit::AtMost(off_list_count) if off_list_count < MAX_PERFECT_DTM => {
                (limit, &self.limited[usize::from(off_list_count)])
            }
            OffListLimit::AtMost(_) | OffListLimit::Unlimited => {
                (OffListLimit::Unlimited, &self.unlimited)
            }
        };
        DtmTable(cell.get_or_init(|| {
            let result =
                self.solve(self.solver.get_or_init(|| RetrogradeSolver::new(&[], NO_MATE)), limit);
            let mut dtms = vec![NO_MATE; CANONICAL_INDEX_COUNT];
            Krk::all_canonical(Turn::LoneKing)
                .for_each(|next| dtms[next.index()] = result.probe_dtm_after(next));
            dtms.into()
        }))
    }

    /// The DTM with no off-list moves, if the list forces mate. Like the automaton, this ignores
    /// the halfmove clock and repetitions.
    pub fn probe_bare_list_dtm(&self, position: Krk) -> Option<u8> {
        let dtm_table = self.get_dtm_table(OffListLimit::ZERO);
        let dtm = match position.turn() {
            Turn::LoneKing => dtm_table.probe_after(position),
            Turn::Attacker => {
                dtm_table.probe_after(self.play_list_move(position)?).saturating_add(1)
            }
        };
        (dtm != NO_MATE).then_some(dtm)
    }

    /// Solves this list under `limit` with `solver`, which may include repetition draws.
    pub fn solve<'a>(
        &self,
        solver: &'a RetrogradeSolver,
        limit: OffListLimit,
    ) -> &'a RetrogradeResult {
        let predecessors = || {
            self.predecessors
                .get_or_init(|| PredecessorTable::new(|from| self.play_list_move(from)))
        };
        match limit {
            OffListLimit::AtMost(off_list_count) => {
                solver.get_limited(off_list_count, predecessors())
            }
            OffListLimit::Unlimited => solver.unlimited(),
        }
    }

    /// Appends `row` to the mate score table of `policy`, creating the table if needed.
    pub fn append_mate_scores(&mut self, policy: Policy, row: &[u8]) {
        let table =
            match self.mate_scores.iter_mut().find(|(table_policy, _)| *table_policy == policy) {
                Some((_, table)) => table,
                None => &mut self.mate_scores.push_mut((policy, MateScoreTable::empty())).1,
            };
        table.scores.to_mut().extend_from_slice(row);
    }

    /// The mate score table of `policy`, if any of its rows has been built.
    pub fn mate_scores(&self, policy: Policy) -> Option<&MateScoreTable> {
        self.mate_scores
            .iter()
            .find(|(table_policy, _)| *table_policy == policy)
            .map(|(_, table)| table)
    }
}

/// Evaluates a list in every position, incrementally.
pub struct TablebaseBuilder {
    pub list: List,
    orders: Vec<PackedOrder>,
    remaining: Vec<Krk>,
}

impl TablebaseBuilder {
    pub fn new(list: List) -> Self {
        Self {
            list,
            orders: vec![NO_ORDER; CANONICAL_INDEX_COUNT],
            remaining: Krk::all_canonical(Turn::Attacker).collect(),
        }
    }

    /// Evaluates the next batch of positions. Returns whether any remain.
    pub fn process_batch(&mut self) -> bool {
        const BATCH_SIZE: usize = 1000;
        for position in self.remaining.drain(self.remaining.len().saturating_sub(BATCH_SIZE)..) {
            if let Some((rule, role, to)) = self.list.select_move(position) {
                let role_flag = if role == Role::King { KING_MOVE_FLAG } else { 0 };
                self.orders[position.index()] = [rule as u8, u8::from(to) | role_flag];
            }
        }
        !self.remaining.is_empty()
    }

    pub fn finish(mut self) -> Tablebase {
        while self.process_batch() {}
        Tablebase::with_orders(self.list, self.orders.into())
    }
}

/// The DTMs under one off-list limit, for the positions with the lone king to move.
#[derive(Clone, Copy)]
pub struct DtmTable<'a>(pub &'a [u8]);

impl DtmTable<'_> {
    /// The DTM of the successor `next`.
    #[inline]
    pub fn probe_after(self, next: Krk) -> u8 {
        self.0[next.index() % CANONICAL_INDEX_COUNT]
    }
}
