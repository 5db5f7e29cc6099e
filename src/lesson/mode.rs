//! The kinds of lesson.

use super::goal::Goal;
use super::step::Step;

/// The user's role in a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The user moves the lone king against the machine.
    Defend,
    /// The user guesses the machine's moves.
    Predict,
    /// The user mates the longest defence.
    Practise(Goal),
}

impl Mode {
    /// The name that PGN and JSON use.
    pub fn key(self) -> String {
        match self {
            Self::Defend => "play".into(),
            Self::Predict => "predict".into(),
            Self::Practise(Goal::Method) => "method".into(),
            Self::Practise(Goal::Fastest) => "fastest".into(),
            Self::Practise(Goal::Step(step)) => format!("step {}", step.number()),
        }
    }

    /// The mode that has this key.
    pub fn from_key(key: &str) -> Option<Self> {
        let goals = Step::ALL.map(Goal::Step).into_iter().chain([Goal::Method, Goal::Fastest]);
        let mut all = goals.map(Self::Practise).chain([Self::Defend, Self::Predict]);
        all.find(|mode| mode.key() == key)
    }

    /// What a pupil is asked to do. Other lessons have no goal.
    pub fn goal(self) -> Option<Goal> {
        if let Self::Practise(goal) = self { Some(goal) } else { None }
    }

    /// The step of the course, if this is one of its drills.
    pub fn drill(self) -> Option<Step> {
        self.step().filter(|step| step.rule().is_some())
    }

    /// The step of the course, if this is one.
    pub fn step(self) -> Option<Step> {
        if let Self::Practise(Goal::Step(step)) = self { Some(step) } else { None }
    }
}
