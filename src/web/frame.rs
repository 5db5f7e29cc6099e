//! Renders what surrounds every screen: the tabs, the settings, and the shared buttons.

use super::action::Action;
use super::context::Context;
use super::route::Route;
use super::screen_history::ScreenHistory;
use super::screens::MAX_FILE_SIZE;
use super::url_state::UrlState;
use super::view::{Button, ScreenBody, ScreenView, Setting, View};
use crate::i18n::{Language, Message};

/// The application state that the frame needs besides the screens.
pub struct AppViewState<'a> {
    /// In kiosk mode, the state from which every visitor starts.
    pub kiosk: Option<&'a UrlState>,
    /// Whether the kiosk is idle.
    pub is_idle: bool,
    pub has_sound: bool,
}

pub fn render_frame(history: &ScreenHistory, app_state: &AppViewState, context: &Context) -> View {
    let AppViewState { kiosk, is_idle, has_sound } = *app_state;
    let (entry, language) = (history.entry, context.language);
    let can_restore = history.replaced_id().is_some();
    let mut screen = history.screen.render(can_restore, context);
    if can_restore && !screen.actions.iter().any(|button| button.action == Action::Undo) {
        screen.secondary_actions.push(context.build_undo_button(true));
    }
    if let Some(board) = screen.body.board_mut() {
        if entry.is_flipped {
            board.flip();
        }
        let flip = context.build_button("flip", Message::FlipBoardButton, Action::FlipBoard);
        screen.secondary_actions.push(flip);
    }
    if kiosk.is_some() {
        restrict_to_kiosk(&mut screen, is_idle, context);
    }
    let build_tab = |route: Route| {
        context
            .build_button(route.name(), route.title(), Action::Navigate(route))
            .with_pressed(route == entry.route.tab())
    };
    let build_language_button = |other: Language| {
        Button::new(other.code(), other.translate(Message::LanguageName), Action::Language(other))
    };
    let url_state = kiosk.cloned().unwrap_or_else(|| UrlState {
        language: Some(language),
        is_flipped: entry.is_flipped,
        ..history.screen.url_state()
    });
    View {
        url_fragment: url_state.to_string(),
        entry_id: entry.id,
        undone_id: history.undone_id(),
        route: entry.route.name(),
        lang: language.code(),
        title: context.translate(Message::PageTitle),
        tabs_label: context.translate(Message::NavigationLabel),
        tabs: Route::TABS
            .into_iter()
            .filter(|route| kiosk.is_none() || route.is_allowed_in_kiosk())
            .map(build_tab)
            .collect(),
        more_label: context.translate(Message::MoreTitle),
        sound: context
            .build_button("sound", Message::Sound, Action::ToggleSound)
            .with_pressed(has_sound),
        languages: Language::ALL
            .into_iter()
            .filter(|&other| other != language)
            .map(build_language_button)
            .collect(),
        notices: context.notices.clone(),
        idle_seconds: kiosk.and_then(|state| state.kiosk),
        is_idle,
        max_file_size: MAX_FILE_SIZE,
        progress: kiosk.is_none().then(|| context.progress.to_string()),
        session: kiosk.is_none().then(|| format!("{}\n{}", context.name, history.serialize())),
        screen,
    }
}

/// Removes every control that could give a visitor access to the kiosk's computer.
fn restrict_to_kiosk(screen: &mut ScreenView, is_idle: bool, context: &Context) {
    let is_allowed = |button: &Button| !is_idle && button.action.is_allowed_in_kiosk();
    screen.actions.retain(is_allowed);
    screen.secondary_actions.retain(is_allowed);
    screen.settings.retain(|setting| matches!(setting, Setting::Menu(_)));
    if is_idle && let ScreenBody::Watch { replay } = &mut screen.body {
        screen.task = context.translate(Message::TouchToPlay);
        replay.moves = None;
    }
}
