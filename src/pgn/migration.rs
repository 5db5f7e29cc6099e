//! Recognizes what earlier releases wrote, where it differs from today's output.

use std::ops::Range;

use memchr::memchr_iter;
use shakmaty::{Chess, Position};

use crate::{Adherence, Failure, Flaw, Review, Summary, Verdict};

/// Whether `comment`, with its braces, is one of the Spanish comments of 0.2.0. That release added
/// them in UTF-8 even to a game in a code page.
pub fn is_comment_of_0_2_0(comment: &[u8]) -> bool {
    let first_word = comment.split(u8::is_ascii_whitespace).next();
    let labels =
        ["{regla", "{fuera", "{perfecta:", "{defensa:", "{fin", "{resumen:", "{predicción:"];
    labels.iter().any(|label| first_word == Some(label.as_bytes()))
}

/// Splits `comment` at the checksums, such as `[%aj 35,9681aeed]`, with which 0.3.0 ended its
/// comments. Other programs may have joined those to the user's, even without a space. So each part
/// comes with the length of the text that its checksum covers, or else with its own length.
pub fn split_at_checksums(comment: &str) -> impl Iterator<Item = (&str, usize)> {
    let checksums =
        memchr_iter(b'[', comment.as_bytes()).filter_map(|start| parse_checksum(comment, start));
    let mut offset = 0;
    checksums.chain([(comment.len()..comment.len(), 0)]).map(move |(checksum, byte_count)| {
        let part = comment[std::mem::replace(&mut offset, checksum.end)..checksum.start].trim();
        let mut counted = part.bytes().enumerate().rev().filter(|&(_, byte)| byte > b' ');
        let first = byte_count.checked_sub(1).and_then(|last| counted.nth(last));
        (part, part.len() - first.map_or(0, |(index, _)| part.floor_char_boundary(index)))
    })
}

/// Returns the range of the checksum at `start`, and its count of the bytes that are not white space.
fn parse_checksum(comment: &str, start: usize) -> Option<(Range<usize>, usize)> {
    let operands = comment[start..].strip_prefix("[%aj")?.trim_prefix('s');
    let rest = operands
        .trim_start_matches(|c: char| c.is_ascii_hexdigit() || c.is_whitespace() || c == ',');
    let (byte_count, _) = operands[..operands.len() - rest.len()].split_once(',')?;
    Some((start..comment.len() - rest.strip_prefix(']')?.len(), byte_count.trim().parse().ok()?))
}

/// Whether 0.4.0 counted no mate from `position` as a win, not even a mate in one.
pub fn is_drawn_in_0_4_0(position: &Chess) -> bool {
    position.halfmoves() >= 100
}

/// Returns `review` as 0.4.0 made it, for a position that [`is_drawn_in_0_4_0`].
pub fn to_review_of_0_4_0(mut review: Review) -> Review {
    if review.misses_mate {
        review.verdict = Verdict::NoWinLeft;
    }
    if let Adherence::IgnoresOrder(order) = review.adherence {
        review.adherence =
            Adherence::OffList(Failure { flaw: Flaw::TooSlow, order: Some(order), dtm: Some(1) });
    }
    review
}

/// Returns `summary` as 0.4.0 made it, for an endgame that starts from `start`.
pub fn to_summary_of_0_4_0(summary: Option<Summary>, start: &Chess) -> Option<Summary> {
    let initial_dtm = summary?.initial_dtm.filter(|_| !is_drawn_in_0_4_0(start));
    Some(Summary { initial_dtm, ..summary? })
}
