//! The page's routes, one for each kind of screen.

use crate::i18n::Message;

/// The screen that a link opens, given by its `mode` key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Route {
    #[default]
    Play,
    Predict,
    Practice,
    Explain,
    Workshop,
    Review,
    Worksheet,
    Story,
    /// The longest game of 1912.
    Watch,
}

impl Route {
    /// The routes that have a tab, in tab order.
    pub const TABS: [Self; 8] = [
        Self::Play,
        Self::Predict,
        Self::Practice,
        Self::Explain,
        Self::Workshop,
        Self::Review,
        Self::Worksheet,
        Self::Story,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Play => "play",
            Self::Predict => "predict",
            Self::Practice => "practice",
            Self::Explain => "explain",
            Self::Workshop => "workshop",
            Self::Review => "review",
            Self::Worksheet => "worksheet",
            Self::Story => "story",
            Self::Watch => "watch",
        }
    }

    /// The tab that is highlighted on this route.
    pub fn tab(self) -> Self {
        if self == Self::Watch { Self::Story } else { self }
    }

    /// Whether a kiosk offers this route. The others need files or a printer.
    pub fn is_allowed_in_kiosk(self) -> bool {
        !matches!(self, Self::Review | Self::Worksheet)
    }

    /// The keys that this route uses, besides `mode`, `lang`, `flip` and `kiosk`.
    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Play | Self::Predict => &["strategy", "rules", "fen", "moves", "level"],
            Self::Practice => &["strategy", "rules", "fen", "moves", "tries", "level", "step"],
            Self::Explain => &["strategy", "rules", "fen", "ply", "map", "bare"],
            Self::Workshop => &["rules", "challenge", "hints"],
            Self::Review => &["strategy", "rules", "fen", "moves", "ply", "fifty"],
            Self::Worksheet => &["level", "seed"],
            Self::Story => &[],
            Self::Watch => &["ply"],
        }
    }

    /// The label of this route's tab.
    pub fn title(self) -> Message<'static> {
        match self {
            Self::Play => Message::PlayTab,
            Self::Predict => Message::PredictTab,
            Self::Practice => Message::PractiseTab,
            Self::Explain => Message::ExplainTab,
            Self::Workshop => Message::WorkshopTab,
            Self::Review => Message::ReviewTab,
            Self::Worksheet => Message::WorksheetTab,
            Self::Story | Self::Watch => Message::StoryTab,
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase().replace("practise", "practice");
        Self::TABS.into_iter().chain([Self::Watch]).find(|route| route.name() == name)
    }
}
