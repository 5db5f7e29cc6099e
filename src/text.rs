//! Untrusted text: length-limited line reading, word splitting, quoting and escaping.

use std::io::{self, BufRead};

/// Line length limit, excluding the line terminator.
const MAX_LINE_BYTES: usize = 1 << 20;

/// Length limit of [`quote`]. Every FEN is shorter, and so are most paths.
const MAX_QUOTE_CHARS: usize = 200;

/// A line of input.
pub struct InputLine {
    /// The line without its terminator.
    pub text: String,
    /// Whether the line exceeded the length limit, so that `text` is only a prefix.
    pub is_truncated: bool,
}

/// Reads lines that end in LF, CRLF or CR. It never reads past the line that it returns, so it does
/// not block on a pipe after a CR, or on an endless line.
#[derive(Default)]
pub struct LineReader {
    /// The last line ended in CR, so an LF that follows is part of its terminator.
    is_after_cr: bool,
    /// The last line was truncated, and the rest of it has yet to be discarded.
    is_in_long_line: bool,
}

impl LineReader {
    /// Reads the next line of `input`. Returns `None` at end of input.
    ///
    /// # Errors
    ///
    /// If reading from `input` fails.
    pub fn read_line(&mut self, input: &mut impl BufRead) -> io::Result<Option<InputLine>> {
        let mut bytes = Vec::new();
        let is_truncated = loop {
            let buffer = match input.fill_buf() {
                Ok([]) if bytes.is_empty() => return Ok(None),
                Ok([]) => break false,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            if std::mem::take(&mut self.is_after_cr) && buffer[0] == b'\n' {
                input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            if !self.is_in_long_line {
                bytes.extend_from_slice(&buffer[..length]);
            }
            self.is_after_cr = buffer.get(length) == Some(&b'\r');
            input.consume(length + usize::from(end.is_some()));
            if bytes.len() > MAX_LINE_BYTES {
                self.is_in_long_line = end.is_none();
                break true;
            } else if end.is_some() && !std::mem::take(&mut self.is_in_long_line) {
                break false;
            }
        };
        Ok(Some(InputLine { text: String::from_utf8_lossy_owned(bytes), is_truncated }))
    }
}

/// Whether `c` separates words: whitespace, a control character, a byte-order mark, or the
/// replacement for invalid UTF-8.
pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || c.is_control() || matches!(c, '\u{feff}' | char::REPLACEMENT_CHARACTER)
}

/// Splits `text` at [`is_separator`] characters, skipping empty words.
pub fn split_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Returns the first of `keywords` to occur as a word, ignoring ASCII case, and the text after it.
pub fn find_keyword<'a>(
    text: &'a str,
    keywords: &[&'static str],
) -> Option<(&'static str, &'a str)> {
    split_words(text).find_map(|word| {
        let keyword = keywords.iter().find(|keyword| keyword.eq_ignore_ascii_case(word))?;
        Some((*keyword, &text[text.substr_range(word)?.end..]))
    })
}

/// Returns the text before and after `keyword`, or `(text, "")` if it does not occur.
pub fn split_at_keyword<'a>(text: &'a str, keyword: &'static str) -> (&'a str, &'a str) {
    match find_keyword(text, &[keyword]) {
        Some((_, after)) => (&text[..text.len() - after.len() - keyword.len()], after),
        None => (text, ""),
    }
}

/// Joins the words of `text` with single spaces.
pub fn normalize_whitespace(text: &str) -> String {
    split_words(text).collect::<Vec<_>>().join(" ")
}

/// Quotes and truncates `text`, escaping control, zero-width and bidirectional characters, which
/// could break or reorder the line.
pub fn quote(text: &str) -> String {
    let is_invisible = |c: char| {
        c.is_control()
            || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
    };
    let end = text.char_indices().nth(MAX_QUOTE_CHARS).map_or(text.len(), |(end, _)| end);
    format!(
        "'{}{}'",
        escape_chars(&text[..end], is_invisible),
        if end < text.len() { "..." } else { "" }
    )
}

/// Escapes everything but printable ASCII, for use in a protocol line.
pub fn escape_non_ascii(text: &str) -> String {
    escape_chars(text, |c| !matches!(c, ' '..='~'))
}

fn escape_chars(text: &str, should_escape: impl Fn(char) -> bool) -> String {
    let mut result = String::with_capacity(text.len());
    for c in text.chars() {
        if should_escape(c) {
            result.extend(c.escape_default());
        } else {
            result.push(c);
        }
    }
    result
}
