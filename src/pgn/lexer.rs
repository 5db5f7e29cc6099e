//! A lenient PGN lexer, which also accepts the nonstandard syntax found in real files.

use memchr::{memchr, memchr2_iter, memmem};

/// How far past its first `}` a comment with nested braces may end. The limits keep lexing linear.
const MAX_NESTED_COMMENT_BYTES: usize = 4096;
const MAX_NESTED_BRACES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// Whitespace, the dots of a move number, or a `%` escape line.
    Whitespace,
    Tag,
    MoveNumber,
    /// A move, unless the game is malformed.
    Word,
    /// A NAG, or an annotation symbol such as `!?` or `+-`.
    Glyph,
    /// In braces, or from `;` to the end of the line.
    Comment,
    UnclosedComment,
    VariationStart,
    VariationEnd,
    Result,
}

/// A token's kind and byte range.
#[derive(Clone, Copy)]
pub struct Token {
    pub kind: TokenKind,
    pub start: usize,
    pub end: usize,
}

/// Tokenizes `text` from offset `start`, skipping whitespace. Invalid UTF-8 bytes count as letters.
pub fn tokenize(text: &[u8], mut start: usize) -> impl Iterator<Item = Token> {
    let all_tokens = std::iter::from_fn(move || {
        let (kind, length) = (start < text.len()).then(|| scan_token(text, start))?;
        start += length;
        Some(Token { kind, start: start - length, end: start })
    });
    all_tokens.filter(|token| token.kind != TokenKind::Whitespace)
}

fn scan_token(text: &[u8], start: usize) -> (TokenKind, usize) {
    let rest = &text[start..];
    let scan_while = |predicate: fn(&u8) -> bool| {
        1 + rest[1..].iter().take_while(|byte| predicate(byte)).count()
    };
    match rest[0] {
        b'%' if start == 0 || text[start - 1] == b'\n' => {
            (TokenKind::Whitespace, get_first_line(rest).len())
        }
        b';' => (TokenKind::Comment, get_first_line(rest).len()),
        0..=b' ' | b'.' => {
            (TokenKind::Whitespace, scan_while(|&byte| byte <= b' ' || byte == b'.'))
        }
        b'{' => scan_comment(rest),
        b'[' if let Some(length) = scan_tag(rest) => (TokenKind::Tag, length),
        b'(' => (TokenKind::VariationStart, 1),
        b')' => (TokenKind::VariationEnd, 1),
        b'*' => (TokenKind::Result, 1),
        b'$' => (TokenKind::Glyph, scan_while(u8::is_ascii_digit)),
        b'!' | b'?' => (TokenKind::Glyph, scan_while(|byte| b"!?".contains(byte))),
        b'0' | b'1' | 0xc2 if let Some(length) = scan_result(rest) => (TokenKind::Result, length),
        0x80.. if let (length, true) = scan_non_ascii_char(rest) => (TokenKind::Whitespace, length),
        _ => {
            let length = scan_word(rest);
            (classify_word(&rest[..length]), length)
        }
    }
}

/// Returns the first line of `text`, without its newline.
pub fn get_first_line(text: &[u8]) -> &[u8] {
    &text[..memchr(b'\n', text).unwrap_or(text.len())]
}

/// Returns the kind and length of a brace comment. It may contain a line that parses as a tag. But
/// if the next brace after that line is `{`, or there is none, the comment is unclosed, and ends
/// before that line so that it does not consume the next game.
fn scan_comment(rest: &[u8]) -> (TokenKind, usize) {
    let mut search_start = 0;
    let braces = memchr2_iter(b'{', b'}', rest).skip(1).chain([rest.len()]);
    for (depth, brace_index) in braces.enumerate() {
        if rest.get(brace_index) == Some(&b'}') {
            let length = brace_index + 1;
            return (TokenKind::Comment, length + scan_nested_comment(&rest[length..], depth));
        }
        let mut line_starts = memmem::find_iter(&rest[search_start..brace_index], b"\n[")
            .map(|end| search_start + end + 1);
        if let Some(tag_start) = line_starts.find(|&start| scan_tag(&rest[start..]).is_some()) {
            return (TokenKind::UnclosedComment, tag_start);
        }
        search_start = brace_index;
    }
    (TokenKind::UnclosedComment, rest.len())
}

/// PGN ends a comment at its first `}`, but users nest braces. Returns the length of `rest` that
/// closes the `depth` braces that are still open, or 0 if it does not close them.
fn scan_nested_comment(rest: &[u8], mut depth: usize) -> usize {
    if depth == 0 {
        return 0;
    }
    let braces = memchr2_iter(b'{', b'}', &rest[..rest.len().min(MAX_NESTED_COMMENT_BYTES)]);
    let last_brace = braces.take(MAX_NESTED_BRACES).find(|&index| {
        depth = if rest[index] == b'{' { depth + 1 } else { depth - 1 };
        depth == 0
    });
    last_brace.map_or(0, |index| index + 1)
}

/// Returns the byte length of a non-ASCII character, and whether it is a word separator.
fn scan_non_ascii_char(rest: &[u8]) -> (usize, bool) {
    let chunk = rest[..rest.len().min(4)].utf8_chunks().next();
    let character = chunk.and_then(|chunk| chunk.valid().chars().next());
    character
        .map_or((1, false), |c| (c.len_utf8(), c.is_whitespace() || matches!(c, '…' | '\u{200b}')))
}

fn is_word_delimiter(byte: u8) -> bool {
    byte <= b' ' || b".{}()[;*$!?".contains(&byte)
}

fn scan_word(rest: &[u8]) -> usize {
    let mut length = 0;
    loop {
        length += match rest[length..] {
            [b'e', b'.', b'p', b'.', ..] => 4,
            [b'e', b'.', b'p', ..] | [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..] => 3,
            [b'[' | b'}', ..] if length == 0 => 1,
            [] => return length,
            [byte, ..] if !byte.is_ascii_alphanumeric() && is_word_delimiter(byte) => {
                return length;
            }
            // A result may follow a move with no space between them.
            [b'0' | b'1' | 0xc2, ..]
                if scan_result(&rest[length..]).is_some()
                    && !rest[..length].iter().all(u8::is_ascii_digit) =>
            {
                return length;
            }
            [..0x80, ..] => 1,
            _ => match scan_non_ascii_char(&rest[length..]) {
                (_, true) => return length,
                (length, false) => length,
            },
        };
    }
}

/// Returns the length of the result token at the start of `rest`: two scores separated by a dash
/// or a colon. `0-0` is excluded, since only the position can distinguish it from castling.
fn scan_result(rest: &[u8]) -> Option<usize> {
    fn strip_score(text: &[u8]) -> Option<&[u8]> {
        match text {
            [b'1', b'/', b'2', rest @ ..]
            | [b'0', b'.' | b',', b'5', rest @ ..]
            | [0xc2, 0xbd, rest @ ..] // ½
            | [b'0' | b'1', rest @ ..] => Some(rest),
            _ => None,
        }
    }
    // Word processors substitute the Unicode dashes U+2010 to U+2015.
    let ([b'-' | b':', second_score @ ..] | [0xe2, 0x80, 0x90..=0x95, second_score @ ..]) =
        strip_score(rest)?
    else {
        return None;
    };
    let suffix = strip_score(second_score)?;
    let is_zero = |score: &[u8]| score[0] == b'0' && strip_score(score) == Some(&score[1..]);
    let has_alphanumeric_suffix = suffix.first().is_some_and(u8::is_ascii_alphanumeric);
    (!(has_alphanumeric_suffix || is_zero(rest) && is_zero(second_score)))
        .then(|| rest.len() - suffix.len())
}

fn classify_word(word: &[u8]) -> TokenKind {
    match word {
        // Scid exports its novelty and diagram NAGs as letters.
        b"N" | b"D" | b"TN" | b"RR" | b"e.p." | b"e.p" | b"ep" => TokenKind::Glyph,
        // A move starts with a letter, unless it is a null move.
        [b'A'..=b'Z' | b'a'..=b'z', ..] | b"--" | b"---" | b"@@@@" | b"0000" => TokenKind::Word,
        _ if word.iter().all(u8::is_ascii_digit) => TokenKind::MoveNumber,
        b"1/2" => TokenKind::Result,
        _ if word.iter().any(u8::is_ascii_alphanumeric) => TokenKind::Word,
        _ => TokenKind::Glyph,
    }
}

/// Returns the length of the tag at the start of `rest`. A quoted value ends at the first unescaped
/// `"]`, since some programs do not escape inner quotes. The quotes or the `]` may be missing.
pub fn scan_tag(rest: &[u8]) -> Option<usize> {
    let (name, after_name) = split_tag_name(rest);
    let start = rest.len() - after_name.len();
    let is_quoted = after_name.starts_with(b"\"");
    if !name.first().is_some_and(|first| is_quoted || first.is_ascii_uppercase()) {
        return None;
    }
    let is_escaped =
        |before: &[u8]| before.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
    let mut delimiters = memchr2_iter(b']', b'\n', after_name);
    let is_terminator = |&end: &usize| match after_name[..end].trim_ascii_end() {
        _ if !is_quoted || after_name[end] == b'\n' => true,
        [b'"', value @ .., b'"'] => !is_escaped(value),
        _ => false,
    };
    let end = delimiters.find(is_terminator)?;
    Some(start + end + usize::from(after_name[end] == b']'))
}

/// Splits `tag` into the name after `[` and the remainder, without leading spaces.
fn split_tag_name(tag: &[u8]) -> (&[u8], &[u8]) {
    fn skip_while(text: &[u8], predicate: fn(&u8) -> bool) -> &[u8] {
        &text[text.iter().take_while(|byte| predicate(byte)).count()..]
    }
    let from_name = skip_while(&tag[1..], |byte| b" \t".contains(byte));
    let after_name =
        skip_while(from_name, |byte| byte.is_ascii_alphanumeric() || b"_-+".contains(byte));
    (
        &from_name[..from_name.len() - after_name.len()],
        skip_while(after_name, |byte| b" \t".contains(byte)),
    )
}

/// Whether `tag` is named `name`, ignoring ASCII case.
pub fn is_tag_named(tag: &[u8], name: &str) -> bool {
    // Hot path, run several times per tag: the first letter rejects most mismatches.
    tag[1..].trim_ascii_start()[..1].eq_ignore_ascii_case(&name.as_bytes()[..1])
        && split_tag_name(tag).0.eq_ignore_ascii_case(name.as_bytes())
}

/// Returns the value of `tag`, without unescaping it.
fn parse_tag_value(tag: &str) -> &str {
    let value = &tag[tag.len() - split_tag_name(tag.as_bytes()).1.len()..];
    let value = value.strip_suffix(']').unwrap_or(value).trim_ascii_end();
    let value = value.strip_prefix('"').unwrap_or(value);
    value.strip_suffix('"').unwrap_or(value)
}

/// Finds the first tag called `name` among `tokens` of `text`. Returns its token and its value.
pub fn find_tag<'a>(
    text: &'a str,
    tokens: impl Iterator<Item = Token>,
    name: &str,
) -> Option<(Token, &'a str)> {
    let mut tags = tokens.filter(|token| token.kind == TokenKind::Tag);
    let tag = tags.find(|tag| is_tag_named(&text.as_bytes()[tag.start..tag.end], name))?;
    Some((tag, parse_tag_value(&text[tag.start..tag.end])))
}

/// Returns the name of `tag`.
pub fn get_tag_name(tag: &[u8]) -> &[u8] {
    split_tag_name(tag).0
}
