//! The board in a terminal, with the list's zones or its fence shaded, and the last move marked.

use std::fmt::{self, Display};
use std::{env, io};

use ajedrecista::i18n::{Language, Message};
use ajedrecista::shakmaty::{Bitboard, Chess, File, Move, Piece, Position, Rank, Role, Square};
use ajedrecista::{Axis, List};
use anstream::{AutoStream, ColorChoice};
use anstyle::Ansi256Color;

#[derive(Clone, Copy)]
enum SquareStyle {
    Plain,
    Shaded,
    Fence(Axis),
    Error,
}

pub fn render_board(
    position: &Chess,
    last_move: Option<Move>,
    list: List,
    language: Language,
) -> impl Display {
    render_board_with_errors(position, last_move, Bitboard::EMPTY, list, language)
}

/// Draws the board, and marks the squares that show why a move was rejected.
pub fn render_board_with_errors(
    position: &Chess,
    last_move: Option<Move>,
    error_squares: Bitboard,
    list: List,
    language: Language,
) -> impl Display {
    let use_color = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let terrain = list.terrain(position);
    fmt::from_fn(move |f| {
        if terrain.zones.any() {
            writeln!(f, "     +-{0}--+      +-{0}--+", language.translate(Message::Zone))?;
        }
        for rank in Rank::ALL.into_iter().rev() {
            write!(f, "  {rank}  ")?;
            for square in File::ALL.map(|file| Square::from_coords(file, rank)) {
                let piece = position.board().piece_at(square);
                let is_highlighted = last_move.is_some_and(|last_move| {
                    last_move.from() == Some(square) || last_move.to() == square
                });
                let square_style = if error_squares.contains(square) {
                    SquareStyle::Error
                } else if terrain.rank_fence.contains(square) {
                    SquareStyle::Fence(Axis::Rank)
                } else if terrain.file_fence.contains(square) {
                    SquareStyle::Fence(Axis::File)
                } else if (terrain.zones | terrain.room).contains(square) {
                    SquareStyle::Shaded
                } else {
                    SquareStyle::Plain
                };
                f.write_str(&if use_color {
                    format_colored_cell(
                        piece,
                        square_style,
                        is_highlighted,
                        square.is_dark(),
                        language,
                    )
                } else {
                    format_plain_cell(piece, square_style, is_highlighted, language)
                })?;
            }
            writeln!(f)?;
        }
        writeln!(f, "      a  b  c  d  e  f  g  h")
    })
}

fn format_plain_cell(
    piece: Option<Piece>,
    square_style: SquareStyle,
    is_highlighted: bool,
    language: Language,
) -> String {
    let symbol = match (piece, square_style) {
        (Some(Piece { color, role }), _) => color
            .fold_wb(language.piece_letter(role), language.piece_letter(role).to_ascii_lowercase()),
        (None, SquareStyle::Plain) => '.',
        (None, SquareStyle::Shaded) => ':',
        (None, SquareStyle::Error) => 'x',
        (None, SquareStyle::Fence(Axis::Rank)) => '-',
        (None, SquareStyle::Fence(Axis::File)) => '|',
    };
    if is_highlighted { format!("[{symbol}]") } else { format!(" {symbol} ") }
}

/// Both colours of every cell are set, in mid tones, so the terminal's theme does not matter.
fn format_colored_cell(
    piece: Option<Piece>,
    square_style: SquareStyle,
    is_highlighted: bool,
    is_dark: bool,
    language: Language,
) -> String {
    const PIECE_COLORS: [u8; 2] = [231, 16];
    let background_colors = match square_style {
        _ if is_highlighted => [71, 65],
        SquareStyle::Plain => [247, 244],
        SquareStyle::Shaded => [74, 67],
        SquareStyle::Fence(_) => [173, 137],
        SquareStyle::Error => [167, 131],
    };
    let foreground_color =
        PIECE_COLORS[usize::from(piece.is_some_and(|piece| piece.color.is_black()))];
    let style =
        Ansi256Color(foreground_color).on(Ansi256Color(background_colors[usize::from(is_dark)]));
    let symbol = piece.map_or(' ', |piece| get_piece_glyph(piece.role, language));
    format!("{style} {symbol} {style:#}")
}

/// The classic Windows console has no chess glyphs. Windows Terminal has, and sets `WT_SESSION`.
fn get_piece_glyph(role: Role, language: Language) -> char {
    match role {
        _ if cfg!(windows) && env::var_os("WT_SESSION").is_none() => language.piece_letter(role),
        Role::Rook => '♜',
        _ => '♚',
    }
}
