//! The options of an annotation run.

use crate::i18n::Language;
use crate::{List, Strategy};

/// Configuration of an [`Annotator`](super::Annotator).
#[derive(Clone, Copy, Debug, Default)]
pub struct AnnotateOptions {
    /// The strategy to review moves against. `None` uses the one that each game records.
    pub strategy: Option<Strategy>,
    /// A custom list, which overrides the strategy's list and any that a game records.
    pub rules: Option<List>,
    /// The language of the comments and the notices.
    pub language: Language,
    /// A ply limit per game in place of the default of 100,000. A game that exceeds it is copied
    /// without annotations, and counts as broken.
    pub max_plies: Option<usize>,
    /// Whether to close each entry and end it with a blank line, so that outputs can be
    /// concatenated.
    pub terminate_entries: bool,
}
