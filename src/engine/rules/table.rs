//! The rule table: the condition and move of every rule. Rules are stateless and probe no table.

use super::features::PositionFeatures;
use super::features::RuleAction::{
    self, KingOneFile, KingOneRank, RookAwayFromLoneKing, RookOneRank, RookToFarEdge, RookWaits,
};
use super::move_set::MoveSet;
use super::{box_rules, completion_rules};
use crate::engine::position::krk::Krk;

/// Declares [`Rule`] and its names from one line per rule.
macro_rules! rules {
    ($($(#[$doc:meta])* $rule:ident = $name:literal,)*) => {
        /// A rule of a decision list. The numbered ones are Torres's, and the others this project's.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Rule {
            $($(#[$doc])* $rule,)*
        }

        impl Rule {
            /// Every rule, in declaration order.
            pub const ALL: &[Self] = &[$(Self::$rule),*];

            /// The name in a list's text format, such as `4a`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$rule => $name,)*
                }
            }

            /// The label that UCI and JSON use, such as `rule 4a`.
            pub fn label(self) -> &'static str {
                match self {
                    $(Self::$rule => concat!("rule ", $name),)*
                }
            }
        }
    };
}

rules! {
    /// The rook leaves the lone king's zone.
    One = "1",
    /// The rook moves one rank towards the lone king.
    Two = "2",
    /// The king moves one rank towards the lone king.
    Three = "3",
    /// The rook waits.
    FourA = "4a",
    /// The king steps towards the opposition.
    FourB = "4b",
    /// The rook drives the lone king back.
    FourC = "4c",
    /// A move mates.
    A = "A",
    /// The rook makes a tighter fence.
    B = "B",
    /// With no fence, the rook moves away from the lone king.
    C = "C",
    /// The rook goes to the end of its fence.
    D = "D",
    /// The king approaches along the fence.
    E = "E",
    /// A move mates, as the first rule of the box list.
    Mate = "mate",
    /// A move leaves the lone king only replies that allow mate.
    Trap = "trap",
    /// The rook makes the box smaller.
    Shrink = "shrink",
    /// The king steps next to its rook.
    Guard = "guard",
    /// The king approaches, and the rook stays a fence.
    Approach = "approach",
    /// The distance between king and rook is minimised.
    Gather = "gather",
}

impl Rule {
    /// The rule definitions. Returns the rule's moves, which may be illegal, or the empty set if
    /// its condition is false.
    #[rustfmt::skip]
    #[expect(clippy::match_same_arms, reason = "each list is shown whole")]
    pub(crate) fn evaluate(self, position: Krk, features: PositionFeatures) -> MoveSet {
        let PositionFeatures { rook_zone, lone_king_zone, rook_ranks, king_ranks, king_files, rook_can_wait } = features;
        let close = rook_ranks == 1 && king_ranks == 2;
        let odd = king_files % 2 == 1;
        let when = |condition, action: RuleAction| if condition { action.to_move_set(position) } else { MoveSet::EMPTY };
        match self {
            // The machine of 1912
            Self::One   => when(rook_zone.is_some() && lone_king_zone == rook_zone, RookToFarEdge),
            Self::Two   => when(rook_ranks > 1,                                     RookOneRank),
            Self::Three => when(rook_ranks == 1 && king_ranks > 2,                  KingOneRank),
            Self::FourA => when(close && odd && rook_can_wait,                      RookWaits),
            Self::FourB => when(close && !odd && king_files >= 2,                   KingOneFile),
            Self::FourC => when(close && king_files == 0,                           RookOneRank),

            // The five that complete it
            Self::A     => completion_rules::find_mating_moves(position),
            Self::B     => completion_rules::find_tighter_fence_move(position),
            Self::C     => completion_rules::find_farthest_rook_moves(position),
            Self::D     => when(!rook_can_wait,                                     RookAwayFromLoneKing),
            Self::E     => when(close && matches!(king_files, 3 | 5 | 7),           KingOneFile),

            // The six of the box
            Self::Mate     => completion_rules::find_mating_moves(position),
            Self::Trap     => box_rules::find_trap_moves(position),
            Self::Shrink   => box_rules::find_shrink_moves(position),
            Self::Guard    => box_rules::find_guard_moves(position),
            Self::Approach => box_rules::find_approach_moves(position),
            Self::Gather   => box_rules::find_gather_moves(position),
        }
    }
}
