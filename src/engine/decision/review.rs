//! Reviewing a played move. It uses the same probe as a decision, so the two agree.

use shakmaty::{Color, Move};

use super::label::Label;
use super::root_probe::RootProbe;
use super::{Failure, OffListGoal, Outlook, Reason};
use crate::engine::position::krk::Turn;
use crate::engine::rules::list::Order;
use crate::engine::rules::strategy::Strategy;
use crate::engine::tablebase::retrograde::OffListLimit;

/// A move compared with the list and with perfect play. It displays as `LABEL: sentence`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Review {
    /// The side with the rook.
    pub attacker: Color,
    /// The side that moves.
    pub mover: Color,
    /// The move.
    pub played: Move,
    /// The strategy that the move is compared with.
    pub strategy: Strategy,
    /// The comparison with the strategy's list.
    pub adherence: Adherence,
    /// Whether the strategy plays this move or an equivalent one.
    pub matches_strategy: bool,
    /// The comparison with perfect play.
    pub verdict: Verdict,
    /// A move that perfect play would choose.
    pub best: Move,
    /// The DTM of `best`, if the attacker can mate in time.
    pub best_dtm: Option<u8>,
    /// Whether `best` mates and the move played does not.
    pub misses_mate: bool,
}

/// A move compared with the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adherence {
    /// The engine has this reason for the move.
    Matches(Reason, Option<OffListGoal>),
    /// The move deviates from an order that mates in time.
    IgnoresOrder(Order),
    /// The list fails, and the move differs from the strategy's.
    OffList(Failure),
    /// The move comes after the seventy-five-move rule has ended the game.
    AfterGameEnd,
}

/// A move compared with perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The move mates.
    Mates,
    /// The move is optimal, with this DTM.
    Fastest(u8),
    /// The move keeps the win, but increases the DTM.
    Lengthens {
        /// The DTM of the best move.
        from: u8,
        /// The DTM of the played move.
        to: u8,
    },
    /// The move turns a win into this draw.
    GivesUpWin(Outlook),
    /// No move could have won.
    NoWinLeft,
    /// The lone king has no better move.
    Resists,
    /// The lone king's best move has this higher DTM.
    Shortens(u8),
    /// The lone king missed this draw.
    MissesDraw(Outlook),
}

impl Review {
    /// A rule's label, `off-list`, `defence` or `game over`.
    pub fn label(&self) -> &'static str {
        self.label_kind().as_str()
    }

    /// The order of the list that the move follows, if any.
    pub fn order(&self) -> Option<Order> {
        match self.adherence {
            Adherence::Matches(Reason::Rule(order), _) => Some(order),
            _ => None,
        }
    }

    /// The move that perfect play would choose, if it is better than the one played.
    pub fn better_move(&self) -> Option<Move> {
        let is_best = matches!(
            self.verdict,
            Verdict::Mates | Verdict::Fastest(_) | Verdict::NoWinLeft | Verdict::Resists
        );
        (self.misses_mate || !is_best).then_some(self.best)
    }

    /// The DTM in attacker moves of the position after the move: 0 at checkmate, `None` for a draw.
    pub fn dtm_after(&self) -> Option<u8> {
        match (self.verdict, self.adherence) {
            (Verdict::Mates, _) => Some(0),
            (Verdict::Fastest(dtm) | Verdict::Lengthens { to: dtm, .. }, _) => Some(dtm - 1),
            (_, Adherence::Matches(Reason::Defence(Outlook::Mate(dtm)), _)) => Some(dtm),
            _ => None,
        }
    }

    pub(crate) fn label_kind(&self) -> Label {
        match self.adherence {
            Adherence::Matches(reason, _) => reason.into(),
            Adherence::IgnoresOrder(_) | Adherence::OffList(_) => Label::OffList,
            Adherence::AfterGameEnd => Label::GameOver,
        }
    }

    pub(crate) fn after_game_end(attacker: Color, turn: Turn, played: Move, is_mate: bool) -> Self {
        let verdict = match turn {
            Turn::Attacker if is_mate => Verdict::Mates,
            Turn::Attacker => Verdict::NoWinLeft,
            Turn::LoneKing => Verdict::Resists,
        };
        Self {
            attacker,
            mover: attacker ^ (turn == Turn::LoneKing),
            played,
            strategy: Strategy::default(),
            adherence: Adherence::AfterGameEnd,
            matches_strategy: false,
            verdict,
            best: played,
            best_dtm: None,
            misses_mate: false,
        }
    }
}

impl RootProbe<'_> {
    /// Reviews an attacker move. `None` if `played` is illegal.
    pub(crate) fn review_attacker_move(&self, played: Move, strategy: Strategy) -> Option<Review> {
        let Self { position, moves_until_draw, selector, .. } = *self;
        let next = position.after_move(played)?;
        let preferred = Strategy::Perfect.list().play_move(position);
        let (selected, optimal) =
            selector.select_with_optimal_move(position, moves_until_draw, preferred);
        let followed_order = self.find_order_for_move(next);
        let adherence = match followed_order {
            _ if !strategy.follows_list() => {
                Adherence::Matches(Reason::Perfect(self.probe_outlook(next)), None)
            }
            Some(order) => Adherence::Matches(Reason::Rule(order), None),
            None => match self.find_list_failure() {
                Some(failure) if selected.next == next && !selector.is_dtm_optimal() => {
                    Adherence::Matches(Reason::OffList(failure), self.get_off_list_goal(selected))
                }
                Some(failure) => Adherence::OffList(failure),
                None => Adherence::IgnoresOrder(selector.tablebase.probe_order(position)?),
            },
        };
        let verdict = match self.probe_outlook(next) {
            _ if next.is_mate() => Verdict::Mates,
            _ if optimal.dtm > moves_until_draw => Verdict::NoWinLeft,
            Outlook::Mate(to) if to > optimal.dtm => Verdict::Lengthens { from: optimal.dtm, to },
            Outlook::Mate(dtm) => Verdict::Fastest(dtm),
            draw => Verdict::GivesUpWin(draw),
        };
        let is_equivalent = match verdict {
            Verdict::Mates | Verdict::Fastest(_) if !strategy.follows_list() => true,
            Verdict::GivesUpWin(_) => false,
            _ => selected.limit == OffListLimit::ZERO && followed_order.is_some(),
        };
        Some(Review {
            attacker: position.attacker(),
            mover: position.attacker(),
            played,
            strategy,
            adherence,
            matches_strategy: selected.next == next || is_equivalent,
            verdict,
            best: position.move_to(optimal.next),
            best_dtm: Some(optimal.dtm).filter(|&dtm| dtm <= moves_until_draw),
            misses_mate: optimal.dtm == 1 && !next.is_mate(),
        })
    }

    /// Fast path: the outlook of `played` if the table shows it is optimal, without probing other moves.
    fn probe_optimal_defence(&self, played: Move) -> Option<Outlook> {
        let reply =
            self.position.replies().find(|&reply| self.position.move_to(reply) == played)?;
        let best_outlook = Outlook::Mate(
            self.selector
                .tablebase
                .get_dtm_table(OffListLimit::Unlimited)
                .probe_after(self.position),
        );
        (self.selector.repetition_search.draws.is_empty()
            && self.probe_outlook(reply) == best_outlook)
            .then_some(best_outlook)
    }

    /// Reviews a lone king move. `None` if `played` is illegal.
    pub(crate) fn review_lone_king_move(&self, played: Move) -> Option<Review> {
        let perfect = RootProbe { selector: self.selector.with_perfect_play(), ..*self };
        let (outlook, best, best_outlook) = if let Some(outlook) =
            perfect.probe_optimal_defence(played)
        {
            (outlook, played, outlook)
        } else {
            let candidates = perfect.rank_lone_king_moves();
            let outlook = candidates.iter().find(|candidate| candidate.played == played)?.outlook;
            (outlook, candidates[0].played, candidates[0].outlook)
        };
        let verdict = match (outlook, best_outlook) {
            (Outlook::Mate(dtm), Outlook::Mate(best)) if dtm == best => Verdict::Resists,
            (Outlook::Mate(_), Outlook::Mate(best)) => Verdict::Shortens(best),
            (Outlook::Mate(_), draw) => Verdict::MissesDraw(draw),
            _ => Verdict::Resists,
        };
        Some(Review {
            attacker: self.position.attacker(),
            mover: !self.position.attacker(),
            played,
            strategy: Strategy::Perfect,
            adherence: Adherence::Matches(Reason::Defence(outlook), None),
            matches_strategy: verdict == Verdict::Resists,
            verdict,
            best,
            best_dtm: None,
            misses_mate: false,
        })
    }
}

/// Statistics of the attacker's moves in one endgame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The number of attacker moves.
    pub move_count: u32,
    /// The number of DTM-optimal attacker moves.
    pub optimal_move_count: u32,
    /// The DTM before the first move, if the position was won.
    pub initial_dtm: Option<u8>,
    /// Whether the attacker mated.
    pub mated: bool,
}

impl Summary {
    /// Aggregates the attacker's moves in `reviews`. `None` if there are none.
    pub fn from_reviews<'a>(reviews: impl IntoIterator<Item = &'a Review>) -> Option<Self> {
        reviews.into_iter().fold(None, Self::add_review)
    }

    /// Returns `summary` after one more move. It stays `None` until the attacker has moved.
    pub(crate) fn add_review(summary: Option<Self>, review: &Review) -> Option<Self> {
        if review.mover != review.attacker {
            return summary;
        }
        let mut summary =
            summary.unwrap_or(Self { initial_dtm: review.best_dtm, ..Self::default() });
        summary.move_count += 1;
        summary.mated = review.verdict == Verdict::Mates;
        summary.optimal_move_count +=
            u32::from(matches!(review.verdict, Verdict::Mates | Verdict::Fastest(_)));
        Some(summary)
    }
}
