//! The UCI loop.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use ajedrecista::shakmaty::Position;
use ajedrecista::{Strategy, fen};

use crate::support::{
    CENTRE_FEN, assert_contains, generate_krk_game, parse_best_moves, run_binary,
};

/// The UCI output without its first line and without `time` fields, which vary between runs.
pub fn run_uci_untimed(input: impl AsRef<[u8]>) -> String {
    let output = crate::support::run_uci_session(input);
    let strip_time = |line: &str| match line.split_once(" time ") {
        Some((before, after)) if line.starts_with("info depth") => {
            format!("{before} {}\n", after.split_once(' ').unwrap().1)
        }
        _ => format!("{line}\n"),
    };
    output.lines().skip(1).map(strip_time).collect()
}

/// The token after `keyword` in an `info` line.
pub fn get_field<'a>(line: &'a str, keyword: &str) -> &'a str {
    line.split_whitespace().skip_while(|&word| word != keyword).nth(1).expect(line)
}

pub fn run_from_centre(commands: &str) -> String {
    run_uci_untimed(format!("position fen {CENTRE_FEN} w - - 0 1\n{commands}\n"))
}

#[test]
fn response_has_label_score_and_move() {
    let output = run_uci_untimed("position fen 1k6/8/1K6/8/8/8/8/7R w - - 90 1\ngo\n");
    let expected = "\
        info string off-list: rule 2 would play Rh2, but the rules cannot force mate from there, so the rook goes to h8 and mates\n\
        info depth 100 seldepth 1 multipv 1 score mate 1 nodes 2 pv h1h8\n\
        bestmove h1h8\n";
    assert_eq!(output, expected);
}

/// Scid waits for the engine's first line.
#[test]
fn prints_name_at_startup() {
    assert_eq!(
        crate::support::run_uci_session(""),
        format!("Ajedrecista {} KRK\n", env!("CARGO_PKG_VERSION"))
    );
}

/// ChessX needs `depth`, `nodes` and `time`, and Nibbler needs `nodes > 1`. PolyGlot drops a line
/// with a lower depth than an earlier one, and En Croissant needs equal depths. Scid drops the
/// first line of an analysis, and misparses an `info string` that contains `pv` or `score`.
#[test]
fn info_lines_satisfy_gui_parsers() {
    let mut rng = fastrand::Rng::with_seed(24);
    for (clock, strategy) in (0..110).zip(Strategy::ALL.into_iter().cycle()) {
        let mut game = generate_krk_game(&mut rng, clock);
        if rng.bool() {
            game.play(rng.choice(game.position().legal_moves()).unwrap());
        }
        let moves = game.position().legal_moves().len().min(3);
        let set = format!("setoption name Strategy value {}", strategy.name());
        let position = format!("position fen {}", fen(game.position()));
        for (go, duplicate_count) in
            [("go depth 9", 0), ("go infinite", 1)].into_iter().filter(|_| moves > 0)
        {
            let input = format!("{set}\nsetoption name MultiPV value 3\n{position}\n{go}");
            let output = crate::support::run_uci_session(input);
            let [_, sentence, lines @ .., _] = &output.lines().collect::<Vec<_>>()[..] else {
                panic!("{output}")
            };
            assert!(sentence.starts_with("info string "));
            assert!(!sentence.contains(" pv ") && !sentence.contains(" score "));
            assert_eq!((lines.len(), lines[0]), (moves + duplicate_count, lines[duplicate_count]));
            let plies = |line: &&str| line.split_once(" pv ").unwrap().1.split(' ').count();
            let nodes = 1 + lines[duplicate_count..].iter().map(plies).sum::<usize>();
            for (rank, line) in (1..).zip(&lines[duplicate_count..]) {
                let number = |keyword| get_field(line, keyword).parse::<usize>().unwrap();
                let expected = [100, plies(line), rank, nodes];
                assert_eq!(["depth", "seldepth", "multipv", "nodes"].map(number), expected);
                assert!(number("time") >= 1);
            }
        }
    }
}

#[test]
fn uci_declares_options() {
    let output = run_uci_untimed("xboard\nuci\n");
    assert!(output.starts_with("id name Ajedrecista") && output.ends_with("\nuciok\n"));
    assert_contains(&output, " KRK\nid author ");
    assert_contains(&output, "\noption name UCI_AnalyseMode type check default false\n");
    assert_contains(
        &output,
        "\noption name Strategy type combo default Torres var Torres var Strict var Complete var Box var Perfect\n",
    );
    assert_contains(&output, "\noption name Partner type string default <empty>\n");
    assert_contains(&output, "\noption name PartnerOptions type string default <empty>\n");
}

#[test]
fn normalizes_position_commands() {
    let expected =
        run_uci_untimed(format!("position fen {CENTRE_FEN} w - - 0 1 moves a1a2 e5e6\ngo\n"));
    assert_contains(&expected, "bestmove a2a3");
    for line in [
        "position fen $F w - - 0 1 moves a1a2 e5e6\r",
        "  position\tfen  $F  w\t-  - 0  1  moves  a1a2   e5e6  ",
        "\u{feff}position fen $F w - - 0 1 moves A1A2 E5e6",
        "position fen $F moves a1a2 e5e6",
        "position fen $F W moves a1a2 e5e6",
        "position fen $F w - moves a1a2 e5e6",
        "position fen $F w 0 1 moves a1a2 e5e6",
        "position fen $F w KQkq 0 1 moves a1a2 e5e6",
        "position fen 8/8/8/4k3/8/8/R7/4K3 b 1 moves e5e6",
        "position fen $F w - - moves a1a2 e5e6",
        "position fen $F w - - 0 moves a1a2 e5e6",
        "position fen $F w KQkq e6 0 0 moves a1a2 e5e6",
        "position fen $F w HAha - 0 10000 moves a1a2 e5e6",
        "position fen $F w - - 0 99999999999999999999999 moves a1a2 e5e6",
        "joho POSITION please FEN $F w - - 0 1 thanks MOVES a1a2\u{a0}e5e6",
        "position fen 8/8/4k3/8/8/8/R7/4K3 w - - 2 2 moves",
    ] {
        assert_eq!(run_uci_untimed(line.replace("$F", CENTRE_FEN) + "\ngo"), expected, "{line}");
    }
    let not_utf8 =
        [b"\xff\xfeposition fen ", CENTRE_FEN.as_bytes(), b" w - - 0 1 moves a1a2 e5e6 \xe9\0\ngo"];
    assert_eq!(run_uci_untimed(not_utf8.concat()), expected);
}

#[test]
fn keeps_valid_castling_rights() {
    let output =
        run_uci_untimed(format!("position fen {CENTRE_FEN} w KQkq - 0 1\ngo searchmoves e1c1\n"));
    assert_eq!(parse_best_moves(&output), ["e1c1"]);
}

#[test]
fn invalid_position_clears_previous_position() {
    for (line, quoted) in [
        ("position fen $F w - - 0 1 moves a1a2 Ke6", "'Ke6'"),
        ("position fen $F w - - 0 1 moves a1a2 0000 a2a3", "'0000'"),
        ("position fen $F w - - 0 1 moves a1b2", "'a1b2' is not a legal move"),
        ("position fen $F w - - 0 1 a1a2", "0 1 a1a2'"),
        ("position fen $F w - - -1 1", "-1 1'"),
        ("position fen", "expected a FEN"),
        ("position fen $F w a1a2", "a1a2 - 0 1' is not a FEN"),
        (
            "position fen 8/8/8/8/8/8/4k3/R3K3 w - - 0 1",
            "'8/8/8/8/8/8/4k3/R3K3 w - - 0 1' is an illegal position",
        ),
        ("position fen 9/8/8/8/8/8/8/8 w - - 0 1", "0 1' is not a FEN (invalid board"),
        ("position startpos e2e4", "'startpos e2e4'"),
        ("position", "''"),
    ] {
        let output = run_from_centre(&format!(
            "{}\ngo\nposition fen {CENTRE_FEN} w - -\ngo",
            line.replace("$F", CENTRE_FEN)
        ));
        assert_eq!(parse_best_moves(&output), ["0000", "a1a2"], "{line}");
        let lines: Vec<&str> = output.lines().collect();
        assert_eq!(lines[2], "info depth 0 score cp 0");
        assert!(lines[1].starts_with("info string error: "));
        assert_contains(lines[1], quoted);
    }
}

#[test]
fn null_move_has_score() {
    let mated = run_uci_untimed("position fen R1k5/8/2K5/8/8/8/8/8 b - -\ngo");
    assert_eq!(
        mated,
        "info string game over: checkmate\ninfo depth 0 score mate 0\nbestmove 0000\n"
    );
    let drawn = run_uci_untimed("position fen k7/8/2K5/8/8/8/8/8 b - -\ngo infinite");
    assert!(drawn.starts_with("info string game over: "));
    assert!(drawn.ends_with("\ninfo depth 0 score cp 0\nbestmove 0000\n"));
}

#[test]
fn limits_line_length() {
    let padded =
        |command: &str, length: usize| command.to_owned() + &" ".repeat(length - command.len());
    let position = format!("position fen {CENTRE_FEN} w - - 0 1 moves a1a2");
    assert_ne!(
        parse_best_moves(&run_from_centre(&(padded(&position, 1 << 20) + "\r\ngo"))),
        ["0000"]
    );
    for length in [(1 << 20) + 1, (1 << 20) + 2, 3 << 20] {
        let output = run_from_centre(&(padded(&position, length) + "\ngo\nisready"));
        assert_contains(&output, "longer than 1 MiB");
        assert!(output.ends_with("bestmove 0000\nreadyok\n") && output.len() < 1000);
    }
    assert_eq!(
        parse_best_moves(&run_from_centre(&(padded("go", 2 << 20) + "go\ngo"))),
        ["0000", "a1a2"]
    );
}

#[test]
fn parses_very_long_move_list() {
    let moves = " a1a2 e5e6 a2a1 e6e5".repeat(50_000);
    let output = run_uci_untimed(format!("position fen {CENTRE_FEN} w - - 0 1 moves{moves}\ngo"));
    assert_contains(&output, "score cp 0");
    assert_ne!(parse_best_moves(&output), ["0000"]);
}

#[test]
fn escapes_echoed_input() {
    let output =
        run_uci_untimed("setoption name Strategy value x\u{b}bestmove a1a1\u{2028}uciok\u{85}é\n");
    assert_eq!(
        output,
        "info string error: Strategy takes Torres or Strict or Complete or Box or Perfect, not 'x bestmove a1a1\\u{2028}uciok \\u{e9}'\n"
    );
}

#[test]
fn validates_options_case_insensitively() {
    let output = run_from_centre(
        "setoption  name  STRATEGY  value  perfect \nsetoption name uci_showwdl value True\n\
         setoption name move   overhead value 100\nsetoption name Strategy value Best\n\
         setoption name MultiPV value 0\nsetoption name Colour value blue\nsetoption\ngo",
    );
    assert_eq!(output.matches("info string error: ").count(), 4, "{output}");
    assert_contains(&output, " wdl 1000 0 0 nodes ");
    assert_contains(&output, "info string perfect: ");
}

#[test]
fn sorts_multipv_lines() {
    let output = run_uci_untimed(
        "setoption name MultiPV value 500\nposition fen 8/3k4/K7/4R3/8/8/8/8 w - -\ngo",
    );
    let lines: Vec<Vec<&str>> = output
        .lines()
        .filter(|line| line.contains(" pv "))
        .map(|line| line.split(' ').collect())
        .collect();
    assert_eq!(lines.len(), 19);
    assert_eq!([lines[0][13]], parse_best_moves(&output)[..]);
    assert!(lines.iter().zip(1..).all(|(line, rank)| line[6] == rank.to_string()));
    let lengths =
        lines[1..].iter().map(|line| if line[8] == "cp" { 99 } else { line[9].parse().unwrap() });
    assert!(lengths.clone().is_sorted() && lengths.filter(|&length| length == 99).count() == 3);
}

#[test]
fn writes_chess960_castling() {
    let output = run_uci_untimed(
        "setoption name UCI_Chess960 value true\nposition fen 8/6k1/8/8/8/8/8/1K1R4 w D - 0 1\ngo searchmoves b1d1",
    );
    assert_contains(
        &output,
        "the king castles, and the rules take over after at most 1 more exception",
    );
    assert_eq!(parse_best_moves(&output), ["b1d1"]);
}

#[test]
fn ponder_move_requires_ponder_option() {
    assert_eq!(parse_best_moves(&run_from_centre("go")), ["a1a2"]);
    assert!(
        parse_best_moves(&run_from_centre("setoption name Ponder value true\ngo"))[0]
            .starts_with("a1a2 ponder e5")
    );
}

#[test]
fn debug_prints_rule_trace() {
    let output = run_from_centre("debug on\ngo\ndebug off\ngo");
    let strings: Vec<&str> =
        output.lines().filter_map(|line| line.strip_prefix("info string ")).collect();
    assert_eq!(
        strings[0],
        "debug: rule 1, the black king is in the rook's zone? no (rook in a-c, king in no zone)"
    );
    assert_eq!(
        strings[1],
        "debug: rule 2, the rook is more than one rank from the black king? yes (rook 4 ranks away)"
    );
    assert!(strings[2].starts_with("rule 2: ") && strings.len() == 4);
}

#[test]
fn exits_with_empty_stderr() {
    for input in ["go", "go\nquit\ngo\n", "go infinite\n"] {
        let run = run_binary(&[], input);
        assert_eq!(
            (run.success, parse_best_moves(&run.stdout).len(), run.stderr.as_str()),
            (true, 1, "")
        );
    }
}

#[test]
fn exits_when_stdout_closes() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ajedrecista"));
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut input = child.stdin.take().unwrap();
        input.write_all(b"uci\n").unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        assert!(stdout.lines().any(|line| line.unwrap() == "uciok"));
        // Another test's child may hold the pipe for a moment, between its fork and its exec.
        while input.write_all(b"isready\n").is_ok() {}
        sender.send(child.wait_with_output().unwrap()).unwrap();
    });
    let output = receiver.recv_timeout(Duration::from_mins(1)).unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn accepts_every_line_ending() {
    let commands = ["uci", "isready", &format!("position fen {CENTRE_FEN} w"), "go", ""];
    let expected = run_uci_untimed(commands.join("\n"));
    assert_eq!(parse_best_moves(&expected), ["a1a2"]);
    for ending in ["\r", "\r\n", "\n\r", "\r\r\n"] {
        assert_eq!(run_uci_untimed(commands.join(ending)), expected, "{ending:?}");
    }
}
