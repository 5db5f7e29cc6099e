//! Copies a game's text, adding our tags and annotations.

use super::annotation::{Annotation, is_mark};
use super::layout::append_token;
use super::lexer::{TokenKind, get_tag_name};
use super::section::Section;

/// The tags that export format puts first. It sorts all others by name.
const SEVEN_TAG_ROSTER: [&[u8]; 7] =
    [b"Event", b"Site", b"Date", b"Round", b"White", b"Black", b"Result"];

/// A single-pass rewriter. Its methods must be called in source order.
pub struct GameRewriter<'a> {
    game: &'a Section<'a>,
    out: &'a mut String,
    /// Byte offset in `game.text` up to which the input has been consumed.
    offset: usize,
    /// The number to write before the next move, which is Black's and now follows a comment.
    pending_move_number: Option<&'a str>,
}

impl<'a> GameRewriter<'a> {
    /// Copies the tag section. Each of `new_tags`, which are sorted, replaces the tag of the same
    /// name or is inserted where export format has it.
    pub fn new(game: &'a Section, new_tags: &[(&str, String)], out: &'a mut String) -> Self {
        let tags: Vec<_> =
            game.tags().map(|tag| (get_tag_name(game.token_text(tag).as_bytes()), tag)).collect();
        // The first tag stays first, since it marks the start of the game.
        let roster_end =
            tags.iter().rposition(|(name, _)| SEVEN_TAG_ROSTER.contains(name)).unwrap_or(0);
        let mut edits: Vec<(usize, usize, [&str; 7])> = Vec::new();
        for (index, (name, value)) in new_tags.iter().enumerate() {
            let successor =
                tags.iter().skip(roster_end + 1).find(|(other, _)| *other > name.as_bytes());
            let (start, end, before, after) = match (game.tag(name), successor, tags.last()) {
                (Some((old, _)), ..) => (old.start, old.end, "", ""),
                (None, Some((_, next)), _) => (next.start, next.start, "", "\n"),
                (None, None, Some((_, last))) => (last.end, last.end, "\n", ""),
                (None, None, None) => {
                    let start = game.tokens[0].start;
                    (start, start, "", if index + 1 == new_tags.len() { "\n\n" } else { "\n" })
                }
            };
            let index = edits.partition_point(|&(other_start, other_end, _)| {
                (other_start, other_end) <= (start, end)
            });
            edits.insert(index, (start, end, [before, "[", name, " \"", value, "\"]", after]));
        }
        let mut rewriter = Self { game, out, offset: 0, pending_move_number: None };
        for (start, end, text) in edits {
            rewriter.copy_to(start);
            rewriter.out.extend(text);
            rewriter.offset = end;
        }
        rewriter
    }

    /// Copies through the move at `token_index` and its glyphs. Its comments are replaced by one,
    /// with `user_comment` and `annotation`, and a newline.
    pub fn annotate_move(
        &mut self,
        token_index: usize,
        is_white: bool,
        user_comment: &str,
        annotation: &Annotation,
    ) {
        let (game, suffix) = (self.game, self.game.move_suffix(token_index));
        self.copy_to(game.tokens[token_index].end);
        let mut has_mark = is_mark(game.token_text(&game.tokens[token_index]));
        for glyph in suffix.iter().filter(|token| token.kind == TokenKind::Glyph) {
            let text = game.token_text(glyph);
            has_mark |= is_mark(text);
            match text {
                _ if glyph.start == self.offset => self.out.push_str(text),
                _ if text.starts_with('$') => append_token(self.out, text),
                _ => self.out.extend([" ", text]),
            }
            self.offset = glyph.end;
        }
        annotation.write(self.out, has_mark, user_comment);

        let rest = &game.text[suffix.last().map_or(self.offset, |last| last.end)..];
        let rest = rest.trim_start_matches([' ', '\t']);
        // A `%` in the first column would turn the rest of the line into an escape line.
        self.out.extend(rest.starts_with('%').then_some(' '));
        self.offset = game.text.len() - rest.strip_prefix('\n').unwrap_or(rest).len();

        let previous = token_index.checked_sub(1).map(|index| &game.tokens[index]);
        let number = previous.filter(|token| is_white && token.kind == TokenKind::MoveNumber);
        let is_reply_next = game.tokens.get(token_index + 1 + suffix.len()).is_some_and(|next| {
            // `0-0` may be a result.
            next.kind == TokenKind::Word
                && !game.token_text(next).starts_with('0')
                && game.text[self.offset..next.start].trim().is_empty()
        });
        self.pending_move_number =
            number.filter(|_| is_reply_next).map(|token| game.token_text(token));
    }

    pub fn finish(mut self) {
        self.copy_to(self.game.text.len());
    }

    fn copy_to(&mut self, end: usize) {
        let text = &self.game.text[self.offset..end];
        if let Some(number) = self.pending_move_number.take() {
            self.out.extend([number, "..."]);
            append_token(self.out, text.trim_start());
        } else {
            self.out.push_str(text);
        }
        self.offset = end;
    }
}
