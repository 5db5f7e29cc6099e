//! The explanation of a position: the decision, the longest game, and a comparison of strategies.

use shakmaty::Position;

use super::explained_game::{ExplainedGame, ExplainedMove};
use crate::engine::tablebase::move_selector::count_moves_until_draw;
use crate::{Decision, Engine, Game, List, NoMove, Options, PositionFeatures, Strategy};

/// A position explained. The lone king plays the longest defence against the given strategy.
pub struct Explanation {
    /// What the side to move does.
    pub decision: Decision,
    /// The distances that the 1912 rules test.
    pub features: PositionFeatures,
    /// The decision's line, with the reason for each move.
    pub game: ExplainedGame,
    /// The refutation of the bare list, if it cannot mate within the fifty-move rule.
    pub refutation: Option<ExplainedGame>,
}

/// The moves to mate from one position, by strategy. `None` means no forced mate.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// The custom list that replaces every strategy's list, if any.
    pub custom_list: Option<List>,
    /// The bare list's moves to mate, ignoring the fifty-move rule.
    pub bare_moves_to_mate: Option<u8>,
    /// The moves that each strategy needs, within the fifty-move rule.
    pub strategies: Vec<(Strategy, Option<u16>)>,
}

impl Explanation {
    /// Explains the position that a game has reached.
    ///
    /// # Errors
    ///
    /// If the engine has no move in the game's position.
    pub fn new(engine: &mut Engine, game: &Game, strategy: Strategy) -> Result<Self, NoMove> {
        let position = game.to_playable_krk()?;
        let decision = engine.decide(game, &Options::for_both_sides(strategy))?;
        let mut replayed = game.clone();
        let mut moves = Vec::new();
        for &played in &decision.line.moves {
            let before = replayed.position().clone();
            // Several defences may be equally long, so restrict the root to the one in the line.
            let root_moves =
                if before.turn() == decision.attacker { Vec::new() } else { vec![played] };
            let decision = engine
                .decide_without_pv(
                    &replayed,
                    &Options { root_moves, ..Options::for_both_sides(strategy) },
                )
                .ok();
            moves.push(ExplainedMove::from_decision(before, played, decision));
            replayed.play(played);
        }
        let start = game.position();
        let moves_until_draw = count_moves_until_draw(position.turn(), start.halfmoves());
        // A rook that hangs in the start position is not a failure of the list.
        let list_fails = strategy.follows_list()
            && !decision.best_move().is_capture()
            && engine
                .probe_bare_list_dtm(strategy.list(), position)
                .is_none_or(|moves| moves > moves_until_draw);
        Ok(Self {
            decision,
            features: PositionFeatures::of(position),
            game: ExplainedGame { start: start.clone(), moves, failure: None },
            refutation: list_fails
                .then(|| ExplainedGame::from_bare_list(engine, strategy.list(), start))
                .flatten(),
        })
    }
}

impl Comparison {
    /// Compares the strategies in the position that a game has reached.
    pub fn new(engine: &mut Engine, game: &Game, strategy: Strategy) -> Self {
        let custom_list = strategy.custom_list();
        let bare_moves_to_mate = engine.probe_bare_list_game(game, strategy.baseline_list());
        let probe_strategy = |candidate: Strategy| {
            (candidate, engine.probe_mate_score(game, candidate.with_custom_list(custom_list)))
        };
        Self {
            custom_list,
            bare_moves_to_mate,
            strategies: Strategy::ALL.map(probe_strategy).into(),
        }
    }
}
