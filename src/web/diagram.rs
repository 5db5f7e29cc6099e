//! Builds the view of a position.

use shakmaty::{Chess, Color, File, Move, Piece, Position, Rank, Role, Square};

use super::view::{Arrow, ArrowKind, Cell, Diagram, Side};
use crate::i18n::{Language, Message};
use crate::lesson::{BoardMarkers, move_squares};
use crate::{Axis, Terrain, fen};

impl Diagram {
    /// A diagram seen from `bottom`'s side, with no movable pieces.
    pub fn new(position: &Chess, terrain: Terrain, bottom: Color, language: Language) -> Self {
        let from_top_left = Rank::ALL
            .into_iter()
            .rev()
            .flat_map(|rank| File::ALL.map(|file| Square::from_coords(file, rank)));
        let squares = from_top_left.map(|square| bottom.fold_wb(square, square.rotate_180()));
        Self {
            label: language.translate(Message::BoardLabel),
            description: language.format_position(position),
            fen: fen(position),
            line_names: [Axis::Rank, Axis::File]
                .map(|axis| language.translate(Message::LineName(axis))),
            is_flipped: bottom.is_black(),
            movable: None,
            targets: Vec::new(),
            last_move: None,
            arrows: Vec::new(),
            cells: squares.map(|square| build_cell(position, terrain, square, language)).collect(),
        }
    }

    /// Rotates the board by 180 degrees.
    pub fn flip(&mut self) {
        self.is_flipped.toggle();
        self.cells.reverse();
    }

    pub fn cell_mut(&mut self, square: Square) -> Option<&mut Cell> {
        let name = square.to_string();
        self.cells.iter_mut().find(|cell| cell.square == name)
    }

    /// Adds a lesson's arrows and highlighted squares.
    pub fn add_markers(&mut self, markers: &BoardMarkers) {
        for &(kind, line) in &markers.arrows {
            self.arrows.push(Arrow { squares: line.map(|square| square.to_string()), kind });
        }
        for (squares, class) in [(markers.hint_squares, "hint"), (markers.error_squares, "error")] {
            for square in squares {
                self.cell_mut(square).into_iter().for_each(|cell| cell.classes.push(class));
            }
        }
    }

    pub fn add_arrow(&mut self, played: Move, kind: ArrowKind) {
        self.arrows.push(Arrow { squares: move_square_names(played), kind });
    }
}

impl From<Color> for Side {
    fn from(colour: Color) -> Self {
        colour.fold_wb(Self::White, Self::Black)
    }
}

fn build_cell(position: &Chess, terrain: Terrain, square: Square, language: Language) -> Cell {
    let piece = position.board().piece_at(square);
    let classes = [
        ("dark", square.is_dark()),
        ("zone", terrain.zones.contains(square)),
        ("dotted", terrain.dotted_zones.contains(square)),
        ("room", terrain.room.contains(square)),
        ("fence-rank", terrain.rank_fence.contains(square)),
        ("fence-file", terrain.file_fence.contains(square)),
        ("check", position.our(Role::King).contains(square) && position.is_check()),
    ];
    let class_names = |Piece { color, role }| {
        format!("{color} {}", if role == Role::King { "king" } else { "rook" })
    };
    Cell {
        square: square.to_string(),
        label: match piece {
            Some(piece) => format!("{square}, {}", language.translate(Message::PieceName(piece))),
            None => square.to_string(),
        },
        piece: piece.map(class_names),
        classes: classes
            .into_iter()
            .filter_map(|(class, applies)| applies.then_some(class))
            .collect(),
        map_value: String::new(),
    }
}

/// The names of the origin and destination squares of `played`.
pub fn move_square_names(played: Move) -> [String; 2] {
    move_squares(played).map(|square| square.to_string())
}
