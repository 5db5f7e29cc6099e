//! The record of an attempt. The screen, the course progress and the saved tags all read it.

use shakmaty::{Chess, Outcome};

use super::event::{Event, Score, Termination};
use super::goal::Goal;
use super::help::HelpCounts;
use super::mode::Mode;
use super::state::Lesson;
use super::step::Step;
use crate::Summary;
use crate::text::normalize_whitespace;

/// Maximum length of a pupil's name, in characters.
pub const MAX_NAME_LENGTH: usize = 60;

/// A task, and how one game at it went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AttemptRecord {
    /// The pupil's name, if they gave one.
    pub pupil: Option<String>,
    /// What the pupil was asked to do.
    pub task: Mode,
    /// Under [`Goal::Fastest`], the number of moves in which to mate.
    pub target: Option<u16>,
    /// Whether the task was met, with or without help. Play and Predict have no task to meet.
    pub is_met: bool,
    /// The game's result, as PGN has it.
    pub outcome: Outcome,
    /// Whether the game ended in mate.
    pub is_mate: bool,
    /// The number of moves that the rook's side made.
    pub move_count: u32,
    /// The correct guesses in Predict, or the correct moves under [`Goal::Method`].
    pub score: Option<Score>,
    /// The help with this task and start position, in this game or an earlier one.
    pub help: HelpCounts,
}

impl AttemptRecord {
    /// Clears `is_met` if the game missed its target or left the method, and replaces the test if
    /// `start` is not one of its positions. Release 0.4.0 saved games without these checks.
    #[must_use]
    pub fn validate(mut self, start: &Chess) -> Self {
        if self.task.step() == Some(Step::Test) && !Step::Test.accepts(start) {
            self.task = Mode::Practise(Goal::Method);
        }
        self.target = self.target.filter(|_| self.task.goal() == Some(Goal::Fastest));
        self.is_met &= self.target.is_none_or(|target| self.move_count <= target.into())
            && self.score.is_none_or(|score| score.correct_count == score.total_count);
        self
    }

    /// Whether the attempt has ended, met or not.
    pub fn is_finished(&self) -> bool {
        self.is_met || self.outcome != Outcome::Unknown
    }

    /// Sets the pupil's name from raw user input, which may be empty.
    #[must_use]
    pub fn with_pupil(self, name: &str) -> Self {
        // Some programs cannot read a quote or a backslash in a PGN tag, even escaped.
        let name = normalize_whitespace(name).replace('"', "'").replace('\\', "/");
        let pupil = (!name.is_empty()).then(|| name.chars().take(MAX_NAME_LENGTH).collect());
        Self { pupil, ..self }
    }
}

impl Lesson {
    /// The record of the game so far, with no pupil's name.
    pub fn attempt(&self) -> AttemptRecord {
        let termination = self.termination();
        let is_complete =
            matches!(termination, Some(Termination::Mate | Termination::DrillComplete));
        AttemptRecord {
            pupil: None,
            task: self.mode,
            target: self.min_moves,
            is_met: is_complete && self.mode.goal().is_some(),
            outcome: self.outcome(),
            is_mate: termination == Some(Termination::Mate),
            move_count: self.summary().unwrap_or_default().move_count,
            score: self.score(),
            help: self.help,
        }
        .validate(self.game.start())
    }

    /// The event that reports the score or the summary so far, if the mode has one.
    pub fn result(&self) -> Option<Event> {
        match self.mode {
            Mode::Predict => self.score().map(Event::Score),
            Mode::Practise(Goal::Method) => self.score().map(Event::RulesFollowed),
            Mode::Practise(Goal::Fastest) => self.summary().map(Event::Summary),
            Mode::Defend | Mode::Practise(Goal::Step(_)) => None,
        }
    }

    fn summary(&self) -> Option<Summary> {
        Summary::from_reviews(self.plies.iter().map(|ply| &ply.review))
    }

    fn score(&self) -> Option<Score> {
        let grades: Vec<bool> = match self.mode {
            Mode::Predict => {
                self.first_guesses.iter().filter_map(|guess| guess.is_correct()).collect()
            }
            Mode::Practise(Goal::Method) if self.last_ply_of(self.user_color).is_some() => {
                self.plies.iter().filter_map(|ply| ply.is_correct).collect()
            }
            _ => return None,
        };
        let correct_count = grades.iter().filter(|&&is_correct| is_correct).count();
        Some(Score { correct_count, total_count: grades.len() })
    }
}
