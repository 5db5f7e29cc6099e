//! The output of a lesson, as data. `i18n` translates it into sentences.

use shakmaty::{Chess, Move};

use super::goal::{Goal, SuggestedMove};
use super::illegal_move::IllegalMoveReason;
use super::rule_violation::RuleViolation;
use crate::{Decision, Failure, Outlook, Review, Rule, Summary};

/// One output of a lesson. A `Chess` field is the position before the move.
#[derive(Clone, Debug)]
pub enum Event {
    /// The machine has moved.
    Moved(Chess, Decision),
    /// The move of the rook's side gives check.
    Check,
    /// An illegal move that counts towards the limit, with the count so far.
    Lamp(usize, IllegalMoveReason),
    /// An illegal move that does not count towards the limit.
    Illegal(IllegalMoveReason),
    /// The result of a guess.
    Guessed(Guess),
    /// The pupil has moved.
    Graded(GradedMove),
    /// The lone king has replied.
    Replied(Chess, Move),
    /// A drill rejects the pupil's move.
    Rejected {
        /// The move that was tried.
        played: Move,
        /// The rule that decides the position.
        rule: Rule,
        /// How the move violates `rule`.
        violation: RuleViolation,
    },
    /// A drill rejects a fastest move that the rule does not allow. It does not count as help.
    FastestRejected {
        /// The move that was tried.
        played: Move,
        /// The rule that decides the position.
        rule: Rule,
    },
    /// The drill continues with any of the rules introduced so far.
    DrillContinues,
    /// A move that matches the wording of the deciding rule would lead to this draw.
    DrawWarning(Outlook),
    /// The reply to the first hint request: a warning that the game would not count.
    HintWarning,
    /// The user has viewed the Explain screen.
    ExplainViewed,
    /// The pupil's move has made the goal unreachable, so an undo is offered.
    OfferUndo,
    /// A hint, which reveals part or all of a decision.
    Hint(HintLevel, Chess, SuggestedMove),
    /// The attacker's last decision, to be shown with its rule trace.
    Why(Chess, Decision),
    /// The rook's side has not moved yet.
    NothingToExplain,
    /// The user's last move is undone.
    Undone,
    /// The user has no move to undo.
    NothingToUndo,
    /// The game ends.
    Ended(Termination),
    /// The user has the lone king and has drawn, which is its best possible result.
    Victory(Termination),
    /// The input arrived after the game ended.
    AlreadyOver,
    /// The score of the guesses.
    Score(Score),
    /// The pupil's result under [`Goal::Fastest`].
    Summary(Summary),
    /// The pupil's result under [`Goal::Method`].
    RulesFollowed(Score),
    /// Help or a failed game has ended a streak of this many solved games.
    StreakEnded(u32),
}

/// How many of the user's guesses or moves were correct.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// The number that were correct.
    pub correct_count: usize,
    /// The number that were graded.
    pub total_count: usize,
}

impl Event {
    /// Whether the input that produced this event left the lesson unchanged.
    pub(super) fn is_no_op(&self) -> bool {
        matches!(
            self,
            Self::Illegal(_)
                | Self::FastestRejected { .. }
                | Self::Why(..)
                | Self::NothingToExplain
                | Self::NothingToUndo
                | Self::AlreadyOver
        )
    }
}

/// A pupil's move, graded against the goal.
#[derive(Clone, Debug)]
pub struct GradedMove {
    /// The position before the move.
    pub before: Chess,
    /// The move, compared with the rules and with perfect play.
    pub review: Review,
    /// The pupil's goal.
    pub goal: Goal,
    /// Whether the move meets the goal.
    pub is_correct: bool,
    /// The move that a hint would have suggested.
    pub suggested: Decision,
    /// How the move violates the box list, if that is the lesson's list.
    pub violation: Option<RuleViolation>,
}

/// How much a hint reveals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HintLevel {
    /// What the move is for.
    Idea,
    /// Which piece moves.
    Piece,
    /// Which piece moves, and to which rank or file. A drill's task already implies the piece.
    Line,
    /// The move itself.
    Move,
}

/// A prediction of the machine's move.
#[derive(Clone, Copy, Debug)]
pub struct Guess {
    /// The move that was guessed.
    pub review: Review,
    /// Why the guess is not scored, if it is not.
    pub unscored_reason: Option<UnscoredReason>,
    /// Whether the machine played that very move.
    pub is_played: bool,
}

/// Why a guess is not scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnscoredReason {
    /// The machine plays an off-list move, which comes from the tablebase and cannot be predicted.
    OffListMove,
    /// The user has seen the machine's move, in a hint, in Explain or before an undo.
    AlreadyShown,
}

impl Guess {
    /// Whether the guess was right, or `None` if it is not scored.
    pub fn is_correct(self) -> Option<bool> {
        self.unscored_reason.is_none().then_some(self.review.matches_strategy)
    }
}

/// How a lesson's game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Termination {
    Mate,
    Stalemate,
    RookTaken,
    FiftyMoves,
    Repetition,
    IllegalMoves,
    Resigned,
    DrillComplete,
    /// A bare list names no move, or an illegal one.
    ListFailed(Failure),
}
