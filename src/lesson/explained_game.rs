//! Games that are shown move by move, with the reason for each move.

use shakmaty::{Chess, Move, Position};

use crate::engine::analysis::start_positions::WORST_CASE_LONE_KING_SQUARE;
use crate::{
    Decision, Engine, Failure, Flaw, Game, Label, List, PrincipalVariation, Reason, Review,
    Strategy, historical_start,
};

/// A move with its reasons.
#[derive(Clone, Debug)]
pub struct ExplainedMove {
    /// The position before the move.
    pub before: Chess,
    /// The move.
    pub played: Move,
    /// What kind of move it is.
    pub label: Label,
    /// The engine's decision, with its line cut to this move. `None` if the engine did not choose it.
    pub decision: Option<Decision>,
}

impl ExplainedMove {
    /// A move chosen by the engine. `decision` may be `None` only for the lone king.
    pub(super) fn from_decision(before: Chess, played: Move, decision: Option<Decision>) -> Self {
        let label = decision.as_ref().map_or(Label::Defence, |decision| decision.reason.into());
        Self { before, played, label, decision }
    }

    /// A played move, labelled by its review.
    pub fn from_review(before: Chess, review: &Review) -> Self {
        Self { before, played: review.played, label: review.label_kind(), decision: None }
    }

    /// The position after the move.
    pub fn position_after(&self) -> Chess {
        let mut position = self.before.clone();
        position.play_unchecked(self.played);
        position
    }
}

/// A game in which the moves have reasons.
#[derive(Clone, Debug)]
pub struct ExplainedGame {
    /// The position before the first move.
    pub start: Chess,
    /// The moves of both sides.
    pub moves: Vec<ExplainedMove>,
    /// If the game shows a bare list failing, how it fails.
    pub failure: Option<Failure>,
}

impl ExplainedGame {
    /// The game of [`Engine::bare_game`], with the rule for each of the list's moves. A game that ends
    /// in mate is reported as [`Flaw::TooSlow`].
    pub fn from_bare_list(engine: &mut Engine, list: List, start: &Chess) -> Option<Self> {
        let game = engine.bare_game(list, start)?;
        let mut position = start.clone();
        let explain_move = |played| {
            let before = position.clone();
            position.play_unchecked(played);
            let decision = list.order(&before).map(|order| Decision {
                attacker: before.turn(),
                strategy: Strategy::Strict.with_list(list),
                reason: Reason::Rule(order),
                goal: None,
                line: PrincipalVariation { moves: vec![played], mate: None },
                alternatives: Vec::new(),
            });
            ExplainedMove::from_decision(before, played, decision)
        };
        let moves = game.moves.into_iter().map(explain_move).collect();
        let moves_to_mate = engine.probe_bare_list_game(&Game::new(start.clone()), list);
        let failure =
            game.failure.unwrap_or(Failure { dtm: moves_to_mate, ..Flaw::TooSlow.into() });
        Some(Self { start: start.clone(), moves, failure: Some(failure) })
    }

    /// The game without its reasons.
    pub fn to_game(&self) -> Game {
        let mut game = Game::new(self.start.clone());
        self.moves.iter().for_each(|explained| game.play(explained.played));
        game
    }
}

/// The longest game from the historical start, played as in 1912, with no fifty-move rule.
pub fn build_1912_game(engine: &mut Engine) -> ExplainedGame {
    let start = historical_start(WORST_CASE_LONE_KING_SQUARE).unwrap_or_default();
    let game = ExplainedGame::from_bare_list(engine, List::Original, &start)
        .expect("the historical start is KRK");
    ExplainedGame { failure: None, ..game }
}
