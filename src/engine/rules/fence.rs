//! The rook as a fence between the kings, and the transposition that makes the fence a rank.

use shakmaty::Square;

use crate::engine::position::krk::Krk;

/// The orientation of a fence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Horizontal, as in the automaton.
    Rank,
    /// Vertical.
    File,
}

impl Axis {
    /// The axis of `fence`. Defaults to `Rank`, for which the board is not transposed.
    pub fn of(fence: Option<Fence>) -> Self {
        fence.map_or(Self::Rank, |fence| fence.axis)
    }

    /// The other axis.
    pub(crate) fn perpendicular(self) -> Self {
        match self {
            Self::Rank => Self::File,
            Self::File => Self::Rank,
        }
    }

    /// The zero-based rank or file of `square`.
    pub(crate) fn coordinate(self, square: Square) -> u32 {
        match self {
            Self::Rank => square.rank().into(),
            Self::File => square.file().into(),
        }
    }

    /// Transposes `position` if this is `File`, so that a fence on this axis becomes a rank.
    pub(crate) fn orient_position(self, position: Krk) -> Krk {
        match self {
            Self::Rank => position,
            Self::File => position.transposed(),
        }
    }

    /// Maps a square of [`Self::orient_position`]'s result back to the original board.
    pub(crate) fn orient_square(self, square: Square) -> Square {
        match self {
            Self::Rank => square,
            Self::File => square.flip_diagonal(),
        }
    }
}

/// A rook whose rank or file lies between the kings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fence {
    /// The orientation of the fence.
    pub axis: Axis,
    /// The number of ranks or files behind the fence, on the lone king's side.
    pub room: u32,
}

impl Fence {
    /// The fence in `position`. If there are two, the one with less room; ties go to the rank.
    pub(crate) fn of(position: Krk) -> Option<Self> {
        let candidates = [Axis::Rank, Axis::File].map(|axis| Self::on_axis(axis, position));
        candidates.into_iter().flatten().min_by_key(|fence| fence.room)
    }

    /// The fence on `axis`, if there is one.
    pub(crate) fn on_axis(axis: Axis, position: Krk) -> Option<Self> {
        let king = axis.coordinate(position.king());
        let rook = axis.coordinate(position.rook());
        let lone_king = axis.coordinate(position.lone_king());
        let room = if lone_king > rook { 7 - rook } else { rook };
        (king.min(lone_king) < rook && rook < king.max(lone_king)).then_some(Self { axis, room })
    }
}
