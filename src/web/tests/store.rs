//! Random sequences of moves, Undo, tabs, reloads, Back and Forward, checked against a model.

use super::driver::{PageDriver, open_page};
use crate::web::view::ScreenBody;

const TABS: [&str; 5] = ["Play", "Predict", "Explain", "Workshop", "Story"];

/// What the user sees of a screen: its route, and its board or its list.
fn take_snapshot(page: &PageDriver) -> String {
    let content = match &page.view.screen.body {
        ScreenBody::Story { .. } => String::new(),
        ScreenBody::Workshop { .. } => page.row_names(),
        _ => page.diagram().fen.clone(),
    };
    format!("{} {content}", page.view.route)
}

struct ModelScreen {
    tab: &'static str,
    /// The first snapshot, and the one after each move that stands.
    snapshots: Vec<String>,

    replaced: Option<usize>,
    is_undone: bool,
}

#[derive(Default)]
struct Model {
    screens: Vec<ModelScreen>,
    /// The indices of the screens, in the order in which they were displayed.
    displayed: Vec<usize>,
    /// The browser's history, as screen indices, and the entries that Forward leads to.
    back_stack: Vec<usize>,
    forward_stack: Vec<usize>,
}

impl Model {
    fn current(&mut self) -> &mut ModelScreen {
        &mut self.screens[*self.back_stack.last().unwrap()]
    }

    /// Displays a screen in a new history entry.
    fn push(&mut self, index: usize) {
        if self.back_stack.last() != Some(&index) {
            self.forward_stack.clear();
            self.back_stack.push(index);
            self.displayed.push(index);
        }
    }

    /// Displays a screen in the current history entry. An undone screen gives way to its predecessor.
    fn replace(&mut self, mut index: usize) {
        while self.screens[index].is_undone {
            index = self.screens[index].replaced.unwrap();
        }
        *self.back_stack.last_mut().unwrap() = index;
        self.displayed.push(index);
    }

    fn add_screen(&mut self, tab: &'static str, snapshot: String, replaced: Option<usize>) {
        self.screens.push(ModelScreen {
            tab,
            snapshots: vec![snapshot],
            replaced,
            is_undone: false,
        });
        self.push(self.screens.len() - 1);
    }

    fn press_tab(&mut self, page: &mut PageDriver, tab: &'static str) {
        page.press(tab);
        match self.displayed.iter().rfind(|&&index| self.screens[index].tab == tab) {
            Some(&index) => self.push(index),
            None => self.add_screen(tab, take_snapshot(page), None),
        }
    }

    fn play_move(&mut self, page: &mut PageDriver, rng: &mut fastrand::Rng) {
        if let ScreenBody::Lesson { board, .. } = &page.view.screen.body
            && let Some(squares) = rng.choice(&board.targets)
        {
            page.play(&squares.concat());
            self.current().snapshots.push(take_snapshot(page));
        }
    }

    /// Starts a game, changes the list or changes the position.
    fn replace_screen(&mut self, page: &mut PageDriver, rng: &mut fastrand::Rng) {
        let (tab, before) = (self.current().tab, take_snapshot(page));
        match tab {
            "Story" => return,
            "Explain" => page.select_option("rook", "black"),
            "Workshop" => {
                page.select_option(["1", "2", "3"][rng.usize(..3)], ["top", "out"][rng.usize(..2)])
            }
            _ => page.press("New game"),
        };
        // A change that changes nothing opens no screen.
        let snapshot = take_snapshot(page);
        if snapshot != before {
            self.add_screen(tab, snapshot, self.back_stack.last().copied());
        }
    }

    fn undo(&mut self, page: &mut PageDriver) {
        let replaced = self.current().replaced.filter(|&index| !self.screens[index].is_undone);
        if self.current().snapshots.len() > 1 {
            self.current().snapshots.pop();
        } else if let Some(index) = replaced {
            self.current().is_undone = true;
            self.replace(index);
        } else {
            return assert!(page.find_button("Undo").is_none_or(|button| button.disabled));
        }
        page.press("Undo");
    }

    fn go_back(&mut self, page: &mut PageDriver) {
        if self.back_stack.len() > 1 {
            self.forward_stack.extend(self.back_stack.pop());
            self.replace(*self.back_stack.last().unwrap());
            page.go_back();
        }
    }

    fn go_forward(&mut self, page: &mut PageDriver) {
        if let Some(index) = self.forward_stack.pop() {
            self.back_stack.push(index);
            self.replace(index);
            page.go_forward();
        }
    }
}

#[test]
fn random_navigation_matches_model() {
    for seed in 0..24 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (mut page, mut model) = (open_page(""), Model::default());
        model.add_screen("Play", take_snapshot(&page), None);
        for step in 0..100 {
            match rng.u8(..16) {
                0..3 => model.press_tab(&mut page, rng.choice(TABS).unwrap()),
                3..7 => model.play_move(&mut page, &mut rng),
                7..9 => model.replace_screen(&mut page, &mut rng),
                9..11 => model.undo(&mut page),
                11..14 => model.go_back(&mut page),
                14 => model.go_forward(&mut page),
                _ => page = page.reload(),
            }
            assert_eq!(
                Some(&take_snapshot(&page)),
                model.current().snapshots.last(),
                "seed {seed}, step {step}"
            );
        }
        assert_eq!(take_snapshot(&page.open_link_elsewhere()), take_snapshot(&page), "seed {seed}");
    }
}
