//! The screens. Each is constructed from a `UrlState`, owns its state, and renders a `ScreenView`.

mod explain;
mod lesson;
mod lesson_migration;
mod lesson_view;
mod review;
mod review_files;
mod reviewed_game;
mod story;
mod watch;
mod worksheet;
mod workshop;
mod workshop_view;

use shakmaty::{Chess, Position};

use self::explain::ExplainScreen;
use self::lesson::LessonScreen;
pub use self::review::{MAX_FILE_SIZE, ReviewScreen};
pub use self::review_files::PgnFile;
use self::watch::WatchScreen;
use self::worksheet::WorksheetScreen;
use self::workshop::WorkshopScreen;
use super::context::Context;
use super::game_cursor::GameCursor;
use super::route::Route;
use super::url_state::UrlState;
use super::view::ScreenView;
use crate::i18n::Message;
use crate::pgn::Scoresheet;

pub enum Screen {
    Lesson(Box<LessonScreen>),
    Explain(Box<ExplainScreen>),
    Workshop(Box<WorkshopScreen>),
    Review(Box<ReviewScreen>),
    Worksheet(WorksheetScreen),
    Story,
    /// The confirmation for entering kiosk mode.
    KioskConfirmation,
    Watch(Box<WatchScreen>),
}

impl Screen {
    pub fn open(state: &UrlState, context: &mut Context) -> Self {
        let mut screen = match state.route {
            Route::Play | Route::Predict | Route::Practice => {
                Self::Lesson(Box::new(LessonScreen::open(state, context)))
            }
            Route::Explain => Self::Explain(Box::new(ExplainScreen::open(state, context))),
            Route::Workshop => Self::Workshop(Box::new(WorkshopScreen::open(state))),
            Route::Review => Self::Review(Box::new(ReviewScreen::open(state, context))),
            Route::Worksheet => Self::Worksheet(WorksheetScreen::open(state, context)),
            Route::Story => Self::Story,
            Route::Watch => Self::Watch(Box::new(WatchScreen::open(context))),
        };
        if let Some(cursor) = screen.cursor() {
            cursor.seek(state.ply);
            if cursor.ply() < state.ply {
                context.add_notice(Message::PlyOutOfRange);
            }
        }
        screen
    }

    /// The state that reproduces the screen after a reload. Unlike a link, it includes the help.
    pub fn session_state(&self) -> UrlState {
        match self {
            Self::Lesson(screen) => screen.session_state(),
            Self::Workshop(screen) => screen.session_state(),
            _ => self.url_state(),
        }
    }

    /// The state that a link to the screen holds.
    pub fn url_state(&self) -> UrlState {
        match self {
            Self::Lesson(screen) => screen.url_state(),
            Self::Explain(screen) => screen.url_state(),
            Self::Workshop(screen) => screen.url_state(),
            Self::Review(screen) => screen.url_state(),
            Self::Worksheet(screen) => screen.url_state(),
            Self::Story | Self::KioskConfirmation => UrlState::new(Route::Story),
            Self::Watch(screen) => screen.url_state(),
        }
    }

    /// The state that opens `route` on the displayed position, with the same strategy.
    pub fn url_state_for_position(&mut self, route: Route) -> Option<UrlState> {
        let UrlState { strategy, rules, .. } = self.url_state();
        let (start, strategy) = match self {
            Self::Lesson(screen) => (screen.playable_position()?, Some(screen.lesson.strategy())),
            _ => (self.cursor()?.position(), strategy),
        };
        // Explain can show a mate or a stalemate, and a lesson needs a move to play.
        let is_usable =
            !start.is_game_over() || route == Route::Explain && !start.is_insufficient_material();
        is_usable.then(|| UrlState { strategy, rules, start: Some(start), ..UrlState::new(route) })
    }

    /// Whether replacing the screen would discard something that the user has done.
    pub fn has_user_changes(&self) -> bool {
        match self {
            Self::Lesson(screen) => screen.is_started(),
            Self::Review(screen) => screen.has_games(),
            Self::Explain(_) | Self::Workshop(_) | Self::Worksheet(_) => true,
            Self::Story | Self::KioskConfirmation | Self::Watch(_) => false,
        }
    }

    /// The displayed position, if this is the Explain screen.
    pub fn explained_position(&self) -> Option<Chess> {
        if let Self::Explain(screen) = self { Some(screen.cursor.position()) } else { None }
    }

    /// Recomputes what depends on `context` or on the cursor, so that `render` only has to read it.
    pub fn update(&mut self, context: &mut Context) {
        match self {
            Self::Lesson(screen) => context.progress.restore_help(&mut screen.lesson),
            Self::Explain(screen) => screen.update(context),
            Self::Review(screen) => screen.update(context),
            _ => {}
        }
    }

    /// `can_restore` is whether Undo can restore the screen that this one replaced.
    pub fn render(&self, can_restore: bool, context: &Context) -> ScreenView {
        match self {
            Self::Lesson(screen) => screen.render(can_restore, context),
            Self::Explain(screen) => screen.render(context),
            Self::Workshop(screen) => screen.render(can_restore, context),
            Self::Review(screen) => screen.render(context),
            Self::Worksheet(screen) => screen.render(context),
            Self::Story => story::render(context),
            Self::KioskConfirmation => story::render_kiosk_confirmation(context),
            Self::Watch(screen) => screen.render(context),
        }
    }

    /// Runs one slice of the screen's background work. Returns whether any remains.
    pub fn run_work_slice(&mut self, context: &mut Context) -> bool {
        match self {
            Self::Review(screen) => screen.run_work_slice(context),
            Self::Workshop(screen) => screen.run_work_slice(context),
            Self::Lesson(_)
            | Self::Explain(_)
            | Self::Worksheet(_)
            | Self::Story
            | Self::KioskConfirmation
            | Self::Watch(_) => false,
        }
    }

    /// The cursor of the displayed game, if the screen has one.
    pub fn cursor(&mut self) -> Option<&mut GameCursor> {
        match self {
            Self::Explain(screen) => Some(&mut screen.cursor),
            Self::Review(screen) => screen.cursor(),
            Self::Watch(screen) => Some(&mut screen.cursor),
            Self::Lesson(_)
            | Self::Workshop(_)
            | Self::Worksheet(_)
            | Self::Story
            | Self::KioskConfirmation => None,
        }
    }

    /// The displayed game as PGN. `date` is `YYYY.MM.DD`.
    pub fn export_pgn(&self, date: &str, context: &mut Context) -> String {
        let scoresheet = match self {
            Self::Lesson(screen) => screen.build_scoresheet(context),
            Self::Explain(screen) => screen.build_scoresheet(context),
            Self::Watch(_) => Scoresheet::from_1912_game(&mut context.engine, context.language),
            Self::Review(screen) => match screen.build_scoresheet(context) {
                Some(scoresheet) => scoresheet,
                None => return screen.annotated(),
            },
            Self::Workshop(_) | Self::Worksheet(_) | Self::Story | Self::KioskConfirmation => {
                return String::new();
            }
        };
        scoresheet.export(date, context.rng.u32(..))
    }
}
