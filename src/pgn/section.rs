//! Detects the boundaries between games.

use memchr::{memchr, memchr_iter};

use super::diagnostic::{Diagnostic, DiagnosticKind};
use super::lexer::{self, Token, TokenKind, tokenize};
use crate::notation::{ENGLISH_LETTERS, ParsedMove};

/// Token limit per game. It bounds memory, since a token can be a single byte of input.
pub const MAX_TOKENS: usize = 999_999;

/// A game, or text outside any game.
pub struct Section<'a> {
    pub text: &'a str,
    /// The section's tokens, excluding whitespace. They are cut off after [`MAX_TOKENS`] + 1.
    pub tokens: Vec<Token>,
    pub is_game: bool,
    /// The line number in the file at which `text` starts.
    pub first_line: usize,
}

/// The extent and tokens of a section in undecoded bytes.
pub struct SectionSpan {
    pub length: usize,
    pub tokens: Vec<Token>,
    pub is_game: bool,
}

impl SectionSpan {
    /// Finds the first section of `text`, which must end with a newline. A game ends after its
    /// result or before the next game. Other text ends at the end of its line.
    pub fn find_first(text: &[u8]) -> Self {
        let mut span = Self { length: text.len(), tokens: Vec::with_capacity(256), is_game: false };
        let (mut has_movetext, mut has_move) = (false, false);
        let mut unique_tags = [("Event", None), ("FEN", None)];
        let (mut has_result, mut depth) = (false, 0);
        for token @ Token { kind, start, end } in tokenize(text, 0) {
            let starts_next_section = match kind {
                TokenKind::Tag => has_movetext,
                TokenKind::Comment => false,
                TokenKind::MoveNumber if !has_result => {
                    has_move && depth <= 0 && is_new_game_start(text, token)
                }
                _ => has_result,
            };
            if starts_next_section {
                return Self { length: start, ..span };
            }
            if kind == TokenKind::Tag
                && let Some((_, first_index)) = unique_tags
                    .iter_mut()
                    .find(|(name, _)| lexer::is_tag_named(&text[start..end], name))
                && let Some(first_index) = first_index.replace(span.tokens.len())
                && let Some(length) = find_next_header(text, &span.tokens[first_index..], token)
            {
                span.tokens.retain(|token| token.start < length);
                return Self { length, ..span };
            }
            if !span.is_game && kind != TokenKind::Comment {
                span.is_game = matches!(kind, TokenKind::Tag | TokenKind::UnclosedComment)
                    || is_movetext(text, start);
                if !span.is_game {
                    let end = start + lexer::get_first_line(&text[start..]).len();
                    span.tokens.push(Token { end, ..token });
                    return Self { length: end + 1, ..span };
                }
            }
            depth += i32::from(kind == TokenKind::VariationStart)
                - i32::from(kind == TokenKind::VariationEnd);
            has_movetext |= kind != TokenKind::Tag && text[start] != b';';
            has_move |= kind == TokenKind::Word;
            has_result |= kind == TokenKind::Result && depth <= 0;
            if (span.is_game || text[start] != b';') && span.tokens.len() <= MAX_TOKENS {
                span.tokens.push(token);
            }
        }
        span
    }
}

impl<'a> Section<'a> {
    pub fn tags(&self) -> impl Iterator<Item = &Token> {
        let header = self
            .tokens
            .iter()
            .take_while(|token| matches!(token.kind, TokenKind::Tag | TokenKind::Comment));
        header.filter(|token| token.kind == TokenKind::Tag)
    }

    /// The token and value of the tag `name`.
    pub fn tag(&self, name: &str) -> Option<(Token, &'a str)> {
        lexer::find_tag(self.text, self.tags().copied(), name)
    }

    pub fn token_text(&self, token: &Token) -> &'a str {
        &self.text[token.start..token.end]
    }

    /// The glyphs and comments directly after the move at `token_index`. They end before a comment
    /// that cannot be merged into one brace comment.
    pub fn move_suffix(&self, token_index: usize) -> &[Token] {
        let pairs = self.tokens[token_index..].array_windows().take_while(|[previous, token]| {
            (token.kind == TokenKind::Glyph || self.comment_text(token).is_some())
                && self.text[previous.end..token.start].trim().is_empty()
        });
        &self.tokens[token_index + 1..][..pairs.count()]
    }

    /// The text of each comment in [`Self::move_suffix`].
    pub fn move_comments(&self, token_index: usize) -> impl Iterator<Item = &'a str> {
        self.move_suffix(token_index).iter().filter_map(|token| self.comment_text(token))
    }

    /// A comment's text without its delimiters, if that text can stand in braces.
    fn comment_text(&self, token: &Token) -> Option<&'a str> {
        let comment = (token.kind == TokenKind::Comment).then(|| self.token_text(token))?;
        match comment.strip_prefix(';') {
            Some(text) => Some(text).filter(|text| !text.contains(['{', '}'])),
            None => comment
                .strip_circumfix('{', '}')
                .filter(|text| memchr(b'}', text.as_bytes()).is_none()),
        }
    }

    /// Locates `kind` at `token`.
    pub fn diagnose(&self, token: &Token, kind: DiagnosticKind) -> Diagnostic {
        Diagnostic { line: self.line_number(token), kind }
    }

    /// The line number in the file at which `token` starts.
    pub fn line_number(&self, token: &Token) -> usize {
        self.first_line + memchr_iter(b'\n', &self.text.as_bytes()[..token.start]).count()
    }
}

/// Returns the offset of the next game, given that `tag` has the same name as the first of `earlier`:
/// the last blank line between the two, or else `tag`. `None` if it only duplicates a FEN.
fn find_next_header(text: &[u8], earlier: &[Token], tag: Token) -> Option<usize> {
    let (first, between) = earlier.split_first()?;
    let mut starts = between.iter().chain([&tag]).map(|token| token.start);
    let tag_text = &text[tag.start..tag.end];
    let is_duplicate =
        lexer::is_tag_named(tag_text, "FEN") && *tag_text == text[first.start..first.end];
    starts.rfind(|&start| follows_blank_line(text, start)).or((!is_duplicate).then_some(tag.start))
}

fn follows_blank_line(text: &[u8], start: usize) -> bool {
    memchr_iter(b'\n', &text[text[..start].trim_ascii_end().len()..start]).count() >= 2
}

/// Detects a game without tags: its line starts with a move or ends with a result.
fn is_movetext(text: &[u8], start: usize) -> bool {
    // One line may hold a whole database, so scan only enough bytes for one move.
    let line_prefix = lexer::get_first_line(&text[start..text.len().min(start + 40)]);
    let first_token = tokenize(line_prefix, 0).find(|token| token.kind != TokenKind::MoveNumber);
    let starts_with_move =
        first_token.filter(|token| token.kind == TokenKind::Word).is_some_and(|token| {
            let word = String::from_utf8_lossy(&line_prefix[token.start..token.end]);
            ParsedMove::parse(&word, ENGLISH_LETTERS)
                .is_some_and(|parsed_move| parsed_move != ParsedMove::Null)
                || ParsedMove::has_foreign_letters(&word)
        });
    let ends_with_result = || {
        let line = &text[..=start + lexer::get_first_line(&text[start..]).len()];
        tokenize(line, start).skip_while(|token| token.kind != TokenKind::Result).count() == 1
    };
    // A leading `*` is a list bullet, not a result.
    starts_with_move || text[start] != b'*' && ends_with_result()
}

/// `1.` after a blank line starts a new game, even if the previous game has no result.
fn is_new_game_start(text: &[u8], move_number: Token) -> bool {
    if &text[move_number.start..move_number.end] != b"1" {
        return false;
    }
    let next = tokenize(text, move_number.end).next().map_or(text.len(), |next| next.start);
    follows_blank_line(text, move_number.start)
        && memchr_iter(b'.', &text[move_number.end..next]).count() == 1
}
