//! The steps of the course. They teach the box list from the end of the game backwards.

use shakmaty::{Bitboard, Chess};

use crate::engine::analysis::start_positions::random_positions;
use crate::engine::position::krk::Krk;
use crate::engine::rules::box_rules::has_fence;
use crate::{List, Rule};

/// The sixteen squares from c3 to f6.
const EXTENDED_CENTER: Bitboard = Bitboard(0x0000_3c3c_3c3c_0000);

/// One step of the course. Each but the last is a drill that introduces the rule of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`Rule` says what each teaches")]
pub enum Step {
    Mate,
    Trap,
    Shrink,
    Guard,
    Approach,
    Gather,
    /// The whole mate, by any moves.
    Test,
}

impl Step {
    /// Every step, in the order of the course.
    pub const ALL: [Self; 7] = [
        Self::Mate,
        Self::Trap,
        Self::Shrink,
        Self::Guard,
        Self::Approach,
        Self::Gather,
        Self::Test,
    ];

    /// The 1-based step number.
    pub fn number(self) -> usize {
        self as usize + 1
    }

    /// The step with this 1-based number.
    pub fn from_number(number: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|step| step.number() == number)
    }

    /// The rule that the step introduces. The test has none.
    pub fn rule(self) -> Option<Rule> {
        List::Box.rules().nth(self as usize)
    }

    /// The rules of this step and of those before it.
    pub fn introduced_rules(self) -> List {
        List::Box.rows().iter().copied().take(self.number()).collect()
    }

    /// A start position for the step, determined by `seed`.
    pub fn random_start(self, seed: u64) -> Chess {
        let candidate = random_positions(seed).find(|&start| self.is_valid_start(start));
        candidate.map_or_default(Krk::to_chess)
    }

    /// Whether `position` is one of the step's start positions. Only a game from one of them counts.
    pub fn is_start_position(self, position: &Chess) -> bool {
        Krk::from_attacker_to_move(position).is_some_and(|start| self.is_valid_start(start))
    }

    /// Whether the step can be set from `position`, which need not be one of its start positions. A
    /// drill needs an introduced rule to decide, and the test needs a start of its own.
    pub fn accepts(self, position: &Chess) -> bool {
        Krk::from_attacker_to_move(position).is_some_and(|start| match self {
            Self::Test => self.is_valid_start(start),
            _ => self.introduced_rules().select_move(start).is_some(),
        })
    }

    fn is_valid_start(self, start: Krk) -> bool {
        let is_central = EXTENDED_CENTER.contains(start.lone_king());
        let has_pattern = match self {
            Self::Mate | Self::Trap => true,
            Self::Shrink | Self::Guard | Self::Approach => is_central && has_fence(start),
            Self::Gather => is_central,
            Self::Test => return Bitboard::CENTER.contains(start.lone_king()),
        };
        has_pattern && find_deciding_rule(start) == self.rule() && self.has_continuation(start)
    }

    /// Whether every allowed move mates, or has a reply after which an introduced rule decides.
    fn has_continuation(self, start: Krk) -> bool {
        let is_covered = |reply| self.introduced_rules().select_move(reply).is_some();
        List::Box
            .find_allowed_moves(start)
            .iter()
            .all(|next| next.is_mate() || next.replies().any(is_covered))
    }
}

/// The rule of the box list that decides a position.
pub(super) fn find_deciding_rule(position: Krk) -> Option<Rule> {
    List::Box.select_move(position).map(|(rule, ..)| rule)
}
