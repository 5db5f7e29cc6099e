//! The separator between existing PGN and an appended game, so that every reader sees two games.

use super::lexer::{Token, TokenKind, scan_tag, tokenize};
use super::reader::Reader;
use super::section::Section;

/// Returns the text to write between `tail`, the last bytes of a file, and an appended game. It
/// closes any open comment or variation in the last game, and completes a blank line.
pub fn joint(tail: &[u8]) -> String {
    // Lossy decoding is enough: only the brackets matter, and they are ASCII in every code page.
    let mut reader = Reader::new(tail, |bytes| String::from_utf8_lossy(bytes).into());
    let mut terminator = String::new();
    while let Some(section) =
        reader.next_section().inspect_err(|_| terminator.clear()).ok().flatten()
    {
        if !section.tokens.is_empty() {
            terminator = build_terminator(&section);
        }
    }
    let newline_count = memchr::memchr_iter(b'\n', &tail[tail.trim_ascii_end().len()..]).count();
    let separator = match newline_count {
        _ if tail.is_empty() => "",
        0 => "\n\n",
        2.. if tail.ends_with(b"\n") => "",
        _ => "\n",
    };
    match terminator.as_str() {
        "" => separator.into(),
        "*" => format!("{separator}*\n\n"),
        // Start a new line, since the last one may end in a `;` comment.
        _ => format!("{}{terminator}\n\n", if newline_count == 0 { "\n" } else { "" }),
    }
}

/// Returns the offset of the first line of `tail` that starts with a tag. From there on [`joint`] can
/// tell comments from movetext, which it cannot if `tail` starts in the middle of a game.
pub fn find_tag_line(tail: &[u8]) -> Option<usize> {
    let mut line_starts = memchr::memchr2_iter(b'\n', b'\r', tail).map(|index| index + 1);
    line_starts.find(|&start| tail[start..].starts_with(b"[") && scan_tag(&tail[start..]).is_some())
}

/// Returns the closing brackets and the result token that `section` needs, if any.
fn build_terminator(section: &Section) -> String {
    let (mut open_braces, mut open_parentheses, mut has_movetext) = (0, 0_usize, false);
    for Token { kind, .. } in tokenize(section.text.as_bytes(), 0).filter(|_| section.is_game) {
        open_braces += usize::from(kind == TokenKind::UnclosedComment);
        open_parentheses += usize::from(kind == TokenKind::VariationStart);
        open_parentheses =
            open_parentheses.saturating_sub(usize::from(kind == TokenKind::VariationEnd));
        has_movetext |= matches!(kind, TokenKind::Word | TokenKind::Result);
    }
    // A tag section without movetext would merge with the next game's tags.
    if open_braces + open_parentheses > 0 || section.is_game && !has_movetext {
        "} ".repeat(open_braces) + &") ".repeat(open_parentheses) + "*"
    } else {
        String::new()
    }
}
