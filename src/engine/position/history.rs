//! Position history, for repetition detection.

use rustc_hash::FxHashMap;
use shakmaty::Chess;

use super::krk::Krk;

/// Every KRK position of a game so far, the current one included.
#[derive(Clone, Debug, Default)]
pub struct History {
    positions: Vec<Krk>,
    occurrences: FxHashMap<Krk, u32>,
    repeated: Vec<Krk>,
}

impl<'a> Extend<&'a Chess> for History {
    fn extend<I: IntoIterator<Item = &'a Chess>>(&mut self, positions: I) {
        for position in positions {
            self.push(position);
        }
    }
}

impl History {
    /// Appends `position` if it is KRK.
    pub fn push(&mut self, position: &Chess) {
        let Some(position) = Krk::from_chess(position) else { return };
        self.positions.push(position);
        let count = self.occurrences.entry(position).or_default();
        *count += 1;
        if *count == 2 {
            self.repeated.push(position);
        }
    }

    /// Reserves capacity for `additional` positions.
    pub fn reserve(&mut self, additional: usize) {
        self.positions.reserve(additional);
        self.occurrences.reserve(additional);
    }

    /// Keeps only the first `length` positions.
    pub fn truncate(&mut self, length: usize) {
        for position in self.positions.drain(length..).rev() {
            let count = self.occurrences.entry(position).or_default();
            if *count == 2 {
                self.repeated.pop();
            }
            *count -= 1;
        }
    }

    /// The positions that have occurred at least twice. Reaching one again is a draw.
    pub fn repeated(&self) -> &[Krk] {
        &self.repeated
    }

    /// Whether the current position has occurred at least three times.
    pub fn is_threefold(&self) -> bool {
        self.positions.last().is_some_and(|position| self.occurrences[position] >= 3)
    }
}
