//! Exhaustive analysis of lists and strategies, and start positions.

pub mod bare_game;
pub mod census;
pub mod proof;
pub mod start_positions;
