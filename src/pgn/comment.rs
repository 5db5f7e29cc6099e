//! The structure of a move's comment: the user's text, a separator, and our annotation. Commands
//! such as `[%clk 0:05:00]` may stand anywhere in it.

use memchr::memchr_iter;

use super::layout::MAX_LINE_WIDTH;

/// Stands between the user's text and the annotation.
pub const SEPARATOR: &str = "--";

/// The letters in the shortest annotation. Most comments of match runners have fewer.
const MIN_ANNOTATION_LETTERS: usize = "perfectcheckmate".len();

/// Whether `comment` is long enough to hold an annotation. It saves generating the candidates.
pub fn may_contain_annotation(comment: &str) -> bool {
    comment.chars().filter(|c| c.is_alphabetic()).nth(MIN_ANNOTATION_LETTERS - 1).is_some()
}

/// Whether `comment` has anything but commands.
pub fn has_prose(comment: &str) -> bool {
    !split_trailing_commands(comment).0.is_empty()
}

/// Whether `comment` has an `[%eval]` command.
pub fn has_eval(comment: &str) -> bool {
    let mut commands = memchr_iter(b'[', comment.as_bytes())
        .filter_map(|start| comment[start..].strip_prefix("[%eval"));
    commands.any(|operands| operands.starts_with(char::is_whitespace))
}

/// Returns `comment` without its commands, on one line.
pub fn remove_commands(comment: &str) -> String {
    let parts = comment.split_inclusive(']').map(|part| split_trailing_commands(part).0);
    parts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// Splits `comment` before the commands that end it. Both parts are trimmed.
pub fn split_trailing_commands(comment: &str) -> (&str, &str) {
    let mut text = comment.trim_end();
    while let Some((before, command)) =
        text.strip_suffix(']').and_then(|text| text.rsplit_once('['))
        && command.starts_with('%')
        && !command.contains(']')
    {
        text = before.trim_end();
    }
    (text.trim_start(), comment[text.len()..].trim())
}

/// Returns the trimmed text before `suffix`, if `text` ends in exactly the words of `suffix`. The
/// white space between words may differ, since other programs rewrap lines.
pub fn strip_words<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let strip_gap = |rest: &'a str| {
        Some(rest.trim_end()).filter(|trimmed| trimmed.len() < rest.len() || rest.is_empty())
    };
    let text = text.trim_end();
    // Usually the text is as we wrote it, with some spaces turned into newlines. This vectorizes.
    let start = text.len().checked_sub(suffix.len())?;
    let tail = text.as_bytes()[start..].iter().map(|&byte| if byte == b'\n' { b' ' } else { byte });
    if tail
        .zip(suffix.bytes())
        .fold(0, |difference, (byte, expected)| difference | (byte ^ expected))
        == 0
    {
        return strip_gap(&text[..start]);
    }
    suffix.rsplit(' ').try_fold(text, |rest, word| strip_gap(rest.strip_suffix(word)?))
}

/// Returns the user's parts of `prefix`, the text before an annotation: all but the separator, and
/// `eval` if that follows the separator.
pub fn strip_separator<'a>(prefix: &'a str, eval: &str) -> [&'a str; 2] {
    let (text, commands) = split_trailing_commands(prefix);
    match strip_words(text, SEPARATOR) {
        Some(text) => [text, strip_words(commands, eval).unwrap_or(commands)],
        None => [prefix, ""],
    }
}

/// Whether `prefix` shows that an annotation starts after it: it has no prose, or ends in the separator.
pub fn is_delimited(prefix: &str) -> bool {
    let (text, _) = split_trailing_commands(prefix);
    text.is_empty() || strip_words(text, SEPARATOR).is_some()
}

/// Appends `addition` to `comment` after a space, or on a new line if the two are too long for one.
pub fn append_text(comment: &mut String, addition: &str) {
    let addition = addition.trim();
    if !comment.is_empty() && !addition.is_empty() {
        let last_line =
            comment.bytes().rev().take(MAX_LINE_WIDTH).take_while(|&byte| byte != b'\n');
        let width = "{ ".len() + last_line.count() + addition.find('\n').unwrap_or(addition.len());
        // A `%` in the first column would start an escape line.
        comment.push(if width > MAX_LINE_WIDTH && !addition.starts_with('%') { '\n' } else { ' ' });
    }
    comment.push_str(addition);
}
