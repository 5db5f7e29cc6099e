//! The result types of a decision. `i18n` formats them.

pub mod label;
pub mod options;
pub mod review;
pub mod root_probe;

use shakmaty::{Color, Move};

use crate::engine::rules::list::Order;
use crate::engine::rules::strategy::Strategy;

/// A move, its reason and its principal variation.
///
/// It displays as `LABEL: sentence`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    /// The side with the rook.
    pub attacker: Color,
    /// The attacker's strategy that the PVs assume.
    pub strategy: Strategy,
    /// Why the engine plays the move.
    pub reason: Reason,
    /// The goal of an off-list move, if mate is guaranteed.
    pub goal: Option<OffListGoal>,
    /// The principal variation.
    pub line: PrincipalVariation,
    /// The next best PVs, best first, up to the requested count.
    pub alternatives: Vec<PrincipalVariation>,
}

impl Decision {
    /// The move to play.
    pub fn best_move(&self) -> Move {
        self.line.moves[0]
    }
}

/// A principal variation with its score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrincipalVariation {
    /// The longest defence up to checkmate, or only the first move if there is no mate in time.
    pub moves: Vec<Move>,
    /// The mate score in attacker moves, negative when the lone king is to move.
    pub mate: Option<i16>,
}

/// Why the engine plays a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The move follows this order of the list.
    Rule(Order),
    /// The move is off-list, because of this failure.
    OffList(Failure),
    /// The strategy is Perfect, and its move has this outcome.
    Perfect(Outlook),
    /// The engine has the lone king, and its move has this outcome.
    Defence(Outlook),
}

/// What an off-list move achieves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OffListGoal {
    /// The move mates.
    Checkmate,
    /// The list resumes after at most this many more off-list moves.
    ResumeList(u8),
    /// The move starts the shortest mate.
    ShortestMate,
}

/// How the list fails in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The kind of failure.
    pub flaw: Flaw,
    /// The order that causes it, if any.
    pub order: Option<Order>,
    /// The DTM of the bare list, if it forces mate.
    pub dtm: Option<u8>,
}

impl From<Flaw> for Failure {
    fn from(flaw: Flaw) -> Self {
        Self { flaw, order: None, dtm: None }
    }
}

impl Failure {
    /// The failure when the list has no playable move: `order` is illegal, or `None`.
    pub(crate) fn from_unplayable_order(order: Option<Order>) -> Self {
        Self { order, ..order.map_or(Flaw::NoRuleMatches, |_| Flaw::Illegal).into() }
    }
}

/// The ways in which a list can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flaw {
    /// The list needs more moves than the fifty-move rule leaves.
    TooSlow,
    /// The list's move does not draw at once, but the list cannot force mate after it.
    NoMate,
    /// No rule matches.
    NoRuleMatches,
    /// The lone king takes the rook.
    LosesRook,
    /// The list's move is illegal.
    Illegal,
    /// The list's move stalemates.
    Stalemates,
    /// The list allows a repetition.
    Repeats,
    /// The list needs more moves than the remaining time allows.
    LowOnTime,
    /// The list's move is not among the root moves.
    Excluded,
}

impl Flaw {
    /// The flaws that a census counts, in report order. The others depend on the game state.
    pub const IN_CENSUS: [Self; 6] = [
        Self::TooSlow,
        Self::NoMate,
        Self::NoRuleMatches,
        Self::LosesRook,
        Self::Illegal,
        Self::Stalemates,
    ];

    /// The name that JSON uses.
    pub fn json_key(self) -> &'static str {
        match self {
            Self::TooSlow => "mates_late",
            Self::NoMate => "cannot_mate",
            Self::NoRuleMatches => "no_row",
            Self::LosesRook => "loses_rook",
            Self::Illegal => "illegal",
            Self::Stalemates => "stalemates",
            Self::Repeats => "repeats",
            Self::LowOnTime => "short_of_time",
            Self::Excluded => "excluded",
        }
    }
}

/// The outcome of a move, under perfect play unless a strategy is given.
/// Greater is better for the lone king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outlook {
    /// Mate in this many attacker moves.
    Mate(u8),
    /// Perfect play would mate in time, but the given strategy does not.
    Escapes,
    /// Mate needs this many moves, more than the fifty-move rule leaves.
    TooLate(u8),
    /// The lone king can force a threefold repetition.
    Repetition,
    /// The lone king is stalemated.
    Stalemate,
    /// The lone king takes the rook.
    RookCaptured,
}
