//! The inputs and outputs of the 1912 automaton: position features and rule actions.

use shakmaty::{File, Role, Square};

use super::move_set::MoveSet;
use crate::engine::position::krk::Krk;

/// The two zones. The d- and e-files belong to neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    /// The a- to c-files.
    Queenside,
    /// The f- to h-files.
    Kingside,
}

impl Zone {
    pub(crate) fn of(square: Square) -> Option<Self> {
        match square.file() {
            File::A | File::B | File::C => Some(Self::Queenside),
            File::D | File::E => None,
            File::F | File::G | File::H => Some(Self::Kingside),
        }
    }
}

/// The features of a position that the automaton measures.
#[derive(Clone, Copy)]
pub struct PositionFeatures {
    /// The rook's zone.
    pub rook_zone: Option<Zone>,
    /// The lone king's zone.
    pub lone_king_zone: Option<Zone>,
    /// The rank distance between the rook and the lone king.
    pub rook_ranks: u32,
    /// The rank distance between the kings.
    pub king_ranks: u32,
    /// The file distance between the kings.
    pub king_files: u32,
    /// Whether the rook is on the a-, b-, g- or h-file, where it has a waiting move.
    pub rook_can_wait: bool,
}

impl PositionFeatures {
    pub(crate) fn of(position: Krk) -> Self {
        let (king, rook, lone_king) = (position.king(), position.rook(), position.lone_king());
        Self {
            rook_zone: Zone::of(rook),
            lone_king_zone: Zone::of(lone_king),
            rook_ranks: rook.rank().distance(lone_king.rank()),
            king_ranks: king.rank().distance(lone_king.rank()),
            king_files: king.file().distance(lone_king.file()),
            rook_can_wait: get_waiting_file(rook.file()).is_some(),
        }
    }
}

fn get_waiting_file(file: File) -> Option<File> {
    match file {
        File::A => Some(File::B),
        File::B => Some(File::A),
        File::G => Some(File::H),
        File::H => Some(File::G),
        _ => None,
    }
}

/// The action of a rule. Steps of one rank or file go towards the lone king.
#[derive(Clone, Copy)]
pub enum RuleAction {
    RookToFarEdge,
    RookAwayFromLoneKing,
    RookOneRank,
    RookWaits,
    KingOneRank,
    KingOneFile,
}

impl RuleAction {
    /// The resulting move in `position`. It may be illegal.
    pub fn to_move_set(self, position: Krk) -> MoveSet {
        self.destination(position).map_or(MoveSet::EMPTY, |(role, to)| MoveSet::single(role, to))
    }

    fn destination(self, position: Krk) -> Option<(Role, Square)> {
        let (king, rook, lone_king) = (position.king(), position.rook(), position.lone_king());
        let step_rank =
            |from: Square| from.rank().offset((lone_king.rank() - from.rank()).signum());
        let step_file =
            |from: Square| from.file().offset((lone_king.file() - from.file()).signum());
        let (role, file, rank) = match self {
            Self::RookToFarEdge => (Role::Rook, get_far_edge(rook), rook.rank()),
            Self::RookAwayFromLoneKing => (Role::Rook, get_far_edge(lone_king), rook.rank()),
            Self::RookOneRank => (Role::Rook, rook.file(), step_rank(rook)?),
            Self::RookWaits => (Role::Rook, get_waiting_file(rook.file())?, rook.rank()),
            Self::KingOneRank => (Role::King, king.file(), step_rank(king)?),
            Self::KingOneFile => (Role::King, step_file(king)?, king.rank()),
        };
        Some((role, Square::from_coords(file, rank)))
    }
}

fn get_far_edge(square: Square) -> File {
    if square.file() <= File::D { File::H } else { File::A }
}
