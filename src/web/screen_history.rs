//! The store of every screen that is or was open in one browser tab.
//!
//! Leaving or replacing a screen keeps it, so that a tab, Undo, Back or Forward finds its latest
//! state. The store serialises to text, which the script keeps across a reload.

use std::fmt::Write;
use std::mem;

use super::context::Context;
use super::route::Route;
use super::screens::Screen;
use super::url_state::UrlState;

/// Maximum inactive screens of one route. Browsers keep about as many history entries.
const MAX_SCREENS: usize = 50;
/// The same for Review, where one screen may take a hundred megabytes.
const MAX_REVIEW_SCREENS: usize = 2;

/// The identity of one opening of a screen.
#[derive(Clone, Copy)]
pub struct HistoryEntry {
    /// The value that the browser's history entries hold for this screen.
    pub id: u32,
    pub route: Route,
    /// Whether the user has flipped the board.
    pub is_flipped: bool,
    /// The screen of the same route that this one replaced, and that Undo restores.
    replaced_id: Option<u32>,
}

struct InactiveScreen {
    entry: HistoryEntry,
    /// The screen's `session_state`, formatted.
    fragment: String,
    /// `None` after a reload, until the screen is needed.
    screen: Option<Screen>,
}

pub struct ScreenHistory {
    /// The displayed screen.
    pub screen: Screen,
    pub entry: HistoryEntry,
    /// The other screens, least recently displayed first.
    inactive: Vec<InactiveScreen>,
    /// For each screen that Undo discarded, its id and that of the screen that Undo restored.
    redirects: Vec<(u32, u32)>,
}

impl ScreenHistory {
    /// Restores the output of [`Self::serialize`], which may be empty. Story is displayed until
    /// another screen is opened.
    pub fn new(text: &str, context: &mut Context) -> Self {
        let id = context.rng.u32(..);
        let mut history = Self {
            screen: Screen::Story,
            entry: HistoryEntry { id, route: Route::Story, is_flipped: false, replaced_id: None },
            inactive: Vec::new(),
            redirects: Vec::new(),
        };
        for line in text.lines() {
            let mut fields = line.split(' ');
            let mut next_id = || fields.next()?.parse().ok();
            match (next_id(), next_id(), fields.next()) {
                (Some(id), Some(target_id), None) => history.redirects.push((id, target_id)),
                (Some(id), replaced_id, Some(fragment)) => {
                    let UrlState { route, is_flipped, .. } =
                        UrlState::parse(fragment, context.language).0;
                    let entry = HistoryEntry { id, route, is_flipped, replaced_id };
                    history.inactive.push(InactiveScreen {
                        entry,
                        fragment: fragment.into(),
                        screen: None,
                    });
                }
                _ => {}
            }
        }
        history
    }

    /// Writes a line `id restored_id` for each redirect, and `id replaced_id fragment` for each screen.
    pub fn serialize(&self) -> String {
        let mut text = String::new();
        for (id, target_id) in &self.redirects {
            let _ = writeln!(text, "{id} {target_id}");
        }
        let current_fragment = format_fragment(&self.screen, self.entry);
        let screens = self.inactive.iter().map(|inactive| (inactive.entry, &inactive.fragment));
        for (entry, fragment) in screens.chain([(self.entry, &current_fragment)]) {
            let replaced_id = entry.replaced_id.map_or_default(|id| id.to_string());
            let _ = writeln!(text, "{} {replaced_id} {fragment}", entry.id);
        }
        text
    }

    /// The entry of `route` that was displayed last.
    pub fn find_latest(&self, route: Route) -> Option<HistoryEntry> {
        let entries = self.inactive.iter().map(|inactive| inactive.entry);
        entries.chain([self.entry]).rfind(|entry| entry.route == route)
    }

    /// The id of the screen that Undo restores, if it is still stored.
    pub fn replaced_id(&self) -> Option<u32> {
        self.entry.replaced_id.filter(|&id| self.find_inactive(id).is_some())
    }

    /// The id of the last screen that Undo discarded in favour of the displayed one.
    pub fn undone_id(&self) -> Option<u32> {
        self.redirects
            .last()
            .filter(|redirect| redirect.1 == self.entry.id)
            .map(|redirect| redirect.0)
    }

    /// Calls `visit` on the screen with this `id`, displayed or not, and stores any change to it.
    pub fn with_screen<T>(
        &mut self,
        id: u32,
        context: &mut Context,
        visit: impl FnOnce(&mut Screen, &mut Context) -> T,
    ) -> Option<T> {
        if id == self.entry.id {
            return Some(visit(&mut self.screen, context));
        }
        let index = self.find_inactive(id)?;
        let inactive = &mut self.inactive[index];
        let mut screen = inactive.take_screen(context);
        let result = visit(&mut screen, context);
        *inactive = InactiveScreen::new(screen, inactive.entry);
        Some(result)
    }

    /// Displays the screen with this `id`, or the one that Undo restored in its place. Returns
    /// whether it is still stored.
    pub fn activate(&mut self, id: u32, context: &mut Context) -> bool {
        let follow = |id, &(from, to): &(u32, u32)| if id == from { to } else { id };
        let id = self.redirects.iter().fold(id, follow);
        if let Some(index) = self.find_inactive(id) {
            let is_latest = self
                .find_latest(self.inactive[index].entry.route)
                .is_some_and(|latest| latest.id == id);
            let mut inactive = self.inactive.remove(index);
            let mut screen = inactive.take_screen(context);
            if !is_latest {
                self.carry_over(&mut screen, inactive.entry.route, context);
            }
            self.display(screen, inactive.entry);
        }
        self.entry.id == id
    }

    /// Displays a new screen. The last one of its route is kept for Undo if it has user changes, and
    /// otherwise is overwritten.
    pub fn push_screen(&mut self, mut screen: Screen, context: &mut Context) {
        let route = screen.url_state().route;
        let mut entry =
            HistoryEntry { id: context.rng.u32(..), route, is_flipped: false, replaced_id: None };
        if let Some(latest) = self.find_latest(route) {
            self.carry_over(&mut screen, route, context);
            entry = match self.with_screen(latest.id, context, |old, _| old.has_user_changes()) {
                Some(true) => HistoryEntry { id: entry.id, replaced_id: Some(latest.id), ..latest },
                _ => latest,
            };
        }
        self.display(screen, entry);
        let max_count = if route == Route::Review { MAX_REVIEW_SCREENS } else { MAX_SCREENS };
        let has_route = |inactive: &InactiveScreen| inactive.entry.route == route;
        if self.inactive.iter().filter(|inactive| has_route(inactive)).count() > max_count
            && let Some(oldest) = self.inactive.iter().position(has_route)
        {
            self.inactive.remove(oldest);
        }
    }

    /// Restores the screen that the displayed one replaced. The displayed one is discarded, so that
    /// Back cannot return to it.
    pub fn undo(&mut self, context: &mut Context) {
        let (id, Some(replaced_id)) = (self.entry.id, self.replaced_id()) else { return };
        self.activate(replaced_id, context);
        self.inactive.pop();
        if self.redirects.len() == MAX_SCREENS {
            self.redirects.remove(0);
        }
        self.redirects.push((id, replaced_id));
    }

    fn find_inactive(&self, id: u32) -> Option<usize> {
        self.inactive.iter().position(|inactive| inactive.entry.id == id)
    }

    /// Tells `screen`, which is not in the store, which screen of `route` the user saw last.
    fn carry_over(&mut self, screen: &mut Screen, route: Route, context: &mut Context) {
        if let (Screen::Workshop(workshop), Some(latest)) = (screen, self.find_latest(route)) {
            self.with_screen(latest.id, context, |previous, _| {
                if let Screen::Workshop(previous) = previous {
                    workshop.follow(previous);
                }
            });
        }
    }

    fn display(&mut self, screen: Screen, entry: HistoryEntry) {
        let previous =
            (mem::replace(&mut self.screen, screen), mem::replace(&mut self.entry, entry));
        self.inactive.push(InactiveScreen::new(previous.0, previous.1));
        self.inactive.retain(|inactive| inactive.entry.id != entry.id);
    }
}

impl InactiveScreen {
    fn new(screen: Screen, entry: HistoryEntry) -> Self {
        Self { entry, fragment: format_fragment(&screen, entry), screen: Some(screen) }
    }

    fn take_screen(&mut self, context: &mut Context) -> Screen {
        self.screen.take().unwrap_or_else(|| {
            Screen::open(&UrlState::parse(&self.fragment, context.language).0, context)
        })
    }
}

fn format_fragment(screen: &Screen, entry: HistoryEntry) -> String {
    UrlState { is_flipped: entry.is_flipped, ..screen.session_state() }.to_string()
}
