//! Builders for buttons and shared menus, and the lookup from a control's name to its action.

use super::action::{Action, ExplainAction, ReplayAction};
use super::context::Context;
use super::route::Route;
use super::view::{Button, Choice, Menu, ScreenBody, Setting, View};
use crate::i18n::Message;
use crate::{MAX_PERFECT_DTM, Strategy};

impl View {
    /// Resolves a control's `name` to its action. `value` is `None` for a button, the selected value
    /// for a menu, the text for a field, and two squares for the board.
    pub fn resolve_action(&self, name: &str, value: Option<&str>) -> Option<Action> {
        Some(match (name, value) {
            ("idle", None) => Action::Idle,
            ("wake", None) => Action::Wake,
            ("tick", None) => Action::Replay(ReplayAction::Tick),

            ("fen", Some(text)) => Action::Explain(ExplainAction::Fen(text.into())),
            ("name", Some(text)) => Action::SetName(text.into()),
            ("board", Some(squares)) => {
                let (from, to) = squares.split_at_checked(2)?;
                Action::Move { from: from.parse().ok()?, to: to.parse().ok()? }
            }
            (_, None) => self.buttons().find(|button| button.name == name)?.action.clone(),
            (_, Some(value)) => self
                .find_menu(name)?
                .choices
                .iter()
                .find(|choice| choice.value == value)?
                .action
                .clone(),
        })
    }

    pub fn buttons(&self) -> impl Iterator<Item = &Button> {
        let Self { tabs, sound, languages, screen, .. } = self;
        let own_list = match &screen.body {
            ScreenBody::Review { homework, .. } => homework.as_ref(),
            ScreenBody::Workshop { editor } => Some(&editor.failures),
            _ => None,
        };
        let lists = screen
            .body
            .replay()
            .and_then(|replay| replay.moves.as_ref())
            .into_iter()
            .chain(own_list);
        let groups = [&screen.actions, &screen.secondary_actions, tabs, languages].into_iter();
        groups.chain(lists.map(|list| &list.items)).flatten().chain([sound])
    }

    pub fn find_menu(&self, name: &str) -> Option<&Menu> {
        let menus = self.screen.settings.iter().filter_map(|setting| match setting {
            Setting::Menu(menu) => Some(menu),
            _ => None,
        });
        let editor = match &self.screen.body {
            ScreenBody::Workshop { editor } => Some(editor),
            _ => None,
        };
        let rows = editor
            .into_iter()
            .flat_map(|editor| editor.rows.items.iter().chain(&editor.unused_rows.items));
        menus.chain(rows.map(|row| &row.position)).find(|menu| menu.name == name)
    }
}

impl Button {
    pub fn new(name: impl Into<String>, label: String, action: Action) -> Self {
        Self {
            name: name.into(),
            label,
            face: None,
            pressed: None,
            disabled: false,
            is_irreversible: action.is_irreversible(),
            key: None,
            action,
        }
    }

    pub fn with_face(self, face: impl Into<String>) -> Self {
        Self { face: Some(face.into()), ..self }
    }

    pub fn with_key(self, key: &'static str) -> Self {
        Self { key: Some(key), ..self }
    }

    pub fn with_pressed(self, pressed: bool) -> Self {
        Self { pressed: Some(pressed), ..self }
    }

    pub fn with_enabled(self, enabled: bool) -> Self {
        Self { disabled: !enabled, ..self }
    }
}

impl Context {
    pub fn build_button(&self, name: &str, label: Message, action: Action) -> Button {
        Button::new(name, self.translate(label), action)
    }

    pub fn build_undo_button(&self, is_enabled: bool) -> Button {
        self.build_button("undo", Message::UndoButton, Action::Undo).with_enabled(is_enabled)
    }

    pub fn build_explain_button(&self, is_enabled: bool) -> Button {
        let action = Action::OpenPosition(Route::Explain);
        self.build_button("explain from here", Message::ExplainFromHere, action)
            .with_enabled(is_enabled)
    }

    pub fn build_menu(
        &self,
        name: &'static str,
        label: Message,
        choices: impl IntoIterator<Item = Choice>,
        selected: String,
    ) -> Setting {
        let choices = choices.into_iter().collect();
        Setting::Menu(Menu { name, label: self.translate(label), choices, selected })
    }

    pub fn build_strategy_menu(&self, selected: Strategy) -> Setting {
        let is_custom = selected.custom_list().is_some();
        let label = |strategy: Strategy| {
            if is_custom && strategy.follows_list() {
                return self.translate(Message::PolicyDescription(strategy.policy()));
            }
            let name = self.translate(Message::StrategyName(strategy.preset()));
            format!("{name}: {}", self.translate(Message::StrategyDescription(strategy.preset())))
        };
        // With a custom list, strategies with the same policy play identically, so list only one.
        let first_with_policy =
            |policy| Strategy::ALL.into_iter().find(|candidate| candidate.policy() == policy);
        let representative = |candidate: Strategy| {
            first_with_policy(candidate.policy()).filter(|_| is_custom).unwrap_or(candidate)
        };
        let choices = Strategy::ALL
            .into_iter()
            .filter(|&candidate| representative(candidate) == candidate)
            .map(|candidate| Choice {
                value: candidate.name().into(),
                label: label(candidate),
                action: Action::Strategy(candidate),
            });
        self.build_menu(
            "strategy",
            Message::StrategyLabel,
            choices,
            representative(selected).name().into(),
        )
    }

    /// The choices of a mate in 1, 2, 3, … and then of any position, which is level zero.
    pub fn build_level_choices(&self) -> impl Iterator<Item = Choice> {
        (1..=MAX_PERFECT_DTM).chain([0]).map(|level| Choice {
            value: level.to_string(),
            label: self.translate(if level == 0 {
                Message::AnyLevel
            } else {
                Message::MateIn(level.into())
            }),
            action: Action::Level(level),
        })
    }
}
