//! One move parser for SAN, UCI, long algebraic notation and their variants.

use std::fmt::{self, Display, Formatter};

use arrayvec::ArrayVec;
use shakmaty::san::San;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingSide, Chess, File, Move, Position, Rank, Role, Square};

/// A language's letters for pawn, knight, bishop, rook, queen and king.
pub type PieceLetters = [u8; 6];

/// The piece letters of standard PGN.
pub const ENGLISH_LETTERS: PieceLetters = *b"PNBRQK";

/// A syntactically valid move, which may be illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names are SAN's")]
pub enum ParsedMove {
    Null,
    Castle(CastlingSide),
    Normal {
        role: Option<Role>,
        file: Option<File>,
        rank: Option<Rank>,
        to: Square,
        promotion: Option<Role>,
    },
}

/// Why a [`ParsedMove`] does not identify a legal move in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveMatchError {
    /// No legal move matches.
    Illegal,
    /// More than one legal move matches.
    Ambiguous,
}

impl From<Move> for ParsedMove {
    fn from(played: Move) -> Self {
        match played.castling_side() {
            Some(side) => Self::Castle(side),
            None => Self::from_squares(played.from().unwrap_or(played.to()), played.to()),
        }
    }
}

/// Formats the move with English letters, so that it round-trips through [`ParsedMove::parse`].
impl Display for ParsedMove {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::Null => f.write_str("0000"),
            Self::Castle(side) => San::Castle(side).fmt(f),
            Self::Normal { role, file, rank, to, .. } => {
                let symbols =
                    [role.map(Role::upper_char), file.map(File::char), rank.map(Rank::char)];
                write!(f, "{}{to}", symbols.into_iter().flatten().collect::<String>())
            }
        }
    }
}

impl ParsedMove {
    /// A move from `from` to `to`, with the role unspecified.
    pub fn from_squares(from: Square, to: Square) -> Self {
        let (file, rank) = (Some(from.file()), Some(from.rank()));
        Self::Normal { role: None, file, rank, to, promotion: None }
    }

    /// Parses the letters, figurines and digits of `text`. Ignores a move number, and the symbols
    /// for captures, checks and evaluations.
    pub fn parse(text: &str, letters: PieceLetters) -> Option<Self> {
        // Fast path: most moves in a file are a piece letter and a square.
        if let [letter, file @ b'a'..=b'h', rank @ b'1'..=b'8', ref symbol @ ..] = *text.as_bytes()
            && matches!(symbol, [] | [b'+' | b'#'])
            && let Some(index) = letters.iter().position(|&piece_letter| piece_letter == letter)
        {
            let to = Square::from_ascii(&[file, rank]).ok()?;
            return Some(Self::Normal {
                role: Some(Role::ALL[index]),
                file: None,
                rank: None,
                to,
                promotion: None,
            });
        }
        let without_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let text = if without_number.starts_with(['.', '…']) { without_number } else { text };
        let mut symbols = ArrayVec::<u8, 8>::new();
        for c in text.chars() {
            let symbol = match c {
                'x' | 'X' => continue,
                _ if c.is_ascii_alphanumeric() => c as u8,
                // The code points run from king to pawn, once for each colour.
                '♔'..='♟' => letters[5 - (c as usize - '♔' as usize) % 6],
                _ if c.is_alphabetic() => return None,
                _ => continue,
            };
            symbols.try_push(symbol).ok()?;
        }
        match symbols.strip_suffix(b"ep").unwrap_or(&symbols) {
            [] if matches!(text, "--" | "---" | "@@@@") => Some(Self::Null),
            b"Z0" | b"0000" => Some(Self::Null),
            b"OO" | b"oo" | b"00" => Some(Self::Castle(CastlingSide::KingSide)),
            b"OOO" | b"ooo" | b"000" => Some(Self::Castle(CastlingSide::QueenSide)),
            symbols => parse_normal_move(symbols, letters),
        }
    }

    /// Whether `text` fails to parse only because it has non-English uppercase piece letters.
    pub fn has_foreign_letters(text: &str) -> bool {
        let is_foreign_letter = |c: char| c.is_uppercase() && !"PNBRQK".contains(c);
        Self::parse(text, ENGLISH_LETTERS).is_none()
            && Self::parse(&text.replace(is_foreign_letter, "Q"), ENGLISH_LETTERS).is_some()
    }

    /// The origin square, if both its file and its rank are given.
    pub fn origin(self) -> Option<Square> {
        match self {
            Self::Normal { file, rank, .. } => Some(Square::from_coords(file?, rank?)),
            _ => None,
        }
    }

    /// Finds the matching legal move. `default_role` applies if neither role nor origin is given.
    ///
    /// # Errors
    ///
    /// If no legal move matches, or more than one does.
    pub fn to_move(self, position: &Chess, default_role: Role) -> Result<Move, MoveMatchError> {
        let (role, file, rank, to, promotion) = match self {
            Self::Normal { role, file, rank, to, promotion } => (role, file, rank, to, promotion),
            Self::Castle(side) => {
                return position
                    .castling_moves(side)
                    .first()
                    .copied()
                    .ok_or(MoveMatchError::Illegal);
            }
            Self::Null => return Err(MoveMatchError::Illegal),
        };
        if let Some(from) = self.origin() {
            let matched = UciMove::Normal { from, to, promotion }.to_move(position).ok();
            let matches_role = |matched: &Move| role.is_none_or(|role| role == matched.role());
            return matched.filter(matches_role).ok_or(MoveMatchError::Illegal);
        }
        let role = role.unwrap_or(default_role);
        // A pawn move without an origin file is not a capture.
        let file = file.or((role == Role::Pawn).then(|| to.file()));
        let mut candidates = position.san_candidates(role, to);
        candidates.retain(|candidate| {
            candidate.promotion() == promotion
                && file.is_none_or(|file| candidate.from().map(Square::file) == Some(file))
                && rank.is_none_or(|rank| candidate.from().map(Square::rank) == Some(rank))
        });
        match candidates[..] {
            [unique] => Ok(unique),
            [] => Err(MoveMatchError::Illegal),
            _ => Err(MoveMatchError::Ambiguous),
        }
    }
}

fn parse_normal_move(symbols: &[u8], letters: PieceLetters) -> Option<ParsedMove> {
    let role = |symbol: u8| {
        let find_in =
            |letters: PieceLetters| letters.iter().position(|l| l.eq_ignore_ascii_case(&symbol));
        find_in(letters).or_else(|| find_in(ENGLISH_LETTERS)).map(|index| Role::ALL[index])
    };
    let file = |symbol: u8| File::from_char(symbol.to_ascii_lowercase().into());
    let rank = |symbol: u8| Rank::from_char(symbol.into());
    let (symbols, promotion) = match *symbols {
        [ref prefix @ .., last] if last.is_ascii_alphabetic() => (prefix, Some(role(last)?)),
        _ => (symbols, None),
    };
    let [ref prefix @ .., to_file, to_rank] = *symbols else { return None };
    // An uppercase letter is a file only if the destination file is uppercase too, as in B8A8.
    let is_file_letter = |symbol: u8| {
        file(symbol).is_some() && (symbol.is_ascii_lowercase() || to_file.is_ascii_uppercase())
    };
    let (role, origin) = match *prefix {
        [first, ref rest @ ..] if first.is_ascii_alphabetic() && !is_file_letter(first) => {
            (Some(role(first)?), rest)
        }
        _ => (None, prefix),
    };
    let (from_file, from_rank) = match *origin {
        [] => (None, None),
        [one] if one.is_ascii_digit() => (None, Some(rank(one)?)),
        [one] => (Some(file(one)?), None),
        [first, second] => (Some(file(first)?), Some(rank(second)?)),
        _ => return None,
    };
    let to = Square::from_coords(file(to_file)?, rank(to_rank)?);
    Some(ParsedMove::Normal { role, file: from_file, rank: from_rank, to, promotion })
}
