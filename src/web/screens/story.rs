//! The Story screen, and the entry to kiosk mode.

use crate::i18n::Message;
use crate::text::normalize_whitespace;
use crate::web::action::Action;
use crate::web::context::Context;
use crate::web::route::Route;
use crate::web::view::{ScreenBody, ScreenView};

pub fn render(context: &Context) -> ScreenView {
    let paragraphs =
        context.translate(Message::Story).split("\n\n").map(normalize_whitespace).collect();
    ScreenView {
        actions: vec![
            context.build_button("watch", Message::WatchButton, Action::Navigate(Route::Watch)),
            context.build_button("kiosk", Message::KioskButton, Action::ConfirmKiosk),
        ],
        footnote: context.translate(Message::Credits),
        ..ScreenView::new(context.translate(Message::StoryTitle), ScreenBody::Story { paragraphs })
    }
}

/// No control on the page ends kiosk mode, so entering it requires confirmation.
pub fn render_kiosk_confirmation(context: &Context) -> ScreenView {
    let paragraphs = vec![context.translate(Message::KioskWarning)];
    ScreenView {
        actions: vec![
            context.build_button("cancel", Message::CancelButton, Action::CancelKiosk),
            context.build_button("start", Message::StartKioskButton, Action::StartKiosk),
        ],
        ..ScreenView::new(context.translate(Message::KioskButton), ScreenBody::Story { paragraphs })
    }
}
