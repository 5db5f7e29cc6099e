//! Wraps movetext to lines of under 80 bytes.

pub const MAX_LINE_WIDTH: usize = 79;
/// The width in which an annotation may start, so that a label such as `rule approach:` is not split.
const MIN_ANNOTATION_WIDTH: usize = 20;

/// Appends `token` verbatim after a space, or after a newline if its first line does not fit.
pub fn append_token(out: &mut String, token: &str) {
    append_gap(out, get_first_line_width(token));
    out.push_str(token);
}

/// Appends a move's single comment and a newline. `user_comment` comes first, since Cute Chess
/// parses its score from the start of a comment. It and `prefix` may be empty, and are not wrapped.
pub fn append_move_comment(
    out: &mut String,
    user_comment: &str,
    prefix: &str,
    mut annotation: &str,
) {
    let mut opening = "{";
    for part in [user_comment, prefix].into_iter().filter(|part| !part.is_empty()) {
        append_gap(out, opening.len() + get_first_line_width(part));
        out.extend([std::mem::take(&mut opening), part]);
    }
    append_gap(out, MIN_ANNOTATION_WIDTH);
    out.push_str(opening);
    let mut remaining_width = get_remaining_width(out);
    while let Some(line) = annotation.as_bytes().get(..remaining_width)
        && let Some(length) = line.iter().rposition(|&byte| byte == b' ')
    {
        out.extend([&annotation[..length], "\n"]);
        (annotation, remaining_width) = (&annotation[length + 1..], MAX_LINE_WIDTH);
    }
    out.extend([annotation, "}\n"]);
}

/// Appends a space if `width` more bytes fit after it, and otherwise a newline.
fn append_gap(out: &mut String, width: usize) {
    if !out.is_empty() && !out.ends_with('\n') {
        out.push(if width < get_remaining_width(out) { ' ' } else { '\n' });
    }
}

fn get_first_line_width(text: &str) -> usize {
    text.bytes().take_while(|&byte| byte != b'\n').count()
}

/// Returns the number of bytes that still fit on the last line of `out`.
fn get_remaining_width(out: &str) -> usize {
    let tail = &out.as_bytes()[out.len().saturating_sub(MAX_LINE_WIDTH)..];
    MAX_LINE_WIDTH - tail.len() + memchr::memrchr(b'\n', tail).map_or(0, |index| index + 1)
}
