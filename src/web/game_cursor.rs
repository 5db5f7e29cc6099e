//! A cursor over the moves of a displayed game.

use shakmaty::{Chess, Color, Position};

use super::action::{Action, ReplayAction};
use super::context::Context;
use super::diagram::move_square_names;
use super::view::{ArrowKind, Button, Diagram, ReplayView, RuleList, Titled};
use crate::i18n::Message;
use crate::lesson::{ExplainedMove, rook_side};
use crate::{Label, List, Strategy};

/// The move list shows at most this many plies on each side of the current one.
const MOVE_WINDOW_RADIUS: usize = 150;

pub struct GameCursor {
    start: Chess,
    moves: Vec<ExplainedMove>,
    attacker: Color,
    /// How many of the moves have been played on the board.
    ply: usize,
    is_autoplaying: bool,
    /// Whether autoplay restarts at the end of the game.
    is_looping: bool,
}

impl GameCursor {
    /// A game shown at its start.
    pub fn new(start: Chess, moves: Vec<ExplainedMove>) -> Self {
        Self {
            attacker: rook_side(&start),
            start,
            moves,
            ply: 0,
            is_autoplaying: false,
            is_looping: false,
        }
    }

    pub fn start(&self) -> &Chess {
        &self.start
    }

    pub fn moves(&self) -> &[ExplainedMove] {
        &self.moves
    }

    pub fn ply(&self) -> usize {
        self.ply
    }

    pub fn is_at_end(&self) -> bool {
        self.ply == self.moves.len()
    }

    /// The position on the board.
    pub fn position(&self) -> Chess {
        self.last_move().map_or_else(|| self.start.clone(), ExplainedMove::position_after)
    }

    fn last_move(&self) -> Option<&ExplainedMove> {
        self.moves[..self.ply].last()
    }

    /// Moves to `ply`, clamped to the game's length, and stops autoplay.
    pub fn seek(&mut self, ply: usize) {
        self.ply = ply.min(self.moves.len());
        self.is_autoplaying = false;
    }

    /// Starts autoplay in an endless loop. The first move follows the next tick.
    pub fn start_looping(&mut self) {
        self.is_autoplaying = true;
        self.is_looping = true;
    }

    pub fn apply_action(&mut self, action: ReplayAction, context: &mut Context) {
        let previous_ply = self.ply;
        match action {
            ReplayAction::To(ply) => self.seek(ply),
            ReplayAction::ToggleAutoplay => self.is_autoplaying.toggle(),
            ReplayAction::Tick => {}
        }
        if self.is_autoplaying {
            self.ply = (self.ply + 1) % (self.moves.len() + 1);
            self.is_autoplaying = self.ply < self.moves.len() || self.is_looping;
        }
        if self.ply > previous_ply {
            context.announce_check(&self.position());
        }
    }

    /// Renders the board with the next move's arrow, the rules and the moves.
    pub fn render(&self, strategy: Strategy, context: &Context) -> ReplayView {
        let (position, ply) = (self.position(), self.ply);
        let terrain = strategy.list().terrain(&position);
        let mut board = Diagram::new(&position, terrain, self.attacker, context.language);
        board.last_move = self.last_move().map(|last| move_square_names(last.played));
        if let Some(next) = self.moves.get(ply) {
            board.add_arrow(next.played, ArrowKind::Move);
        }

        let listed_plies = (0..self.moves.len()).skip(ply.saturating_sub(MOVE_WINDOW_RADIUS));
        ReplayView {
            board,
            rules: strategy
                .follows_list()
                .then(|| self.render_rules(strategy.list(), &position, context)),
            moves: Some(Titled {
                title: context.translate(Message::MovesTitle),
                items: listed_plies
                    .take(2 * MOVE_WINDOW_RADIUS)
                    .map(|ply| self.build_move_button(ply, context))
                    .collect(),
            }),
            is_autoplaying: self.is_autoplaying,
        }
    }

    /// The buttons that go to the first, previous, next and last position.
    pub fn build_seek_buttons(&self, context: &Context) -> Vec<Button> {
        let (ply, last_ply) = (self.ply, self.moves.len());
        let build = |name, label, face, to: usize| {
            let button = context.build_button(name, label, Action::Replay(ReplayAction::To(to)));
            button.with_face(face).with_enabled(to != ply)
        };
        vec![
            build("first", Message::FirstButton, "«", 0),
            build("back", Message::BackButton, "‹", ply.saturating_sub(1)).with_key("ArrowLeft"),
            build("next", Message::NextButton, "›", last_ply.min(ply + 1)).with_key("ArrowRight"),
            build("last", Message::LastButton, "»", last_ply),
        ]
    }

    /// The rule trace for the current position if the attacker is to move, else for its last move.
    fn render_rules(&self, list: List, position: &Chess, context: &Context) -> RuleList {
        if self.is_at_end() && !list.trace(position).is_empty() {
            return RuleList::for_position(list, position, context.language);
        }
        let mut played_moves = self.moves.iter().take(self.ply + 1);
        let last_attack = played_moves.rfind(|explained| explained.before.turn() == self.attacker);
        RuleList::new(list, last_attack, position, context.language)
    }

    /// The button that toggles autoplay.
    pub fn build_autoplay_button(&self, context: &Context) -> Button {
        let action = Action::Replay(ReplayAction::ToggleAutoplay);
        context
            .build_button("run", Message::RunButton, action)
            .with_pressed(self.is_autoplaying)
            .with_enabled(!self.moves.is_empty())
    }

    fn build_move_button(&self, ply: usize, context: &Context) -> Button {
        let ExplainedMove { ref before, played, label, .. } = self.moves[ply];
        let move_text = context.language.format_numbered_move(before, played);
        let accessible_label =
            format!("{move_text}, {}", context.translate(Message::PlainHeading(label)));
        let face = match label {
            Label::Rule(rule) => {
                format!("{move_text} · {}", context.translate(Message::RuleName(rule)))
            }
            _ if before.turn().is_black() && ply > 0 => context.language.format_san(before, played),
            _ => move_text,
        };
        let button =
            Button::new(ply.to_string(), accessible_label, Action::Replay(ReplayAction::To(ply)));
        button.with_face(face).with_pressed(ply == self.ply)
    }
}
