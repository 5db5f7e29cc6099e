//! Buffers the PGN and JSON output of `annotate`, to write many games per system call.

use std::io::{self, Write};

use ajedrecista::i18n::{Language, Message};
use anyhow::{Result, bail};

use super::appender::PgnAppender;

/// Buffered PGN bytes that trigger a flush.
const FLUSH_THRESHOLD: usize = 128 << 10;

pub struct OutputBuffer {
    destination: Destination,
    prints_json: bool,
    language: Language,
    pgn: String,
    json: String,
    /// Games added from the current input file. `saved_count` of them have been appended.
    game_count: usize,
    saved_count: usize,
    pub stdout_error: Option<io::Error>,
}

enum Destination {
    Stdout,
    Appender(PgnAppender),
    /// An append failed, so the remaining games go to stdout, unless `prints_json` is set.
    Failed {
        quoted_path: String,
        cause: io::Error,
    },
}

impl OutputBuffer {
    pub fn new(appender: Option<PgnAppender>, prints_json: bool, language: Language) -> Self {
        Self {
            destination: appender.map_or(Destination::Stdout, Destination::Appender),
            prints_json,
            language,
            pgn: String::new(),
            json: String::new(),
            game_count: 0,
            saved_count: 0,
            stdout_error: None,
        }
    }

    /// Whether any output still accepts games. The `--pgn` file does even if stdout is closed.
    pub fn has_destination(&self) -> bool {
        match self.destination {
            Destination::Appender(_) => true,
            Destination::Failed { .. } if self.prints_json => false,
            Destination::Stdout | Destination::Failed { .. } => self.stdout_error.is_none(),
        }
    }

    /// Buffers `text`, and flushes at [`FLUSH_THRESHOLD`].
    pub fn add_text(&mut self, text: &str) {
        self.pgn.push_str(text);
        if self.pgn.len() >= FLUSH_THRESHOLD {
            self.flush();
        }
    }

    pub fn add_game(&mut self, game: &str, json: Option<String>) {
        self.game_count += 1;
        self.json.extend(json.map(|line| line + "\n"));
        self.add_text(game);
    }

    /// Flushes at the end of an input file. The error names its first game that was not appended.
    pub fn finish_file(&mut self) -> Result<()> {
        self.flush();
        let first_unsaved = self.saved_count + 1;
        (self.game_count, self.saved_count) = (0, 0);
        if let Destination::Failed { quoted_path: file, cause } = &self.destination {
            bail!(self.language.translate(Message::GamesNotAdded {
                first: first_unsaved,
                file,
                cause: &cause.to_string()
            }));
        }
        Ok(())
    }

    /// Appends the PGN first, so that a JSON line is printed only for a game that was saved.
    fn flush(&mut self) {
        if let Destination::Appender(appender) = &mut self.destination
            && !self.pgn.is_empty()
        {
            if let Err(cause) = appender.append(&self.pgn) {
                self.destination =
                    Destination::Failed { quoted_path: appender.quoted_path.clone(), cause };
                self.json.clear();
            } else {
                self.saved_count = self.game_count;
                self.pgn.clear();
            }
        }
        if self.stdout_error.is_none() {
            let output = if self.prints_json { &self.json } else { &self.pgn };
            let mut stdout = io::stdout().lock();
            self.stdout_error =
                stdout.write_all(output.as_bytes()).and_then(|()| stdout.flush()).err();
        }
        self.pgn.clear();
        self.json.clear();
    }
}
