//! Positions, games and repetition history.

pub mod game;
pub mod history;
pub mod krk;
