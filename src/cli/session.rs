//! The terminal lesson loop: reads input lines and forwards them to the lesson.

use std::io::{self, IsTerminal};

use ajedrecista::i18n::{Command, Language, Message};
use ajedrecista::lesson::{Event, Goal, Input, Lesson, Mode, Progress, Step};
use ajedrecista::notation::ParsedMove;
use ajedrecista::text::quote;
use ajedrecista::{Engine, Game, Strategy};
use anyhow::Result;

use super::arguments::SaveArgs;
use super::console::{Prompt, apply_style, print_wrapped};
use super::recorder::Recorder;
use super::renderer::LessonRenderer;

/// One user's sequence of lessons.
pub struct LessonSession {
    progress: Progress,
    engine: Engine,
    prompt: Prompt,
    renderer: LessonRenderer,
    recorder: Option<Recorder>,
}

/// The action chosen at the prompt.
enum PromptAction {
    Submit(Input),
    NewGame,
    GoToStep(Step),
    Quit,
}

impl LessonSession {
    pub fn new(language: Language, SaveArgs { pgn, name }: &SaveArgs) -> Result<Self> {
        let mut progress = Progress::default();
        progress.name = name.clone().unwrap_or_default();
        Ok(Self {
            progress,
            engine: Engine::new(),
            prompt: Prompt::new(),
            renderer: LessonRenderer { language },
            recorder: pgn.as_ref().map(|path| Recorder::open(path, language)).transpose()?,
        })
    }

    /// Plays a game from each of `starts`, until the user quits.
    pub fn run_games(
        &mut self,
        start_positions: impl Iterator<Item = Game>,
        mode: Mode,
        strategy: Strategy,
    ) -> Result<()> {
        for start in start_positions {
            let (mut lesson, events) = Lesson::start(&mut self.engine, &start, mode, strategy)?;
            if let PromptAction::Quit = self.play_and_save(&mut lesson, events)? {
                break;
            }
        }
        Ok(())
    }

    /// Plays the course from `step`, until the user quits.
    pub fn run_course(&mut self, mut step: Step, seed: u64) -> Result<()> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut shown_step = None;
        loop {
            if shown_step.replace(step) != Some(step) {
                self.renderer.show_step_intro(step)?;
            }
            let (start, mode) = (
                Game::new(self.progress.pick_start(step, &mut rng)),
                Mode::Practise(Goal::Step(step)),
            );
            let (mut lesson, events) =
                Lesson::start(&mut self.engine, &start, mode, Strategy::Box)?;
            step = match self.play_and_save(&mut lesson, events)? {
                PromptAction::Quit => return Ok(()),
                PromptAction::GoToStep(selected_step) => selected_step,
                PromptAction::NewGame | PromptAction::Submit(_) => {
                    self.progress.next_step(&lesson).unwrap_or(step)
                }
            };
        }
    }

    fn play_and_save(&mut self, lesson: &mut Lesson, events: Vec<Event>) -> Result<PromptAction> {
        let action = self.play_lesson(lesson, events);
        // The game is saved even if the terminal has failed.
        self.recorder.iter().try_for_each(Recorder::finish_game)?;
        action
    }

    fn play_lesson(&mut self, lesson: &mut Lesson, mut events: Vec<Event>) -> Result<PromptAction> {
        self.renderer.show_task(lesson, &events)?;
        // In a pipe, `play` ends with its game.
        let offers_next_game = lesson.mode().goal().is_some() || io::stdin().is_terminal();
        let mut has_moved = true;
        let action = loop {
            if let Some(recorder) = &self.recorder {
                recorder.record_game(lesson, &self.progress.name);
            }
            self.renderer.show_events(lesson, &events, has_moved)?;
            if has_moved && lesson.termination().is_some() && lesson.mode().goal().is_some() {
                print_wrapped(&self.renderer.language.format_result(&lesson.attempt()))?;
            }
            if let Some(progress_update) = self.progress.update_for(lesson).filter(|_| has_moved) {
                print_wrapped(&apply_style(
                    &self.renderer.language.format_progress_update(progress_update),
                ))?;
            }
            if lesson.termination().is_some() && !offers_next_game {
                break PromptAction::Quit;
            }
            let input = match self.read_action(lesson)? {
                PromptAction::Submit(input) => input,
                action => break action,
            };
            let ply_count = lesson.plies().len();
            events = self.progress.handle_input(lesson, &mut self.engine, input);
            has_moved =
                lesson.plies().len() != ply_count || matches!(events[..], [Event::Undone, ..]);
        };
        if lesson.termination().is_none() {
            self.renderer.show_events(lesson, lesson.result().as_slice(), false)?;
        }
        Ok(action)
    }

    /// Handles display-only commands, and returns the first action that affects the lesson.
    fn read_action(&mut self, lesson: &Lesson) -> Result<PromptAction> {
        let renderer @ LessonRenderer { language } = self.renderer;
        let is_over = lesson.termination().is_some();
        if is_over {
            print_wrapped(&language.translate(Message::GameOverHelp))?;
        }
        let prompt_label = language.translate(if is_over {
            Message::NextPrompt
        } else {
            Message::Prompt(lesson.mode())
        });
        while let Some(line) = self.prompt.read_line(&prompt_label)? {
            let command_name = line.trim_end_matches(|c: char| c.is_ascii_digit());
            if lesson.step().is_some() && Command::from_name(command_name) == Some(Command::Step) {
                match line[command_name.len()..].parse().ok().and_then(Step::from_number) {
                    Some(step) => return Ok(PromptAction::GoToStep(step)),
                    None => renderer.show_steps(&self.progress)?,
                }
                continue;
            }
            match (Command::from_name(&line), ParsedMove::parse(&line, language.piece_letters())) {
                (Some(Command::Hint), _) => return Ok(PromptAction::Submit(Input::Hint)),
                (Some(Command::Why), _) => return Ok(PromptAction::Submit(Input::Why)),
                (Some(Command::Undo), _) => return Ok(PromptAction::Submit(Input::Undo)),
                (Some(Command::Resign), _) => return Ok(PromptAction::Submit(Input::Resign)),
                (Some(Command::Rules), _) => renderer.show_rules(lesson)?,
                (Some(Command::Watch), _) => renderer.show_game_of_1912(&mut self.engine)?,
                (Some(Command::Help), _) => renderer.show_help(lesson)?,
                (Some(Command::New), _) => return Ok(PromptAction::NewGame),
                (Some(Command::Quit), _) => break,
                (None, Some(parsed_move)) => {
                    return Ok(PromptAction::Submit(Input::Move(parsed_move)));
                }
                (None, None) if line.is_empty() => {}
                (None | Some(Command::Step), _) => {
                    print_wrapped(&language.translate(Message::NotAMove(&quote(&line))))?;
                }
            }
        }
        Ok(PromptAction::Quit)
    }
}
