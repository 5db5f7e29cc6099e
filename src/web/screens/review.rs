//! The Review screen: the endgames of some PGN files, one of which is selected.

use std::ops::Range;

use shakmaty::{Position, Role};

use super::review_files::{PgnFile, PgnImport};
use super::reviewed_game::SelectedGame;
use crate::i18n::{Message, StyledText, TextStyle};
use crate::lesson::Input;
use crate::pgn::{AnnotateOptions, Endgame, ReviewConfig, ReviewedGame, Scoresheet};
use crate::web::action::{Action, ReviewAction};
use crate::web::code_pages::CODE_PAGES;
use crate::web::context::Context;
use crate::web::game_cursor::GameCursor;
use crate::web::route::Route;
use crate::web::url_state::UrlState;
use crate::web::view::{Button, Choice, Field, ScreenBody, ScreenView, Setting, Titled};
use crate::{Game, Strategy};

const MAX_FILE_MEGABYTES: usize = 10;
/// Maximum total size of the files under review, in bytes.
pub const MAX_FILE_SIZE: usize = MAX_FILE_MEGABYTES * 1_000_000;
/// Maximum plies reviewed in one game, since the page is unresponsive for the length of a game.
const MAX_PLIES: usize = 5000;

/// The menu and the homework list show at most this many games on each side of the selected one.
const GAME_WINDOW_RADIUS: usize = 100;
/// Maximum notices shown of each kind. The rest are counted.
const MAX_NOTICES: usize = 5;

#[derive(Default)]
pub struct ReviewScreen {
    import: PgnImport,
    /// The endgame that a link holds in place of files, with its recorded configuration.
    linked_game: Option<(Game, ReviewConfig)>,
    /// The index of the selected game in `import.games`.
    game_index: usize,
    selected_game: Option<SelectedGame>,
}

impl ReviewScreen {
    /// A link holds the selected endgame, so that it can be shown with no file.
    pub fn open(state: &UrlState, context: &mut Context) -> Self {
        let Some(mut game) = state.start.clone().map(Game::new) else {
            return Self::new(Vec::new(), state.strategy, context);
        };
        for &input in &state.inputs {
            if let Input::Move(parsed) = input
                && let Ok(played) = parsed.to_move(game.position(), Role::King)
            {
                game.play(played);
            } else {
                context.add_invalid_move_notice(input);
                break;
            }
        }
        let strategy = state.strategy.unwrap_or_default().with_custom_list(state.rules);
        let config =
            ReviewConfig { strategy, ignore_fifty_move_rule: state.ignore_fifty_move_rule };
        let mut screen =
            Self { linked_game: Some((game, config)), ..Self::new(Vec::new(), None, context) };
        screen.set_strategy(None, context);
        screen
    }

    /// Starts to review files as one list of games, unless together they are empty or too large.
    pub fn from_files(
        files: Vec<PgnFile>,
        strategy_override: Option<Strategy>,
        context: &mut Context,
    ) -> Option<Self> {
        if files.iter().filter_map(PgnFile::raw_bytes).map(<[u8]>::len).sum::<usize>()
            > MAX_FILE_SIZE
        {
            context.add_notice(Message::FileTooLarge(MAX_FILE_MEGABYTES));
            return None;
        }
        let is_empty = files
            .iter()
            .all(|file| file.raw_bytes().is_some_and(|bytes| bytes.trim_ascii().is_empty()));
        let mut screen = Self::new(files, strategy_override, context);
        if is_empty {
            while screen.run_work_slice(context) {}
            context.notices = screen.import.format_failures();
        }
        (!is_empty).then_some(screen)
    }

    fn new(files: Vec<PgnFile>, strategy: Option<Strategy>, context: &Context) -> Self {
        let (language, max_plies) = (context.language, Some(MAX_PLIES));
        let options =
            AnnotateOptions { strategy, language, max_plies, ..AnnotateOptions::default() };
        Self { import: PgnImport::new(files, options, None), ..Self::default() }
    }

    /// The strategy that overrides each game's recorded one. It also applies to files loaded later.
    pub fn strategy_override(&self) -> Option<Strategy> {
        self.import.options.strategy
    }

    pub fn has_games(&self) -> bool {
        self.selected_game.is_some()
    }

    pub fn url_state(&self) -> UrlState {
        let state = self
            .selected_game
            .as_ref()
            .map_or(UrlState::new(Route::Review), SelectedGame::url_state);
        UrlState { strategy: self.strategy_override().or(state.strategy), ..state }
    }

    pub fn cursor(&mut self) -> Option<&mut GameCursor> {
        self.selected_game.as_mut().map(|game| &mut game.cursor)
    }

    pub fn apply_action(&mut self, action: ReviewAction, context: &mut Context) {
        match action {
            ReviewAction::Game(game_index) => {
                if let Some(game) = self.import.load_game(game_index, &mut context.engine) {
                    self.game_index = game_index;
                    self.select_game(game, 0);
                }
            }
            ReviewAction::RecordedStrategies => self.set_strategy(None, context),
            ReviewAction::CodePage(index) => {
                self.import.code_page = Some(index);
                self.restart_import();
            }
        }
    }

    pub fn set_strategy(&mut self, strategy: Option<Strategy>, context: &mut Context) {
        self.import.options.strategy = strategy;
        self.restart_import();
        if let Some((game, mut config)) = self.linked_game.clone() {
            config.strategy = strategy.map_or(config.strategy, |strategy| {
                strategy.with_custom_list(config.strategy.custom_list())
            });
            let endgame = Endgame::from_game(&mut context.engine, &game, config);
            self.selected_game = SelectedGame::new(endgame, config, None, self.ply());
        }
    }

    /// Restarts the import if the language has changed, since its output is translated.
    pub fn update(&mut self, context: &Context) {
        if self.import.options.language != context.language {
            self.import.options.language = context.language;
            self.restart_import();
        }
    }

    fn ply(&self) -> usize {
        self.selected_game.as_ref().map_or(0, |game| game.cursor.ply())
    }

    fn restart_import(&mut self) {
        let PgnImport { ref files, options, code_page, .. } = self.import;
        self.import = PgnImport::new(files.clone(), options, code_page);
    }

    /// Imports one more entry. Returns whether any remains.
    pub fn run_work_slice(&mut self, context: &mut Context) -> bool {
        if let Some(game) = self.import.advance(&mut context.engine)
            && self.import.games.len() == self.game_index + 1
        {
            self.select_game(game, self.ply());
        }
        self.import.progress().is_some()
    }

    fn select_game(&mut self, game: ReviewedGame, ply: usize) {
        let attempt = game.attempt_record();
        self.selected_game = SelectedGame::new(game.endgame, game.config, attempt, ply);
    }

    /// The game for export, if it comes from a link. Files are exported by `annotated`.
    pub fn build_scoresheet(&self, context: &mut Context) -> Option<Scoresheet> {
        let ((game, _), config) = (self.linked_game.as_ref()?, self.selected_game.as_ref()?.config);
        Some(Scoresheet::from_game(&mut context.engine, game, config, context.language))
    }

    pub fn annotated(&self) -> String {
        self.import.annotated.clone()
    }

    pub fn render(&self, context: &Context) -> ScreenView {
        let (import, selected_game) = (&self.import, self.selected_game.as_ref());
        let task = match (selected_game, &self.linked_game) {
            (None, _) => context.translate(Message::ReviewTask),
            (Some(_), Some(_)) => context.translate(Message::OnlyEndgameRestored),
            (Some(_), None) => {
                import.games.get(self.game_index).map_or_default(|game| game.name.clone())
            }
        };
        let mut notices = import.format_failures();
        notices.extend(truncate_notices(&import.file_errors, context));
        notices.extend(import.format_encoding_notice());
        let details = [&import.broken_games, &import.stray_texts];
        let body = ScreenBody::Review {
            replay: selected_game.map(|game| game.render_replay(context)),
            notices,
            details: details.map(|notices| truncate_notices(notices, context)).concat(),
            homework: self.build_homework_list(context),
        };
        let mut view = ScreenView::new(task, body);
        if let Some(game) = selected_game {
            view.messages = game.build_messages(context);
            view.actions = game.cursor.build_seek_buttons(context);
            let is_enabled = !game.cursor.position().is_insufficient_material();
            view.secondary_actions.push(context.build_explain_button(is_enabled));
        } else {
            view.actions.push(context.build_button(
                "sample",
                Message::SampleButton,
                Action::LoadSample,
            ));
        }
        if let Some(game_count) = import.progress() {
            let progress = context.translate(Message::GameCount(game_count)) + "…";
            view.messages.push(StyledText::new(TextStyle::Detail, progress).into());
            view.is_busy = true;
        }
        if self.linked_game.is_some() || !import.annotated.is_empty() {
            let download = context.build_button("save", Message::DownloadButton, Action::Save);
            view.secondary_actions.push(download.with_enabled(!view.is_busy));
        }
        view.settings.extend((import.games.len() > 1).then(|| self.build_game_menu(context)));
        view.settings.extend(self.build_code_page_menu(context));
        view.settings.extend(self.build_strategy_menu(context));
        view.settings.extend([
            Setting::File { label: context.translate(Message::OpenButton) },
            Setting::Paste(Field {
                label: context.translate(Message::PasteLabel),
                text: String::new(),
                button: context.translate(Message::ShowButton),
            }),
        ]);
        view
    }

    fn visible_games(&self) -> Range<usize> {
        let end = self.import.games.len().min(self.game_index + GAME_WINDOW_RADIUS + 1);
        self.game_index.saturating_sub(GAME_WINDOW_RADIUS)..end
    }

    fn build_homework_list(&self, context: &Context) -> Option<Titled<Button>> {
        let build_line = |game_index: usize| {
            let label = self.import.games[game_index].homework.clone()?;
            let action = Action::Review(ReviewAction::Game(game_index));
            Some(
                Button::new(format!("game {game_index}"), label, action)
                    .with_pressed(game_index == self.game_index),
            )
        };
        let items: Vec<Button> = self.visible_games().filter_map(build_line).collect();
        (!items.is_empty())
            .then(|| Titled { title: context.translate(Message::AttemptsTitle), items })
    }

    fn build_game_menu(&self, context: &Context) -> Setting {
        let (games, visible) = (&self.import.games, self.visible_games());
        let label = if visible.len() < games.len() {
            Message::SomeGamesLabel { shown: visible.len(), total: games.len() }
        } else {
            Message::GameLabel
        };
        let choices = visible.map(|game_index| Choice {
            value: game_index.to_string(),
            label: games[game_index].name.clone(),
            action: Action::Review(ReviewAction::Game(game_index)),
        });
        context.build_menu("game", label, choices, self.game_index.to_string())
    }

    fn build_code_page_menu(&self, context: &Context) -> Option<Setting> {
        let PgnImport { code_page, has_used_code_page, .. } = self.import;
        let choices = CODE_PAGES.iter().enumerate().map(|(index, entry)| Choice {
            value: entry.name.into(),
            label: format!("{} ({})", entry.name, entry.sample_letters),
            action: Action::Review(ReviewAction::CodePage(index)),
        });
        let selected = CODE_PAGES[code_page.unwrap_or(0)].name.into();
        (has_used_code_page || code_page.is_some())
            .then(|| context.build_menu("encoding", Message::EncodingLabel, choices, selected))
    }

    fn build_strategy_menu(&self, context: &Context) -> Option<Setting> {
        let strategy = self.selected_game.as_ref()?.config.strategy;
        let Setting::Menu(mut menu) = context.build_strategy_menu(strategy) else { return None };
        let mut label = context.translate(Message::PerGameStrategy);
        if self.strategy_override().is_none() {
            label =
                format!("{label}: {}", context.translate(Message::StrategyName(strategy.preset())));
            menu.selected = "own".into();
        }
        let action = Action::Review(ReviewAction::RecordedStrategies);
        menu.choices.insert(0, Choice { value: "own".into(), label, action });
        Some(Setting::Menu(menu))
    }
}

fn truncate_notices(notices: &[String], context: &Context) -> Vec<String> {
    let more = notices.len().saturating_sub(MAX_NOTICES);
    let more = (more > 0).then(|| context.translate(Message::MoreNotices(more)));
    notices.iter().take(MAX_NOTICES).cloned().chain(more).collect()
}
