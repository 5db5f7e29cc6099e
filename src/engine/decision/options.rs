//! The parameters of a decision, other than the position.

use std::time::Duration;

use shakmaty::Move;

use crate::engine::rules::strategy::Strategy;

/// The options of [`Engine::decide`](crate::engine::Engine::decide).
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// How to play the side with the rook.
    pub strategy: Strategy,
    /// The attacker's strategy that the lone king defends against. `None` means perfect play.
    pub opponent_strategy: Option<Strategy>,
    /// Restricts the root moves, like UCI's `searchmoves`. Ignored if none of them is legal.
    pub root_moves: Vec<Move>,
    /// The number of additional PVs: UCI's `MultiPV` minus one.
    pub alternative_count: usize,
    /// The clock of the side to move, in a timed game.
    pub clock: Option<Clock>,
}

impl Options {
    /// The attacker plays `strategy`, and the lone king defends against it.
    pub fn for_both_sides(strategy: Strategy) -> Self {
        Self { opponent_strategy: Some(strategy), ..strategy.into() }
    }
}

impl From<Strategy> for Options {
    fn from(strategy: Strategy) -> Self {
        Self { strategy, ..Self::default() }
    }
}

/// A player's clock. When time is low, every strategy except Strict plays the shortest mate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The remaining time.
    pub remaining: Duration,
    /// The increment per move.
    pub increment: Duration,
    /// The latency per move, like UCI's `Move Overhead`.
    pub overhead: Duration,
    /// The number of moves until the next time control, if there is one.
    pub moves_to_go: Option<u8>,
}

impl Clock {
    pub(crate) fn is_insufficient_for(self, move_count: u8) -> bool {
        let move_count = move_count.min(self.moves_to_go.unwrap_or(u8::MAX));
        self.remaining
            < self.overhead.saturating_sub(self.increment).saturating_mul(move_count.into())
    }
}
