//! `practice`, through a pipe.

use std::fs;

use ajedrecista::Strategy;

use crate::support::{assert_contains, get_stdout, normalize_whitespace};

const MATE_IN_TWO: &str = "k7/7R/2K5/8/8/8/8/8";

/// Under Perfect the goal is the fastest mate.
fn run_practice(fen: &str, input: &str) -> String {
    get_stdout(&["practice", "--strategy", "Perfect", "--fen", fen], input.replace(' ', "\n"))
}

#[test]
fn plays_fastest_mate() {
    let output = run_practice(MATE_IN_TWO, "Kb6 Rh8 new quit");
    for expected in [
        "You can do it in 2 moves.",
        "Best move! Mate in 2.\n1... Kb8  The lone king moves.",
        "2. Rh8#  Right.",
        "Checkmate!\nYou mated in 2 moves. The fewest possible was 2. Fastest moves: 2 of 2.\n",
        "new for another game",
    ] {
        assert_contains(&output, expected);
    }
    assert_eq!(output.matches("You have the white king and rook").count(), 2);
}

#[test]
fn grades_equal_and_slower_moves() {
    for equal in ["Rc1", "Rc3", "Rc5"] {
        assert_contains(&run_practice("1k6/8/1K6/8/8/8/2R5/8", equal), "Best move! Mate in 2.");
    }
    assert_contains(
        &run_practice(MATE_IN_TWO, "Rh1"),
        "That is 1 move slower: mate in 3, where Kb6 mates in 2.",
    );
    assert_contains(&run_practice("k7/8/1K6/8/8/8/8/7R", "Rg1"), "where Rh8 mates in 1.");
    assert_contains(&run_practice("k7/8/1K6/8/8/8/8/7R w - - 98 1", "Rg1"), "Rh8 was mate in one.");
}

#[test]
fn blunder_can_be_undone() {
    for (moves, how, ending) in [
        ("Rb7", "it is a draw by stalemate", "Stalemate: "),
        ("Ra7", "the lone king takes the rook", "The rook is taken."),
    ] {
        let output = run_practice(MATE_IN_TWO, &format!("{moves} Kb6 undo Kb6 Rh8"));
        assert_contains(&output, &format!("That gives the win away: {how}"));
        for expected in [
            "Kb6 would have kept it.\nYou can take it back",
            ending,
            "The game is over.",
            "You mated in 2 moves.",
        ] {
            assert_contains(&output, expected);
        }
    }
    let repeated = run_practice("1k6/8/1K6/8/8/8/2R5/8", "Rc1 Rc2 Rc1 Rc2");
    assert_contains(&repeated, "the lone king draws by repetition");
    assert_contains(&repeated, "The game is drawn by repetition.");
    assert_contains(
        &run_practice("k7/7R/2K5/8/8/8/8/8 w - - 96 1", "Rh1"),
        "the fifty-move rule draws",
    );
}

#[test]
fn hints_escalate_to_the_move() {
    let output = get_stdout(
        &["practice", "--strategy=Complete", "--fen=8/5k2/8/3K4/8/8/8/2R5"],
        "hint\nhint\nhint\nhint\nRc6\nhint",
    );
    let hints: Vec<&str> = output.lines().filter_map(|line| line.strip_prefix("Hint: ")).collect();
    assert_eq!(
        hints[..2],
        [
            "make a new fence: put your rook on the line between the kings that is right beside theirs, for the least room, and where it cannot be taken (rule B).",
            "the rook moves (rule B)."
        ]
    );
    assert!(
        hints[2].starts_with("1. Rc6  rule B: ")
            && hints[3] == hints[2]
            && !hints[4].contains("rook moves")
    );
}

#[test]
fn method_goal_ignores_speed() {
    let stdout =
        get_stdout(&["practice", "--fen", "8/5k2/8/3K4/8/8/8/2R5"], "Re1\nundo\nRc5\nundo\nRc6\n");
    assert_contains(
        &stdout,
        "1. Rc5  After that, neither the rook's rank nor its file runs between the kings. You can still win, but rule shrink asks for another move.",
    );
    assert_contains(&stdout, "1. Rc6  Right! That is rule shrink.\n");
    assert!(
        stdout.ends_with("Moves that followed the rules or were fastest: 1 of 1.\n")
            && !stdout.contains("slower")
    );
}

#[test]
fn accepts_fastest_off_list_move() {
    for strategy in Strategy::ALL {
        let arguments =
            ["practice", "--strategy", strategy.name(), "--fen", "5k2/8/8/4K3/7R/8/8/8"];
        let stdout = get_stdout(&arguments, "Kf6\n");
        assert!(
            stdout.contains("Kf6  Well seen!") || stdout.contains("Kf6  Best move!"),
            "{stdout}"
        );
        assert_contains(&stdout, "1 of 1.");
    }
}

#[test]
fn hint_names_mate_square() {
    assert_contains(
        &run_practice(MATE_IN_TWO, "hint"),
        "mate in 2. Their king holds out longest by ending on b8",
    );
    assert_contains(&run_practice("k7/8/1K6/8/8/8/8/7R", "hint"), "ending on a8");
}

#[test]
fn seed_determines_positions() {
    let run_with_seed =
        |seed| get_stdout(&["practice", "--mate-in", "3", "--seed", seed], "new\nnew\n");
    assert_eq!(run_with_seed("1").matches("You can do it in 3 moves.").count(), 3);
    assert!(run_with_seed("1") == run_with_seed("1") && run_with_seed("1") != run_with_seed("2"));
}

#[test]
fn reports_and_saves_missed_target() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    let arguments = ["practice", "--strategy=Perfect", "--fen=k7/8/1K6/8/8/8/8/7R", "--pgn", path];
    assert_contains(
        &get_stdout(&arguments, "Rg1\nRc1\nRc8\n"),
        "Mate in 1: not met, took 3 moves\n",
    );
    let json = get_stdout(&["annotate", "--json", path], "");
    assert_contains(&json, r#""task":"fastest","target":1,"solved":false"#);
}

#[test]
fn saves_drill_failed_with_no_move() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();

    get_stdout(
        &["practice", "--step=1", "--seed=1", "--pgn", path],
        "hint\nhint\nnew\nresign\nnew\n",
    );
    let json = get_stdout(&["annotate", "--json", path], "");
    assert_eq!(json.matches(r#""task":"step 1","target":null,"solved":false"#).count(), 2);
    assert_eq!(json.lines().count(), 2);
}

#[test]
fn rules_mark_nothing_while_move_is_awaited() {
    let stdout = get_stdout(&["practice", "--fen", MATE_IN_TWO], "Kb6\nrules\nRh8\nrules\n");
    let marked: Vec<&str> = stdout.lines().filter(|line| line.starts_with("> ")).collect();
    assert!(matches!(marked[..], [only] if only.starts_with("> mate ")), "{marked:?}");
}

#[test]
fn saves_final_state_of_game() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let arguments = [
        "practice",
        "--lang",
        "es",
        "--seed",
        "1",
        "--fen",
        MATE_IN_TWO,
        "--pgn",
        file.path().to_str().unwrap(),
    ];
    assert_contains(
        &get_stdout(&arguments, "Tb7\ndeshacer\nRb6\nTh8\nnueva\nnueva\nabandonar\n"),
        "Jugadas que siguieron las reglas o fueron las más rápidas: 2 de 2.",
    );
    let saved = normalize_whitespace(&fs::read_to_string(&file).unwrap());
    assert_contains(&saved, "[White \"Visitante\"]");
    assert_contains(&saved, "2. Rh8# {regla «mate»: ");
    assert!(saved.ends_with("1-0") && !saved.contains("Rb7"), "{saved}");
}
