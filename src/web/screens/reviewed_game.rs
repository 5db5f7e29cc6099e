//! The selected game of the Review screen.

use shakmaty::Position;

use crate::Strategy;
use crate::i18n::{Message, StyledText, TextStyle};
use crate::lesson::{AttemptRecord, ExplainedMove, Input};
use crate::pgn::{Endgame, ReviewConfig};
use crate::web::context::Context;
use crate::web::game_cursor::GameCursor;
use crate::web::route::Route;
use crate::web::url_state::UrlState;
use crate::web::view::{ArrowKind, Paragraph, ReplayView};

const MAX_PLIES_IN_URL: usize = 1000;
/// A longer note is cut to this many characters, so that it does not push the board out of view.
const MAX_NOTE_LENGTH: usize = 600;

pub struct SelectedGame {
    pub config: ReviewConfig,
    endgame: Endgame,
    attempt: Option<AttemptRecord>,
    pub cursor: GameCursor,
}

impl SelectedGame {
    /// The game at `ply` of its endgame. `None` if it has no endgame.
    pub fn new(
        endgame: Endgame,
        config: ReviewConfig,
        attempt: Option<AttemptRecord>,
        ply: usize,
    ) -> Option<Self> {
        let moves = endgame
            .moves
            .iter()
            .map(|reviewed| ExplainedMove::from_review(reviewed.before.clone(), &reviewed.review));
        let mut cursor = GameCursor::new(endgame.start_position()?.clone(), moves.collect());
        cursor.seek(ply);
        Some(Self { config, endgame, attempt, cursor })
    }

    pub fn url_state(&self) -> UrlState {
        let Self { cursor, config: ReviewConfig { strategy, ignore_fifty_move_rule }, .. } = self;
        // A link cannot hold a null move, so it has only the displayed segment between null moves.
        let (mut segment, mut ply) = (cursor.moves(), cursor.ply());
        for chunk in cursor.moves().chunk_by(|a, b| a.before.turn() != b.before.turn()) {
            if ply < chunk.len() || chunk.len() == segment.len() {
                segment = chunk;
                break;
            }
            (segment, ply) = (&segment[chunk.len()..], ply - chunk.len());
        }
        let moves = segment.iter().take(MAX_PLIES_IN_URL);
        UrlState {
            strategy: Strategy::from_name(strategy.name())
                .filter(|&preset| preset != Strategy::default()),
            rules: strategy.custom_list(),
            ignore_fifty_move_rule: *ignore_fifty_move_rule,
            start: Some(segment.first().map_or(cursor.start(), |first| &first.before).clone()),
            inputs: moves.map(|explained| Input::Move(explained.played.into())).collect(),
            ply: ply.min(MAX_PLIES_IN_URL),
            ..UrlState::new(Route::Review)
        }
    }

    pub fn render_replay(&self, context: &Context) -> ReplayView {
        let mut replay = self.cursor.render(self.config.strategy, context);
        if let Some(reviewed) = self.endgame.moves.get(self.cursor.ply())
            && let Some(better) = reviewed.review.better_move()
        {
            replay.board.add_arrow(better, ArrowKind::Suggestion);
        }
        replay
    }

    /// The next move's verdict and the user's note on it, any custom list, and the game's summary.
    pub fn build_messages(&self, context: &Context) -> Vec<Paragraph> {
        let language = context.language;
        let mut messages = Vec::new();
        if let Some(reviewed) = self.endgame.moves.get(self.cursor.ply()) {
            messages.push(language.format_reviewed_move(&reviewed.before, &reviewed.review));
            let mut text = reviewed.note();
            if let Some((end, _)) = text.char_indices().nth(MAX_NOTE_LENGTH) {
                text.replace_range(end.., "…");
            }
            if !text.is_empty() {
                let prefix = context.translate(Message::UserNote);
                messages.push(StyledText { prefix, text, style: TextStyle::Plain });
            }
        }
        let summary = match &self.attempt {
            // The summary counts towards a mate, which a drill does not ask for.
            Some(attempt) if attempt.task.drill().is_some() || self.endgame.moves.is_empty() => {
                Some(language.format_result(attempt))
            }
            _ if self.endgame.moves.is_empty() => Some(context.translate(Message::EmptyEndgame)),
            _ => self.endgame.summary().map(|summary| language.format_summary_comment(summary)),
        };
        let details = [language.format_custom_list(self.config.strategy, false), summary];
        messages.extend(
            details.into_iter().flatten().map(|text| StyledText::new(TextStyle::Detail, text)),
        );
        messages.into_iter().map(Into::into).collect()
    }
}
