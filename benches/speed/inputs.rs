//! Benchmark inputs: positions and games, randomized on every run.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::sync::LazyLock;

use ajedrecista::shakmaty::san::SanPlus;
use ajedrecista::shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position, Setup};
use ajedrecista::{Engine, Game, Options, Strategy, decide, fen};

use crate::engine_process::{EngineProcess, find_stockfish};

/// Either colour may have the rook. If `!attacker_to_move`, a random attacker move is played first.
pub fn generate_krk_position(attacker_to_move: bool, halfmoves: u32) -> Chess {
    static POSITIONS: LazyLock<Vec<Chess>> =
        LazyLock::new(|| Engine::new().positions(0, None).collect());
    let mut position = fastrand::choice(&*POSITIONS).unwrap().clone();
    while !attacker_to_move && position.turn().is_white() {
        let next =
            position.clone().play(fastrand::choice(position.legal_moves()).unwrap()).unwrap();
        position = if next.is_game_over() { position } else { next };
    }
    let mut setup = Setup { halfmoves, ..position.to_setup(EnPassantMode::Legal) };
    if fastrand::bool() {
        setup.mirror();
    }
    setup.position(CastlingMode::Standard).unwrap()
}

pub fn format_position_command(start: &Chess, moves: &[Move]) -> String {
    let moves: String = moves
        .iter()
        .flat_map(|m| [" ".into(), m.to_uci(CastlingMode::Standard).to_string()])
        .collect();
    format!("position fen {}{}{moves}", fen(start), if moves.is_empty() { "" } else { " moves" })
}

/// Generates random moves that never repeat a position, capture or end the game.
pub fn generate_moves(start: &Chess, ply_count: usize) -> Option<Vec<Move>> {
    let mut seen = HashSet::from([start.clone()]);
    let mut path = vec![];
    let mut position = start.clone();
    while path.len() < ply_count {
        let mut moves = position.legal_moves();
        fastrand::shuffle(&mut moves);
        let mut successors = moves
            .into_iter()
            .filter(|m| !m.is_capture())
            .map(|m| (m, position.clone().play(m).unwrap()));
        position =
            match successors.find(|(_, next)| !next.is_game_over() && seen.insert(next.clone())) {
                Some((played, next)) => {
                    path.push((position, played));
                    next
                }
                None => path.pop()?.0,
            };
    }
    Some(path.into_iter().map(|(_, played)| played).collect())
}

pub fn generate_history_command(ply_count: usize) -> String {
    loop {
        let start = generate_krk_position(true, 0);
        if let Some(moves) = generate_moves(&start, ply_count) {
            return format_position_command(&start, &moves);
        }
    }
}

/// Generates a game whose last four plies reverse earlier moves, so that positions occur twice.
fn generate_repetition_game(ply_count: usize, halfmoves: u32) -> Game {
    loop {
        let start = generate_krk_position(true, halfmoves);
        let Some(mut moves) = generate_moves(&start, ply_count - 4) else { continue };
        let mut position =
            moves.iter().fold(start.clone(), |position, &m| position.play(m).unwrap());
        for _ in 0..4 {
            let previous_move = moves[moves.len() - 2];
            let reverse_move = position
                .legal_moves()
                .into_iter()
                .find(|m| Some(m.to()) == previous_move.from() && m.role() == previous_move.role());
            let Some(reverse_move) = reverse_move else { break };
            position.play_unchecked(reverse_move);
            moves.push(reverse_move);
        }
        if moves.len() == ply_count {
            return build_game(start, &moves);
        }
    }
}

pub fn generate_repetition_command(ply_count: usize, halfmoves: u32) -> String {
    format_request(&generate_repetition_game(ply_count, halfmoves))
}

/// Returns the `position` commands of a game that Torres plays to the end after such a repetition.
pub fn generate_requests_after_repetition() -> Vec<String> {
    let (mut engine, mut game, mut requests) =
        (Engine::new(), generate_repetition_game(6, 0), Vec::new());
    while let Ok(decision) = engine.decide(&game, &Options::default()) {
        requests
            .extend((game.position().turn() == decision.attacker).then(|| format_request(&game)));
        game.play(decision.best_move());
    }
    requests
}

pub fn generate_opening_command() -> String {
    format_position_command(&Chess::default(), &generate_moves(&Chess::default(), 20).unwrap())
}

/// Generates Stockfish self-play games, at a depth low enough that it still repeats positions.
pub fn generate_full_games(game_count: usize) -> String {
    let mut stockfish_process = EngineProcess::spawn(&find_stockfish());
    let play_game = |_| {
        let mut game = build_game(Chess::default(), &generate_moves(&Chess::default(), 6).unwrap());
        let mut seen = HashMap::<Chess, u8>::new();
        while !game.position().is_game_over()
            && game.position().halfmoves() < 100
            && seen.get(game.position()) != Some(&2)
        {
            *seen.entry(game.position().clone()).or_default() += 1;
            game.play_uci(&stockfish_process.get_best_move(&format_request(&game), 4)).unwrap();
        }
        format_pgn(&game)
    };
    (0..game_count).map(play_game).collect()
}

/// Generates KRK games like those of a match, in which every move is annotated.
pub fn generate_endgames(game_count: usize) -> String {
    let play_game = |_| {
        let start = generate_krk_position(true, 0);
        let line = decide(&Game::new(start.clone()), &Strategy::Torres.into()).unwrap().line;
        format_pgn(&build_game(start, &line.moves))
    };
    (0..game_count).map(play_game).collect()
}

fn build_game(start: Chess, moves: &[Move]) -> Game {
    let mut game = Game::new(start);
    for &played in moves {
        game.play(played);
    }
    game
}

fn format_request(game: &Game) -> String {
    format_position_command(game.start(), game.moves())
}

fn format_pgn(game: &Game) -> String {
    let (mut position, result) = (game.start().clone(), game.position().outcome().as_str());
    let mut text = format!(
        "[Event \"Bench\"]\n[Result \"{result}\"]\n[SetUp \"1\"]\n[FEN \"{}\"]\n",
        fen(&position)
    );
    for (ply, &played) in game.moves().iter().enumerate() {
        if position.turn().is_white() || ply == 0 {
            write!(text, "\n{}{} ", position.fullmoves(), position.turn().fold_wb(".", "..."))
                .unwrap();
        }
        write!(text, "{} ", SanPlus::from_move_and_play_unchecked(&mut position, played)).unwrap();
    }
    text + result + "\n\n"
}
