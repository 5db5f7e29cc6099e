//! Retrograde analysis, its tables, and move selection from them.

pub mod cache;
pub mod embedded;
pub mod mate_score_builder;
pub mod mate_scores;
pub mod move_selector;
pub mod repetition_search;
pub mod retrograde;
pub mod tables;
