//! Retrograde analysis: the depth to mate (DTM) with a limit on the number of off-list moves.
//!
//! Limit 0 is the bare list, and each limit is solved from the previous one: the list's move keeps
//! the limit, and any other move decrements it. A position set is one bitboard of lone king
//! squares per king and rook placement, so one operation handles up to 64 positions.

use std::cell::{Cell, OnceCell};

use shakmaty::attacks::king_attacks;
use shakmaty::{Bitboard, Square};

use crate::engine::position::krk::{self, Krk, Turn};

/// The DTM of a position with no forced mate.
pub const NO_MATE: u8 = u8::MAX;

/// The maximum DTM in KRK under perfect play.
pub const MAX_PERFECT_DTM: u8 = 16;

/// A limit on the attacker's off-list moves. Ordered from most to least restrictive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum OffListLimit {
    /// At most this many off-list moves in the rest of the game.
    AtMost(u8),
    /// Perfect play.
    Unlimited,
}

impl OffListLimit {
    /// The bare list.
    pub const ZERO: Self = Self::AtMost(0);

    /// The limit that remains after an off-list move, or `None` if none is allowed.
    pub fn after_off_list_move(self) -> Option<Self> {
        match self {
            Self::AtMost(off_list_count) => off_list_count.checked_sub(1).map(Self::AtMost),
            Self::Unlimited => Some(Self::Unlimited),
        }
    }
}

/// Lazily solves one list for each off-list limit.
pub struct RetrogradeSolver {
    max_dtm: u8,
    safe_squares: Vec<Bitboard>,
    /// The positions with the attacker to move that are not immediate draws.
    attacker_undrawn: Vec<Bitboard>,
    /// The positions with the lone king to move that are not immediate draws.
    lone_king_undrawn: Vec<Bitboard>,
    limited: Vec<OnceCell<RetrogradeResult>>,
    unlimited: OnceCell<RetrogradeResult>,
}

/// `64 * king + rook`.
type KingRookIndex = usize;
const KING_ROOK_INDEX_COUNT: usize = 64 * 64;

/// A sparse position set: the lone king squares for each king and rook placement.
type PositionSet = Vec<(KingRookIndex, Bitboard)>;

/// The solution for one limit, over the positions with the lone king to move.
pub struct RetrogradeResult {
    /// The DTM, by king and rook index and then by lone king square.
    dtms: Vec<[u8; 64]>,
    /// The lost positions grouped by DTM. Consumed when the next limit is solved.
    lost_by_dtm: Cell<Vec<PositionSet>>,
}

impl RetrogradeResult {
    pub fn probe_dtm_after(&self, next: Krk) -> u8 {
        self.dtms[to_king_rook_index(next.king(), next.rook())][next.lone_king().to_usize()]
    }
}

impl RetrogradeSolver {
    /// Treats `draws` as terminal. Finite limits are solved only up to `max_dtm`.
    pub fn new<'a>(draws: impl IntoIterator<Item = &'a Krk>, max_dtm: u8) -> Self {
        let build_table = |squares: fn(Square, Square) -> Bitboard| -> Vec<Bitboard> {
            Vec::from_fn(KING_ROOK_INDEX_COUNT, |index| {
                let (king, rook) = split_king_rook_index(index);
                squares(king, rook)
            })
        };
        let safe_squares = build_table(krk::find_safe_squares);
        let mut attacker_undrawn =
            build_table(|king, rook| krk::find_legal_lone_king_squares(king, rook, Turn::Attacker));
        let mut lone_king_undrawn =
            build_table(|king, rook| krk::find_legal_lone_king_squares(king, rook, Turn::LoneKing));
        for (lone_king_undrawn, &safe_squares) in lone_king_undrawn.iter_mut().zip(&safe_squares) {
            let stalemates = safe_squares & !spread_king_attacks(safe_squares);
            lone_king_undrawn.discard(stalemates);
        }
        for draw in draws {
            let undrawn = if draw.turn() == Turn::Attacker {
                &mut attacker_undrawn
            } else {
                &mut lone_king_undrawn
            };
            undrawn[to_king_rook_index(draw.king(), draw.rook())].discard(draw.lone_king());
        }
        let limited = Vec::from_fn(max_dtm.into(), |_| OnceCell::new());
        Self {
            max_dtm,
            safe_squares,
            attacker_undrawn,
            lone_king_undrawn,
            limited,
            unlimited: OnceCell::new(),
        }
    }

    /// The solution for perfect play.
    pub fn unlimited(&self) -> &RetrogradeResult {
        self.unlimited.get_or_init(|| {
            self.solve(NO_MATE, |_, lost, won| {
                retract_any_move(lost, won);
                !lost.is_empty()
            })
        })
    }

    /// The solution with at most `off_list_count` moves outside the list given by `predecessors`.
    pub fn get_limited(
        &self,
        off_list_count: u8,
        predecessors: &PredecessorTable,
    ) -> &RetrogradeResult {
        match self.limited.get(usize::from(off_list_count)) {
            Some(result) => result.get_or_init(|| self.solve_limited(off_list_count, predecessors)),
            // A limit of `max_dtm` or more restricts nothing.
            None => self.unlimited(),
        }
    }

    fn solve_limited(
        &self,
        off_list_count: u8,
        predecessors: &PredecessorTable,
    ) -> RetrogradeResult {
        let lower = off_list_count
            .checked_sub(1)
            .map(|lower_count| self.get_limited(lower_count, predecessors));
        let lower = lower.map_or_default(|lower| lower.lost_by_dtm.take());
        self.solve(self.max_dtm, |dtm, lost, won| {
            for &(index, squares) in lost {
                for &(origin, origin_squares) in &predecessors.0[index] {
                    won[origin] |= squares & origin_squares;
                }
            }
            let lost_in_lower = lower.get(dtm).inspect(|lost| retract_any_move(lost, won));
            !lost.is_empty() || lost_in_lower.is_some()
        })
    }

    /// Iterates backwards from the checkmates. `retract(dtm, lost, won)` adds the predecessors of
    /// `lost` to `won`, and returns whether a higher DTM is still possible.
    fn solve(
        &self,
        max_dtm: u8,
        mut retract: impl FnMut(usize, &PositionSet, &mut [Bitboard]) -> bool,
    ) -> RetrogradeResult {
        let mut dtms = vec![[NO_MATE; 64]; KING_ROOK_INDEX_COUNT];
        let mut won = vec![Bitboard::EMPTY; KING_ROOK_INDEX_COUNT];
        let mut undecided = self.lone_king_undrawn.clone();
        let mut lost_by_dtm = Vec::new();
        for dtm in 0..max_dtm {
            let mut lost = PositionSet::new();
            for (index, undecided) in undecided.iter_mut().enumerate() {
                let escapes =
                    self.safe_squares[index] & !(won[index] & self.attacker_undrawn[index]);
                let newly_lost = *undecided & !spread_king_attacks(escapes);
                if newly_lost.any() {
                    undecided.discard(newly_lost);
                    newly_lost.for_each(|lone_king| dtms[index][lone_king.to_usize()] = dtm);
                    lost.push((index, newly_lost));
                }
            }
            if !retract(dtm.into(), &lost, &mut won) {
                break;
            }
            lost_by_dtm.push(lost);
        }
        RetrogradeResult { dtms, lost_by_dtm: lost_by_dtm.into() }
    }
}

/// Adds every predecessor of `lost` to `won`. Moves are reversible, so forward attacks generate
/// them. Illegal predecessors are masked later by `RetrogradeSolver::attacker_undrawn`.
fn retract_any_move(lost: &PositionSet, won: &mut [Bitboard]) {
    for &(target, squares) in lost {
        let (king, rook) = split_king_rook_index(target);
        king_attacks(king).for_each(|from| won[to_king_rook_index(from, rook)] |= squares);
        krk::find_rook_destinations(king, rook)
            .for_each(|from| won[to_king_rook_index(king, from)] |= squares);
    }
}

/// The inverse of a list's moves: the predecessor positions for each king and rook index.
pub struct PredecessorTable(Vec<PositionSet>);

impl PredecessorTable {
    /// `play_list_move` returns the successor after the list's move.
    pub fn new(play_list_move: impl Fn(Krk) -> Option<Krk>) -> Self {
        let mut predecessors = vec![PositionSet::new(); KING_ROOK_INDEX_COUNT];
        Krk::all_canonical(Turn::Attacker).for_each(|position| {
            let Some(next) = play_list_move(position) else { return };
            let (from, to) = (
                to_king_rook_index(position.king(), position.rook()),
                to_king_rook_index(next.king(), next.rook()),
            );
            // Lists are mirror-symmetric. These masks flip the files, the ranks or both.
            for mirror in [0o00, 0o07, 0o70, 0o77] {
                let (origin, entries) =
                    (from ^ (mirror * 0o101), &mut predecessors[to ^ (mirror * 0o101)]);
                let lone_king = Bitboard(1 << (position.lone_king().to_usize() ^ mirror));
                // Positions arrive sorted by king and rook index, so only the last entry can match.
                match entries.last_mut() {
                    Some((last, squares)) if *last == origin => *squares |= lone_king,
                    _ => entries.push((origin, lone_king)),
                }
            }
        });
        Self(predecessors)
    }
}

/// The union of the king attacks from `squares`.
fn spread_king_attacks(squares: Bitboard) -> Bitboard {
    const A_FILE: u64 = 0x0101_0101_0101_0101;
    let horizontal = (squares.0 << 1 & !A_FILE) | (squares.0 & !A_FILE) >> 1;
    let row = horizontal | squares.0;
    Bitboard(horizontal | row << 8 | row >> 8)
}

fn to_king_rook_index(king: Square, rook: Square) -> KingRookIndex {
    king.to_usize() * 64 + rook.to_usize()
}

fn split_king_rook_index(index: KingRookIndex) -> (Square, Square) {
    (Square::ALL[index / 64], Square::ALL[index % 64])
}
