//! The reviewed KRK part of a game.

use shakmaty::Chess;

use super::comment::remove_commands;
use super::review_config::ReviewConfig;
use crate::{Engine, Game, Review, Summary};

/// The KRK part of a game's main line.
#[derive(Clone, Debug, Default)]
pub struct Endgame {
    /// The moves, in order.
    pub moves: Vec<ReviewedMove>,
    /// The final position of the main line, if it is KRK.
    pub(super) final_position: Option<Box<Chess>>,
}

/// A KRK move with its review.
#[derive(Clone, Debug)]
pub struct ReviewedMove {
    /// The position before the move.
    pub before: Chess,
    /// The review of the move.
    pub review: Review,
    /// The move's comment, without our annotation.
    pub(super) user_comment: String,
}

impl Endgame {
    /// Reviews the moves of `game`, which starts in KRK, up to its last KRK move.
    pub fn from_game(engine: &mut Engine, game: &Game, config: ReviewConfig) -> Self {
        let mut replayed = game.after_plies(0);
        let review_move = |&played| {
            let before = replayed.position().clone();
            let review = config.review_move(engine, &before, replayed.history(), played)?;
            replayed.play(played);
            Some(ReviewedMove { before, review, user_comment: String::new() })
        };
        let moves: Vec<_> = game.moves().iter().map_while(review_move).collect();
        Self { final_position: moves.is_empty().then(|| game.start().clone().into()), moves }
    }

    /// The first KRK position, if any. It may be the final position of the game.
    pub fn start_position(&self) -> Option<&Chess> {
        self.moves.first().map(|first| &first.before).or(self.final_position.as_deref())
    }

    /// The attacker's move statistics. `None` if the attacker made no move.
    pub fn summary(&self) -> Option<Summary> {
        Summary::from_reviews(self.moves.iter().map(|reviewed| &reviewed.review))
    }
}

impl ReviewedMove {
    /// The user's own note on the move, on one line and without commands. It may be empty.
    pub fn note(&self) -> String {
        remove_commands(&self.user_comment)
    }
}
