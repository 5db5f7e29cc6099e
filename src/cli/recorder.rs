//! Saves lessons. A game is autosaved to a draft while it can change, and is appended to the PGN
//! file at the next game, at exit, or on a signal.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ajedrecista::i18n::{Language, Message};
use ajedrecista::lesson::{Goal, Lesson};
use ajedrecista::pgn::Scoresheet;
use anyhow::{Result, bail};

use super::appender::PgnAppender;
use super::autosave::AutosaveFiles;
use super::console::{print_error, print_stderr};
use super::input::quote_path;
use super::signals;

/// Saves the current game. Its state is shared with the signal handler.
pub struct Recorder(Arc<Mutex<RecorderState>>);

struct RecorderState {
    appender: PgnAppender,
    /// `None` if the PGN file is a pipe or a device.
    autosave: Option<AutosaveFiles>,
    language: Language,
    current_game: CurrentGame,
}

struct CurrentGame {
    date: String,
    id: u32,
    /// `None` until the game has a move worth saving.
    pgn: Option<String>,
    has_draft_failed: bool,
}

impl Recorder {
    /// Opens the PGN file, reports existing drafts, and registers the save on a signal.
    pub fn open(path: &Path, language: Language) -> Result<Self> {
        let appender = PgnAppender::open(path, language)?;
        appender.reject_shared_stdout()?;
        let autosave = appender.regular_file_path().map(AutosaveFiles::for_output);
        if let Some(autosave) = &autosave {
            for path in autosave.list_drafts() {
                let (draft, file) = (&quote_path(&path), &appender.quoted_path);
                print_stderr(&language.translate(if autosave.is_saved(&path) {
                    Message::DraftSaved { draft, file }
                } else {
                    Message::DraftFound { draft, file }
                }));
            }
        }
        let state =
            RecorderState { appender, autosave, language, current_game: CurrentGame::new() };
        let recorder = Self(Arc::new(Mutex::new(state)));
        let signal_recorder = Self(recorder.0.clone());
        signals::set_save_hook(move || {
            let mut state = signal_recorder.lock();
            let save_result = state.finish_game().inspect_err(|error| print_error(error, language));
            // The lock is held to the exit, so that no move starts another draft.
            std::mem::forget(state);
            save_result.is_ok()
        });
        Ok(recorder)
    }

    /// Autosaves the game. A failure to write the draft is reported once per game, and is not fatal.
    pub fn record_game(&self, lesson: &Lesson, user_name: &str) {
        let RecorderState { autosave, language, current_game, .. } = &mut *self.lock();
        // A game that has only the machine's first move is not saved. An attempt at a step or at a
        // mate in N is, even if it failed with no move played.
        let has_target = lesson.mode().goal().is_some_and(|goal| goal != Goal::Method);
        let has_started = has_target && lesson.is_started()
            || !lesson.plies().is_empty() && (lesson.can_undo() || lesson.termination().is_some());
        current_game.pgn = has_started.then(|| {
            Scoresheet::from_lesson(lesson, user_name, *language)
                .export(&current_game.date, current_game.id)
        });
        let Some(autosave) = autosave else { return };
        let path = autosave.path(current_game.id);
        let Some(pgn) = &current_game.pgn else {
            let _ = fs::remove_file(path);
            return;
        };
        if let Err(error) = autosave.write_atomically(&path, pgn)
            && !std::mem::replace(&mut current_game.has_draft_failed, true)
        {
            print_stderr(&language.translate(Message::DraftNotWritten {
                draft: &quote_path(&path),
                cause: &error.to_string(),
            }));
        }
    }

    /// Appends the game to the PGN file and resets the state. On failure it prints the game on
    /// stderr and keeps the draft.
    pub fn finish_game(&self) -> Result<()> {
        self.lock().finish_game()
    }

    fn lock(&self) -> MutexGuard<'_, RecorderState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl RecorderState {
    fn finish_game(&mut self) -> Result<()> {
        let CurrentGame { id, pgn: Some(pgn), .. } =
            std::mem::replace(&mut self.current_game, CurrentGame::new())
        else {
            return Ok(());
        };
        if let Err(error) = self.appender.append(&pgn).and_then(|()| self.appender.sync()) {
            print_stderr(&pgn);
            bail!(self.language.translate(Message::Unsaved {
                file: &self.appender.quoted_path,
                cause: &error.to_string()
            }));
        }
        if let Some(autosave) = &self.autosave {
            let _ = fs::remove_file(autosave.path(id));
        }
        Ok(())
    }
}

impl CurrentGame {
    fn new() -> Self {
        let date = chrono::Local::now().format("%Y.%m.%d").to_string();
        Self { date, id: fastrand::u32(..), pgn: None, has_draft_failed: false }
    }
}
