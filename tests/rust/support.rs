use std::io::{self, Write};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use ajedrecista::shakmaty::san::SanPlus;
use ajedrecista::shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position, Setup};
use ajedrecista::{Decision, Engine, Game, Strategy, decide, fen};
use proptest::test_runner::{Config as ProptestConfig, RngSeed};

pub const CENTRE_FEN: &str = "8/8/8/4k3/8/8/8/R3K3";
pub const BINARY: &str = env!("CARGO_BIN_EXE_ajedrecista");
/// Limit on every wait for a child process.
pub const TIMEOUT: Duration = Duration::from_mins(2);
pub const SAMPLE_GAMES: &str = include_str!("../data/games.pgn");

pub fn build_game(fen: &str, moves: &str) -> Game {
    let mut game = Game::from_fen(fen, CastlingMode::Standard).unwrap();
    moves.split_whitespace().for_each(|text| game.play_uci(text).unwrap());
    game
}

pub fn decide_fen(fen: &str, strategy: Strategy) -> Decision {
    decide(&build_game(fen, ""), &strategy.into()).unwrap()
}

pub fn format_uci(played: Move) -> String {
    played.to_uci(CastlingMode::Standard).to_string()
}

pub fn apply_move(game: &Game, played: Move) -> Game {
    let mut game = game.clone();
    game.play(played);
    game
}

/// The attacker is to move, and may be either colour.
pub fn generate_krk_game(rng: &mut fastrand::Rng, halfmoves: u32) -> Game {
    static POSITIONS: LazyLock<Vec<Chess>> =
        LazyLock::new(|| Engine::new().positions(1912, None).take(20_000).collect());
    let mut setup = POSITIONS[rng.usize(..POSITIONS.len())].to_setup(EnPassantMode::Legal);
    if rng.bool() {
        setup.mirror();
    }
    Game::new(Setup { halfmoves, ..setup }.position(CastlingMode::Standard).unwrap())
}

/// Generates a game in which both sides often reverse their last move, so that positions repeat.
pub fn generate_repetition_game(rng: &mut fastrand::Rng, halfmoves: u32, ply_count: usize) -> Game {
    let mut game = generate_krk_game(rng, halfmoves);
    while game.moves().len() < ply_count
        && let Ok(decision) = decide(&game, &Strategy::Perfect.into())
    {
        let moves = game.position().legal_moves();
        let previous_move = game.moves().iter().nth_back(1);
        let reverse_move = moves.iter().find(|m| {
            previous_move.is_some_and(|previous_move| {
                (previous_move.from(), previous_move.role()) == (Some(m.to()), m.role())
            })
        });
        game.play(match (rng.u8(..10), reverse_move) {
            (..6, Some(&reverse_move)) => reverse_move,
            (..9, _) => decision.best_move(),
            _ => rng.choice(moves).unwrap(),
        });
    }
    game
}

/// Formats `game` as PGN without comments.
pub fn format_pgn(game: &Game) -> String {
    let mut position = game.start().clone();
    let mut text = format!("[Event \"?\"]\n[FEN \"{}\"]\n\n", fen(&position));
    for &played in game.moves() {
        let number = format!("{}{} ", position.fullmoves(), position.turn().fold_wb(".", "..."));
        text.extend([
            number,
            SanPlus::from_move_and_play_unchecked(&mut position, played).to_string(),
            " ".into(),
        ]);
    }
    text + "*\n\n"
}

/// Collapses whitespace, so that assertions do not depend on line wrapping.
pub fn normalize_whitespace(text: &str) -> String {
    ajedrecista::text::normalize_whitespace(text)
}

pub fn build_proptest_config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1912);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Runs the UCI loop in process on `input`, and returns its output.
pub fn run_uci_session(input: impl AsRef<[u8]>) -> String {
    #[derive(Clone, Default)]
    struct Capture(Arc<Mutex<Vec<u8>>>);
    impl Write for Capture {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.lock().unwrap().write(bytes)
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let capture = Capture::default();
    ajedrecista::uci::run(input.as_ref(), capture.clone()).unwrap();
    String::from_utf8(capture.0.lock().unwrap().clone()).unwrap()
}

pub fn parse_best_moves(output: &str) -> Vec<&str> {
    output.lines().filter_map(|line| line.strip_prefix("bestmove ")).collect()
}

pub struct CommandOutput {
    pub stdout: String,
    pub stdout_bytes: Vec<u8>,
    pub stderr: String,
    pub success: bool,
}

/// Runs the compiled binary with `input` on stdin.
pub fn run_binary(arguments: &[&str], input: impl AsRef<[u8]>) -> CommandOutput {
    let mut command = assert_cmd::Command::new(BINARY);
    command.args(arguments).env_remove("CLICOLOR_FORCE").env_remove("RUST_LOG");
    let output = command.timeout(TIMEOUT).write_stdin(input.as_ref()).output().unwrap();
    CommandOutput {
        stdout: String::from_utf8_lossy(&output.stdout).into(),
        stdout_bytes: output.stdout,
        stderr: String::from_utf8(output.stderr).unwrap(),
        success: output.status.success(),
    }
}

/// Runs the binary, asserts that it succeeds, and returns its stdout.
#[track_caller]
pub fn get_stdout(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    let result = run_binary(arguments, input);
    assert!(result.success, "{}", result.stderr);
    result.stdout
}

pub fn get_json(arguments: &[&str]) -> serde_json::Value {
    serde_json::from_str(&get_stdout(arguments, "")).unwrap()
}

#[track_caller]
pub fn assert_contains(text: &str, expected: &str) {
    assert!(text.contains(expected), "{expected:?} is not in:\n{text}");
}
