//! A mate-in-N exercise with its solution.

use shakmaty::{Chess, Move};

use crate::{Engine, Game, Options, Strategy};

/// One exercise of a worksheet.
#[derive(Clone, Debug)]
pub struct Exercise {
    /// The position, with White to move and the rook.
    pub start: Chess,
    /// The length of the fastest mate, in moves.
    pub mate_in: u16,
    /// A fastest mate against the longest defence.
    pub solution: Vec<Move>,
    /// The other first moves that mate as fast.
    pub alternatives: Vec<Move>,
}

impl Exercise {
    /// An exercise for each of the first `count` of [`Engine::positions`].
    pub fn sample(engine: &mut Engine, seed: u64, mate_in: Option<u8>, count: usize) -> Vec<Self> {
        let starts: Vec<Chess> = engine.positions(seed, mate_in).take(count).collect();
        starts.into_iter().filter_map(|start| Self::solve(engine, start)).collect()
    }

    fn solve(engine: &mut Engine, start: Chess) -> Option<Self> {
        let options = Options { alternative_count: usize::MAX, ..Strategy::Perfect.into() };
        let decision = engine.decide(&Game::new(start.clone()), &options).ok()?;
        let equally_fast =
            decision.alternatives.iter().filter(|line| line.mate == decision.line.mate);
        Some(Self {
            start,
            mate_in: decision.line.mate?.unsigned_abs(),
            alternatives: equally_fast.map(|line| line.moves[0]).collect(),
            solution: decision.line.moves,
        })
    }
}
