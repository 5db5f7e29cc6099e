//! A pupil's goal. The task, the hints and the verdicts all derive from it, so they cannot disagree.

use shakmaty::{Move, Position, Role, Square};

use super::step::Step;
use crate::{Axis, Decision, Engine, Game, List, Options, Review, Strategy, Verdict};

/// What a pupil is asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Mate by the rules of the lesson's strategy, however long they take.
    Method,
    /// Solve a drill of the course, or pass its test.
    Step(Step),
    /// Mate in the fewest moves.
    Fastest,
}

/// The move suggested to a pupil, with its reason.
#[derive(Clone, Debug)]
pub struct SuggestedMove {
    /// The move and its reason.
    pub decision: Decision,
    /// Whether the rule that gives the reason also allows moves that miss the goal.
    pub is_ambiguous: bool,
    /// If no rule gives the reason, the square on which the lone king will be mated.
    pub mate_square: Option<Square>,
}

impl SuggestedMove {
    /// A rank or file that holds the move's destination without identifying it, as its axis and
    /// that destination.
    pub fn target_line(&self) -> (Axis, Square) {
        let played = self.decision.best_move();
        let keeps_file = played.from().is_some_and(|from| from.file() == played.to().file());
        let is_along_file = keeps_file && played.role() == Role::Rook;
        (if is_along_file { Axis::File } else { Axis::Rank }, played.to())
    }
}

impl From<Decision> for SuggestedMove {
    fn from(decision: Decision) -> Self {
        Self { decision, is_ambiguous: false, mate_square: None }
    }
}

impl Goal {
    /// The goal when no mate length is given. Perfect has no list, so its goal is the fastest mate.
    pub fn for_strategy(strategy: Strategy) -> Self {
        if strategy.follows_list() { Self::Method } else { Self::Fastest }
    }

    /// The rules that the pupil is shown, if there are any.
    pub(super) fn visible_rules(self, strategy: Strategy) -> Option<List> {
        match self {
            Self::Step(step) => Some(step.introduced_rules()),
            Self::Method | Self::Fastest => strategy.follows_list().then(|| strategy.list()),
        }
    }

    /// Suggests a move towards the goal. The move always keeps a forced win.
    pub(super) fn suggest_move(
        self,
        engine: &mut Engine,
        game: &Game,
        strategy: Strategy,
    ) -> Option<SuggestedMove> {
        let safe_strategy = if strategy.policy().guarantees_mate() {
            strategy
        } else {
            Strategy::Torres.with_list(strategy.list())
        };
        if self != Self::Fastest {
            return engine
                .decide_without_pv(game, &safe_strategy.into())
                .ok()
                .map(SuggestedMove::from);
        }
        let legal_moves = game.position().legal_moves().into_iter();
        let reviews = legal_moves.filter_map(|played| engine.review(game, played, safe_strategy));
        let (fastest_moves, slower_moves): (Vec<Review>, Vec<Review>) =
            reviews.filter(|review| review.order().is_some()).partition(is_fastest);
        if fastest_moves.is_empty() {
            let decision = engine.decide(game, &Strategy::Perfect.into()).ok()?;
            let last_reply_square = decision.line.moves.iter().nth_back(1).map(|reply| reply.to());
            let lone_king = game.position().board().king_of(!decision.attacker);
            let mate_square = decision.line.mate.and(last_reply_square.or(lone_king));
            return Some(SuggestedMove { mate_square, ..decision.into() });
        }
        let root_moves = fastest_moves.iter().map(|review| review.played).collect();
        let decision =
            engine.decide_without_pv(game, &Options { root_moves, ..safe_strategy.into() }).ok()?;
        Some(SuggestedMove { is_ambiguous: !slower_moves.is_empty(), ..decision.into() })
    }

    /// Whether the reviewed move meets the goal. `suggested` is the move that a hint would give.
    pub(super) fn is_met_by(self, review: &Review, suggested: Move) -> bool {
        let keeps_win = matches!(review.verdict, Verdict::Lengthens { .. });
        let is_by_method = review.order().is_some() || review.played == suggested;
        is_fastest(review) || self != Self::Fastest && keeps_win && is_by_method
    }
}

fn is_fastest(review: &Review) -> bool {
    matches!(review.verdict, Verdict::Mates | Verdict::Fastest(_))
}
