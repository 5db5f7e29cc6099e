//! The mate map: the moves to mate with the lone king on each square.

use shakmaty::{Chess, Square};

use super::position_edit::with_lone_king_on;
use crate::engine::tablebase::move_selector::MAX_MOVES_UNTIL_DRAW;
use crate::{Engine, Game, Strategy};

/// The result with the lone king on one square, and the turn and halfmove clock unchanged.
#[derive(Clone, Copy, Debug)]
pub struct MateMapEntry {
    /// The lone king's square.
    pub lone_king: Square,
    /// The moves in which the strategy mates, if it does.
    pub moves_to_mate: Option<u16>,
    /// The moves in which the bare list mates, if it does.
    pub bare_moves_to_mate: Option<u8>,
}

impl MateMapEntry {
    /// Whether the bare list cannot force mate within fifty moves.
    pub fn is_list_failure(&self) -> bool {
        self.bare_moves_to_mate.is_none_or(|move_count| move_count > MAX_MOVES_UNTIL_DRAW)
    }
}

/// Returns an entry for every legal square of the lone king.
pub fn build_mate_map(
    engine: &mut Engine,
    position: &Chess,
    strategy: Strategy,
) -> Vec<MateMapEntry> {
    let list = strategy.baseline_list();
    let probe_square = |lone_king| {
        let game = Game::new(with_lone_king_on(position, lone_king)?);
        let bare_moves_to_mate = engine.probe_bare_list_game(&game, list);
        Some(MateMapEntry {
            lone_king,
            moves_to_mate: engine.probe_mate_score(&game, strategy),
            bare_moves_to_mate,
        })
    };
    Square::ALL.into_iter().filter_map(probe_square).collect()
}
