//! Chooses which bytes of a section are UTF-8, and which are in the code page.

use std::ops::Range;

use bstr::ByteSlice;

use super::lexer::{TokenKind, get_first_line};
use super::migration::is_comment_of_0_2_0;
use super::section::SectionSpan;

/// Decodes `bytes[start..]`, where `bytes` is the section that `span` describes.
///
/// A game is decoded as a whole, since a few bytes in a code page can be valid UTF-8 by chance.
/// Each line outside the game is decoded separately, since it may have another author.
pub fn decode_section(
    bytes: &[u8],
    start: usize,
    span: &SectionSpan,
    decode_code_page: &dyn Fn(&[u8]) -> String,
) -> String {
    let game = find_game_range(bytes, span);
    let lines = bytes[start..].lines_with_terminator().scan(start, |end, line| {
        *end += line.len();
        Some(*end - line.len()..*end)
    });
    let is_in_game = |line: &Range<usize>| {
        line.end > game.start && line.start < game.end && bytes[line.start] != b'%'
    };
    let is_utf8 = |range: &Range<usize>| bytes[range.clone()].is_utf8();
    let is_utf8_game = lines.clone().filter(is_in_game).all(|line| is_utf8(&line));

    let is_kept = |range: &Range<usize>| !bytes[range.clone()].is_ascii() && is_utf8(range);
    let mut lines =
        lines.filter(|line| (is_utf8_game || !is_in_game(line)) && is_kept(line)).peekable();
    let comments = span
        .tokens
        .iter()
        .filter(|token| token.kind == TokenKind::Comment)
        .map(|token| token.start..token.end);
    let mut comments = comments
        .filter(|comment| is_comment_of_0_2_0(&bytes[comment.clone()]) && is_kept(comment))
        .peekable();
    // Both in source order. They may overlap.
    let utf8_ranges = std::iter::from_fn(|| {
        comments
            .next_if(|comment| lines.peek().is_none_or(|line| comment.start < line.start))
            .or_else(|| lines.next())
    });

    let (mut text, mut offset) = (String::new(), start);
    for range in utf8_ranges.chain(std::iter::once(bytes.len()..bytes.len())) {
        if range.start > offset {
            text += &decode_code_page(&bytes[offset..range.start]);
        }
        text += &bytes[range.start.max(offset)..range.end.max(offset)].to_str_lossy();
        offset = range.end.max(offset);
    }
    text
}

/// The bytes from the game's first token to the end of the line that has its result or last token.
fn find_game_range(bytes: &[u8], span: &SectionSpan) -> Range<usize> {
    let last_token = span.tokens.iter().rfind(|token| token.kind != TokenKind::Comment);
    let result = last_token.filter(|token| token.kind == TokenKind::Result);
    match (span.tokens.first(), result.or(span.tokens.last())) {
        (Some(first), Some(last)) if span.is_game => {
            first.start..last.end + get_first_line(&bytes[last.end..]).len()
        }
        _ => 0..0,
    }
}
