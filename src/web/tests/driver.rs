//! Drives the page's logic without a browser.

use std::collections::HashSet;

use crate::web::action::Action;
use crate::web::app::App;
use crate::web::screens::PgnFile;
use crate::web::view::{
    Button, Cell, Diagram, Effect, Menu, ReplayView, RuleEditorView, RuleList, ScreenBody, View,
};

pub const ENDING: &str = "1k6/7R/4K3/8/8/8/8/8_w_-_-_0_16";
pub const MATE_IN_TWO: &str = "k7/7R/2K5/8/8/8/8/8_w_-_-_0_1";
pub const GAMES: &str = include_str!("../../../tests/data/games.pgn");

pub struct PageDriver {
    pub app: App,
    pub view: View,
    /// The side effect of the last action.
    pub effect: Option<Effect>,
    /// The browser's history, as entry ids and fragments, and the index of the current entry.
    history: Vec<(u32, String)>,
    history_index: usize,
    /// The seed of `app`. Each load of the page has another, as in a browser.
    seed: u32,
}

pub fn open_page(link: &str) -> PageDriver {
    PageDriver::with_languages("en-GB", link)
}

impl PageDriver {
    pub fn with_languages(languages: &str, link: &str) -> Self {
        Self::load(1912, languages, link, "", "", None)
    }

    fn load(
        seed: u32,
        languages: &str,
        link: &str,
        progress: &str,
        session: &str,
        entry_id: Option<u32>,
    ) -> Self {
        let mut app = App::new(seed, languages, progress, session);
        app.open_url(link, entry_id, progress);
        let history = vec![(0, String::new())];
        let mut page =
            Self { view: app.render(), app, effect: None, history, history_index: 0, seed };
        page.render(true);
        page
    }

    /// Finishes any background work, renders, and updates the history as `history.ts` does.
    fn render(&mut self, is_navigation: bool) -> &mut Self {
        while self.app.run_work_slice() {}
        self.view = self.app.render();
        let entry_id = self.history[self.history_index].0;
        if !is_navigation && entry_id != self.view.entry_id && Some(entry_id) != self.view.undone_id
        {
            self.push_history_entry();
        }
        self.history[self.history_index] = self.history_entry();
        self
    }

    fn push_history_entry(&mut self) {
        self.history_index += 1;
        self.history.truncate(self.history_index);
        self.history.push(self.history_entry());
    }

    /// Sends a control's name and value, as the script does.
    #[track_caller]
    pub fn send(&mut self, name: &str, value: Option<&str>) -> &mut Self {
        self.dispatch(&self.view.resolve_action(name, value).unwrap());
        let names: HashSet<_> = self.view.buttons().map(|button| &button.name).collect();
        assert_eq!(names.len(), self.view.buttons().count(), "two buttons share a name");
        self
    }

    pub fn dispatch(&mut self, action: &Action) -> &mut Self {
        self.effect = self.app.dispatch(action.clone());
        self.render(false)
    }

    /// Goes back or forward to an earlier view, as the browser does.
    pub fn restore_entry(&mut self, (entry_id, fragment): &(u32, String)) -> &mut Self {
        self.app.restore_entry(*entry_id, fragment);
        self.render(true)
    }

    pub fn go_back(&mut self) -> &mut Self {
        self.history_index -= 1;
        self.restore_entry(&self.history[self.history_index].clone())
    }

    pub fn go_forward(&mut self) -> &mut Self {
        self.history_index += 1;
        self.restore_entry(&self.history[self.history_index].clone())
    }

    /// Types an address in this tab.
    pub fn open_link(&mut self, link: &str) -> &mut Self {
        self.app.open_url(link, None, self.view.progress.as_deref().unwrap_or_default());
        self.push_history_entry();
        self.render(true)
    }

    /// Opens `link` in another tab of the same device.
    pub fn open_in_new_tab(&self, link: &str) -> Self {
        Self::load(self.seed + 1, "en", link, self.view.progress.as_ref().unwrap(), "", None)
    }

    /// Opens this tab's address on another device.
    pub fn open_link_elsewhere(&self) -> Self {
        open_page(&self.view.url_fragment)
    }

    /// What the browser's history holds of the view.
    pub fn history_entry(&self) -> (u32, String) {
        (self.view.entry_id, self.view.url_fragment.clone())
    }

    pub fn reload(&self) -> Self {
        let View { url_fragment, progress, session, entry_id, .. } = &self.view;
        let [progress, session] =
            [progress, session].map(|text| text.as_deref().unwrap_or_default());
        let mut page =
            Self::load(self.seed + 1, "en", url_fragment, progress, session, Some(*entry_id));
        (page.history, page.history_index) = (self.history.clone(), self.history_index);
        page.render(true);
        page
    }

    pub fn find_button(&self, label: &str) -> Option<&Button> {
        self.view.buttons().find(|button| button.label == label)
    }

    #[track_caller]
    pub fn press(&mut self, label: &str) -> &mut Self {
        let button =
            self.find_button(label).unwrap_or_else(|| panic!("there is no button {label}"));
        assert!(!button.disabled, "{label} is disabled");
        self.send(&button.name.clone(), None)
    }

    #[track_caller]
    pub fn menu(&self, name: &str) -> &Menu {
        self.view.find_menu(name).unwrap()
    }

    #[track_caller]
    pub fn select_option(&mut self, menu: &str, value: &str) -> &mut Self {
        self.send(menu, Some(value))
    }

    /// Drags pieces, as in `e1d2 d2d3`.
    pub fn play(&mut self, moves: &str) -> &mut Self {
        for squares in moves.split(' ') {
            self.send("board", Some(squares));
        }
        self
    }

    pub fn load_file(&mut self, file: impl AsRef<[u8]>) -> &mut Self {
        self.load_files(&[("", file)])
    }

    pub fn load_files(&mut self, files: &[(&str, impl AsRef<[u8]>)]) -> &mut Self {
        let files = files.iter().map(|(name, bytes)| (name.to_string(), bytes.as_ref().into()));
        self.load_raw_files(
            files.map(|(name, bytes)| PgnFile::User { name, bytes: Some(bytes) }).collect(),
        )
    }

    pub fn load_raw_files(&mut self, files: Vec<PgnFile>) -> &mut Self {
        self.app.load_files(files);
        self.render(false)
    }

    pub fn export_pgn(&mut self) -> String {
        crate::text::normalize_whitespace(&self.app.export_pgn("2027.01.02"))
    }

    pub fn messages(&self) -> String {
        let messages = self.view.screen.messages.iter();
        let lines: Vec<_> =
            messages.map(|message| format!("{} {}", message.prefix, message.text)).collect();
        crate::text::normalize_whitespace(&lines.join(" "))
    }

    pub fn notices(&self) -> String {
        let mut all = self.view.notices.clone();
        if let ScreenBody::Review { notices, details, .. } = &self.view.screen.body {
            all.extend(notices.iter().chain(details).cloned());
        }
        all.join(" ")
    }

    pub fn replay(&self) -> &ReplayView {
        self.view.screen.body.replay().unwrap()
    }

    pub fn diagram(&self) -> &Diagram {
        if let ScreenBody::Lesson { board, .. } = &self.view.screen.body {
            board
        } else {
            &self.replay().board
        }
    }

    pub fn rules(&self) -> &RuleList {
        let rules = if let ScreenBody::Lesson { rules, .. } = &self.view.screen.body {
            rules
        } else {
            &self.replay().rules
        };
        rules.as_ref().unwrap()
    }

    pub fn comparison(&self) -> &[[String; 2]] {
        let ScreenBody::Explain { comparison, .. } = &self.view.screen.body else {
            panic!("Explain is not displayed")
        };
        &comparison.items
    }

    pub fn editor(&self) -> &RuleEditorView {
        let ScreenBody::Workshop { editor } = &self.view.screen.body else {
            panic!("the Workshop is not displayed")
        };
        editor
    }

    /// The names of the rows in the Workshop's list.
    pub fn row_names(&self) -> String {
        self.editor().rows.items.iter().map(|row| &*row.name).collect::<Vec<_>>().join(" ")
    }

    /// The pieces' part of the FEN on the board.
    pub fn board(&self) -> String {
        self.diagram().fen.split(' ').next().unwrap().into()
    }

    pub fn cell(&self, square: &str) -> &Cell {
        let cells = &self.diagram().cells;
        cells.iter().find(|cell| cell.square == square).unwrap()
    }

    /// How many squares have a class.
    pub fn count_cells(&self, class: &str) -> usize {
        let cells = &self.diagram().cells;
        cells.iter().filter(|cell| cell.classes.contains(&class)).count()
    }

    pub fn count_lit_lamps(&self) -> usize {
        let ScreenBody::Lesson { lamps: Some(lamps), .. } = &self.view.screen.body else {
            panic!("Play is not displayed")
        };
        lamps.lit.iter().filter(|&&lit| lit).count()
    }

    #[track_caller]
    pub fn assert_shows(&mut self, expected: &str) -> &mut Self {
        let visible_text =
            format!("{} | {} | {}", self.notices(), self.view.screen.task, self.messages());
        assert!(visible_text.contains(expected), "{expected:?} is not in:\n{visible_text}");
        self
    }
}
