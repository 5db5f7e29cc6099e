//! Rules A, B and C of the completed list, which inspect the successor position.

use std::cmp::Reverse;

use shakmaty::{Role, Square};

use super::fence::{Axis, Fence};
use super::move_set::MoveSet;
use crate::engine::position::krk::Krk;

/// Rules A and `mate`: the moves that mate.
pub fn find_mating_moves(position: Krk) -> MoveSet {
    MoveSet::from_successors(position, position.mating_moves())
}

/// Rule B: a quiet move to the rank or file adjacent to the lone king that makes a fence on the
/// other axis, with less room.
pub fn find_tighter_fence_move(position: Krk) -> MoveSet {
    let old_fence = Fence::of(position);
    let find_fence_move = |axis: Axis| {
        let oriented = axis.orient_position(position);
        let towards_king = (oriented.king().rank() - oriented.lone_king().rank()).signum();
        let adjacent_rank = oriented.lone_king().rank().offset(towards_king)?;
        let to = axis.orient_square(Square::from_coords(oriented.rook().file(), adjacent_rank));
        let next = position.after_move_to(Role::Rook, to).filter(|&next| is_quiet(next))?;
        let room = Fence::on_axis(axis, next)?.room;
        old_fence
            .is_none_or(|old_fence| old_fence.axis != axis && room < old_fence.room)
            .then_some((room, to))
    };
    let candidates = [Axis::Rank, Axis::File].map(find_fence_move);
    let tightest = candidates.into_iter().flatten().min_by_key(|&(room, _)| room);
    tightest.map_or(MoveSet::EMPTY, |(_, to)| MoveSet::single(Role::Rook, to))
}

/// Rule C: with no fence, the quiet moves that take the rook farthest from the lone king.
pub fn find_farthest_rook_moves(position: Krk) -> MoveSet {
    if Fence::of(position).is_some() {
        return MoveSet::EMPTY;
    }
    let manhattan_distance = |next: Krk| {
        let (rook, lone_king) = (next.rook(), next.lone_king());
        rook.rank().distance(lone_king.rank()) + rook.file().distance(lone_king.file())
    };
    let quiet_moves = position.rook_moves().filter(|&next| is_quiet(next));
    MoveSet::min_by_key(position, quiet_moves, |next| Reverse(manhattan_distance(next)))
}

fn is_quiet(next: Krk) -> bool {
    !next.is_check() && next.avoids_immediate_draw()
}
