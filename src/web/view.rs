//! The view model: everything that the script renders, as data.

use serde::{Serialize, Serializer};
use tsify::Tsify;

use super::action::Action;
use crate::i18n::{StyledText, TextStyle};
pub use crate::lesson::ArrowKind;

/// The whole page.
#[derive(Serialize, Tsify)]
pub struct View {
    /// The link to what is shown.
    pub url_fragment: String,
    /// The id of the displayed screen. Each screen gets an entry in the browser's history.
    pub entry_id: u32,
    /// The id of a screen that Undo discarded. The displayed screen takes over its history entry.
    pub undone_id: Option<u32>,
    /// The route's name, for the style sheet.
    pub route: &'static str,
    pub lang: &'static str,
    pub title: String,
    pub tabs_label: String,
    pub tabs: Vec<Button>,
    /// The title of the collapsed section that holds the secondary actions and the settings.
    pub more_label: String,
    pub sound: Button,
    pub languages: Vec<Button>,

    /// Error messages about the last input.
    pub notices: Vec<String>,
    /// The kiosk's idle timeout, after which the script sends `idle`.
    pub idle_seconds: Option<u16>,
    /// Whether the kiosk is idle, in which case any touch sends `wake`.
    pub is_idle: bool,
    /// Maximum total size of the files under review, in bytes.
    pub max_file_size: usize,
    /// The user's progress, for the script to store on the device. A kiosk has none.
    pub progress: Option<String>,
    /// The name and every screen, for the script to store for this tab. A kiosk has none.
    pub session: Option<String>,
    pub screen: ScreenView,
}

/// A side effect for the browser to perform once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
pub enum Effect {
    /// Ring the bell and speak this text.
    Announce(String),
    /// Download the PGN, with this user name in the file name. It may be empty.
    Download(String),
    Print,
}

/// The parts that every screen has, and those of its own.
#[derive(Serialize, Tsify)]
pub struct ScreenView {
    pub task: String,
    pub messages: Vec<Paragraph>,
    /// The main buttons, which are always visible with the board.
    pub actions: Vec<Button>,
    /// The buttons that are placed with the settings.
    pub secondary_actions: Vec<Button>,
    pub settings: Vec<Setting>,
    pub footnote: String,
    /// Whether the screen has background work, so that the script calls `run_work_slice`.
    pub is_busy: bool,
    pub body: ScreenBody,
}

/// The parts that only one kind of screen has.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind")]
pub enum ScreenBody {
    Lesson {
        board: Diagram,
        lamps: Option<Lamps>,
        rules: Option<RuleList>,
        /// Whether the settings start collapsed, and on a narrow screen the rules too.
        is_collapsed: bool,
    },
    Explain {
        replay: ReplayView,
        /// The moves to mate, by strategy.
        comparison: Titled<[String; 2]>,
    },
    Review {
        replay: Option<ReplayView>,
        /// The errors and assumptions that concern whole files.
        notices: Vec<String>,
        /// The errors within files, which may be too long to show beside the board.
        details: Vec<String>,
        /// A line for each game that was saved from a lesson.
        homework: Option<Titled<Button>>,
    },
    Watch {
        replay: ReplayView,
    },
    Workshop {
        editor: RuleEditorView,
    },
    Worksheet {
        sheet: WorksheetView,
    },
    Story {
        paragraphs: Vec<String>,
    },
}

/// A game that the user steps through.
#[derive(Serialize, Tsify)]
pub struct ReplayView {
    pub board: Diagram,
    pub rules: Option<RuleList>,
    pub moves: Option<Titled<Button>>,
    /// Whether the script sends `tick` after a pause.
    pub is_autoplaying: bool,
}

impl ScreenView {
    /// A view with only a task and a body.
    pub fn new(task: String, body: ScreenBody) -> Self {
        Self {
            task,
            messages: Vec::new(),
            actions: Vec::new(),
            secondary_actions: Vec::new(),
            settings: Vec::new(),
            footnote: String::new(),
            is_busy: false,
            body,
        }
    }
}

impl ScreenBody {
    pub fn replay(&self) -> Option<&ReplayView> {
        match self {
            Self::Explain { replay, .. } | Self::Watch { replay } => Some(replay),
            Self::Review { replay, .. } => replay.as_ref(),
            _ => None,
        }
    }

    pub fn board_mut(&mut self) -> Option<&mut Diagram> {
        match self {
            Self::Lesson { board, .. } => Some(board),
            Self::Explain { replay, .. }
            | Self::Watch { replay }
            | Self::Review { replay: Some(replay), .. } => Some(&mut replay.board),
            _ => None,
        }
    }
}

#[derive(Serialize, Tsify)]
pub struct Titled<T> {
    pub title: String,
    pub items: Vec<T>,
}

/// The pieces of one colour, or of both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    White,
    Black,
    Both,
}

/// A board with all that is drawn on it.
#[derive(Serialize, Tsify)]
pub struct Diagram {
    /// The board's accessible name.
    pub label: String,
    /// The whole position in words, for a screen reader.
    pub description: String,
    pub fen: String,
    /// The words for a rank and a file, shown beside the board's numbers and letters.
    pub line_names: [String; 2],
    /// Whether the board is seen from Black's side.
    pub is_flipped: bool,
    /// The pieces that can be picked up.
    pub movable: Option<Side>,
    /// The legal moves, which get a dot. A piece may be dropped on any square, to get an explanation.
    pub targets: Vec<[String; 2]>,
    /// The squares of the last move.
    pub last_move: Option<[String; 2]>,
    pub arrows: Vec<Arrow>,
    /// The 64 squares, from the top left.
    pub cells: Vec<Cell>,
}

#[derive(Serialize, Tsify)]
pub struct Arrow {
    pub squares: [String; 2],
    #[serde(serialize_with = "serialize_brush")]
    #[tsify(type = "string")]
    pub kind: ArrowKind,
}

/// The name of the brush with which Chessground draws an arrow.
#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn serialize_brush<S: Serializer>(kind: &ArrowKind, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(match kind {
        ArrowKind::Move => "blue",
        ArrowKind::Suggestion => "green",
        ArrowKind::Rejected => "red",
        ArrowKind::Distance => "measure",
    })
}

/// One square of a diagram.
#[derive(Serialize, Tsify)]
pub struct Cell {
    pub square: String,
    /// The square's accessible name.
    pub label: String,
    /// The piece on the square, as Chessground's classes name it, such as `white rook`.
    pub piece: Option<String>,
    /// The classes that `board.css` colours the square by.
    pub classes: Vec<&'static str>,
    /// The mate map's value for the square. It may be empty.
    pub map_value: String,
}

#[derive(Serialize, Tsify)]
pub struct Lamps {
    pub label: String,
    pub lit: Vec<bool>,
}

/// The view of a [`StyledText`].
#[derive(Serialize, Tsify)]
pub struct Paragraph {
    pub prefix: String,
    pub text: String,
    /// The class that `style.css` colours the text by.
    pub style: &'static str,
}

impl From<StyledText> for Paragraph {
    fn from(StyledText { prefix, text, style }: StyledText) -> Self {
        let style = match style {
            TextStyle::Plain => "plain",
            TextStyle::Success => "good",
            TextStyle::Error => "bad",
            TextStyle::Announcement => "announcement",
            TextStyle::Detail => "detail",
        };
        Self { prefix, text, style }
    }
}

/// A decision list, with its trace for one position.
#[derive(Serialize, Tsify)]
pub struct RuleList {
    pub title: String,
    pub items: Vec<RuleItem>,
    pub legend: String,
    /// Whether the list is the screen's main content, and so is placed above the settings.
    pub is_primary: bool,
}

#[derive(Serialize, Tsify)]
pub struct RuleItem {
    pub name: String,
    pub condition: String,
    pub action: String,
    pub outcome: RuleOutcome,
    /// The outcome in a word or two.
    pub answer: String,
    /// What was measured to test the condition.
    pub measured: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum RuleOutcome {
    Untested,
    Fails,
    Fires,
    /// The rule matches, but another move was played.
    Overruled,
}

/// The Workshop's list and its census.
#[derive(Serialize, Tsify)]
pub struct RuleEditorView {
    /// From how many positions the list forces mate within fifty moves.
    pub win_count: String,
    /// The text that follows `win_count`.
    pub caption: String,
    /// `win_count` as a percentage of all positions.
    pub percent: usize,
    /// How the last change affected `win_count`, and whether the challenge is met.
    pub status: Option<Paragraph>,
    /// What the list lacks to meet the challenge. It may be empty.
    pub advice: String,
    pub rows: Titled<RuleEditorRow>,
    /// The rows that are not in the list.
    pub unused_rows: Titled<RuleEditorRow>,
    pub longest_mate: String,
    pub failures: Titled<Button>,
}

#[derive(Serialize, Tsify)]
pub struct RuleEditorRow {
    pub name: String,
    /// The menu that sets the row's index in the list.
    pub position: Menu,
    pub condition: String,
    pub instruction: String,
    /// The definition of each term that no earlier row uses.
    pub definitions: String,
    /// How often the rule decides.
    pub note: String,
    pub never_fires: bool,
}

/// A printable worksheet.
#[derive(Serialize, Tsify)]
pub struct WorksheetView {
    pub title: String,
    pub instruction: String,
    /// The formatted seed, which links the answer sheet to its questions.
    pub number: String,
    pub name_label: String,
    pub answers_title: String,
    pub items: Vec<WorksheetItem>,
}

#[derive(Serialize, Tsify)]
pub struct WorksheetItem {
    pub board: Diagram,
    pub task: String,
    pub answer: String,
    /// The first moves that are as fast as the answer's.
    pub alternatives: String,
}

#[derive(Serialize, Tsify)]
pub struct Button {
    /// Identifier, unique on the page and independent of the language. The script sends it back.
    pub name: String,
    pub label: String,
    /// Displayed instead of `label`, which remains the accessible name.
    pub face: Option<String>,
    /// The state of a toggle button. `None` for other buttons.
    pub pressed: Option<bool>,
    pub disabled: bool,
    /// Whether the script ignores a click that is the second of a double tap.
    pub is_irreversible: bool,
    /// The keyboard shortcut, as a `KeyboardEvent.key` value.
    pub key: Option<&'static str>,
    #[serde(skip)]
    pub action: Action,
}

/// A control with a label beside it.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind")]
pub enum Setting {
    Menu(Menu),
    /// A FEN field, which is sent under the name `fen`.
    Fen(Field),
    /// A text area for PGN, which is passed to `load_files`.
    Paste(Field),
    /// The user's name, which is sent under the name `name` on every keystroke.
    Name {
        label: String,
        text: String,
        max_length: usize,
    },
    /// A file picker, whose files are passed to `load_files`.
    File {
        label: String,
    },
}

#[derive(Serialize, Tsify)]
pub struct Menu {
    pub name: &'static str,
    pub label: String,
    pub choices: Vec<Choice>,
    /// The `value` of the selected choice.
    pub selected: String,
}

#[derive(Serialize, Tsify)]
pub struct Choice {
    pub value: String,
    pub label: String,
    #[serde(skip)]
    pub action: Action,
}

/// A text field with a submit button.
#[derive(Serialize, Tsify)]
pub struct Field {
    pub label: String,
    pub text: String,
    pub button: String,
}
