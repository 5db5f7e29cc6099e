//! Arrows and highlighted squares, so that no message depends on notation or wording alone.

use std::iter;

use shakmaty::uci::UciMove;
use shakmaty::{Bitboard, Move, Square};

use super::event::{Event, HintLevel};
use super::rule_violation::RuleViolation;
use super::state::Lesson;
use super::step::Step;
use crate::engine::position::krk::Krk;
use crate::engine::rules::box_rules::find_box_squares;
use crate::{Axis, Reason, Rule};

/// What is drawn on the board, besides the pieces and the list's terrain.
#[derive(Clone, Debug, Default)]
pub struct BoardMarkers {
    /// Each arrow, with the squares on which it starts and ends.
    pub arrows: Vec<(ArrowKind, [Square; 2])>,
    /// The squares that a hint highlights.
    pub hint_squares: Bitboard,
    /// The squares that show what is wrong with a move.
    pub error_squares: Bitboard,
}

/// What an arrow stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArrowKind {
    /// A move of the game.
    Move,
    /// A move that is recommended.
    Suggestion,
    /// A move that a drill rejected.
    Rejected,
    /// One step of a king, or a distance in a straight line.
    Distance,
}

impl Lesson {
    /// The markers for `events`, the result of the last input.
    pub fn markers(&self, events: &[Event]) -> BoardMarkers {
        let mut markers = BoardMarkers::default();
        let Some(position) = Krk::from_chess(self.game.position()) else { return markers };
        if let Some(rule) = self.described_step().and_then(Step::rule)
            && events.iter().all(|event| matches!(event, Event::DrawWarning(_)))
        {
            markers.mark_distances(rule, position);
        }
        for event in events {
            match *event {
                Event::Moved(_, ref decision) => {
                    markers.add_arrow(ArrowKind::Move, decision.best_move());
                }
                Event::Rejected { played, violation, .. } => {
                    markers.mark_violation(position, played, violation);
                }
                Event::FastestRejected { played, .. } => {
                    markers.add_arrow(ArrowKind::Suggestion, played);
                }
                Event::Hint(level, _, ref suggestion) => {
                    match (level, suggestion.decision.reason) {
                        (HintLevel::Move, _) => {
                            markers
                                .add_arrow(ArrowKind::Suggestion, suggestion.decision.best_move());
                        }
                        (HintLevel::Piece, _) => {
                            markers.hint_squares.extend(suggestion.decision.best_move().from());
                        }
                        (HintLevel::Line, _) => {
                            let (axis, square) = suggestion.target_line();
                            markers.hint_squares = match axis {
                                Axis::Rank => square.rank().into(),
                                Axis::File => square.file().into(),
                            };
                        }
                        (HintLevel::Idea, Reason::Rule(order)) => {
                            markers.mark_distances(order.rule, position);
                        }
                        (HintLevel::Idea, _) => markers.hint_squares.extend(suggestion.mate_square),
                    }
                }
                _ => {}
            }
        }
        markers
    }
}

impl BoardMarkers {
    fn add_arrow(&mut self, kind: ArrowKind, played: Move) {
        self.arrows.push((kind, move_squares(played)));
    }

    fn mark_violation(&mut self, position: Krk, played: Move, violation: RuleViolation) {
        self.add_arrow(ArrowKind::Rejected, played);
        let Some(next) = position.after_move(played) else {
            return;
        };
        match violation {
            RuleViolation::Draws(_) if next.is_stalemate() => {
                self.error_squares.add(next.lone_king());
            }
            RuleViolation::Draws(_) => self.error_squares.add(next.rook()),
            RuleViolation::Escapes(square) | RuleViolation::NotTrapped(square) => {
                self.error_squares.add(square);
            }
            RuleViolation::NoCheck | RuleViolation::NoBox => {
                self.error_squares.add(next.lone_king());
            }
            RuleViolation::BoxNotSmaller(_) => self.error_squares = find_box_squares(next),
            RuleViolation::NoFence => self.error_squares.extend([next.king(), next.lone_king()]),
            RuleViolation::NotBesideRook | RuleViolation::OnEdge => {
                self.error_squares.add(next.king());
            }
            RuleViolation::UnsafeRook { .. } => self.mark_distances(Rule::Shrink, next),
            RuleViolation::NotNearest => self.mark_distances(Rule::Approach, next),
            RuleViolation::NotClosest => self.mark_distances(Rule::Gather, next),
        }
    }

    /// Draws the distances that `rule` compares: the kings' paths to the rook, or a straight line.
    fn mark_distances(&mut self, rule: Rule, position: Krk) {
        let (king, rook, lone_king) = (position.king(), position.rook(), position.lone_king());
        let lines = match rule {
            Rule::Shrink => king_path(king, rook).chain(king_path(lone_king, rook)).collect(),
            Rule::Guard | Rule::Approach => vec![[king, lone_king]],
            Rule::Gather => vec![[king, rook]],
            _ => Vec::new(),
        };
        self.arrows.extend(lines.into_iter().map(|line| (ArrowKind::Distance, line)));
    }
}

/// The steps of a shortest king path from `from` to `to`.
fn king_path(mut from: Square, to: Square) -> impl Iterator<Item = [Square; 2]> {
    iter::from_fn(move || {
        let (rank_step, file_step) = (to.rank().cmp(&from.rank()), to.file().cmp(&from.file()));
        let next =
            from.offset(8 * rank_step as i32 + file_step as i32).filter(|&next| next != from)?;
        Some([std::mem::replace(&mut from, next), next])
    })
}

/// The origin and destination of the moved piece. For castling they are the king's.
pub fn move_squares(played: Move) -> [Square; 2] {
    let uci_move = UciMove::from_standard(played);
    [uci_move.from(), uci_move.to()].map(|square| square.unwrap_or(played.to()))
}
