//! The help that a user has had with a task.

/// How often each kind of help was used with one task and start position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HelpCounts {
    /// The hints that were given.
    pub hints: u32,
    /// The moves and resignations that were undone.
    pub undos: u32,
    /// The moves that a drill rejected.
    pub rejected_moves: u32,
    /// The views of the Explain screen.
    pub explain_views: u32,
}

impl HelpCounts {
    /// The larger count of each kind.
    pub(super) fn max(self, other: Self) -> Self {
        Self {
            hints: self.hints.max(other.hints),
            undos: self.undos.max(other.undos),
            rejected_moves: self.rejected_moves.max(other.rejected_moves),
            explain_views: self.explain_views.max(other.explain_views),
        }
    }

    /// Whether there has been any help.
    pub fn is_any(self) -> bool {
        self != Self::default()
    }
}
