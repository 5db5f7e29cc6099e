//! `play`, through a pipe.

use std::collections::HashSet;
use std::fs;

use ajedrecista::i18n::Language;
use ajedrecista::lesson::{Event, Input, Lesson, Mode, Termination};
use ajedrecista::notation::{ENGLISH_LETTERS, ParsedMove};
use ajedrecista::shakmaty::Square;
use ajedrecista::{Engine, Game, Strategy, historical_start};

use crate::support::{assert_contains, format_uci, get_stdout, normalize_whitespace};

pub const ENDING: &str = "1k6/7R/4K3/8/8/8/8/8 w - - 0 16";
pub const MOVES_TO_MATE: &str = "a8\nb8\na8\nb8\n";

fn run_play(arguments: &[&str], input: &str) -> String {
    get_stdout(&[&["play"], arguments].concat(), input)
}

fn run_predict(strategy: &str, fen: &str, guesses: &str) -> String {
    run_play(&["--side", "rook", "--strategy", strategy, "--fen", fen], guesses)
}

#[test]
fn starts_from_historical_position() {
    let output = run_play(&[], "");
    for expected in [
        "nobody hidden inside",
        "Last as long as you can.",
        "--strategy Strict --king d6",
        "1. Rb6  rule 2: ",
    ] {
        assert_contains(&output, expected);
    }
    assert_contains(
        &output,
        "  8   K  :  :  .  .  :  :  : \n  7   : [:] :  .  .  :  :  : \n  6   : [R] : ",
    );
    assert!(!output.contains('\x1b'));
}

#[test]
fn random_starts_differ() {
    assert!((0..4).map(|_| run_play(&["--random"], "")).collect::<HashSet<_>>().len() > 1);
}

#[test]
fn accepts_any_move_notation() {
    let output = run_play(&["--fen", ENDING], "a8\r\nKB8\n b8a8 \n19... ♚b8\nundo\n");
    assert_contains(&output, "20. Rg8#  rule 4c: ");
    assert!(output.ends_with("Checkmate!\n") && !output.contains("Lamp"));
}

#[test]
fn machine_announces_check() {
    assert_contains(&run_play(&["--fen", "8/8/3k4/6R1/3K4/8/8/8"], ""), "g6\nCheck!\n");
}

#[test]
fn third_illegal_move_ends_game() {
    let output = run_play(&["--fen", ENDING], "hello\n\nb7\nKd8\nKz9\nb8\na8\n");
    assert_contains(&output, "'hello' is not a move");
    assert_contains(&output, "(*)( )( ) Lamp 1 lights for an illegal move: the rook attacks b7.");
    assert_contains(
        &output,
        "Lamp 2 lights for an illegal move: a king moves one square at a time",
    );
    assert_contains(&output, "Lamp 3 lights for an illegal move: you are on b8 already");
    assert!(output.ends_with("the machine stops playing.\n"));
}

#[test]
fn spanish_king_letter_lights_no_lamp() {
    let output = run_play(&[], "Rd1\nRd1\nRd1\nTd1\nKd1\n");
    assert_contains(&output, "you have no rook. The king's letter is K.");
    assert!(!output.contains("Lamp") && output.contains("2. R"));
}

#[test]
fn explains_each_illegal_move() {
    let fen = ["--fen", "8/8/8/3kR3/5K2/8/8/8 b"];
    for (typed, reason) in [
        ("Kxe5", "the other king guards the rook on e5"),
        ("e4", "e4 is next to the other king"),
        ("a1a2", "you have no piece on a1"),
        ("Ka1c4", "your king is not there"),
        ("O-O", "you cannot castle"),
        ("--", "you have to move"),
    ] {
        assert_contains(&run_play(&fen, typed), reason);
    }
}

#[test]
fn handles_every_prompt_command() {
    let output = run_play(&["--fen", ENDING], "undo\nhint\na8\nundo\nc8\nhelp\nquit\n");
    assert_contains(&output, "There is no move to take back.");
    assert_contains(&output, "Hint: 16... K");
    assert_contains(&output, "  resign     give up this game");
    assert_eq!(output.matches("17. ").count(), 2);
    let run_commands = |commands| run_play(&["--fen", ENDING], commands);
    assert_contains(
        &run_commands("rules"),
        "\n> 4a the rook is one rank from the lone king and on file a, b, g or h, ",
    );
    assert_contains(
        &run_commands("Why?"),
        "? yes (rook 1 rank away, kings 2 ranks and 3 files apart)\nTorres plays 16. Rg7  rule 4a",
    );
    assert_eq!(run_commands("a8\nnew\n").matches("16. Rg7").count(), 2);
    assert!(run_commands("resign\na8\n").ends_with("You resign.\n"));
    assert_contains(&run_commands("watch"), "  66. R");
    assert_contains(&run_commands("watch"), "takes 66 moves");
}

/// Follows every hint to the end.
fn follow_hints(square: Square, strategy: Strategy) -> (Lesson, Vec<Event>) {
    let (mut engine, start) = (Engine::new(), Game::new(historical_start(square).unwrap()));
    let (mut lesson, mut events) =
        Lesson::start(&mut engine, &start, Mode::Defend, strategy).unwrap();
    while let [Event::Hint(_, _, decision)] = &lesson.handle_input(&mut engine, Input::Hint)[..] {
        let parsed =
            ParsedMove::parse(&format_uci(decision.decision.best_move()), ENGLISH_LETTERS).unwrap();
        events = lesson.handle_input(&mut engine, Input::Move(parsed));
    }
    (lesson, events)
}

#[test]
fn hints_resist_selected_strategy() {
    let (lesson, _) = follow_hints(Square::E1, Strategy::Torres);
    assert_eq!(
        (lesson.termination(), lesson.game().moves().len()),
        (Some(Termination::Mate), 2 * 49 - 1)
    );
    assert_contains(&run_play(&[], "hint"), "holds out for 48 moves against Torres");
}

#[test]
fn outlasting_strict_is_a_victory() {
    let (lesson, events) = follow_hints(Square::D6, Strategy::Strict);
    assert_eq!(lesson.termination(), Some(Termination::FiftyMoves));
    assert_contains(
        &Language::English.format_event(events.last().unwrap())[0].text,
        "You have outlasted the machine",
    );
    assert_contains(
        &run_play(&["--strategy", "strict", "--king", "D6"], "hint"),
        "Strict cannot force mate in time",
    );
}

#[test]
fn each_drawn_ending_is_announced() {
    for (fen, moves, ending) in [
        ("8/3k4/K7/4R3/8/8/8/8", "e6", "The rook is taken. The game is drawn."),
        (
            "8/8/8/8/8/3R4/8/k1K5",
            "",
            "Stalemate: the king is not in check and has no move. The game is drawn.",
        ),
        ("8/8/1k6/8/R7/8/5K2/8 w - - 98 1", "c5", "The game is drawn by the fifty-move rule."),
        ("8/8/8/8/8/1R1K3k/8/8", "h2 h3 h2 h3", "The game is drawn by repetition."),
    ] {
        let output = run_play(&["--strategy", "strict", "--fen", fen], &moves.replace(' ', "\n"));
        let [victory, announced] = [0, 1].map(|line| output.lines().nth_back(line).unwrap());
        assert_eq!(announced, ending);
        assert!(victory.ends_with("that is a victory!"));
    }
}

#[test]
fn predictions_are_scored_and_saved() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let arguments = ["--side", "rook", "--fen", ENDING, "--pgn", file.path().to_str().unwrap()];
    let output = run_play(&arguments, "Rh9\nRa1\nhint\nrg7\nRg1\nquit\n");
    assert_contains(&output, "That is illegal: a rook moves in a straight line");
    assert_contains(&output, "Hint: the rook moves (rule 4a).");
    assert_contains(&output, "Right.\n16. Rg7  rule 4a: ");
    assert_contains(&output, "No, the machine plays another move.\n17. ");
    assert!(output.ends_with("Your score: 1 of 2 right.\n"));
    let saved = normalize_whitespace(&fs::read_to_string(&file).unwrap());
    for expected in ["guess: Rg7, right", "guess: Rg1, wrong", "score: 1 of 2 right"] {
        assert_contains(&saved, expected);
    }
}

#[test]
fn reports_mating_and_drawing_guesses() {
    assert_contains(
        &run_predict("torres", "2k5/8/2K5/6R1/8/8/8/8", "Rg8"),
        "That mates, well seen!",
    );
    assert_contains(&run_predict("complete", "k7/8/1K6/8/8/8/8/7R", "Rh8"), "That is mate. Right.");
    assert_contains(
        &run_predict("complete", "k7/7R/2K5/8/8/8/8/8", "Rb7"),
        "it is a draw by stalemate",
    );
    assert_contains(
        &run_predict("complete", "k7/7R/2K5/8/8/8/8/8", "Ra7"),
        "the lone king takes the rook",
    );
}

#[test]
fn scores_equal_and_off_list_guesses() {
    let scores =
        ["Rc1", "Rc3", "Rc5"].map(|guess| run_predict("perfect", "1k6/8/1K6/8/8/8/2R5/8", guess));
    assert!(scores.iter().all(|output| output.ends_with("1 of 1 right.\n")), "{scores:?}");
    let output = run_predict("torres", "8/5k2/8/3K4/8/8/8/2R5", "Rc2");
    assert_contains(&output, "so it is not scored.\n1. Rc6  an exception: ");
    assert!(output.ends_with("0 of 0 right.\n"));
}

#[test]
fn defence_lasts_for_mate_score() {
    // Some square is always a legal guess.
    let guesses: String =
        Square::ALL.iter().flat_map(|square| [square.to_string(), "\n".into()]).collect();
    let output = run_predict("torres", "8/8/1k6/8/R7/8/5K2/8", &guesses.repeat(38));
    assert_contains(&output, "Checkmate!");
    assert!(output.ends_with(" of 38 right.\n"));
}

#[test]
fn uses_spanish_piece_letters() {
    let output = run_play(
        &["--lang", "es", "--fen", ENDING],
        "Ta8\nRb7\npista\n¿por qué?\nRa8\ndeshacer\nra8\nb8\na8\nb8\n",
    );
    for expected in [
        "no tienes torre",
        "Se enciende la luz 1",
        "Pista: 16... R",
        "Torres juega 16. Tg7",
        "20. Tg8#  regla 4c: ",
    ] {
        assert_contains(&output, expected);
    }
    assert!(!output.contains("the ") && !output.contains("luz 2"));
}

#[test]
fn classic_console_gets_piece_letters() {
    for in_windows_terminal in [false, true] {
        let mut command = assert_cmd::Command::new(crate::support::BINARY);
        command
            .arg("play")
            .env("CLICOLOR_FORCE", "1")
            .env_remove("NO_COLOR")
            .env_remove("WT_SESSION");
        let run = command
            .envs(in_windows_terminal.then_some(("WT_SESSION", "1")))
            .timeout(crate::support::TIMEOUT)
            .output()
            .unwrap();
        let rook = if cfg!(windows) && !in_windows_terminal { "m R " } else { "m ♜ " };
        assert_contains(&String::from_utf8(run.stdout).unwrap(), rook);
    }
}
