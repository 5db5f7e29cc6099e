//! What is written after a move: a mark, an evaluation and a verdict.

use core::fmt::NumBuffer;

use super::comment::{SEPARATOR, has_eval, has_prose};
use super::layout::{append_move_comment, append_token};
use super::review_config::ReviewConfig;
use crate::i18n::Language;
use crate::{Review, Summary, Verdict};

const DUBIOUS_NAG: &str = "$6";
const MISTAKE_NAG: &str = "$2";
const BLUNDER_NAG: &str = "$4";
/// A move that lengthens the win by this many moves or more is dubious.
const DUBIOUS_DTM_LOSS: u8 = 3;

/// A move's annotation, for `annotate` and for export alike.
pub struct Annotation {
    nag: Option<&'static str>,
    /// The `[%eval]` command. It is empty for a move that mates.
    pub eval: String,
    /// The verdict, and the summary if the move has one.
    pub text: String,
}

impl Annotation {
    pub fn new(
        review: &Review,
        summary: Option<Summary>,
        config: ReviewConfig,
        language: Language,
    ) -> Self {
        let text = format_text(review, summary, config, language);
        Self { nag: choose_nag(review), eval: format_eval(review), text }
    }

    /// Appends the mark and the move's one comment. A mark or an `[%eval]` that the move already
    /// has takes precedence over ours.
    pub fn write(&self, out: &mut String, has_mark: bool, user_comment: &str) {
        if let Some(nag) = self.nag.filter(|_| !has_mark) {
            append_token(out, nag);
        }
        let eval = if has_eval(user_comment) { "" } else { &self.eval };
        let prefix = if has_prose(user_comment) { &[SEPARATOR, " ", eval].concat() } else { eval };
        append_move_comment(out, user_comment, prefix.trim_ascii_end(), &self.text);
    }
}

/// Formats a move's verdict, followed by `summary` if there is one.
pub fn format_text(
    review: &Review,
    summary: Option<Summary>,
    config: ReviewConfig,
    language: Language,
) -> String {
    let mut text = language.format_review(review);
    if let Some(summary) = summary {
        let summary = language.format_summary_comment(summary);
        text.extend([". ", &summary, &config.format_summary_suffix(language)]);
    }
    text
}

/// Whether `token` is or ends in a move assessment: `$1` to `$6`, or the symbol of one.
pub fn is_mark(token: &str) -> bool {
    match token.strip_prefix('$') {
        Some(number) => matches!(number.parse(), Ok(1..=6)),
        None => token.ends_with(['!', '?', '‼', '⁇', '⁈', '⁉']),
    }
}

fn choose_nag(review: &Review) -> Option<&'static str> {
    match review.verdict {
        Verdict::GivesUpWin(_) => Some(BLUNDER_NAG),
        // A list is slow by design, so its own moves are not marked for speed.
        _ if review.matches_strategy => None,
        _ if review.misses_mate => Some(MISTAKE_NAG),
        Verdict::Lengthens { from, to } if to - from >= DUBIOUS_DTM_LOSS => Some(DUBIOUS_NAG),
        _ => None,
    }
}

/// The value of the position after the move, from White's point of view.
fn format_eval(review: &Review) -> String {
    match review.dtm_after() {
        Some(0) => String::new(),
        Some(dtm) => {
            let sign = review.attacker.fold_wb("", "-");
            ["[%eval #", sign, dtm.format_into(&mut NumBuffer::new()), "]"].concat()
        }
        None => "[%eval 0.00]".into(),
    }
}
