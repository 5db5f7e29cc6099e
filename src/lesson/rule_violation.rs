//! Why a rule of the box list does not allow a move.

use shakmaty::Square;

use super::step::find_deciding_rule;
use crate::engine::position::krk::{EDGE, Krk};
use crate::engine::rules::box_rules::{
    compute_box_size, has_fence, is_rook_safe, squared_distance,
};
use crate::{List, Outlook, Rule};

/// How a move violates the deciding rule. No variant reveals the correct move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleViolation {
    /// The move stalemates, or lets the rook be taken.
    Draws(Outlook),
    /// The move gives no check.
    NoCheck,
    /// The lone king steps out of check, to this square.
    Escapes(Square),
    /// The lone king steps to this square, where no mate follows.
    NotTrapped(Square),
    /// The rook stands on the lone king's rank or file, so there is no box.
    NoBox,
    /// The box has this many squares, which is no fewer than it had.
    BoxNotSmaller(u32),
    /// Neither the rook's rank nor its file runs between the kings.
    NoFence,
    /// The lone king reaches the rook first.
    UnsafeRook {
        /// The steps that the rook's own king needs.
        own_distance: u32,
        /// The steps that the lone king needs.
        lone_distance: u32,
    },
    /// The king is not next to the rook.
    NotBesideRook,
    /// The king is on the edge.
    OnEdge,
    /// The king could be nearer the lone king, in a straight line.
    NotNearest,
    /// King and rook could be closer together, in a straight line.
    NotClosest,
}

impl RuleViolation {
    /// Finds the violation in the move to `next`, if the box list does not allow it.
    pub(super) fn find(position: Krk, next: Krk) -> Option<Self> {
        find_immediate_draw(next)
            .map(Self::Draws)
            .or_else(|| Self::find_ignoring_draws(position, next))
    }

    /// Checks the move against the deciding rule's wording, which does not mention draws.
    fn find_ignoring_draws(position: Krk, next: Krk) -> Option<Self> {
        let expected = List::Box.play_move(position)?;
        let is_farther = |piece: fn(Krk) -> Square| {
            squared_distance(next.king(), piece(next))
                > squared_distance(expected.king(), piece(expected))
        };
        match find_deciding_rule(position)? {
            Rule::Mate if !next.is_check() => Some(Self::NoCheck),
            Rule::Mate => next.replies().next().map(|reply| Self::Escapes(reply.lone_king())),
            Rule::Trap => {
                let escape = next.replies().find(|reply| reply.mating_moves().next().is_none());
                escape.map(|reply| Self::NotTrapped(reply.lone_king()))
            }
            Rule::Gather => is_farther(Krk::rook).then_some(Self::NotClosest),
            // A rook move where the rule moves the king is treated as an attempt to shrink the box.
            rule if rule == Rule::Shrink || next.rook() != position.rook() => {
                Self::find_for_shrink(position, next)
            }
            Rule::Guard if next.king().distance(next.rook()) > 1 => Some(Self::NotBesideRook),
            Rule::Guard if EDGE.contains(next.king()) => Some(Self::OnEdge),
            Rule::Approach if !has_fence(next) => Some(Self::NoFence),
            _ => is_farther(Krk::lone_king).then_some(Self::NotNearest),
        }
    }

    fn find_for_shrink(position: Krk, next: Krk) -> Option<Self> {
        let distance_to_rook = |king: Square| king.distance(next.rook());
        match compute_box_size(next) {
            None => Some(Self::NoBox),
            Some(new_size)
                if compute_box_size(position).is_some_and(|old_size| new_size >= old_size) =>
            {
                Some(Self::BoxNotSmaller(new_size))
            }
            Some(_) if !has_fence(next) => Some(Self::NoFence),
            Some(_) => (!is_rook_safe(next)).then(|| Self::UnsafeRook {
                own_distance: distance_to_rook(next.king()),
                lone_distance: distance_to_rook(next.lone_king()),
            }),
        }
    }
}

/// The draws that a move matching the deciding rule's wording can cause.
pub(super) fn find_draw_risks(position: Krk) -> impl Iterator<Item = Outlook> {
    [Outlook::Stalemate, Outlook::RookCaptured].into_iter().filter(move |&draw| {
        let mut drawing = position.moves().filter(|&next| find_immediate_draw(next) == Some(draw));
        drawing.any(|next| RuleViolation::find_ignoring_draws(position, next).is_none())
    })
}

fn find_immediate_draw(next: Krk) -> Option<Outlook> {
    let draw = if next.is_stalemate() { Outlook::Stalemate } else { Outlook::RookCaptured };
    (!next.avoids_immediate_draw()).then_some(draw)
}
