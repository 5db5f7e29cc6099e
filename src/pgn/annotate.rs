//! Streams a PGN file back out with an annotation on every KRK move.

use std::io::{self, BufRead};

use super::diagnostic::Diagnostic;
use super::endgame::Endgame;
use super::game_annotator::GameAnnotator;
use super::joint::joint;
use super::lexer::{self, TokenKind};
use super::options::AnnotateOptions;
use super::reader::Reader;
use super::replay::replay_game;
use super::review_config::ReviewConfig;
use super::section::Section;
use crate::Engine;
use crate::i18n::{Language, Message};
use crate::text::{normalize_whitespace, quote};

/// Annotates a file, one entry at a time.
///
/// ```
/// use ajedrecista::pgn::{AnnotateOptions, Annotator};
/// use ajedrecista::{Engine, Strategy};
///
/// let file = "[FEN \"6k1/8/6K1/8/8/8/8/R7 w - - 0 1\"]\n\n1. Ra8# 1-0\n";
/// let options = AnnotateOptions { strategy: Some(Strategy::Complete), ..Default::default() };
/// let latin_1 = |bytes: &[u8]| bytes.iter().map(|&byte| char::from(byte)).collect();
/// let mut annotator = Annotator::new(file.as_bytes(), options, latin_1);
/// let (mut engine, mut out) = (Engine::new(), String::new());
/// while annotator.next(&mut engine, &mut out)?.is_some() {}
/// assert!(out.contains("{rule A: "));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Annotator<R> {
    reader: Reader<R>,
    options: AnnotateOptions,
    state: AnnotatorState,
}

/// Counters and flags carried from one entry to the next.
#[derive(Default)]
struct AnnotatorState {
    game_count: usize,
    broken_count: usize,
    has_text: bool,
    is_in_text: bool,
    is_mid_line: bool,
    read_error: Option<io::Error>,
}

/// One section of the input.
pub enum Entry {
    /// A game, which may have parse errors.
    Game(ReviewedGame),
    /// Text outside any game. The first of consecutive text entries carries a notice.
    Text(Option<String>),
}

impl Entry {
    /// The entry's translated warnings and parse errors.
    pub fn notices(&self) -> &[String] {
        match self {
            Self::Game(game) => &game.notices,
            Self::Text(notice) => notice.as_slice(),
        }
    }
}

/// The result for a whole file.
pub struct FileReport {
    /// The translated error: reading failed, some games were broken, or there was text but no game.
    pub error: Option<String>,
    /// Whether any section was decoded with the code page.
    pub has_used_code_page: bool,
    /// Whether some bytes were invalid in the code page too, and became U+FFFD.
    pub has_replaced_bytes: bool,
    /// Whether the file has neither a game nor other text.
    pub is_empty: bool,
}

/// A game's tags and reviewed moves, up to any parse error.
#[derive(Default)]
pub struct ReviewedGame {
    /// The source text of the tag section.
    header: String,
    /// The configuration that the moves were reviewed under.
    pub config: ReviewConfig,
    /// Whether the game has a parse error or exceeds a limit.
    pub is_broken: bool,
    /// The KRK part of the main line. It has no moves if the game never reaches KRK.
    pub endgame: Endgame,
    /// Translated warnings and errors, each with the game number and line number.
    pub notices: Vec<String>,
}

impl ReviewedGame {
    /// The unescaped value of the tag `name`, matched case-insensitively.
    pub fn tag(&self, name: &str) -> Option<String> {
        let tokens = lexer::tokenize(self.header.as_bytes(), 0);
        let (_, value) = lexer::find_tag(&self.header, tokens, name)?;
        Some(value.replace("\\\"", "\"").replace("\\\\", "\\"))
    }

    /// The players' names, White first.
    pub fn players(&self) -> [String; 2] {
        ["White", "Black"].map(|side| self.tag(side).unwrap_or_else(|| "?".into()))
    }
}

impl<R: BufRead> Annotator<R> {
    /// Creates an annotator. A game that is not valid UTF-8 is decoded with `decode_code_page`.
    pub fn new(
        input: R,
        options: AnnotateOptions,
        decode_code_page: impl Fn(&[u8]) -> String + 'static,
    ) -> Self {
        let reader = Reader::new(input, decode_code_page);
        Self { reader, options, state: AnnotatorState::default() }
    }

    /// Appends the next entry's annotated text to `out`. Returns `None` at end of input.
    ///
    /// # Errors
    ///
    /// If reading fails, the input is not text, or a game exceeds 16 MiB.
    pub fn next(&mut self, engine: &mut Engine, out: &mut String) -> io::Result<Option<Entry>> {
        let section = self
            .reader
            .next_section()
            .map_err(|error| error.into_io_error(self.options.language))?;
        let Some(section) = section else { return Ok(None) };
        let start = out.len();
        let entry = if section.is_game {
            Entry::Game(self.state.write_game(&section, self.options, engine, out))
        } else {
            Entry::Text(self.state.write_text(&section, self.options.language, out))
        };
        if self.options.terminate_entries {
            let text = out.split_off(start);
            let text = text.trim_ascii();
            let has_moves = section.tokens.iter().any(|token| token.kind == TokenKind::Word);
            let is_complete =
                has_moves && matches!(&entry, Entry::Game(game) if game.notices.is_empty());
            out.extend([text, &if is_complete { "\n\n".into() } else { joint(text.as_bytes()) }]);
        }
        self.state.is_in_text = !section.is_game;
        self.state.is_mid_line = !out.is_empty() && !out.ends_with('\n');
        Ok(Some(entry))
    }

    /// The number of games read so far.
    pub fn game_count(&self) -> usize {
        self.state.game_count
    }

    /// Like [`Self::next`], but an error ends the input, and is kept for [`Self::report`].
    pub fn next_until_error(&mut self, engine: &mut Engine, out: &mut String) -> Option<Entry> {
        self.next(engine, out).map_err(|error| self.state.read_error = Some(error)).ok()?
    }

    /// The result for the input that has been read so far.
    pub fn report(&self) -> FileReport {
        let AnnotatorState { game_count: games, broken_count: broken, has_text, .. } = self.state;
        let translate = |message| Some(self.options.language.translate(message));
        let error = match &self.state.read_error {
            Some(error) => Some(error.to_string()),
            None if broken > 0 => translate(Message::BrokenGames { broken, games }),
            None if games == 0 && has_text => translate(Message::TextButNoGame),
            None => None,
        };
        FileReport {
            is_empty: games == 0 && error.is_none(),
            error,
            has_used_code_page: self.reader.has_used_code_page,
            has_replaced_bytes: self.reader.has_replaced_bytes,
        }
    }
}

impl AnnotatorState {
    fn write_game(
        &mut self,
        game: &Section,
        options @ AnnotateOptions { language, max_plies, .. }: AnnotateOptions,
        engine: &mut Engine,
        out: &mut String,
    ) -> ReviewedGame {
        let mut parsed_game = replay_game(game, max_plies);
        let (parse_error, mut diagnostics) = (parsed_game.error.take(), Vec::new());
        let header =
            [&game.text[..game.tags().last().map_or(0, |last_tag| last_tag.end)], "\n"].concat();
        let mut reviewed_game = ReviewedGame { header, ..ReviewedGame::default() };
        if (!parsed_game.moves.is_empty() || parsed_game.final_position.is_some())
            && let Some(annotator) =
                GameAnnotator::new(game, &parsed_game.moves, options, engine, &mut diagnostics)
        {
            reviewed_game.config = annotator.config;
            reviewed_game.endgame = annotator.annotate_game(parsed_game, engine, out);
        } else {
            out.push_str(game.text);
        }
        self.game_count += 1;
        for Diagnostic { line, kind } in diagnostics.into_iter().chain(parse_error) {
            let [white, black] = &reviewed_game.players().map(|name| quote(&name));
            let location = Message::GameLocation { game: self.game_count, line, white, black };
            reviewed_game
                .notices
                .push(language.translate(location) + ": " + &kind.format(language));
            reviewed_game.is_broken |= kind.is_error();
        }
        self.broken_count += usize::from(reviewed_game.is_broken);
        reviewed_game
    }

    /// Writes text outside any game as PGN `%` escape lines, which every reader skips.
    fn write_text(
        &mut self,
        text: &Section,
        language: Language,
        out: &mut String,
    ) -> Option<String> {
        out.extend(self.is_mid_line.then_some('\n'));
        for line in text.text.split_inclusive('\n') {
            let needs_escape = !line.trim_ascii().is_empty() && !line.starts_with('%');
            out.extend([if needs_escape { "% " } else { "" }, line]);
        }
        self.has_text |= !text.tokens.is_empty();
        let first_token = text.tokens.first().filter(|_| !self.is_in_text)?;
        let (line, text) = (
            text.line_number(first_token),
            &quote(&normalize_whitespace(text.token_text(first_token))),
        );
        Some(language.translate(Message::TextOutsideGames { line, text }))
    }
}
