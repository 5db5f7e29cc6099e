//! Reviews one game's moves, and replaces any earlier annotations with the new ones.

use super::annotation::Annotation;
use super::diagnostic::{Diagnostic, DiagnosticKind};
use super::endgame::{Endgame, ReviewedMove};
use super::options::AnnotateOptions;
use super::recognizer::{Recognizer, find_summary_config};
use super::replay::{EndgameMove, ParsedGame};
use super::review_config::{ConfigTags, ReviewConfig};
use super::rewrite::GameRewriter;
use super::section::Section;
use crate::engine::position::history::History;
use crate::i18n::Language;
use crate::{Engine, Summary};

pub struct GameAnnotator<'a> {
    game: &'a Section<'a>,
    pub config: ReviewConfig,
    recognizer: Recognizer,
    language: Language,
}

impl<'a> GameAnnotator<'a> {
    /// Takes from the game whatever `options` leaves unset. `None` if the game has too many `moves`
    /// for that configuration. That and any invalid tag is added to `diagnostics`.
    pub fn new(
        game: &'a Section,
        moves: &[EndgameMove],
        options: AnnotateOptions,
        engine: &mut Engine,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let tags = ConfigTags::parse(game);
        let tag_config = tags.strategy.map(|strategy| tags.apply(strategy.into()));
        let summary_config = find_summary_config(game, moves, tag_config, engine);
        let config = tag_config.unwrap_or_else(|| tags.apply(summary_config.unwrap_or_default()));
        let config = config.with_overrides(options.strategy, options.rules);
        if let Some(limit) = config.max_plies().filter(|&limit| moves.len() > limit) {
            diagnostics.push(game.diagnose(&game.tokens[0], DiagnosticKind::TooManyPlies(limit)));
            return None;
        }
        diagnostics.extend(tags.diagnose(game, (!moves.is_empty()).then_some(config)));

        let recognizer = Recognizer::new(config, [summary_config, tag_config], moves);
        Some(Self { game, config, recognizer, language: options.language })
    }

    /// Appends the annotated game to `out`.
    pub fn annotate_game(
        &self,
        ParsedGame { moves, final_position, is_main_line_truncated, .. }: ParsedGame,
        engine: &mut Engine,
        out: &mut String,
    ) -> Endgame {
        let tags = if moves.is_empty() { Vec::new() } else { self.config.to_tags() };
        let mut rewriter = GameRewriter::new(self.game, &tags, out);
        let last_main_line_index = moves.iter().rposition(|candidate| candidate.is_in_main_line);
        let mut history = History::default();
        history.reserve(moves.len());
        let mut summaries: Vec<Option<Summary>> = Vec::with_capacity(moves.len());
        let mut main_line = Vec::with_capacity(moves.len());
        for (index, endgame_move) in moves.into_iter().enumerate() {
            let EndgameMove { token_index, position_before: before, played, .. } = endgame_move;
            history.truncate(endgame_move.ply);
            history.push(&before);
            let mut review_with =
                |config: ReviewConfig| config.review_move(engine, &before, &history, played);
            let Some(review) = review_with(self.config) else { break };
            let previous_summary =
                endgame_move.previous_index.and_then(|previous| summaries[previous]);
            let summary = *summaries.push_mut(Summary::add_review(previous_summary, &review));
            // Omit the summary of a truncated main line: the unparsed moves could change it.
            let final_summary = summary.filter(|summary| {
                Some(index) == last_main_line_index && (summary.mated || !is_main_line_truncated)
            });
            let annotation = Annotation::new(&review, final_summary, self.config, self.language);

            let comments = self.game.move_comments(token_index);
            let user_comment = self.recognizer.collect_user_text(
                comments,
                &annotation,
                &before,
                summary,
                review_with,
            );
            rewriter.annotate_move(
                token_index,
                review.mover.is_white(),
                &user_comment,
                &annotation,
            );
            if endgame_move.is_in_main_line {
                main_line.push(ReviewedMove { before, review, user_comment });
            }
        }
        rewriter.finish();
        Endgame { moves: main_line, final_position }
    }
}
