//! The prompt commands of a terminal lesson. Each language has its own names for them.

/// A command that the user may type instead of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant is documented by `Message::CommandHelp`")]
pub enum Command {
    Hint,
    Why,
    Rules,
    Undo,
    Resign,
    New,
    Step,
    Watch,
    Help,
    Quit,
}

impl Command {
    /// Every command, in the order of the help.
    pub const ALL: [Self; 10] = [
        Self::Hint,
        Self::Why,
        Self::Rules,
        Self::Undo,
        Self::Resign,
        Self::New,
        Self::Step,
        Self::Watch,
        Self::Help,
        Self::Quit,
    ];
}
