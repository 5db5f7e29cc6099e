//! The supported languages, and their move notation.

use shakmaty::san::SanPlus;
use shakmaty::{CastlingSide, Chess, Move, Position, Role};

use super::message::{Message, group_digits};
use super::{english, spanish};
use crate::notation::{ENGLISH_LETTERS, PieceLetters};

/// A language of the terminal and the page. UCI output is always English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    /// English, in which the sentences about chess are ASCII.
    #[default]
    English,
    /// Spanish, in which the king is R and the rook is T.
    Spanish,
}

impl Language {
    /// Every language, the default first.
    pub const ALL: [Self; 2] = [Self::English, Self::Spanish];

    /// The language's code, `en` or `es`.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Spanish => "es",
        }
    }

    /// Parses a language code, or a BCP 47 tag such as `es-MX`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let code = tag.split('-').next()?;
        Self::ALL.into_iter().find(|language| language.code().eq_ignore_ascii_case(code))
    }

    /// The text of `message` in this language.
    pub fn translate(self, message: Message) -> String {
        match self {
            Self::English => english::translate(message),
            Self::Spanish => spanish::translate(message),
        }
    }

    /// Formats a `number` below 1,000,000 with a thousands separator, as in 175,168.
    pub fn format_number(self, number: usize) -> String {
        group_digits(number, &self.translate(Message::ThousandsSeparator))
    }

    /// The letters of the pieces.
    pub fn piece_letters(self) -> PieceLetters {
        match self {
            Self::English => ENGLISH_LETTERS,
            Self::Spanish => *b"PCATDR",
        }
    }

    /// The letter of one piece.
    pub fn piece_letter(self, role: Role) -> char {
        self.piece_letters()[usize::from(role) - 1].into()
    }

    /// Formats a king or rook move without a check suffix, as in `Rh5`.
    pub fn format_move(self, played: Move) -> String {
        match played.castling_side() {
            Some(CastlingSide::KingSide) => "O-O".into(),
            Some(CastlingSide::QueenSide) => "O-O-O".into(),
            None => {
                let capture_sign = if played.is_capture() { "x" } else { "" };
                format!("{}{capture_sign}{}", self.piece_letter(played.role()), played.to())
            }
        }
    }

    /// Formats a king or rook move with its check suffix, as in `Rh5+`.
    pub fn format_san(self, position: &Chess, played: Move) -> String {
        let suffix = SanPlus::from_move(position.clone(), played).suffix;
        self.format_move(played).chars().chain(suffix.map(shakmaty::san::Suffix::char)).collect()
    }

    /// Formats a move with its move number, as in `12. Rh5+` or `12... Kc6`.
    pub fn format_numbered_move(self, position: &Chess, played: Move) -> String {
        let dots = position.turn().fold_wb(".", "...");
        format!("{}{dots} {}", position.fullmoves(), self.format_san(position, played))
    }

    /// Formats `moves` played from `start`, as in `1. Kb6 Kb8 2. Rh8#`.
    pub fn format_movetext(self, start: &Chess, moves: &[Move]) -> String {
        let mut position = start.clone();
        let mut tokens = Vec::new();
        for &played in moves {
            let is_numbered = tokens.is_empty() || position.turn().is_white();
            tokens.push(if is_numbered {
                self.format_numbered_move(&position, played)
            } else {
                self.format_san(&position, played)
            });
            position.play_unchecked(played);
        }
        tokens.join(" ")
    }
}
