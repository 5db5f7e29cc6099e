//! Grading of a pupil's moves, and the drills.

use super::event::{Event, GradedMove};
use super::goal::Goal;
use super::rule_violation::{RuleViolation, find_draw_risks};
use super::state::{Lesson, Ply};
use super::step::{Step, find_deciding_rule};
use crate::engine::position::krk::Krk;
use crate::{Engine, List, Review, Verdict};

/// Maximum number of the pupil's moves in a drill.
const MAX_DRILL_MOVES: usize = 4;

impl Lesson {
    /// Grades the pupil's move against `goal`, and plays it unless a drill rejects it.
    pub(super) fn grade_move(
        &mut self,
        engine: &mut Engine,
        goal: Goal,
        review: Review,
    ) -> Vec<Event> {
        let (before, played) = (self.game.position().clone(), review.played);
        let (Some(position), Some(suggestion)) =
            (Krk::from_chess(&before), goal.suggest_move(engine, &self.game, self.strategy))
        else {
            return Vec::new();
        };
        let next = position.after_move(played).filter(|_| self.strategy.list() == List::Box);
        let violation = next.and_then(|next| RuleViolation::find(position, next));
        if let (Some(_), Some(violation), Some(rule)) =
            (self.drill(), violation, find_deciding_rule(position))
        {
            if matches!(review.verdict, Verdict::Fastest(_)) {
                return vec![Event::FastestRejected { played, rule }];
            }
            self.help.rejected_moves = self.help.rejected_moves.saturating_add(1);
            return vec![Event::Rejected { played, rule, violation }];
        }
        let suggested = suggestion.decision;
        let is_correct = goal.is_met_by(&review, suggested.best_move());
        let is_goal_lost = match review.verdict {
            Verdict::GivesUpWin(_) => true,
            Verdict::Lengthens { .. } => goal == Goal::Fastest,
            _ => false,
        };
        self.play(Ply { review, guess: None, is_correct: Some(is_correct) });
        let graded =
            Event::Graded(GradedMove { before, review, goal, is_correct, suggested, violation });
        [Some(graded), is_goal_lost.then_some(Event::OfferUndo), self.check_event()]
            .into_iter()
            .flatten()
            .collect()
    }

    /// The step, if the game is one of its drills.
    pub fn drill(&self) -> Option<Step> {
        self.mode.drill()
    }

    /// The step whose introduction describes the position: the test, or a drill whose own rule
    /// decides its first move.
    pub fn described_step(&self) -> Option<Step> {
        let rule = Krk::from_attacker_to_move(self.game.position()).and_then(find_deciding_rule);
        self.step()
            .filter(|step| step.rule().is_none() || self.plies.is_empty() && step.rule() == rule)
    }

    /// Whether a drill has reached `MAX_DRILL_MOVES`, or a position that no introduced rule decides.
    pub(super) fn is_drill_complete(&self, position: Krk) -> bool {
        let Some(step) = self.drill() else { return false };
        let move_count = self.plies.iter().filter(|ply| ply.is_correct.is_some()).count();
        self.is_user_turn()
            && move_count > 0
            && (move_count == MAX_DRILL_MOVES
                || step.introduced_rules().select_move(position).is_none())
    }

    /// A warning for each draw that a move matching the deciding box rule's wording would cause.
    pub(super) fn draw_warnings(&self) -> impl Iterator<Item = Event> + use<> {
        let position = Krk::from_attacker_to_move(self.game.position());
        let position = position.filter(|_| self.strategy.list() == List::Box);
        position.into_iter().flat_map(find_draw_risks).map(Event::DrawWarning)
    }
}
