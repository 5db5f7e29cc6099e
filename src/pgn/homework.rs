//! The PGN tags that record an attempt at a lesson.

use shakmaty::Outcome;

use super::annotate::ReviewedGame;
use crate::lesson::{AttemptRecord, HelpCounts, Mode, Score};

const HELP_TAG: &str = "AjedrecistaHelp";
const PUPIL_TAG: &str = "AjedrecistaPupil";
const SCORE_TAG: &str = "AjedrecistaScore";
const SOLVED_TAG: &str = "AjedrecistaSolved";
const TARGET_TAG: &str = "AjedrecistaTarget";
const TASK_TAG: &str = "AjedrecistaTask";

/// The names and values of the tags.
pub fn build_tags(attempt: &AttemptRecord) -> Vec<(&'static str, String)> {
    let HelpCounts { hints, undos, rejected_moves, explain_views } = attempt.help;
    let help =
        format!("hints {hints}, undos {undos}, refusals {rejected_moves}, looks {explain_views}");
    let score = attempt.score.map(|score| format!("{}/{}", score.correct_count, score.total_count));
    let tags = [
        (HELP_TAG, Some(help)),
        (PUPIL_TAG, attempt.pupil.clone()),
        (SCORE_TAG, score),
        (SOLVED_TAG, attempt.is_met.then(|| "yes".into())),
        (TARGET_TAG, attempt.target.map(|target| target.to_string())),
        (TASK_TAG, Some(attempt.task.key())),
    ];
    tags.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

impl ReviewedGame {
    /// Reads the attempt from the game's tags and moves. `None` if a required tag is missing or
    /// invalid. Games saved by 0.4.0 have no score tag and no target tag.
    pub fn attempt_record(&self) -> Option<AttemptRecord> {
        let help = self.tag(HELP_TAG)?;
        let parse_count =
            |prefix| help.split(", ").find_map(|part| part.strip_prefix(prefix)?.parse().ok());
        let parse_score = |text: String| {
            let (correct, total) = text.split_once('/')?;
            Some(Score { correct_count: correct.parse().ok()?, total_count: total.parse().ok()? })
        };
        let summary = self.endgame.summary().unwrap_or_default();
        let target = self.tag(TARGET_TAG).and_then(|text| text.parse().ok());
        let outcome = self.tag("Result").and_then(|text| text.parse().ok());
        let attempt = AttemptRecord {
            pupil: self.tag(PUPIL_TAG),
            task: Mode::from_key(&self.tag(TASK_TAG)?)?,
            target: target.or(summary.initial_dtm.map(u16::from)),
            is_met: self.tag(SOLVED_TAG).is_some_and(|value| value == "yes"),
            outcome: outcome.unwrap_or(Outcome::Unknown),
            is_mate: summary.mated,
            move_count: summary.move_count,
            score: self.tag(SCORE_TAG).and_then(parse_score),
            help: HelpCounts {
                hints: parse_count("hints ")?,
                undos: parse_count("undos ")?,
                rejected_moves: parse_count("refusals ")?,
                explain_views: parse_count("looks ")?,
            },
        };
        Some(attempt.validate(self.endgame.start_position()?))
    }
}
