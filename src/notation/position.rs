//! Extracts the FEN from an EPD line, a FEN tag, a spreadsheet row or a Lichess URL.

use shakmaty::fen::ParseFenError;
use shakmaty::{CastlingMode, Chess, Square};

use crate::engine::position::game::{FenValidation, parse_fen};
use crate::engine::position::krk::Krk;
use crate::text::{is_separator, split_words};
use crate::{Game, NoMove, PositionFault};

/// Parses a position with any material. It may be unreachable in standard chess, since Lichess
/// starts games from such positions. Invalid castling rights and en passant squares are dropped.
///
/// # Errors
///
/// If `text` contains no legal position.
pub fn read_position(text: &str, mode: CastlingMode) -> Result<Chess, PositionFault> {
    let fen = extract_fen(text).ok_or(PositionFault::Syntax(ParseFenError::InvalidFen))?;
    parse_fen(&fen, mode, FenValidation::Lenient)
}

/// Parses a KRK position in which the game is not over.
///
/// # Errors
///
/// If `text` contains no such position.
pub fn read_endgame(text: &str) -> Result<Game, PositionFault> {
    let game = Game::new(read_position(text, CastlingMode::Standard)?);
    game.to_playable_krk().map_err(PositionFault::NoMove)?;
    Ok(game)
}

/// Parses a KRK position, which may be checkmate or stalemate.
///
/// # Errors
///
/// If `text` contains no such position.
pub fn read_krk(text: &str) -> Result<Chess, PositionFault> {
    let position = read_position(text, CastlingMode::Standard)?;
    Krk::from_chess(&position).map(|_| position).ok_or(PositionFault::NoMove(NoMove::NotKrk))
}

/// Returns the FEN fields in `text`, with the counters from EPD's `hmvc` and `fmvn` if present.
fn extract_fen(text: &str) -> Option<String> {
    // A tab separates the cells of a row that was copied from a spreadsheet.
    let text =
        text.replace('\t', " , ").replace("%20", " ").replace("%2F", "/").replace("%2f", "/");
    let text = text
        .replace(|c| is_separator(c) || c == '_' || c == '+', " ")
        .replace(['–', '—', '−'], "-");
    let from_board = &text[find_board_start(&text)?..];
    let unquoted = from_board.split(['"', '“', '”']).step_by(2).collect::<Vec<_>>().join(" ");
    // In `bm #15` the sign is a mate score, and does not start a comment.
    let mut comment_starts = unquoted.match_indices(" #").map(|(index, _)| index);
    let is_score =
        |index: usize| unquoted[index + 2..].trim_prefix('-').starts_with(char::is_numeric);
    let end = comment_starts.find(|&index| !is_score(index)).unwrap_or(unquoted.len());
    let operations = unquoted[..end].replace([';', ',', '?', '&', '#'], " ");
    let operations: Vec<&str> = split_words(&operations).collect();
    // Reject a move list or a second board: the first FEN would not be the intended position.
    if operations.iter().skip(1).any(|word| *word == "moves" || word.matches('/').count() == 7) {
        return None;
    }
    let mut fields = split_fields(from_board.split(['?', '&', '#']).next()?)?;
    if let Some(turn) = fields.get_mut(1) {
        *turn = parse_side_to_move(turn).unwrap_or(turn);
    }
    if fields.len() == 4 {
        let find_operand =
            |name| operations.array_windows().find(|[word, _]| *word == name).map(|pair| pair[1]);
        fields.extend([find_operand("hmvc").unwrap_or("0"), find_operand("fmvn").unwrap_or("1")]);
    }
    Some(fields.join(" "))
}

/// Returns the FEN fields at the start of `row`. They end with the first cell, unless that holds
/// only the board: then each may have its own cell, with unrelated cells after them. Returns `None`
/// if a number in those cells could be a move counter.
fn split_fields(row: &str) -> Option<Vec<&str>> {
    let mut cells = row.split([',', ';', '|', '"', '“', '”', '\'', '’']).map(split_words);
    let is_field =
        |&(index, word): &(usize, &str)| index < 4 || !word.starts_with(char::is_alphabetic);
    let first_cell = cells.next()?.enumerate();
    let mut fields: Vec<&str> = first_cell.take_while(is_field).map(|(_, word)| word).collect();
    if fields.len() != 1 {
        return Some(fields);
    }
    let mut remaining_words = cells.flatten().peekable();
    let is_number = |word: &str| word.starts_with(char::is_numeric);
    while let Some(word) = remaining_words.next_if(|word| match fields.len() {
        1 => parse_side_to_move(word).is_some(),
        2 => word.chars().all(|c| "KQkq-".contains(c)),
        3 => *word == "-" || word.parse::<Square>().is_ok(),
        4 | 5 => is_number(word),
        _ => false,
    }) {
        fields.push(word);
    }
    // A single number is ambiguous: halfmove clock, fullmove number or distance to mate.
    let is_ambiguous = fields.len() == 5 || fields.len() < 5 && remaining_words.any(is_number);
    (fields.len() == 1 || !is_ambiguous).then_some(fields)
}

fn parse_side_to_move(word: &str) -> Option<&'static str> {
    match word.to_ascii_lowercase().as_str() {
        "w" | "white" => Some("w"),
        "b" | "black" => Some("b"),
        _ => None,
    }
}

/// Returns the offset of the board field: the first word with a slash or, in a URL, the last eight
/// segments of that word.
fn find_board_start(text: &str) -> Option<usize> {
    let slash = text.find('/')?;
    let end = text[slash..].find(' ').map_or(text.len(), |length| slash + length);
    let last_slash = text[..end].rfind('/')?;
    let mut board =
        text[..last_slash].rsplit([' ', '"', '“', '\'', '‘', '=', ':', ',', ';', '|']).next()?;
    if board.contains('.') {
        board = board
            .rmatch_indices('/')
            .nth(6)
            .map_or(board, |(slash_index, _)| &board[slash_index + 1..]);
    }
    Some(last_slash - board.len())
}
