//! The application state. Every method but `render` may change it, and `render` only reads it.

use shakmaty::Chess;

use super::action::Action;
use super::context::Context;
use super::frame::{self, AppViewState};
use super::route::Route;
use super::screen_history::ScreenHistory;
use super::screens::{PgnFile, ReviewScreen, Screen};
use super::url_state::{DEFAULT_IDLE_SECONDS, UrlState};
use super::view::{Effect, View};
use crate::Strategy;
use crate::i18n::{Language, Message};
use crate::lesson::{Input, PositionEdit, Progress};

const MAX_FRAGMENT_LENGTH: usize = 8000;

pub struct App {
    context: Context,
    history: ScreenHistory,
    has_sound: bool,
    /// In kiosk mode, the state from which every visitor starts. Its `language` is set.
    kiosk: Option<UrlState>,
    /// Whether the kiosk is idle, and so is playing the longest game.
    is_idle: bool,
}

impl App {
    /// `languages` are the browser's tags, in its order of preference, with commas between them.
    /// `progress` and `session` are the fields of a [`View`] that were stored last, and may be empty.
    pub fn new(seed: u32, languages: &str, progress: &str, session: &str) -> Self {
        let language = languages.split(',').find_map(Language::from_tag).unwrap_or_default();
        let mut context = Context::new(seed, language);
        context.progress = Progress::parse(progress);
        let (name, screens) = session.split_once('\n').unwrap_or((&context.progress.name, ""));
        context.name = name.into();
        Self {
            history: ScreenHistory::new(screens, &mut context),
            context,
            has_sound: false,
            kiosk: None,
            is_idle: false,
        }
    }

    /// Replaces the progress with the stored one, which another tab may have changed.
    pub fn load_progress(&mut self, progress: &str) {
        if self.kiosk.is_none() {
            self.context.progress = Progress::parse(progress);
        }
    }

    /// Opens the fragment of a URL that was typed, followed or reloaded. After a reload, `entry_id`
    /// names a stored screen, whose state may be newer than the fragment's.
    pub fn open_url(&mut self, fragment: &str, entry_id: Option<u32>, progress: &str) {
        let state = self.parse_link(fragment);
        self.context.language = state.language.unwrap_or(self.context.language);
        if self.kiosk.take().is_some() {
            self.reset_session();
        }
        self.load_progress(progress);
        if state.kiosk.is_some() {
            self.start_kiosk(&state);
        } else if !entry_id.is_some_and(|id| self.history.activate(id, &mut self.context)) {
            self.open_link(&state);
        }
        self.update();
    }

    /// Follows the browser's Back or Forward to `entry_id`, or to `fragment` if that screen is no
    /// longer stored. The language stays as it is, and a kiosk does not follow at all.
    pub fn restore_entry(&mut self, entry_id: u32, fragment: &str) {
        let state = self.parse_link(fragment);
        self.context.notices.clear();
        if self.kiosk.is_none() && !self.history.activate(entry_id, &mut self.context) {
            self.open_link(&state);
        }
        self.update();
    }

    /// Applies `action`, and returns its side effect for the browser, if it has one.
    pub fn dispatch(&mut self, action: Action) -> Option<Effect> {
        self.context.notices.clear();
        if self.kiosk.is_some() && !action.is_allowed_in_kiosk() {
            return None;
        }
        let explained_position = self.history.screen.explained_position();
        if let Some(state) = self.apply_action(action) {
            self.open_screen(&state);
        }
        // A lesson that starts from the position that Explain showed has had that help too.
        self.record_explain_view(explained_position);
        self.update();
        let effect = self.context.effect.take();
        effect.filter(|effect| self.has_sound || !matches!(effect, Effect::Announce(_)))
    }

    /// Starts to review PGN files. Bytes past [`View::max_file_size`] + 1 need not be passed.
    pub fn load_files(&mut self, files: Vec<PgnFile>) {
        self.context.notices.clear();
        if self.kiosk.is_some() {
            return;
        }
        let latest = self.history.find_latest(Route::Review);
        let strategy_override = latest.and_then(|entry| {
            self.history.with_screen(entry.id, &mut self.context, |screen, _| match screen {
                Screen::Review(review) => review.strategy_override(),
                _ => None,
            })?
        });
        if let Some(review) = ReviewScreen::from_files(files, strategy_override, &mut self.context)
        {
            self.history.push_screen(Screen::Review(Box::new(review)), &mut self.context);
        }
    }

    /// Runs one slice of the screen's background work. Returns whether any remains.
    pub fn run_work_slice(&mut self) -> bool {
        self.history.screen.run_work_slice(&mut self.context)
    }

    /// Runs one slice of the table precomputation, so that no reply waits for it. Returns whether
    /// any remains.
    pub fn run_warmup_slice(&mut self) -> bool {
        let engine = &mut self.context.engine;
        // Explain's map probes the default strategy's mate score on every square.
        Strategy::ALL.into_iter().any(|strategy| engine.advance_table_build(strategy.list()))
            || engine.advance_mate_score_build(Strategy::default())
    }

    /// The displayed game as PGN, or the one before it if it is a lesson that has not started.
    /// `date` is `YYYY.MM.DD`.
    pub fn export_pgn(&mut self, date: &str) -> String {
        let is_unstarted =
            matches!(&self.history.screen, Screen::Lesson(lesson) if !lesson.is_started());
        let id =
            self.history.replaced_id().filter(|_| is_unstarted).unwrap_or(self.history.entry.id);
        let export = |screen: &mut Screen, context: &mut Context| {
            screen.update(context);
            screen.export_pgn(date, context)
        };
        self.history.with_screen(id, &mut self.context, export).unwrap_or_default()
    }

    pub fn render(&self) -> View {
        let app_state = AppViewState {
            kiosk: self.kiosk.as_ref(),
            is_idle: self.is_idle,
            has_sound: self.has_sound,
        };
        frame::render_frame(&self.history, &app_state, &self.context)
    }

    /// Parses `fragment`, and replaces the notices with those about it.
    fn parse_link(&mut self, fragment: &str) -> UrlState {
        let state;
        (state, self.context.notices) = if fragment.len() > MAX_FRAGMENT_LENGTH {
            (UrlState::default(), vec![self.context.translate(Message::LinkTooLong)])
        } else {
            UrlState::parse(fragment, self.context.language)
        };
        state
    }

    /// Opens a link without any help that it holds, as those of 0.4.0 and earlier may.
    fn open_link(&mut self, state: &UrlState) {
        if !self.activate_equivalent(state) {
            let mut screen = Screen::open(state, &mut self.context);
            if screen.session_state() != screen.url_state() {
                screen = Screen::open(&screen.url_state(), &mut self.context);
            }
            self.history.push_screen(screen, &mut self.context);
        }
        self.history.entry.is_flipped |= state.is_flipped;
    }

    fn open_screen(&mut self, state: &UrlState) {
        if !self.activate_equivalent(state) {
            let screen = Screen::open(state, &mut self.context);
            self.history.push_screen(screen, &mut self.context);
        }
    }

    /// Displays the latest screen of `state.route` if `state` describes it. Returns whether it does.
    fn activate_equivalent(&mut self, state: &UrlState) -> bool {
        let Self { history, context, .. } = self;
        history.find_latest(state.route).is_some_and(|latest| {
            let matches =
                |screen: &mut Screen, _: &mut Context| screen.url_state().is_equivalent(state);
            history.with_screen(latest.id, context, matches) == Some(true)
                && history.activate(latest.id, context)
        })
    }

    /// Brings derived state up to date. It ends every change of state.
    fn update(&mut self) {
        self.history.screen.update(&mut self.context);
        self.record_explain_view(self.history.screen.explained_position());
    }

    /// Records help in each unfinished lesson whose current position is `position`.
    fn record_explain_view(&mut self, position: Option<Chess>) {
        let Some(position) = position else { return };
        for route in [Route::Play, Route::Predict, Route::Practice] {
            let Some(latest) = self.history.find_latest(route) else { continue };
            self.history.with_screen(latest.id, &mut self.context, |screen, context| {
                if let Screen::Lesson(lesson) = screen {
                    lesson.record_explain_view(&position, context);
                }
            });
        }
    }

    /// Enters kiosk mode, in which every visitor starts from `state`.
    fn start_kiosk(&mut self, state: &UrlState) {
        let state = if state.route.is_allowed_in_kiosk() {
            state.clone()
        } else {
            let tab = self.context.translate(state.route.title());
            self.context.add_notice(Message::UnavailableInKiosk(&tab));
            let UrlState { kiosk, strategy, rules, .. } = *state;
            UrlState { strategy, rules, kiosk, ..UrlState::default() }
        };
        self.kiosk = Some(UrlState { language: Some(self.context.language), ..state });
        self.reset_kiosk(false);
    }

    /// Discards a visitor's state, then plays the longest game if `is_idle`, else shows the start.
    fn reset_kiosk(&mut self, is_idle: bool) {
        let Some(state) = self.kiosk.clone() else { return };
        self.reset_session();
        self.context.language = state.language.unwrap_or_default();
        self.open_link(&if is_idle { UrlState::new(Route::Watch) } else { state });
        self.is_idle = is_idle;
        if is_idle && let Some(cursor) = self.history.screen.cursor() {
            cursor.start_looping();
        }
    }

    fn reset_session(&mut self) {
        self.context.erase_progress();
        self.history = ScreenHistory::new("", &mut self.context);
        (self.has_sound, self.is_idle) = (false, false);
    }

    /// Applies `action`. Returns the state of a screen to open, if it requests one.
    fn apply_action(&mut self, action: Action) -> Option<UrlState> {
        let context = &mut self.context;
        match (action, &mut self.history.screen) {
            (Action::Navigate(route), _) => return self.navigate(route),
            (Action::Language(language), _) => context.language = language,
            (Action::ToggleSound, _) => {
                self.has_sound.toggle();
                // Some browsers make no sound until there has been one inside a click.
                context.effect = Some(Effect::Announce(context.translate(Message::Sound)));
            }
            (Action::FlipBoard, _) => self.history.entry.is_flipped.toggle(),
            (Action::ConfirmKiosk, screen) => *screen = Screen::KioskConfirmation,
            (Action::CancelKiosk, screen) => *screen = Screen::Story,
            (Action::StartKiosk, _) => {
                let kiosk = Some(DEFAULT_IDLE_SECONDS);
                self.start_kiosk(&UrlState { kiosk, ..UrlState::default() });
            }
            (Action::Idle, _) => self.reset_kiosk(true),
            (Action::Wake, _) => self.reset_kiosk(false),
            (Action::Save, Screen::Lesson(_)) => {
                context.effect = Some(Effect::Download(context.name.clone()));
            }
            (Action::Save, _) => context.effect = Some(Effect::Download(String::new())),
            (Action::SetName(name), _) => context.set_name(&name),
            (Action::Print, _) => context.effect = Some(Effect::Print),
            (Action::LoadSample, _) => self.load_files(vec![PgnFile::Sample]),
            (Action::Undo, Screen::Lesson(lesson)) if lesson.can_undo() => {
                lesson.handle_input(Input::Undo, context);
            }
            (Action::Undo, screen) => {
                if let Screen::Lesson(_) = screen {
                    context.add_notice(Message::EarlierGame);
                }
                self.history.undo(context);
            }
            (Action::OpenPosition(route), screen) => return screen.url_state_for_position(route),
            (Action::Move { from, to }, Screen::Lesson(lesson)) => {
                lesson.move_piece(from, to, context);
            }
            (Action::Move { from, to }, Screen::Explain(explain)) => {
                return explain.edit_position(PositionEdit::Move { from, to }, context);
            }
            (Action::Strategy(strategy), Screen::Review(review)) => {
                review.set_strategy(Some(strategy), context);
            }
            (Action::Strategy(strategy), Screen::Lesson(lesson)) => {
                return lesson.set_strategy(strategy, context);
            }
            (Action::Strategy(strategy), screen) => {
                return Some(UrlState { strategy: Some(strategy), ply: 0, ..screen.url_state() });
            }
            (Action::ClearCustomList, screen) => {
                return Some(UrlState {
                    rules: None,
                    inputs: Vec::new(),
                    ply: 0,
                    ..screen.url_state()
                });
            }
            (Action::ChangeList(list), screen) => {
                return Some(UrlState { rules: Some(list), ..screen.url_state() });
            }
            (Action::Level(level), screen) => {
                let UrlState { route, strategy, .. } = screen.url_state();
                return Some(UrlState { strategy, level: Some(level), ..UrlState::new(route) });
            }
            (Action::New, Screen::Lesson(lesson)) => return Some(lesson.next_game_state(context)),
            (Action::New, screen) => return Some(UrlState { seed: None, ..screen.url_state() }),
            (Action::Lesson(action), Screen::Lesson(lesson)) => {
                return lesson.apply_action(action, context);
            }
            (Action::Replay(action), screen) => screen.cursor()?.apply_action(action, context),
            (Action::Explain(action), Screen::Explain(explain)) => {
                return explain.apply_action(action, context);
            }
            (Action::Workshop(action), Screen::Workshop(workshop)) => {
                return workshop.apply_action(action, context);
            }
            (Action::Review(action), Screen::Review(review)) => {
                review.apply_action(action, context);
            }
            // These belong to a screen that is no longer displayed.
            (
                Action::Move { .. }
                | Action::Lesson(_)
                | Action::Explain(_)
                | Action::Workshop(_)
                | Action::Review(_),
                _,
            ) => {}
        }
        None
    }

    /// Displays the latest screen of `route`. If there is none, returns the state of a first one.
    fn navigate(&mut self, route: Route) -> Option<UrlState> {
        if let Some(latest) = self.history.find_latest(route) {
            self.history.activate(latest.id, &mut self.context);
            return None;
        }
        let screen = &mut self.history.screen;
        Some(match route {
            Route::Explain => screen.url_state_for_position(route).unwrap_or(UrlState::new(route)),
            Route::Workshop => UrlState { rules: screen.url_state().rules, ..UrlState::new(route) },
            _ => UrlState::new(route),
        })
    }
}
