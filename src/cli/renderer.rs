//! Renders a lesson in the terminal.

use std::io;

use ajedrecista::i18n::{Command, Language, Message};
use ajedrecista::lesson::{Event, Lesson, MAX_ILLEGAL_MOVES, Progress, Step, build_1912_game};
use ajedrecista::{Engine, Fence, Label, List};

use super::console::{BOLD, ERROR_STYLE, apply_style, print_line, print_wrapped};
use super::{board, explain};

/// Renders the parts of a lesson in one language.
#[derive(Clone, Copy)]
pub struct LessonRenderer {
    pub language: Language,
}

impl LessonRenderer {
    /// Prints the task. A blank line separates it from any opening events.
    pub fn show_task(self, lesson: &Lesson, opening_events: &[Event]) -> io::Result<()> {
        // A course step has printed its task in its introduction.
        if lesson.step().is_none() {
            print_wrapped(&format!("{BOLD}{}{BOLD:#}", self.language.format_task(lesson)))?;
        }
        print_wrapped(&self.language.translate(Message::InputHelp(lesson.mode())))?;
        if opening_events.is_empty() { Ok(()) } else { print_line("") }
    }

    /// Prints the introduction of `step`, and the rules taught up to it.
    pub fn show_step_intro(self, step: Step) -> io::Result<()> {
        print_wrapped(&format!("{BOLD}{}{BOLD:#}", self.language.format_step_title(step)))?;
        print_wrapped(&self.language.translate(Message::StepIntroduction(step)))?;
        print_wrapped(&(self.language.translate(Message::PassingRules) + "\n"))?;
        self.show_list(step.introduced_rules(), None, None)?;
        print_line("")
    }

    pub fn show_steps(self, progress: &Progress) -> io::Result<()> {
        for step in Step::ALL {
            print_wrapped(&format!("  {}", self.language.format_step_entry(step, progress)))?;
        }
        if progress.best_streak() > 0 {
            print_wrapped(&self.language.translate(Message::PersonalBest(progress.best_streak())))?;
        }
        print_wrapped(&self.language.translate(Message::HowToChooseStep))
    }

    /// Prints `events`, with the board after the moves and before the game's termination.
    pub fn show_events(
        self,
        lesson: &Lesson,
        events: &[Event],
        with_board: bool,
    ) -> io::Result<()> {
        let end_index = events.iter().position(|event| matches!(event, Event::Ended(_)));
        let (moves, final_events) = events.split_at(end_index.unwrap_or(events.len()));
        moves.iter().try_for_each(|event| self.show_event(event))?;
        let (game, list) = (lesson.game(), lesson.rules().unwrap_or(lesson.strategy().list()));
        if let [Event::Rejected { played, .. }, ..] = *events {
            let error_squares = lesson.markers(events).error_squares;
            let board = board::render_board_with_errors(
                game.position(),
                Some(played),
                error_squares,
                list,
                self.language,
            );
            print_line(&format!("\n{board}"))?;
        } else if with_board {
            let last_move = game.moves().last().copied();
            print_line(&format!(
                "\n{}",
                board::render_board(game.position(), last_move, list, self.language)
            ))?;
        }
        final_events.iter().try_for_each(|event| self.show_event(event))
    }

    fn show_event(self, event: &Event) -> io::Result<()> {
        let lamp_indicator = match *event {
            Event::Lamp(illegal_move_count, _) => {
                format!(
                    "{ERROR_STYLE}{}{ERROR_STYLE:#}{} ",
                    "(*)".repeat(illegal_move_count),
                    "( )".repeat(MAX_ILLEGAL_MOVES - illegal_move_count)
                )
            }
            _ => String::new(),
        };
        self.language.format_event(event).iter().try_for_each(|styled_text| {
            print_wrapped(&format!("{lamp_indicator}{}", apply_style(styled_text)))
        })
    }

    pub fn show_rules(self, lesson: &Lesson) -> io::Result<()> {
        let Some(list) = lesson.rules() else {
            return print_wrapped(&self.language.translate(Message::NoRules));
        };
        let traced_move = lesson.traced_move();
        let position =
            traced_move.as_ref().map_or(lesson.game().position(), |traced| &traced.before);
        let fence = list.trace(position).first().and_then(|evaluation| evaluation.fence);
        self.show_list(list, fence, traced_move.map(|traced| traced.label))?;
        print_line("")?;
        print_wrapped(&self.language.format_legend(list))
    }

    /// Prints the rules of `list` as they read with `fence`, and marks the one that `label` names.
    fn show_list(self, list: List, fence: Option<Fence>, label: Option<Label>) -> io::Result<()> {
        let format_name = |rule| self.language.translate(Message::RuleName(rule));
        let width = list.rules().map(|rule| format_name(rule).len()).max().unwrap_or(0);
        list.rules().try_for_each(|rule| {
            let [condition, action] =
                self.language.format_rule(rule, list.get_rule_axis(rule, fence));
            let row = format!("{:<width$} {condition}: {action}", format_name(rule));
            print_wrapped(&if label == Some(Label::Rule(rule)) {
                format!("{BOLD}> {row}{BOLD:#}")
            } else {
                format!("  {row}")
            })
        })
    }

    pub fn show_game_of_1912(self, engine: &mut Engine) -> io::Result<()> {
        let (moves, language) = (build_1912_game(engine).moves, self.language);
        let (Some(first), Some(last)) = (moves.first(), moves.last()) else { return Ok(()) };
        print_line(&format!(
            "\n{}",
            board::render_board(&first.before, None, List::Original, language)
        ))?;
        explain::print_moves(&moves, language)?;
        print_line(
            &board::render_board(
                &last.position_after(),
                Some(last.played),
                List::Original,
                language,
            )
            .to_string(),
        )?;
        print_wrapped(&language.translate(Message::GameOf1912(moves.len().div_ceil(2))))
    }

    pub fn show_help(self, lesson: &Lesson) -> io::Result<()> {
        print_wrapped(&self.language.translate(Message::MoveSyntaxHelp(lesson.mode())))?;
        let is_available = |&command: &Command| command != Command::Step || lesson.step().is_some();
        Command::ALL.into_iter().filter(is_available).try_for_each(|command| {
            let aliases = self.language.translate(Message::CommandNames(command));
            let command_name = aliases.split(", ").next().unwrap_or_default();
            print_wrapped(&format!(
                "  {command_name:<10} {}",
                self.language.translate(Message::CommandHelp(command))
            ))
        })
    }
}
