//! Every user action on the page. A control carries its action, and the script sends back the
//! control's name.

use shakmaty::Square;

use super::route::Route;
use crate::i18n::Language;
use crate::lesson::{Challenge, Step};
use crate::{Flaw, List, Strategy};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Navigate to another screen, keeping its state.
    Navigate(Route),
    Language(Language),
    ToggleSound,
    FlipBoard,
    /// Undo the last move of a lesson, or else restore the screen that the current one replaced.
    Undo,
    /// Open another screen on the position that is on the board.
    OpenPosition(Route),
    /// Review the sample game.
    LoadSample,

    /// Ask for confirmation before entering kiosk mode.
    ConfirmKiosk,
    CancelKiosk,
    StartKiosk,
    /// The kiosk's idle timeout has elapsed.
    Idle,
    /// A visitor touches an idle kiosk.
    Wake,
    Save,
    /// Set the name that saved games carry.
    SetName(String),
    Print,
    /// A piece is dragged from one square to another.
    Move {
        from: Square,
        to: Square,
    },
    Strategy(Strategy),
    /// Choose the moves to mate for a lesson or a worksheet, or zero for any.
    Level(u8),
    /// Start another game, or generate another worksheet.
    New,
    Lesson(LessonAction),
    Replay(ReplayAction),
    Explain(ExplainAction),
    Workshop(WorkshopAction),
    Review(ReviewAction),
    /// Replace the Workshop's list.
    ChangeList(List),
    /// Restart with the strategy's own list instead of the custom one.
    ClearCustomList,
}

impl Action {
    /// Whether the action is irreversible, so that the second tap of a double tap must not trigger it.
    pub fn is_irreversible(&self) -> bool {
        matches!(
            self,
            Self::Lesson(LessonAction::Hint | LessonAction::Resign | LessonAction::Erase)
                | Self::Workshop(WorkshopAction::Hint)
                | Self::OpenPosition(Route::Explain)
                | Self::StartKiosk
        )
    }

    /// Whether a kiosk allows this action. It must not open a system dialog.
    pub fn is_allowed_in_kiosk(&self) -> bool {
        match self {
            Self::Navigate(route) | Self::OpenPosition(route) => route.is_allowed_in_kiosk(),
            Self::Save
            | Self::SetName(_)
            | Self::Print
            | Self::LoadSample
            | Self::Review(_)
            | Self::ConfirmKiosk
            | Self::CancelKiosk
            | Self::StartKiosk => false,
            Self::Language(_)
            | Self::ToggleSound
            | Self::FlipBoard
            | Self::Undo
            | Self::Idle
            | Self::Wake
            | Self::Move { .. }
            | Self::Strategy(_)
            | Self::Level(_)
            | Self::New
            | Self::ClearCustomList
            | Self::Lesson(_)
            | Self::Replay(_)
            | Self::Explain(_)
            | Self::Workshop(_)
            | Self::ChangeList(_) => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LessonAction {
    Hint,
    Resign,
    /// Start from the historical position, with the lone king on this square.
    StartOn(Square),
    StartRandom,
    /// Start from a position in which the bare custom list fails.
    StartOnFailure,
    /// Show or dismiss the confirmation for erasing the progress.
    ConfirmErase(bool),
    Erase,
    /// Start a game of this step of the course.
    StartStep(Step),
}

/// Navigation within a displayed game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayAction {
    /// Show the board after this many plies.
    To(usize),
    /// Start or stop autoplay.
    ToggleAutoplay,
    /// The autoplay timer has fired.
    Tick,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExplainAction {
    /// Explain the position in this text.
    Fen(String),
    SwapTurn,
    SwapColours,
    ToggleMap,
    /// Show the game in which the bare list fails, or go back to the strategy's.
    ToggleBare,
    /// Show another position from which the bare list fails in the same way.
    NextExample,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorkshopAction {
    /// Begin this challenge, with its own list.
    StartChallenge(Challenge),
    /// Leave the challenge, and keep the list.
    LeaveChallenge,
    Hint,
    /// Play against the bare list.
    Play,
    /// Show a short game in which the bare list has this flaw.
    Example(Flaw),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReviewAction {
    /// Select the game with this index.
    Game(usize),
    /// Judge each game by the strategy that it records.
    RecordedStrategies,
    /// Decode the files again, with the code page at this index of `CODE_PAGES`.
    CodePage(usize),
}
