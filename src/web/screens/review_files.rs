//! Imports PGN files, one game per call so that the page stays responsive.

use std::io::Cursor;
use std::ops::Range;
use std::rc::Rc;

use crate::Engine;
use crate::i18n::{Language, Message};
use crate::pgn::{AnnotateOptions, Annotator, Entry, FileReport, ReviewedGame};
use crate::text::quote;
use crate::web::code_pages::{CODE_PAGES, decode};

#[derive(Clone)]
pub enum PgnFile {
    /// `name` is empty for pasted text, and `bytes` is `None` if the browser could not read the file.
    User { name: String, bytes: Option<Rc<[u8]>> },
    /// A game for a user who has no file. Its players are named in the page's language.
    Sample,
}

/// One pass over a set of files.
#[derive(Default)]
pub struct PgnImport {
    pub files: Vec<PgnFile>,
    pub options: AnnotateOptions,
    /// The index in [`CODE_PAGES`] of the selected code page.
    pub code_page: Option<usize>,
    pub has_used_code_page: bool,
    has_replaced_bytes: bool,
    /// How many of the files have been read, and how many games they listed.
    finished_count: usize,
    finished_game_count: usize,
    /// The annotator of the current file.
    annotator: Option<Annotator<Cursor<Rc<[u8]>>>>,
    pub annotated: String,
    /// The games that come to this endgame.
    pub games: Vec<ListedGame>,
    pub broken_games: Vec<String>,
    pub stray_texts: Vec<String>,
    /// The errors of the files that listed some games.
    pub file_errors: Vec<String>,
    /// Each reason why a file listed no game, with the indices of all such files.
    failures: Vec<(String, Vec<usize>)>,
}

pub struct ListedGame {
    /// The game's file, its number there, and its players.
    pub name: String,
    /// The line for a coach, if the game was saved from a lesson.
    pub homework: Option<String>,
    /// The game's byte range in `annotated`.
    text_range: Range<usize>,
}

impl PgnImport {
    pub fn new(files: Vec<PgnFile>, options: AnnotateOptions, code_page: Option<usize>) -> Self {
        let options = AnnotateOptions { terminate_entries: files.len() > 1, ..options };
        let mut import = Self { files, options, code_page, ..Self::default() };
        import.open_next_file();
        import
    }

    /// The number of games read from the current file. `None` once every file is read.
    pub fn progress(&self) -> Option<usize> {
        self.annotator.as_ref().map(Annotator::game_count)
    }

    /// Reads one more entry. Returns it if it is a game that is now the last of the list.
    pub fn advance(&mut self, engine: &mut Engine) -> Option<ReviewedGame> {
        let (annotator, language) = (self.annotator.as_mut()?, self.options.language);
        let (file, start) = (&self.files[self.finished_count], self.annotated.len());
        match annotator.next_until_error(engine, &mut self.annotated) {
            Some(Entry::Game(game)) => {
                self.broken_games
                    .extend(game.notices.iter().map(|notice| prefix_names([file], notice)));
                game.endgame.start_position()?;
                let [white, black] = game.players();
                let name = format!("{}. {white:.40} – {black:.40}", annotator.game_count());
                let name = if self.files.len() > 1 { prefix_names([file], &name) } else { name };

                let homework =
                    game.attempt_record().map(|attempt| language.format_attempt(&attempt));
                self.games.push(ListedGame {
                    name,
                    homework,
                    text_range: start..self.annotated.len(),
                });
                return Some(game);
            }
            Some(Entry::Text(notice)) => {
                self.stray_texts.extend(notice.map(|notice| prefix_names([file], &notice)));
            }
            None => {
                let report = annotator.report();
                self.finish_file(report);
            }
        }
        None
    }

    fn finish_file(&mut self, report: FileReport) {
        let (index, language) = (self.finished_count, self.options.language);
        if self.games.len() > self.finished_game_count {
            self.file_errors
                .extend(report.error.map(|error| prefix_names([&self.files[index]], &error)));
            self.has_replaced_bytes |= report.has_replaced_bytes;
        } else {
            let cause = report.error.unwrap_or_else(|| {
                language.translate(match self.files[index] {
                    PgnFile::User { bytes: None, .. } => Message::Unreadable,
                    _ if report.is_empty => Message::NothingToRead,
                    _ => Message::NoEndgame,
                })
            });
            match self.failures.iter_mut().find(|failure| failure.0 == cause) {
                Some((_, indices)) => indices.push(index),
                None => self.failures.push((cause, vec![index])),
            }
        }
        self.has_used_code_page |= report.has_used_code_page;
        (self.finished_count, self.finished_game_count) = (index + 1, self.games.len());
        self.open_next_file();
    }

    /// One notice for each reason why a file listed no game, naming every such file.
    pub fn format_failures(&self) -> Vec<String> {
        let format = |(cause, indices): &(String, Vec<usize>)| {
            prefix_names(indices.iter().map(|&index| &self.files[index]), cause)
        };
        self.failures.iter().map(format).collect()
    }

    /// One notice for all the files, if a code page was assumed or does not fit.
    pub fn format_encoding_notice(&self) -> Option<String> {
        let message = match self.code_page {
            None => (self.has_used_code_page && !self.games.is_empty())
                .then_some(Message::AssumedEncoding(CODE_PAGES[0].name)),
            Some(index) => {
                self.has_replaced_bytes.then_some(Message::ReplacedBytes(CODE_PAGES[index].name))
            }
        };
        Some(self.options.language.translate(message?))
    }

    /// Reviews one of the listed games again, since only its text is kept.
    pub fn load_game(&self, index: usize, engine: &mut Engine) -> Option<ReviewedGame> {
        let text = self.annotated[self.games.get(index)?.text_range.clone()].as_bytes();
        match self.annotator(text.into()).next(engine, &mut String::new()) {
            Ok(Some(Entry::Game(game))) => Some(game),
            _ => None,
        }
    }

    fn open_next_file(&mut self) {
        let next = self.files.get(self.finished_count);
        self.annotator = next.map(|file| self.annotator(file.read(self.options.language)));
    }

    fn annotator(&self, bytes: Rc<[u8]>) -> Annotator<Cursor<Rc<[u8]>>> {
        let code_page = CODE_PAGES[self.code_page.unwrap_or(0)].name;
        Annotator::new(Cursor::new(bytes), self.options, move |bytes| decode(code_page, bytes))
    }
}

impl PgnFile {
    /// The file's contents, transcoded to UTF-8 if a byte-order mark says that they are UTF-16.
    fn read(&self, language: Language) -> Rc<[u8]> {
        let Self::User { bytes, .. } = self else {
            let [white, black] =
                [Message::SamplePupil, Message::LoneKing].map(|name| language.translate(name));
            let moves = include_str!("sample.pgn");
            return format!("[White \"{white}\"]\n[Black \"{black}\"]\n{moves}").as_bytes().into();
        };
        let bytes = bytes.clone().unwrap_or_default();
        let encoding = match bytes[..] {
            [0xff, 0xfe, ..] => "utf-16le",
            [0xfe, 0xff, ..] => "utf-16be",
            _ => return bytes,
        };
        decode(encoding, &bytes).as_bytes().into()
    }

    /// The bytes that the user supplied. `None` for the sample.
    pub fn raw_bytes(&self) -> Option<&[u8]> {
        match self {
            Self::User { bytes, .. } => Some(bytes.as_deref().unwrap_or_default()),
            Self::Sample => None,
        }
    }
}

/// Prefixes `message` with the names of those of `files` that have one.
fn prefix_names<'a>(files: impl IntoIterator<Item = &'a PgnFile>, message: &str) -> String {
    let quote_name = |file: &PgnFile| match file {
        PgnFile::User { name, .. } if !name.is_empty() => Some(quote(name)),
        _ => None,
    };
    let names: Vec<String> = files.into_iter().filter_map(quote_name).collect();
    if names.is_empty() { message.into() } else { format!("{}: {message}", names.join(", ")) }
}
