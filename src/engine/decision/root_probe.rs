//! Probing the root position: the move, its reason and its PV.

use std::cmp::Reverse;

use shakmaty::Move;

use super::options::Options;
use super::{Decision, Failure, Flaw, OffListGoal, Outlook, PrincipalVariation, Reason};
use crate::engine::position::krk::{Krk, Turn};
use crate::engine::rules::list::Order;
use crate::engine::rules::strategy::{Policy, Strategy};
use crate::engine::tablebase::move_selector::{MoveSelector, SelectedMove};
use crate::engine::tablebase::retrograde::{NO_MATE, OffListLimit};

/// The root position, with the move selector for its game.
#[derive(Clone, Copy)]
pub struct RootProbe<'a> {
    pub position: Krk,
    /// The attacker's moves until the fifty-move draw, counted from its next move.
    pub moves_until_draw: u8,
    pub selector: MoveSelector<'a>,
    /// The legal root moves. Empty means all.
    pub root_moves: &'a [Move],
    /// Whether to truncate each PV to its first move, which saves most of the work.
    pub skip_pv: bool,
}

impl<'a> RootProbe<'a> {
    pub fn new(position: Krk, moves_until_draw: u8, selector: MoveSelector<'a>) -> Self {
        Self { position, moves_until_draw, selector, root_moves: &[], skip_pv: false }
    }

    /// The decision with the attacker to move.
    pub fn decide_attacker_move(mut self, options: &Options) -> Decision {
        let Self { position, moves_until_draw, .. } = self;
        let mut selected = self.select_move();
        if let Some(clock) = options.clock
            && self.selector.policy.guarantees_mate()
            && let mate_score =
                self.selector.probe_mate_score_after(selected.next, moves_until_draw)
            && mate_score != NO_MATE
            && clock.is_insufficient_for(mate_score)
        {
            self.selector.is_low_on_time = true;
            selected = self.select_move();
        }
        let (next, selector) = (selected.next, self.selector);
        let mut alternatives = Vec::new();
        if options.alternative_count > 0 {
            alternatives.extend(
                position.moves().filter(|&other| other != next && self.is_root_successor(other)),
            );
            alternatives.sort_by_cached_key(|&other| {
                (
                    selector.probe_mate_score_after(other, moves_until_draw),
                    selector.probe_dtm_after(OffListLimit::Unlimited, other),
                )
            });
        }
        let alternatives = alternatives.into_iter().take(options.alternative_count);
        let reason = if !options.strategy.follows_list() {
            Reason::Perfect(self.probe_outlook(next))
        } else if let Some(order) = self.find_order_for_move(next) {
            Reason::Rule(order)
        } else {
            Reason::OffList(
                self.find_list_failure().expect("an off-list move implies a list failure"),
            )
        };
        let mut siblings = Vec::new();
        let mut build_pv = |next| self.build_attacker_pv(next, &mut siblings);
        Decision {
            attacker: position.attacker(),
            strategy: options.strategy,
            reason,
            goal: matches!(reason, Reason::OffList(_))
                .then(|| self.get_off_list_goal(selected))
                .flatten(),
            line: build_pv(next),
            alternatives: alternatives.map(build_pv).collect(),
        }
    }

    fn select_move(&self) -> SelectedMove {
        self.selector.select_move_among(self.position, self.moves_until_draw, |next| {
            self.is_root_successor(next)
        })
    }

    /// The order for the move to `next`, if the list allows that move.
    pub fn find_order_for_move(&self, next: Krk) -> Option<Order> {
        let tablebase = self.selector.tablebase;
        if tablebase.play_list_move(self.position) == Some(next) {
            return tablebase.probe_order(self.position);
        }
        tablebase.list.find_order_for_move(self.position, next)
    }

    /// Why the list's move is not playable at the root. `None` if the list mates in time.
    pub fn find_list_failure(&self) -> Option<Failure> {
        let Self { position, moves_until_draw, selector, .. } = *self;
        let order = selector.tablebase.probe_order(position);
        let Some(next) = order.and_then(|order| position.after_move_to(order.role, order.to))
        else {
            return Some(Failure::from_unplayable_order(order));
        };
        let dtm = selector.tablebase.probe_bare_list_dtm(next).map(|dtm| dtm + 1);
        let flaw = match dtm {
            _ if !self.is_root_successor(next) => Flaw::Excluded,
            _ if self.is_draw(next) => Flaw::Repeats,
            _ if next.rook_capture().is_some() => Flaw::LosesRook,
            _ if next.is_stalemate() => Flaw::Stalemates,
            None => Flaw::NoMate,
            Some(dtm) if dtm > moves_until_draw => Flaw::TooSlow,
            _ if selector.probe_dtm_after(OffListLimit::ZERO, next) == NO_MATE => Flaw::Repeats,
            _ if selector.is_low_on_time => Flaw::LowOnTime,
            _ => return None,
        };
        Some(Failure { flaw, order, dtm })
    }

    /// The goal of the off-list move `selected`.
    pub fn get_off_list_goal(&self, selected: SelectedMove) -> Option<OffListGoal> {
        match selected.limit {
            _ if selected.next.is_mate() => Some(OffListGoal::Checkmate),
            _ if selected.dtm > self.moves_until_draw => None,
            // Strict does not play the further off-list moves that this mate needs.
            OffListLimit::AtMost(2..) if self.selector.policy == Policy::AlwaysFollowList => None,
            OffListLimit::AtMost(off_list_count) => {
                Some(OffListGoal::ResumeList(off_list_count - 1))
            }
            OffListLimit::Unlimited => Some(OffListGoal::ShortestMate),
        }
    }

    /// The outcome under perfect play of the move to `next`, by either side.
    pub fn probe_outlook(&self, next: Krk) -> Outlook {
        let dtm = match next.turn() {
            Turn::LoneKing if next.rook_capture().is_some() => return Outlook::RookCaptured,
            Turn::LoneKing if next.is_stalemate() => return Outlook::Stalemate,
            Turn::LoneKing => {
                self.selector.probe_dtm_after(OffListLimit::Unlimited, next).saturating_add(1)
            }
            Turn::Attacker if self.is_draw(next) => NO_MATE,
            Turn::Attacker => self.selector.probe_dtm(next),
        };
        match dtm {
            NO_MATE => Outlook::Repetition,
            _ if dtm > self.moves_until_draw => Outlook::TooLate(dtm),
            _ => Outlook::Mate(dtm),
        }
    }

    fn build_attacker_pv(&self, next: Krk, siblings: &mut Vec<Vec<Krk>>) -> PrincipalVariation {
        let score = self.selector.probe_mate_score_after(next, self.moves_until_draw);
        PrincipalVariation {
            moves: self.convert_to_moves(self.build_pv_positions(next, siblings)),
            mate: (score != NO_MATE).then_some(score.into()),
        }
    }

    /// The decision with the lone king to move, against an attacker who plays `strategy`.
    pub fn decide_lone_king_move(&self, strategy: Strategy, alternative_count: usize) -> Decision {
        let candidates = self.rank_lone_king_moves();
        let mut siblings = Vec::new();
        let mut pvs =
            candidates.iter().map(|candidate| self.build_lone_king_pv(candidate, &mut siblings));
        Decision {
            attacker: self.position.attacker(),
            strategy,
            reason: Reason::Defence(candidates[0].outlook),
            goal: None,
            line: pvs.next().expect("there is at least one root move"),
            alternatives: pvs.take(alternative_count).collect(),
        }
    }

    /// The lone king's moves, best first against `selector`. Ties are broken by the outcome under
    /// perfect play.
    pub fn rank_lone_king_moves(&self) -> Vec<LoneKingMove> {
        let mut ranked = Vec::with_capacity(8);
        for reply in self.position.replies().filter(|&reply| self.is_root_successor(reply)) {
            let perfect_outlook = self.probe_outlook(reply);
            let outlook = match perfect_outlook {
                Outlook::Mate(_) if !self.selector.is_dtm_optimal() => {
                    match self.selector.probe_mate_score(reply, self.moves_until_draw) {
                        NO_MATE => Outlook::Escapes,
                        score => Outlook::Mate(score),
                    }
                }
                _ => perfect_outlook,
            };
            let candidate =
                LoneKingMove { played: self.position.move_to(reply), reply: Some(reply), outlook };
            ranked.push((Reverse((outlook, perfect_outlook, self.is_draw(reply))), candidate));
        }
        ranked.sort_by_key(|&(sort_key, _)| sort_key);
        let capture = self.position.rook_capture().filter(|&capture| self.is_root_move(capture));
        let capture = capture.map(|played| LoneKingMove {
            played,
            reply: None,
            outlook: Outlook::RookCaptured,
        });
        capture.into_iter().chain(ranked.into_iter().map(|(_, candidate)| candidate)).collect()
    }

    fn build_lone_king_pv(
        &self,
        candidate: &LoneKingMove,
        siblings: &mut Vec<Vec<Krk>>,
    ) -> PrincipalVariation {
        let (Some(reply), Outlook::Mate(score)) = (candidate.reply, candidate.outlook) else {
            return PrincipalVariation { moves: vec![candidate.played], mate: None };
        };
        let rest = if self.skip_pv {
            &[]
        } else {
            self.build_pv_positions(
                self.selector.select_move(reply, self.moves_until_draw).next,
                siblings,
            )
        };
        let moves = self.convert_to_moves([&reply].into_iter().chain(rest));
        PrincipalVariation { moves, mate: Some(-i16::from(score)) }
    }

    /// Appends to `siblings` the PV's positions from `next` to checkmate, or only `next` with
    /// `skip_pv`, and returns them.
    fn build_pv_positions<'s>(&self, next: Krk, siblings: &'s mut Vec<Vec<Krk>>) -> &'s [Krk] {
        let positions = if self.skip_pv {
            vec![next]
        } else {
            self.selector.build_pv(next, self.moves_until_draw, siblings)
        };
        siblings.push_mut(positions)
    }

    fn convert_to_moves<'p>(&self, positions: impl IntoIterator<Item = &'p Krk>) -> Vec<Move> {
        let mut position = self.position;
        let to_move = |&next| std::mem::replace(&mut position, next).move_to(next);
        positions.into_iter().map(to_move).collect()
    }

    fn is_draw(&self, next: Krk) -> bool {
        self.selector.repetition_search.draws.contains(&next)
    }

    fn is_root_move(&self, candidate: Move) -> bool {
        self.root_moves.is_empty() || self.root_moves.contains(&candidate)
    }

    fn is_root_successor(&self, next: Krk) -> bool {
        self.root_moves.is_empty() || self.is_root_move(self.position.move_to(next))
    }
}

/// A root move of the lone king, with its outcome.
#[derive(Clone, Copy)]
pub struct LoneKingMove {
    pub played: Move,
    /// The successor, or `None` if the move captures the rook.
    reply: Option<Krk>,
    pub outlook: Outlook,
}
