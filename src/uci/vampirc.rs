//! The only caller of vampirc-uci's parser.
//!
//! That parser panics on some valid lines and silently truncates others, so each line is first
//! normalised to the subset that it parses completely.

use vampirc_uci::{UciMessage, parse_one};

use crate::text::{
    find_keyword, is_separator, normalize_whitespace, split_at_keyword, split_words,
};

/// Parses a message that needs only its whitespace normalised.
pub fn parse_message(line: &str) -> UciMessage {
    parse_one(&normalize_whitespace(line))
}

pub fn parse_debug(arguments: &str) -> Option<UciMessage> {
    let (switch, _) = find_keyword(arguments, &["on", "off"])?;
    Some(parse_one(&format!("debug {switch}")))
}

/// Parses the arguments of `setoption`. The value may be a path, so it keeps its inner spaces, but
/// control characters are replaced.
pub fn parse_setoption(arguments: &str) -> UciMessage {
    let (name, value) = split_at_keyword(split_at_keyword(arguments, "name").1, "value");
    let value = value.trim_matches(is_separator).replace(char::is_control, " ");
    // No option name has more words, and vampirc-uci allocates for each word.
    let name: Vec<&str> = split_words(name).take(8).collect();
    parse_one(&format!("setoption name {} value {value}", name.join(" ")))
}
