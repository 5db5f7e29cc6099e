//! Finds the annotations of an earlier run in a game's comments.
//!
//! An annotation carries no marker. It is a function of the game, so it is recognized by
//! generating it again and comparing it with the end of a comment.

use std::iter::successors;

use shakmaty::Chess;

use super::annotation::{Annotation, format_text};
use super::comment::{
    append_text, is_delimited, may_contain_annotation, split_trailing_commands, strip_separator,
    strip_words,
};
use super::migration::{
    is_drawn_in_0_4_0, split_at_checksums, to_review_of_0_4_0, to_summary_of_0_4_0,
};
use super::replay::EndgameMove;
use super::review_config::ReviewConfig;
use super::section::Section;
use crate::engine::position::history::History;
use crate::i18n::Language;
use crate::{Engine, Review, Strategy, Summary};

/// How many comments that end like a summary are verified. Each costs a review of its whole line.
const MAX_SUMMARY_CANDIDATES: usize = 4;

pub struct Recognizer {
    /// Configurations that may have produced the existing annotations, most likely first.
    candidate_configs: Vec<ReviewConfig>,
    /// How many of `candidate_configs` the game records in its summary or its tags.
    recorded_count: usize,
    /// Whether the most likely configuration is that of this run.
    is_config_unchanged: bool,
    /// The first KRK position.
    start: Chess,
}

impl Recognizer {
    /// `config` is that of this run, and `recorded` are those that the game names, most likely first.
    pub fn new(
        config: ReviewConfig,
        recorded: [Option<ReviewConfig>; 2],
        moves: &[EndgameMove],
    ) -> Self {
        let mut candidate_configs: Vec<_> = recorded.into_iter().flatten().collect();
        let recorded_count = candidate_configs.len();
        // Perfect comes last: its verdict may be the last clauses of a verdict under a list.
        let own_strategy = Some(config.strategy).filter(|own| own.follows_list());
        for strategy in own_strategy.into_iter().chain(Strategy::ALL) {
            let candidate = ReviewConfig { strategy, ..config };
            if !candidate_configs.contains(&candidate) {
                candidate_configs.push(candidate);
            }
        }
        let start = moves.first().map_or_default(|first| first.position_before.clone());
        Self {
            is_config_unchanged: candidate_configs[0] == config,
            candidate_configs,
            recorded_count,
            start,
        }
    }

    /// Joins the `comments` of the move from `before`, without any annotation that ends one.
    /// `current` is the move's new annotation, and `review_with` reviews it under another configuration.
    pub fn collect_user_text<'t>(
        &self,
        comments: impl Iterator<Item = &'t str>,
        current: &Annotation,
        before: &Chess,
        summary: Option<Summary>,
        mut review_with: impl FnMut(ReviewConfig) -> Option<Review>,
    ) -> String {
        let mut user_text = String::new();
        for (comment, tail_length) in comments.flat_map(split_at_checksums) {
            let (head, tail) = comment.split_at(comment.len() - tail_length);
            let (text, commands) = split_trailing_commands(tail);
            let mut prefix = self.strip_annotation(text, current, summary, &mut review_with);
            if prefix.is_none() && is_drawn_in_0_4_0(before) {
                let summary = to_summary_of_0_4_0(summary, &self.start);
                prefix = self.strip_annotation(text, current, summary, |config| {
                    review_with(config).map(to_review_of_0_4_0)
                });
            }
            let parts = match prefix.map(|prefix| strip_separator(prefix, &current.eval)) {
                Some([text, leading_commands]) => &[head, text, leading_commands, commands][..],
                None => &[comment],
            };
            for part in parts {
                append_text(&mut user_text, part);
            }
        }
        user_text
    }

    /// Returns what precedes the annotation that ends `text`, if one does. `summary` is that of the
    /// line up to this move, which was the last one if moves have been added since.
    fn strip_annotation<'t>(
        &self,
        text: &'t str,
        current: &Annotation,
        summary: Option<Summary>,
        mut review_with: impl FnMut(ReviewConfig) -> Option<Review>,
    ) -> Option<&'t str> {
        if self.is_config_unchanged
            && let Some(prefix) = strip_words(text, &current.text)
        {
            return Some(prefix);
        } else if !may_contain_annotation(text) {
            return None;
        } else if let Some((config, language)) = ReviewConfig::parse_summary_suffix(text) {
            let config = self.candidate_configs.iter().find(|&&candidate| candidate == config)?;
            return strip_words(
                text,
                &format_text(&review_with(*config)?, summary, *config, language),
            );
        }
        let strip_verdict = |(index, &config): (usize, &ReviewConfig)| {
            let review = review_with(config)?;
            let prefix = Language::ALL
                .iter()
                .find_map(|language| strip_words(text, &language.format_review(&review)))?;
            // A verdict under Perfect may have no label, so it could be the end of a user's sentence.
            (config.strategy.follows_list() || index < self.recorded_count || is_delimited(prefix))
                .then_some(prefix)
        };
        // 0.3.0 gave the summary a comment of its own, and named no strategy in it.
        let strip_summary = |language: &Language| {
            strip_words(text, &language.format_summary_comment(summary?))
                .filter(|prefix| prefix.is_empty())
        };
        self.candidate_configs
            .iter()
            .enumerate()
            .find_map(strip_verdict)
            .or_else(|| Language::ALL.iter().find_map(strip_summary))
    }
}

/// Returns the configuration that the game's last summary names. A summary counts only as the end
/// of a whole annotation, so that a user's own words cannot choose the strategy.
pub fn find_summary_config(
    game: &Section,
    moves: &[EndgameMove],
    tag_config: Option<ReviewConfig>,
    engine: &mut Engine,
) -> Option<ReviewConfig> {
    let comments = moves.iter().rev().flat_map(|last| {
        game.move_comments(last.token_index)
            .map(move |comment| (last, split_trailing_commands(comment).0))
    });
    let candidates = comments.filter(|(_, text)| may_contain_annotation(text));
    let candidates = candidates
        .filter_map(|(last, text)| Some((last, text, ReviewConfig::parse_summary_suffix(text)?)));
    candidates.take(MAX_SUMMARY_CANDIDATES).find_map(|(last, text, (config, language))| {
        if tag_config == Some(config) {
            return tag_config;
        } else if config.max_plies().is_some_and(|limit| last.ply >= limit) {
            return None;
        }
        let line: Vec<_> =
            successors(Some(last), |later| Some(&moves[later.previous_index?])).collect();
        let (mut history, mut reviews) = (History::default(), Vec::new());
        for EndgameMove { position_before, played, .. } in line.into_iter().rev() {
            history.push(position_before);
            reviews.push(config.review_move(engine, position_before, &history, *played)?);
        }
        let (review, summary) = (*reviews.last()?, Summary::from_reviews(&reviews));
        let old_version = is_drawn_in_0_4_0(&last.position_before).then(|| {
            (to_review_of_0_4_0(review), to_summary_of_0_4_0(summary, &moves[0].position_before))
        });
        let mut versions = [(review, summary)].into_iter().chain(old_version);
        versions
            .any(|(review, summary)| {
                strip_words(text, &format_text(&review, summary, config, language)).is_some()
            })
            .then_some(config)
    })
}
