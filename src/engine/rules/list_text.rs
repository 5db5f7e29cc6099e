//! The text format of a list: the names of its entries, in order.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use super::list::{List, ListEntry};
use super::table::Rule;

/// A list parse error. Each variant holds the offending name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ListError {
    /// No entry has this name.
    Unknown(String),
    /// This name occurs twice.
    Duplicate(String),
}

impl ListEntry {
    /// Every possible entry.
    pub fn all() -> impl Iterator<Item = Self> {
        Rule::ALL.iter().copied().map(Self::Rule).chain([Self::Turn])
    }

    /// The entry's name in the text format.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rule(rule) => rule.name(),
            Self::Turn => "turn",
        }
    }

    /// Looks up an entry by name, ignoring case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|entry| entry.name().eq_ignore_ascii_case(name))
    }
}

impl List {
    /// [`Self::from_str`], with `find_entry` to look up each name.
    pub(crate) fn parse_with(
        text: &str,
        find_entry: impl Fn(&str) -> Option<ListEntry>,
    ) -> Result<Self, ListError> {
        let names = text.split(|c: char| c.is_whitespace() || c == ',' || c == '_');
        let mut entries = Vec::new();
        for name in names.filter(|name| !name.is_empty()) {
            let entry = find_entry(name).ok_or_else(|| ListError::Unknown(name.into()))?;
            if entries.contains(&entry) {
                return Err(ListError::Duplicate(name.into()));
            }
            entries.push(entry);
        }
        Ok(entries.into_iter().collect())
    }
}

/// Parses entry names, each at most once, separated by whitespace, commas or `_`.
///
/// ```
/// use ajedrecista::shakmaty::CastlingMode;
/// use ajedrecista::{Engine, Game, List, Strategy};
///
/// let list: List = "2 1 3 4a 4b 4c".parse()?;
/// let mut engine = Engine::new();
/// assert_eq!(engine.census(list).mates(), 7644);
///
/// // Torres forces mate with any list, using the fewest off-list moves.
/// let game = Game::from_fen("8/8/8/4k3/8/8/8/R3K3", CastlingMode::Standard)?;
/// let decision = engine.decide(&game, &Strategy::Torres.with_list(list).into())?;
/// assert!(decision.line.mate.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl FromStr for List {
    type Err = ListError;

    fn from_str(text: &str) -> Result<Self, ListError> {
        Self::parse_with(text, ListEntry::from_name)
    }
}

impl Display for List {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.rows().iter().map(|entry| entry.name()).collect::<Vec<_>>().join(" "))
    }
}
