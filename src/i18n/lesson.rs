//! Composes the messages for a lesson's events, and parses prompt commands.

use shakmaty::{Chess, Move, Position};

use super::command::Command;
use super::language::Language;
use super::message::Message as M;
use crate::lesson::{
    AttemptRecord, Event, ExplainedGame, ExplainedMove, GAMES_TO_PASS, Goal, GradedMove, Guess,
    HintLevel, IllegalMoveReason, Lesson, MAX_NAME_LENGTH, Progress, ProgressUpdate, Step,
    SuggestedMove, Termination, UnscoredReason,
};
use crate::text::is_separator;
use crate::{Axis, Decision, Label, Order, Outlook, Reason, Review, Strategy, Verdict};

/// One paragraph of lesson output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StyledText {
    /// An emphasised prefix, such as a move. It may be empty.
    pub prefix: String,
    /// The sentences.
    pub text: String,
    /// The style of `text`.
    pub style: TextStyle,
}

/// How a front end styles a [`StyledText`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextStyle {
    /// Information.
    Plain,
    /// A correct move or a success.
    Success,
    /// A mistake.
    Error,
    /// Check, or the end of the game.
    Announcement,
    /// One line of a rule trace.
    Detail,
}

impl Command {
    /// Parses a command name in any language, ignoring letter case, white space and punctuation.
    pub fn from_name(text: &str) -> Option<Self> {
        let mut text = text.to_lowercase();
        text.retain(|c| !is_separator(c));
        let word = Some(text.trim_matches(['¿', '?', '.', '!']))
            .filter(|word| !word.is_empty())
            .unwrap_or(&text);
        let has_name = |command, language: Language| {
            language
                .translate(M::CommandNames(command))
                .split(", ")
                .any(|name| name.replace(' ', "") == word)
        };
        Self::ALL
            .into_iter()
            .find(|&command| Language::ALL.into_iter().any(|language| has_name(command, language)))
    }
}

impl Language {
    /// Formats the user's task in `lesson`.
    pub fn format_task(self, lesson: &Lesson) -> String {
        let task_text =
            Some(self.translate(M::Task { mode: lesson.mode(), side: lesson.user_color() }));
        let goal_text = match lesson.mode().goal() {
            Some(Goal::Step(step)) => return self.format_step_title(step),
            Some(Goal::Method) => Some(M::FollowTheRules),
            Some(Goal::Fastest) => lesson.min_moves().map(M::PerfectNeeds),
            None => None,
        };
        let is_played = lesson.mode().goal().is_none();
        let list_text = self.format_custom_list(lesson.strategy(), is_played);
        let goal_text = goal_text.map(|message| self.translate(message));
        StyledText::join(TextStyle::Plain, [task_text, goal_text, list_text]).text
    }

    /// Names the custom list of `strategy`, if it has one. `is_played` is whether the machine is
    /// playing it against the user.
    pub fn format_custom_list(self, strategy: Strategy, is_played: bool) -> Option<String> {
        let rows = &self.format_list(strategy.custom_list()?);
        Some(self.translate(match (strategy.follows_list(), is_played) {
            (false, _) => M::CustomListUnused,
            (true, true) => M::PlaysCustomList(rows),
            (true, false) => M::CustomListInForce(rows),
        }))
    }

    /// A step of the course with its number, as in "Step 2 of 7: Set a trap".
    pub fn format_step_title(self, step: Step) -> String {
        self.translate(M::StepTitle {
            number: step.number(),
            total: Step::ALL.len(),
            name: &self.translate(M::StepName(step)),
        })
    }

    /// Formats `step` for a menu, with its pass status or its count of solved games.
    pub fn format_step_entry(self, step: Step, progress: &Progress) -> String {
        let entry = format!("{}. {}", step.number(), self.translate(M::StepName(step)));
        match progress.solved_count(step) {
            0 => entry,
            GAMES_TO_PASS => format!("{entry} ({})", self.translate(M::StepPassed)),
            games => format!("{entry} ({games}/{GAMES_TO_PASS})"),
        }
    }

    /// Formats `event` as one or more paragraphs.
    pub fn format_event(self, event: &Event) -> Vec<StyledText> {
        let styled = |style, message| StyledText {
            prefix: String::new(),
            text: self.translate(message),
            style,
        };
        let format_reason = |reason| self.translate(M::IllegalMoveReason(reason));
        vec![match *event {
            Event::Moved(ref before, ref decision) => self.format_explained_move(before, decision),
            Event::Check => styled(TextStyle::Announcement, M::Check),
            Event::Lamp(number, reason) => StyledText::new(
                TextStyle::Error,
                self.translate(M::Lamp { number, reason: &format_reason(reason) }),
            ),
            Event::Illegal(reason) => {
                let letter = matches!(reason, IllegalMoveReason::NoSuchPiece(_))
                    .then(|| self.translate(M::KingLetter));
                StyledText::join(
                    TextStyle::Error,
                    [Some(self.translate(M::IllegalMove(&format_reason(reason)))), letter],
                )
            }
            Event::Guessed(guess) => self.format_guess(guess),
            Event::Graded(ref graded_move) => self.format_graded_move(graded_move),
            Event::Replied(ref before, played) => StyledText {
                prefix: self.format_numbered_move(before, played),
                ..styled(TextStyle::Plain, M::LoneKingMoves)
            },
            Event::Rejected { played, rule, violation } => {
                let prompt = M::LookForRule(&self.format_rule_heading(rule));
                self.format_rejected_move(
                    played,
                    TextStyle::Error,
                    &[M::RuleViolation(violation), prompt],
                )
            }
            Event::FastestRejected { played, rule } => {
                let prompt = M::LookForRule(&self.format_rule_heading(rule));
                self.format_rejected_move(
                    played,
                    TextStyle::Success,
                    &[M::FastestToo, M::TryIsFree, prompt],
                )
            }
            Event::DrillContinues => styled(TextStyle::Plain, M::DrillContinues),
            Event::DrawWarning(draw) => styled(TextStyle::Plain, M::DrawWarning(draw)),
            Event::HintWarning => styled(TextStyle::Plain, M::HintWarning),
            Event::ExplainViewed => styled(TextStyle::Plain, M::ExplainVisited),
            Event::OfferUndo => styled(TextStyle::Plain, M::OfferUndo),
            Event::Hint(level, ref before, ref suggestion) => StyledText::new(
                TextStyle::Plain,
                format!(
                    "{} {}",
                    self.translate(M::Hint),
                    self.format_hint(level, before, suggestion)
                ),
            ),
            Event::Why(ref before, ref decision) => return self.format_trace(before, decision),
            Event::NothingToExplain => styled(TextStyle::Plain, M::NothingToExplain),
            Event::Undone => styled(TextStyle::Plain, M::MoveUndone),
            Event::NothingToUndo => styled(TextStyle::Plain, M::NothingToUndo),
            Event::Ended(termination @ Termination::ListFailed(failure)) => {
                let cause = self.format_bare_game_end(failure);
                StyledText::join(
                    TextStyle::Announcement,
                    [Some(cause), Some(self.translate(M::GameOver(termination)))],
                )
            }
            Event::Ended(termination) => styled(TextStyle::Announcement, M::GameOver(termination)),
            Event::Victory(Termination::FiftyMoves) => styled(TextStyle::Success, M::Outlasted),
            Event::Victory(Termination::ListFailed(_)) => {
                styled(TextStyle::Success, M::BeatTheRules)
            }
            Event::Victory(_) => styled(TextStyle::Success, M::Drew),
            Event::AlreadyOver => styled(TextStyle::Plain, M::AlreadyOver),
            Event::Score(score) => styled(TextStyle::Plain, M::Score(score)),
            Event::Summary(summary) => styled(TextStyle::Plain, M::Summary(summary)),
            Event::RulesFollowed(score) => styled(TextStyle::Plain, M::RulesFollowed(score)),
            Event::StreakEnded(game_count) => styled(TextStyle::Plain, M::StreakEnded(game_count)),
        }]
    }

    /// Formats a move with its reason.
    pub fn format_explained_move(self, before: &Chess, decision: &Decision) -> StyledText {
        let prefix = self.format_numbered_move(before, decision.best_move());
        StyledText { prefix, text: self.format_decision(decision), style: TextStyle::Plain }
    }

    /// Formats the reason for the move at index `ply`, or the game's termination if there is none.
    pub fn format_ply(self, game: &ExplainedGame, ply: usize) -> Option<StyledText> {
        match game.moves.get(ply) {
            Some(ExplainedMove { before, decision: Some(decision), .. }) => {
                Some(self.format_explained_move(before, decision))
            }
            Some(ExplainedMove { before, played, .. }) => Some(StyledText {
                prefix: self.format_numbered_move(before, *played),
                text: self.translate(M::LoneKingMoves),
                style: TextStyle::Plain,
            }),
            None if let Some(end) = game.failure => {
                Some(StyledText::new(TextStyle::Error, self.format_bare_game_end(end)))
            }
            None => {
                let end = game.to_game();
                let termination = match end.position() {
                    last if last.is_checkmate() => Termination::Mate,
                    last if last.is_stalemate() => Termination::Stalemate,
                    last if last.is_insufficient_material() => Termination::RookTaken,
                    _ => {
                        return Some(StyledText::new(
                            TextStyle::Plain,
                            self.translate(M::NoMateFollows),
                        ));
                    }
                };
                Some(StyledText::new(
                    TextStyle::Announcement,
                    self.translate(M::GameOver(termination)),
                ))
            }
        }
    }

    /// Formats a move with its review.
    pub fn format_reviewed_move(self, before: &Chess, review: &Review) -> StyledText {
        let style = match review.verdict {
            Verdict::GivesUpWin(_) | Verdict::MissesDraw(_) => TextStyle::Error,
            Verdict::Mates => TextStyle::Success,
            _ => TextStyle::Plain,
        };
        StyledText {
            prefix: self.format_numbered_move(before, review.played),
            text: self.format_plain_review(review),
            style,
        }
    }

    /// Formats the player and the move, as in "Torres plays 1. Rh4".
    pub fn format_player_move(self, before: &Chess, decision: &Decision) -> String {
        let player = if before.turn() == decision.attacker {
            self.translate(M::StrategyName(decision.strategy.preset()))
        } else {
            self.translate(M::LoneKing)
        };
        self.translate(M::Plays {
            player: &player,
            played: &self.format_numbered_move(before, decision.best_move()),
        })
    }

    fn format_trace(self, before: &Chess, decision: &Decision) -> Vec<StyledText> {
        let evaluations = decision.strategy.list().trace(before);
        let conclusion = StyledText {
            prefix: self.format_player_move(before, decision),
            ..self.format_explained_move(before, decision)
        };
        evaluations
            .iter()
            .map(|evaluation| {
                StyledText::new(TextStyle::Detail, self.format_evaluation(evaluation))
            })
            .chain([conclusion])
            .collect()
    }

    fn format_guess(self, guess: Guess) -> StyledText {
        let Guess { review, is_played, .. } = guess;
        let mates = review.verdict == Verdict::Mates;
        let draws = match review.verdict {
            Verdict::GivesUpWin(draw) => {
                Some(self.translate(M::GuessDraws(&self.translate(M::Outlook(draw)))))
            }
            _ => None,
        };
        let (style, score) = match guess.is_correct() {
            None if guess.unscored_reason == Some(UnscoredReason::AlreadyShown) => {
                (TextStyle::Plain, M::SeenBefore)
            }
            None => (TextStyle::Plain, M::NotScored),
            Some(true) => {
                (TextStyle::Success, if is_played { M::Correct } else { M::CorrectEqualMove })
            }
            Some(false) if mates => {
                return StyledText::new(TextStyle::Success, self.translate(M::GuessMates));
            }
            Some(false) => (TextStyle::Error, M::Incorrect),
        };
        StyledText::join(
            style,
            [mates.then(|| self.translate(M::IsMate)), Some(self.translate(score)), draws],
        )
    }

    /// Formats `messages` about a move that a drill rejects.
    fn format_rejected_move(self, played: Move, style: TextStyle, messages: &[M]) -> StyledText {
        let sentences: Vec<String> =
            messages.iter().map(|&message| self.translate(message)).collect();
        StyledText { prefix: self.format_move(played), text: sentences.join(" "), style }
    }

    fn format_graded_move(self, graded_move: &GradedMove) -> StyledText {
        let GradedMove { ref before, review, goal, is_correct, ref suggested, violation } =
            *graded_move;
        let best = &self.format_move(suggested.best_move());
        let (style, verdict) = match (review.verdict, goal) {
            (Verdict::GivesUpWin(draw), _) => (
                TextStyle::Error,
                self.translate(M::MoveLosesWin { draw: &self.translate(M::Outlook(draw)), best }),
            ),
            (Verdict::Mates, _) => (TextStyle::Success, self.translate(M::Correct)),
            (Verdict::Fastest(length), Goal::Fastest) => {
                (TextStyle::Success, self.translate(M::Fastest(length)))
            }
            (Verdict::Lengthens { from, to }, Goal::Fastest) => {
                (TextStyle::Plain, self.translate(M::Slower { from, to, best }))
            }
            _ if is_correct && let Label::Rule(rule) = review.label_kind() => (
                TextStyle::Success,
                self.translate(M::FollowsMethod(&self.format_rule_heading(rule))),
            ),
            (Verdict::Fastest(_), _) => (TextStyle::Success, self.translate(M::FastestToo)),
            (Verdict::Lengthens { .. }, Goal::Step(_)) => {
                (TextStyle::Plain, self.translate(M::CanStillWin))
            }
            (Verdict::Lengthens { .. }, _) => match suggested.reason {
                _ if is_correct => (TextStyle::Success, self.translate(M::CorrectOffListMove)),
                Reason::Rule(order) => {
                    let violation_text = violation
                        .map(|violation| self.translate(M::RuleViolation(violation)) + " ");
                    let rule = &self.format_rule_heading(order.rule);
                    (
                        TextStyle::Plain,
                        violation_text.unwrap_or_default() + &self.translate(M::LeavesMethod(rule)),
                    )
                }
                _ => (TextStyle::Plain, self.translate(M::OtherOffListMove(best))),
            },
            _ => (TextStyle::Plain, self.translate(M::NothingToWin)),
        };
        let is_mate_named =
            goal == Goal::Fastest && matches!(review.verdict, Verdict::Lengthens { .. });
        let missed = review.misses_mate && !is_correct && !is_mate_named;
        let missed =
            missed.then(|| self.translate(M::MissedMateInOne(&self.format_move(review.best))));
        StyledText {
            prefix: self.format_numbered_move(before, review.played),
            ..StyledText::join(style, [Some(verdict), missed])
        }
    }

    /// Formats the effect of a game on the course progress.
    pub fn format_progress_update(self, update: ProgressUpdate) -> StyledText {
        match update {
            ProgressUpdate::CannotCount => {
                StyledText::new(TextStyle::Detail, self.translate(M::CannotCount))
            }
            ProgressUpdate::Practised => {
                StyledText::new(TextStyle::Plain, self.translate(M::Practised))
            }
            ProgressUpdate::Counted(left) => {
                StyledText::new(TextStyle::Success, self.translate(M::GamesLeft(left)))
            }
            ProgressUpdate::Passed { step, next } => {
                let name = next.map(|next| self.translate(M::StepName(next)));
                let next_text =
                    self.translate(name.as_deref().map_or(M::CourseFinished, M::NextStep));
                StyledText::join(
                    TextStyle::Success,
                    [Some(self.translate(M::Passed(step))), Some(next_text)],
                )
            }
        }
    }

    fn format_hint(self, hint: HintLevel, before: &Chess, suggestion: &SuggestedMove) -> String {
        let SuggestedMove { decision, is_ambiguous, mate_square } = suggestion;
        let heading = &self.translate(M::Heading(decision.reason.into()));
        match (hint, decision.reason) {
            (HintLevel::Idea, Reason::Rule(Order { rule, axis, .. })) => {
                let idea = format!("{} ({heading}).", self.translate(M::RuleHint { rule, axis }));
                StyledText::join(
                    TextStyle::Plain,
                    [Some(idea), is_ambiguous.then(|| self.translate(M::OnlySomeMovesAreFast))],
                )
                .text
            }
            (HintLevel::Idea, Reason::OffList(failure)) => self.translate(M::CauseAndEffect {
                cause: &self.format_failure(failure),
                effect: &self.translate(M::OffListHint),
            }),
            (HintLevel::Idea, Reason::Perfect(Outlook::Mate(length)))
                if let Some(square) = *mate_square =>
            {
                self.translate(M::MateSquareHint { length, square })
            }
            (HintLevel::Idea, Reason::Perfect(outlook) | Reason::Defence(outlook)) => {
                self.translate(M::Outlook(outlook)) + "."
            }
            (HintLevel::Piece, Reason::Rule(order)) => {
                format!("{} ({heading}).", self.translate(M::PieceMoves(order.role)))
            }
            (HintLevel::Piece, _) => {
                self.translate(M::PieceMoves(decision.best_move().role())) + "."
            }
            (HintLevel::Line, _) => {
                let (axis, square) = suggestion.target_line();
                let line =
                    if axis == Axis::Rank { square.rank().char() } else { square.file().char() };
                self.translate(M::PieceMovesTo { role: decision.best_move().role(), axis, line })
                    + "."
            }
            (HintLevel::Move, _) => format!(
                "{}  {}",
                self.format_numbered_move(before, decision.best_move()),
                self.format_decision(decision)
            ),
        }
    }

    /// Formats an attempt's task and result, as in "Mate in 3: not met, took 12 moves".
    pub fn format_result(self, attempt: &AttemptRecord) -> String {
        let task = self.translate(M::TaskName { task: attempt.task, target: attempt.target });
        format!("{task}: {}", self.translate(M::AttemptResult(attempt)))
    }

    /// Formats an attempt as one line for a coach: the pupil, the task, the result and the help.
    pub fn format_attempt(self, attempt: &AttemptRecord) -> String {
        let pupil = attempt.pupil.clone().unwrap_or_else(|| self.translate(M::Visitor));
        let help = self.translate(M::HelpCounts(attempt.help));
        format!("{pupil:.MAX_NAME_LENGTH$} – {}; {help}", self.format_result(attempt))
    }

    /// Formats a guess and its result, for a PGN comment.
    pub fn format_guess_comment(self, guess: Guess) -> String {
        self.translate(M::GuessComment {
            guess: &self.format_move_name(guess.review.played),
            is_correct: guess.is_correct(),
        })
    }
}

impl StyledText {
    /// A paragraph with no prefix.
    pub fn new(style: TextStyle, text: String) -> Self {
        Self { prefix: String::new(), text, style }
    }

    fn join<const N: usize>(style: TextStyle, sentences: [Option<String>; N]) -> Self {
        Self::new(style, sentences.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}
