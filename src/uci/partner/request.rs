//! Formats a search for the partner, and validates its result.

use std::fmt::Write;

use shakmaty::{CastlingMode, Chess, Position};

use crate::uci::go::GoCommand;
use crate::uci::outbound::write_moves;
use crate::{Game, GameError, fen};

/// The `position` and `go` commands for a search. They are regenerated rather than forwarded, since
/// Stockfish crashes on invalid castling rights.
pub fn format_search_commands(game: &Game, go: &GoCommand, mode: CastlingMode) -> String {
    let mut lines = match fen(game.start()) {
        start if mode == CastlingMode::Standard && start == fen(&Chess::default()) => {
            String::from("position startpos")
        }
        start => format!("position fen {start}"),
    };
    if !game.moves().is_empty() {
        lines.push_str(" moves");
        write_moves(&mut lines, game.moves(), mode);
    }
    lines.push_str("\ngo");
    if go.ponder {
        lines.push_str(" ponder");
    }
    if go.infinite {
        lines.push_str(" infinite");
    }
    for (name, number) in go.remaining_limits(game.position().turn()) {
        let _ = write!(lines, " {name} {number}");
    }
    let searchmoves = go.legal_searchmoves(game);
    if !searchmoves.is_empty() {
        lines.push_str(" searchmoves");
        write_moves(&mut lines, &searchmoves, mode);
    }
    lines + "\n"
}

/// The arguments of `bestmove` for the partner's move. An illegal `best` is an error, and an
/// illegal `ponder` is dropped.
pub fn validate_best_move(
    game: &Game,
    best: &str,
    ponder: Option<&str>,
    mode: CastlingMode,
) -> Result<String, GameError> {
    let mut after = Game::new(game.position().clone());
    after.play_uci(best)?;
    let best = after.moves()[0].to_uci(mode);
    Ok(match ponder.map(|reply| after.parse_uci_move(reply)) {
        Some(Ok(reply)) => format!("{best} ponder {}", reply.to_uci(mode)),
        _ => best.to_string(),
    })
}
