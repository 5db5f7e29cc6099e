//! The configuration that moves are reviewed under, and its encoding in tags and in the summary.

use shakmaty::{Chess, Move};

use super::comment::strip_words;
use super::diagnostic::{Diagnostic, DiagnosticKind};
use super::section::Section;
use crate::engine::position::history::History;
use crate::engine::position::krk::Krk;
use crate::i18n::{Language, Message};
use crate::{Engine, List, ListError, Review, Strategy};

const STRATEGY_TAG: &str = "AjedrecistaStrategy";
/// Holds a custom list that replaces the strategy's own.
const RULES_TAG: &str = "AjedrecistaRules";
/// Has the value `off` if the game was played without the fifty-move rule.
const FIFTY_MOVES_TAG: &str = "AjedrecistaFiftyMoves";

/// Ply limit without the fifty-move rule. Nothing else then bounds the number of repeated positions,
/// and each one makes every later review slower.
const MAX_PLIES_WITHOUT_FIFTY_MOVE_RULE: usize = 1000;

/// The strategy and draw rule that a game's moves are reviewed under.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReviewConfig {
    /// The strategy, with any custom list.
    pub strategy: Strategy,
    /// Set for games under the rules of the 1912 machine, which had no fifty-move rule.
    pub ignore_fifty_move_rule: bool,
}

impl From<Strategy> for ReviewConfig {
    fn from(strategy: Strategy) -> Self {
        Self { strategy, ignore_fifty_move_rule: false }
    }
}

impl ReviewConfig {
    /// For a game against a bare list, which is that of 1912 unless `custom_list` is given.
    pub fn for_bare_list(custom_list: Option<List>) -> Self {
        Self {
            strategy: Strategy::Strict.with_custom_list(custom_list),
            ignore_fifty_move_rule: true,
        }
    }

    /// The limit on a game's KRK plies that this configuration adds, if any.
    pub(super) fn max_plies(self) -> Option<usize> {
        self.ignore_fifty_move_rule.then_some(MAX_PLIES_WITHOUT_FIFTY_MOVE_RULE)
    }

    /// Applies the overrides that are `Some`. Overriding only `strategy` keeps a custom list.
    pub(super) fn with_overrides(self, strategy: Option<Strategy>, rules: Option<List>) -> Self {
        let rules = rules.or(self.strategy.custom_list());
        Self { strategy: strategy.unwrap_or(self.strategy).with_custom_list(rules), ..self }
    }

    /// Returns the tag names and values, sorted by name.
    pub(super) fn to_tags(self) -> Vec<(&'static str, String)> {
        let fifty_move_tag = self.ignore_fifty_move_rule.then(|| (FIFTY_MOVES_TAG, "off".into()));
        let rules = self.strategy.custom_list().map(|list| (RULES_TAG, list.to_string()));
        let strategy = (STRATEGY_TAG, self.strategy.name().into());
        fifty_move_tag.into_iter().chain(rules).chain([strategy]).collect()
    }

    /// Formats the end of a summary. It duplicates the tags, since some programs drop unknown tags.
    pub(super) fn format_summary_suffix(self, language: Language) -> String {
        let rules = self.strategy.custom_list().map(|list| list.to_string());
        let judged_by =
            Message::JudgedBy { strategy: self.strategy.name(), rules: rules.as_deref() };
        let mut suffix = [", ", &language.translate(judged_by)].concat();
        if self.ignore_fifty_move_rule {
            suffix.extend([", ", &language.translate(Message::WithNoFiftyMoves)]);
        }
        suffix
    }

    /// Finds the configuration and language whose [`Self::format_summary_suffix`] ends `text`.
    pub(super) fn parse_summary_suffix(text: &str) -> Option<(Self, Language)> {
        let list = || text.rsplit_once('(')?.1.split_once(')')?.0.parse().ok();
        let named = Strategy::ALL.into_iter().filter(|strategy| text.contains(strategy.name()));
        let strategies = named.flat_map(|strategy| [strategy, strategy.with_custom_list(list())]);
        let configs = strategies.flat_map(|strategy| {
            [false, true].map(|ignore_fifty_move_rule| Self { strategy, ignore_fifty_move_rule })
        });
        configs.flat_map(|config| Language::ALL.map(|language| (config, language))).find(
            |&(config, language)| {
                strip_words(text, config.format_summary_suffix(language).trim_prefix(", "))
                    .is_some()
            },
        )
    }

    /// Returns `None` unless `position` is KRK.
    pub(super) fn review_move(
        self,
        engine: &mut Engine,
        position: &Chess,
        history: &History,
        played: Move,
    ) -> Option<Review> {
        if self.ignore_fifty_move_rule {
            let zero_clock_position = Krk::from_chess(position)?.to_chess();
            engine.review_position(&zero_clock_position, history, played, self.strategy)
        } else {
            engine.review_position(position, history, played, self.strategy)
        }
    }
}

/// What a game's tags say of its configuration.
pub struct ConfigTags {
    pub strategy: Option<Strategy>,
    rules: Option<Result<List, ListError>>,
    ignore_fifty_move_rule: bool,
}

impl ConfigTags {
    pub fn parse(game: &Section) -> Self {
        let get_value = |name| game.tag(name).map(|(_, value)| value.trim());
        Self {
            strategy: get_value(STRATEGY_TAG).and_then(Strategy::from_name),
            rules: get_value(RULES_TAG).map(str::parse),
            ignore_fifty_move_rule: get_value(FIFTY_MOVES_TAG) == Some("off"),
        }
    }

    /// Returns `config` with the list and the draw rule of the tags.
    pub fn apply(&self, mut config: ReviewConfig) -> ReviewConfig {
        config.ignore_fifty_move_rule |= self.ignore_fifty_move_rule;
        config.with_overrides(None, self.rules.clone().and_then(Result::ok))
    }

    /// Returns a warning for each invalid tag. `written` is the configuration that will be written
    /// to the game's tags, if any.
    pub fn diagnose(
        self,
        game: &Section,
        written: Option<ReviewConfig>,
    ) -> impl Iterator<Item = Diagnostic> {
        let strategy_error = self.strategy.is_none().then_some((STRATEGY_TAG, None));
        let rules_error = self.rules.and_then(Result::err).map(|error| (RULES_TAG, Some(error)));
        strategy_error.into_iter().chain(rules_error).filter_map(move |(name, error)| {
            let (token, _) = game.tag(name)?;
            let is_replaced = written
                .iter()
                .flat_map(|config| config.to_tags())
                .any(|(new_name, _)| new_name == name);
            let tag = game.token_text(&token).into();
            Some(game.diagnose(&token, DiagnosticKind::InvalidTag { tag, error, is_replaced }))
        })
    }
}
