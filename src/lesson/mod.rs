//! The teaching logic: games with a user, the course, explained positions and exercises. It has no
//! I/O and no text. Front ends render its output, and contain no chess logic.

mod attempt;
mod attempt_log;
mod challenge;
mod event;
mod exercise;
mod explained_game;
mod explanation;
mod goal;
mod grading;
mod help;
mod illegal_move;
mod input;
mod input_handler;
mod markers;
mod mate_map;
mod mode;
mod position_edit;
mod progress;
mod rule_violation;
mod state;
mod step;

pub use self::attempt::{AttemptRecord, MAX_NAME_LENGTH};
pub use self::challenge::{Challenge, Shortfall, WON_IN_1912};
pub use self::event::{Event, GradedMove, Guess, HintLevel, Score, Termination, UnscoredReason};
pub use self::exercise::Exercise;
pub use self::explained_game::{ExplainedGame, ExplainedMove, build_1912_game};
pub use self::explanation::{Comparison, Explanation};
pub use self::goal::{Goal, SuggestedMove};
pub use self::help::HelpCounts;
pub use self::illegal_move::IllegalMoveReason;
pub use self::input::Input;
pub use self::markers::{ArrowKind, BoardMarkers, move_squares};
pub use self::mate_map::{MateMapEntry, build_mate_map};
pub use self::mode::Mode;
pub use self::position_edit::{PositionEdit, PositionEditError, edit_position, rook_side};
pub use self::progress::{GAMES_TO_PASS, Progress, ProgressUpdate};
pub use self::rule_violation::RuleViolation;
pub use self::state::{Lesson, MAX_ILLEGAL_MOVES, Ply};
pub use self::step::Step;
pub use crate::engine::analysis::start_positions::{
    DEFAULT_LONE_KING_SQUARE, WORST_CASE_LONE_KING_SQUARE,
};
