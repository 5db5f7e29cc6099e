//! The longest game of the machine of 1912.

use crate::Strategy;
use crate::i18n::Message;
use crate::lesson::{ExplainedGame, build_1912_game};
use crate::web::action::Action;
use crate::web::context::Context;
use crate::web::game_cursor::GameCursor;
use crate::web::route::Route;
use crate::web::url_state::UrlState;
use crate::web::view::{ScreenBody, ScreenView};

pub struct WatchScreen {
    game: ExplainedGame,
    pub cursor: GameCursor,
}

impl WatchScreen {
    pub fn open(context: &mut Context) -> Self {
        let game = build_1912_game(&mut context.engine);
        let cursor = GameCursor::new(game.start.clone(), game.moves.clone());
        Self { game, cursor }
    }

    pub fn url_state(&self) -> UrlState {
        UrlState { ply: self.cursor.ply(), ..UrlState::new(Route::Watch) }
    }

    pub fn render(&self, context: &Context) -> ScreenView {
        let task = context.translate(Message::GameOf1912(self.game.moves.len().div_ceil(2)));
        let message = context.language.format_ply(&self.game, self.cursor.ply());
        let mut actions = self.cursor.build_seek_buttons(context);
        actions.push(self.cursor.build_autoplay_button(context));
        ScreenView {
            messages: message.into_iter().map(Into::into).collect(),
            actions,
            secondary_actions: vec![context.build_button(
                "save",
                Message::SaveButton,
                Action::Save,
            )],
            ..ScreenView::new(
                task,
                ScreenBody::Watch { replay: self.cursor.render(Strategy::Strict, context) },
            )
        }
    }
}
