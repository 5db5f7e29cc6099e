//! The games on one device that have ended or have had help, by task and start position.

use std::fmt::{self, Display, Formatter};

use shakmaty::Chess;

use super::help::HelpCounts;
use super::mode::Mode;
use crate::engine::position::krk::Krk;

/// The log's capacity. Every step has more start positions, so an unplayed one always exists.
const MAX_ENTRIES: usize = 200;

/// What is known of one task and start position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LogEntry {
    pub key: u32,
    pub help: HelpCounts,
    /// In Predict, bit `n` is set if help revealed the machine's move `n` before it was guessed.
    pub revealed_moves: u64,
    /// If the last game counted for its step, which of that step's games it was, from 1. Else 0.
    pub streak_index: u32,
}

/// The entries, least recently written first. It displays with no white space.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AttemptLog(Vec<LogEntry>);

/// The key of a task and start position. Every practice goal has the same key, since a change of
/// strategy changes the goal but not the game.
pub fn compute_key(mode: Mode, start: &Chess) -> u32 {
    let index = Krk::from_chess(start).and_then(|start| u32::try_from(start.index()).ok());
    let task = match mode {
        Mode::Practise(_) => 0,
        Mode::Predict => 1,
        Mode::Defend => 2,
    };
    8 * index.unwrap_or(0) + task
}

impl AttemptLog {
    /// Parses a displayed log. A malformed entry is dropped.
    pub fn parse(text: &str) -> Self {
        let parse_entry = |entry: &str| {
            let (numbers, revealed_moves) = entry.split_once(':')?;
            let mut numbers = numbers.split('.');
            let mut next_number = || numbers.next()?.parse().ok();
            Some(LogEntry {
                key: next_number()?,
                streak_index: next_number()?,
                help: HelpCounts {
                    hints: next_number()?,
                    undos: next_number()?,
                    rejected_moves: next_number()?,
                    explain_views: next_number()?,
                },
                revealed_moves: revealed_moves.parse().ok()?,
            })
        };
        Self(text.split(',').filter_map(parse_entry).take(MAX_ENTRIES).collect())
    }

    pub fn get(&self, key: u32) -> Option<LogEntry> {
        self.0.iter().find(|entry| entry.key == key).copied()
    }

    /// Adds or replaces an entry. When the log is full, the oldest one is evicted.
    pub fn insert(&mut self, entry: LogEntry) {
        self.0.retain(|old| old.key != entry.key);
        if self.0.len() == MAX_ENTRIES {
            self.0.remove(0);
        }
        self.0.push(entry);
    }
}

impl Display for AttemptLog {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|&LogEntry { key, help, revealed_moves, streak_index }| {
            let HelpCounts { hints, undos, rejected_moves, explain_views } = help;
            write!(f, "{key}.{streak_index}.{hints}.{undos}.{rejected_moves}.{explain_views}:{revealed_moves},")
        })
    }
}
