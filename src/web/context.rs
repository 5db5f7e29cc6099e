//! The state and services that all screens share.

use shakmaty::{Chess, Position};

use super::url_state::format_input;
use super::view::Effect;
use crate::Engine;
use crate::engine::analysis::start_positions::random_positions;
use crate::i18n::{Language, Message};
use crate::lesson::{Input, Progress};
use crate::text::quote;

pub struct Context {
    pub engine: Engine,
    pub language: Language,
    /// The user's progress in the course.
    pub progress: Progress,
    /// The name for saved games, as this tab shows it. That in `progress` is the default for a new tab.
    pub name: String,
    pub rng: fastrand::Rng,
    /// Error messages about the last input.
    pub notices: Vec<String>,
    /// The side effect of the last input, for the browser to perform.
    pub effect: Option<Effect>,
}

impl Context {
    pub fn new(seed: u32, language: Language) -> Self {
        Self {
            engine: Engine::without_tables(),
            language,
            progress: Progress::default(),
            name: String::new(),
            rng: fastrand::Rng::with_seed(seed.into()),
            notices: Vec::new(),
            effect: None,
        }
    }

    pub fn translate(&self, message: Message) -> String {
        self.language.translate(message)
    }

    pub fn set_name(&mut self, name: &str) {
        // The session store has the name on one line.
        self.name = name.replace('\n', " ");
        self.progress.name.clone_from(&self.name);
    }

    /// Erases the progress, the help and the name.
    pub fn erase_progress(&mut self) {
        (self.progress, self.name) = Default::default();
    }

    /// Adds the notice for a link's `input` that cannot be applied.
    pub fn add_invalid_move_notice(&mut self, input: Input) {
        self.add_notice(Message::InvalidLinkValue {
            key: "moves",
            value: &quote(&format_input(input)),
        });
    }

    pub fn add_notice(&mut self, message: Message) {
        self.notices.push(self.translate(message));
    }

    /// Requests a spoken announcement if `position` is check or mate.
    pub fn announce_check(&mut self, position: &Chess) {
        if position.is_check() {
            let message =
                if position.is_checkmate() { Message::SpokenMate } else { Message::SpokenCheck };
            self.effect = Some(Effect::Announce(self.translate(message)));
        }
    }

    /// A random position. With `mate_in`, one in which perfect play needs that many moves.
    pub fn random_start(&mut self, mate_in: Option<u8>) -> Chess {
        self.engine
            .filter_by_dtm(mate_in, random_positions(self.rng.u64(..)))
            .next()
            .unwrap_or_default()
    }
}
