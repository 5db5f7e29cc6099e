//! What one device knows of its user: the progress in the course, and the help with each task.

use std::fmt::{self, Display, Formatter};

use shakmaty::Chess;

use super::attempt_log::{AttemptLog, LogEntry, compute_key};
use super::event::Event;
use super::goal::Goal;
use super::input::Input;
use super::mode::Mode;
use super::state::Lesson;
use super::step::Step;
use crate::Engine;

/// The number of consecutive games, solved without help, that pass a step.
pub const GAMES_TO_PASS: u32 = 3;

/// A pupil's progress. It displays as one line, which [`Progress::parse`] reads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The longest streak of solved games.
    best_streak: u32,
    /// The current streak of solved games.
    streak: u32,
    /// For each step, its games in the current streak, or `GAMES_TO_PASS` if it is passed.
    solved_counts: [u32; Step::ALL.len()],
    log: AttemptLog,
    /// The name for the pupil's saved games. It may be empty.
    pub name: String,
}

/// The effect of a game on the progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProgressUpdate {
    /// The game is about to start, and cannot count: its position has had help, or has been played.
    CannotCount,
    /// The game is solved, but had help, or was played before, or has a custom start position.
    Practised,
    /// The game counts, and its step needs this many more. That is zero if it was passed before.
    Counted(u32),
    /// The game passes its step.
    Passed {
        /// The step that is passed.
        step: Step,
        /// The step to go on with, unless all are passed.
        next: Option<Step>,
    },
}

impl Progress {
    /// Parses stored progress. A missing or malformed field is zero.
    pub fn parse(text: &str) -> Self {
        let mut fields = text.splitn(Step::ALL.len() + 5, ' ');
        let mut next_field = || fields.next().unwrap_or_default();
        let parse_number = |field: &str| field.parse::<u32>().unwrap_or(0);
        let (best_streak, streak) = (parse_number(next_field()), parse_number(next_field()));
        let solved_counts = Step::ALL.map(|_| parse_number(next_field()).min(GAMES_TO_PASS));
        let (log_text, last_status) = (next_field(), parse_number(next_field()));
        let mut log = AttemptLog::parse(log_text);
        // In place of the log, 0.4.0 has the last game as `key + step number`, and then its status:
        // 0 for failed, 1 for unfinished, and more for counted.
        if let Ok(last_game) = log_text.parse::<u32>()
            && let Some(step) = Step::from_number(last_game as usize % 8)
            && last_status != 1
        {
            let streak_index = solved_counts[step as usize] * u32::from(last_status > 1);
            log.insert(LogEntry { key: last_game / 8 * 8, streak_index, ..LogEntry::default() });
        }
        Self { best_streak, streak, solved_counts, log, name: next_field().into() }
    }

    /// The number of consecutive games solved in `step`, up to `GAMES_TO_PASS`.
    pub fn solved_count(&self, step: Step) -> u32 {
        self.solved_counts[step as usize]
    }

    /// The longest streak of solved games.
    pub fn best_streak(&self) -> u32 {
        self.best_streak
    }

    /// The first step that is not passed, or the test if all are.
    pub fn current_step(&self) -> Step {
        self.step_after(Step::Test).unwrap_or(Step::Test)
    }

    /// The step for the game after `lesson`, if that belongs to the course.
    pub fn next_step(&self, lesson: &Lesson) -> Option<Step> {
        match self.update_for(lesson) {
            Some(ProgressUpdate::Passed { next: Some(next), .. }) => Some(next),
            _ => lesson.step(),
        }
    }

    /// A random start position for `step` that is not in the log, so that its game can count.
    pub fn pick_start(&self, step: Step, rng: &mut fastrand::Rng) -> Chess {
        loop {
            let start = step.random_start(rng.u64(..));
            if self.log.get(compute_key(Mode::Practise(Goal::Step(step)), &start)).is_none() {
                return start;
            }
        }
    }

    /// Raises the lesson's help to what is logged for its task and start position. The lesson keeps
    /// its own help if the log has been erased.
    pub fn restore_help(&self, lesson: &mut Lesson) {
        lesson.help = lesson.help.max(self.log.get(lesson.log_key()).unwrap_or_default().help);
        self.restore_revealed_moves(lesson);
    }

    /// The part of [`Self::restore_help`] that has to precede a replay of stored inputs. The counts
    /// have to follow it, since the replay counts its own help again.
    pub fn restore_revealed_moves(&self, lesson: &mut Lesson) {
        lesson.revealed_moves |= self.log.get(lesson.log_key()).unwrap_or_default().revealed_moves;
    }

    /// Passes `input` to `lesson`, and records the result. In a game that can count, the first
    /// request for a hint is answered with a warning.
    pub fn handle_input(
        &mut self,
        lesson: &mut Lesson,
        engine: &mut Engine,
        input: Input,
    ) -> Vec<Event> {
        self.restore_help(lesson);
        if input == Input::Hint
            && lesson.termination().is_none()
            && self.find_counting_step(lesson).is_some()
            && !std::mem::replace(&mut lesson.is_hint_warning_shown, true)
        {
            return vec![Event::HintWarning];
        }
        let (input_count, old_streak) = (lesson.inputs().len(), self.streak);
        let mut events = lesson.handle_input(engine, input);
        if lesson.inputs().len() > input_count {
            self.record(lesson);
        }
        events.extend((self.streak < old_streak).then_some(Event::StreakEnded(old_streak)));
        events
    }

    /// The effect of a game of the course, if it is solved or cannot count.
    pub fn update_for(&self, lesson: &Lesson) -> Option<ProgressUpdate> {
        let (step, entry) = (lesson.step()?, self.log.get(lesson.log_key())?);
        match entry.streak_index {
            _ if !lesson.is_started() => Some(ProgressUpdate::CannotCount),
            _ if !lesson.attempt().is_met => None,
            0 => Some(ProgressUpdate::Practised),
            GAMES_TO_PASS => Some(ProgressUpdate::Passed { step, next: self.step_after(step) }),
            index => Some(ProgressUpdate::Counted(GAMES_TO_PASS.saturating_sub(index))),
        }
    }

    /// Logs a game that has ended or has had help. Only the first entry of a key affects the streak.
    fn record(&mut self, lesson: &Lesson) {
        let attempt = lesson.attempt();
        if !attempt.is_finished() && !attempt.help.is_any() {
            return;
        }
        let mut streak_index = 0;
        match self.find_counting_step(lesson) {
            Some(step) if attempt.is_met && !attempt.help.is_any() => {
                self.streak = self.streak.saturating_add(1);
                self.best_streak = self.best_streak.max(self.streak);
                streak_index = self.solved_count(step) + 1;
                self.solved_counts[step as usize] = streak_index.min(GAMES_TO_PASS);
            }
            Some(_) => {
                self.streak = 0;
                self.solved_counts =
                    self.solved_counts.map(|count| if count < GAMES_TO_PASS { 0 } else { count });
            }
            None => {}
        }
        let (key, revealed_moves) = (lesson.log_key(), lesson.revealed_moves);
        self.log.insert(LogEntry { key, help: attempt.help, revealed_moves, streak_index });
    }

    /// The lesson's step, if this is the first attempt from one of that step's start positions.
    fn find_counting_step(&self, lesson: &Lesson) -> Option<Step> {
        let step = lesson.step().filter(|step| step.is_start_position(lesson.game().start()));
        step.filter(|_| self.log.get(lesson.log_key()).is_none())
    }

    /// The next step that is not passed. After the last step comes the first.
    fn step_after(&self, step: Step) -> Option<Step> {
        let later_steps = Step::ALL.into_iter().skip(step.number());
        later_steps.chain(Step::ALL).find(|&next| self.solved_count(next) < GAMES_TO_PASS)
    }
}

impl Lesson {
    fn log_key(&self) -> u32 {
        compute_key(self.mode, self.game.start())
    }
}

impl Display for Progress {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{} {}", self.best_streak, self.streak)?;
        self.solved_counts.iter().try_for_each(|count| write!(f, " {count}"))?;
        // The zero fills the status field of the 0.4.0 format, so that one parser reads both formats.
        write!(f, " {} 0 {}", self.log, self.name)
    }
}
