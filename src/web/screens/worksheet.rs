//! A worksheet of mates, with its answers.

use shakmaty::Color;

use crate::Terrain;
use crate::i18n::{Language, Message};
use crate::lesson::Exercise;
use crate::web::action::Action;
use crate::web::context::Context;
use crate::web::route::Route;
use crate::web::url_state::UrlState;
use crate::web::view::{Diagram, ScreenBody, ScreenView, WorksheetItem, WorksheetView};

const EXERCISE_COUNT: usize = 6;
const DEFAULT_LEVEL: u8 = 2;

pub struct WorksheetScreen {
    /// The moves to mate or zero for any, if the link or the user has selected a level.
    level: Option<u8>,
    seed: u32,
    exercises: Vec<Exercise>,
}

impl WorksheetScreen {
    pub fn open(state: &UrlState, context: &mut Context) -> Self {
        let seed = state.seed.unwrap_or_else(|| context.rng.u32(..1_000_000));
        let mate_in = Some(state.level.unwrap_or(DEFAULT_LEVEL)).filter(|&level| level > 0);
        let exercises = Exercise::sample(&mut context.engine, seed.into(), mate_in, EXERCISE_COUNT);
        Self { level: state.level, seed, exercises }
    }

    pub fn url_state(&self) -> UrlState {
        UrlState { level: self.level, seed: Some(self.seed), ..UrlState::new(Route::Worksheet) }
    }

    pub fn render(&self, context: &Context) -> ScreenView {
        let level = self.level.unwrap_or(DEFAULT_LEVEL).to_string();
        let sheet = WorksheetView {
            title: context.translate(Message::WorksheetTitle),
            instruction: context.translate(Message::WorksheetTask),
            number: context.translate(Message::SheetNumber(self.seed)),
            name_label: context.translate(Message::PupilName),
            answers_title: context.translate(Message::Answers),
            items: self
                .exercises
                .iter()
                .map(|exercise| render_exercise(exercise, context.language))
                .collect(),
        };
        ScreenView {
            settings: vec![context.build_menu(
                "level",
                Message::LevelLabel,
                context.build_level_choices(),
                level,
            )],
            actions: vec![
                context.build_button("new", Message::OthersButton, Action::New),
                context.build_button("print", Message::PrintButton, Action::Print),
            ],
            ..ScreenView::new(String::new(), ScreenBody::Worksheet { sheet })
        }
    }
}

fn render_exercise(exercise: &Exercise, language: Language) -> WorksheetItem {
    let Exercise { start, mate_in, solution, alternatives } = exercise;
    let mut board = Diagram::new(start, Terrain::default(), Color::White, language);
    board.label.clone_from(&board.description);
    let alternative_texts: Vec<String> =
        alternatives.iter().map(|&first| language.format_numbered_move(start, first)).collect();
    WorksheetItem {
        board,
        task: language.translate(Message::MateIn(*mate_in)),
        answer: language.format_movetext(start, solution),
        alternatives: if alternative_texts.is_empty() {
            String::new()
        } else {
            language.translate(Message::EquallyFast(&alternative_texts.join(", ")))
        },
    }
}
