//! The six rules of the box list. All exclude moves that stalemate or hang the rook. They also
//! exclude castling, which never mates and never satisfies `trap`.

use shakmaty::{Bitboard, Square};

use super::fence::{Axis, Fence};
use super::move_set::MoveSet;
use crate::engine::position::krk::{EDGE, Krk};

/// Rule `trap`: the moves after which every reply allows mate. Requires the lone king on the edge.
pub fn find_trap_moves(position: Krk) -> MoveSet {
    if !EDGE.contains(position.lone_king()) {
        return MoveSet::EMPTY;
    }
    let allows_mate = |reply: Krk| reply.mating_moves().next().is_some();
    let is_trap = |next: &Krk| {
        !next.is_mate() && next.replies().all(allows_mate) && next.avoids_immediate_draw()
    };
    // Mate needs a king distance of 2 after the reply, so at most 3 before it.
    let candidates = generate_non_castling_moves(position)
        .filter(|next| next.king().distance(next.lone_king()) <= 3);
    MoveSet::from_successors(position, candidates.filter(is_trap))
}

/// Rule `shrink`: the rook's moves that make the box smaller, and leave the rook safe and a fence.
pub fn find_shrink_moves(position: Krk) -> MoveSet {
    // No box compares greater than any box.
    let old_size = compute_box_size(position).unwrap_or(u32::MAX);
    let shrinks = |&next: &Krk| {
        compute_box_size(next).is_some_and(|new_size| new_size < old_size)
            && is_rook_safe(next)
            && has_fence(next)
    };
    MoveSet::from_successors(
        position,
        position.rook_moves().filter(shrinks).filter(|next| next.avoids_immediate_draw()),
    )
}

/// Rule `guard`: of the king's moves to a square next to the rook and off the edge, those nearest
/// the lone king.
pub fn find_guard_moves(position: Krk) -> MoveSet {
    let guards = |next: &Krk| next.king().distance(next.rook()) == 1 && !EDGE.contains(next.king());
    find_nearest_king_moves(position, guards)
}

/// Rule `approach`: of the king's moves that leave the rook a fence, those nearest the lone king.
pub fn find_approach_moves(position: Krk) -> MoveSet {
    find_nearest_king_moves(position, |&next| has_fence(next))
}

/// Rule `gather`: the moves that leave king and rook closest together.
pub fn find_gather_moves(position: Krk) -> MoveSet {
    let candidates =
        generate_non_castling_moves(position).filter(|next| next.avoids_immediate_draw());
    MoveSet::min_by_key(position, candidates, |next| squared_distance(next.king(), next.rook()))
}

/// The box: the rectangle around the lone king, bounded by the rook's rank and file and the board's
/// edges. It is empty if the rook shares a rank or file with the lone king.
pub fn find_box_squares(position: Krk) -> Bitboard {
    let quadrant = |square: Square| {
        (square.file().cmp(&position.rook().file()), square.rank().cmp(&position.rook().rank()))
    };
    let is_inside = |&square: &Square| {
        compute_box_size(position).is_some() && quadrant(square) == quadrant(position.lone_king())
    };
    Square::ALL.into_iter().filter(is_inside).collect()
}

/// The number of squares in the box, if there is one.
pub fn compute_box_size(position: Krk) -> Option<u32> {
    let side_length = |axis: Axis| {
        let (rook, lone_king) =
            (axis.coordinate(position.rook()), axis.coordinate(position.lone_king()));
        (lone_king != rook).then_some(if lone_king < rook { rook } else { 7 - rook })
    };
    Some(side_length(Axis::Rank)? * side_length(Axis::File)?)
}

fn find_nearest_king_moves(position: Krk, predicate: impl Fn(&Krk) -> bool) -> MoveSet {
    let moves =
        position.king_moves().filter(|next| predicate(next) && next.avoids_immediate_draw());
    MoveSet::min_by_key(position, moves, |next| squared_distance(next.king(), next.lone_king()))
}

fn generate_non_castling_moves(position: Krk) -> impl Iterator<Item = Krk> {
    position.king_moves().chain(position.rook_moves())
}

/// Whether the rook's rank or file lies strictly between the kings.
pub fn has_fence(position: Krk) -> bool {
    Fence::of(position).is_some()
}

/// Whether the attacker's king is at most as far from the rook as the lone king is.
pub fn is_rook_safe(position: Krk) -> bool {
    position.king().distance(position.rook()) <= position.lone_king().distance(position.rook())
}

/// The squared Euclidean distance.
pub fn squared_distance(from: Square, to: Square) -> u32 {
    from.file().distance(to.file()).pow(2) + from.rank().distance(to.rank()).pow(2)
}

#[cfg(test)]
mod tests {
    use shakmaty::{CastlingMode, Chess, EnPassantMode, Position, Rank};

    use super::*;
    use crate::engine::position::krk::Turn;

    #[test]
    fn castling_never_mates_or_traps() {
        let on_first_rank = |square: Square| square.rank() == Rank::First;
        let mut castling_count = 0;
        for start in Krk::all(Turn::Attacker)
            .filter(|start| on_first_rank(start.king()) && on_first_rank(start.rook()))
        {
            let mut setup = start.to_chess().to_setup(EnPassantMode::Legal);
            setup.castling_rights.add(start.rook());
            let Ok(mut position) = setup.position::<Chess>(CastlingMode::Chess960) else {
                continue;
            };
            let Some(castling) =
                position.legal_moves().into_iter().find(|legal_move| legal_move.is_castle())
            else {
                continue;
            };
            position.play_unchecked(castling);
            let next = Krk::from_chess(&position).unwrap();
            assert!(
                !next.avoids_immediate_draw()
                    || next.replies().any(|reply| reply.mating_moves().next().is_none())
            );
            castling_count += 1;
        }
        assert!(castling_count > 1000, "{castling_count}");
    }
}
