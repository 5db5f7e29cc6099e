//! An example game of a bare list from a position: its longest mate, or its refutation.
//! Like the automaton, a bare list ignores the halfmove clock and repetitions.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use shakmaty::Move;

use crate::engine::decision::{Failure, Flaw};
use crate::engine::position::krk::{Krk, Turn};

use crate::engine::tablebase::tables::Tablebase;

/// A game in which the attacker plays only list moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BareGame {
    /// The moves of both sides.
    pub moves: Vec<Move>,
    /// The failure at the end of the game, or `None` for checkmate.
    pub failure: Option<Failure>,
}

impl BareGame {
    pub(crate) fn new(tablebase: &Tablebase, start: Krk) -> Self {
        let (positions, failure) = if tablebase.probe_bare_list_dtm(start).is_some() {
            (find_longest_mate(tablebase, start), None)
        } else {
            let (positions, failure) = find_shortest_failure(tablebase, start)
                .unwrap_or_else(|| (find_cycle(tablebase, start), Flaw::Repeats.into()));
            (positions, Some(failure))
        };
        let mut moves: Vec<Move> =
            positions.array_windows().map(|&[position, next]| position.move_to(next)).collect();
        if failure == Some(Flaw::LosesRook.into()) {
            moves.extend(positions.last().and_then(|last| last.rook_capture()));
        }
        Self { moves, failure }
    }
}

/// The successor after the list's move, or the successors after each reply.
fn generate_successors(tablebase: &Tablebase, position: Krk) -> Vec<Krk> {
    match position.turn() {
        Turn::Attacker => tablebase.play_list_move(position).into_iter().collect(),
        Turn::LoneKing => position.replies().collect(),
    }
}

fn find_longest_mate(tablebase: &Tablebase, start: Krk) -> Vec<Krk> {
    let select_longest = |&position: &Krk| {
        generate_successors(tablebase, position)
            .into_iter()
            .min_by_key(|&next| Reverse(tablebase.probe_bare_list_dtm(next)))
    };
    std::iter::successors(Some(start), select_longest).collect()
}

/// The failure that ends the game in `position`, if any.
fn get_terminal_failure(tablebase: &Tablebase, position: Krk) -> Option<Failure> {
    match position.turn() {
        Turn::Attacker if tablebase.play_list_move(position).is_some() => None,
        Turn::Attacker => Some(Failure::from_unplayable_order(tablebase.probe_order(position))),
        Turn::LoneKing if position.rook_capture().is_some() => Some(Flaw::LosesRook.into()),
        Turn::LoneKing => position.is_stalemate().then_some(Flaw::Stalemates.into()),
    }
}

/// Breadth-first search for the nearest failure.
fn find_shortest_failure(tablebase: &Tablebase, start: Krk) -> Option<(Vec<Krk>, Failure)> {
    let mut parents = FxHashMap::from_iter([(start, None)]);
    let mut queue = VecDeque::from([start]);
    while let Some(position) = queue.pop_front() {
        if let Some(failure) = get_terminal_failure(tablebase, position) {
            let mut path: Vec<Krk> =
                std::iter::successors(Some(position), |child| parents[child]).collect();
            path.reverse();
            return Some((path, failure));
        }
        for next in generate_successors(tablebase, position) {
            parents.entry(next).or_insert_with(|| {
                queue.push_back(next);
                Some(position)
            });
        }
    }
    None
}

/// A game that repeats a position. The lone king avoids mate and prefers squares that it has
/// visited, which keeps the cycle short.
fn find_cycle(tablebase: &Tablebase, start: Krk) -> Vec<Krk> {
    let mut path = vec![start];
    while let [visited @ .., position] = &path[..]
        && !visited.contains(position)
    {
        let mut escapes = generate_successors(tablebase, *position);
        escapes.retain(|&next| tablebase.probe_bare_list_dtm(next).is_none());
        let sort_key = |next: &Krk| {
            (
                visited.contains(next),
                visited.iter().rposition(|previous| previous.lone_king() == next.lone_king()),
            )
        };
        let Some(next) = escapes.into_iter().max_by_key(sort_key) else { break };
        path.push(next);
    }
    path
}
