//! The arguments of UCI's `go`.

use ajedrecista::shakmaty::Position;
use ajedrecista::{Strategy, fen};

use crate::protocol::{get_field, run_from_centre, run_uci_untimed};
use crate::support::{
    CENTRE_FEN, assert_contains, build_game, generate_krk_game, parse_best_moves,
};

/// The first word of each line.
fn list_commands(output: &str) -> String {
    output.lines().map(|line| line.split(' ').next().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn malformed_limits_keep_response() {
    let expected = run_from_centre("go");
    for line in [
        "go ",
        "go wtime 1 btime 1 ",
        "go depth 256",
        "go mate",
        "go movestogo 300",
        "go depth -1",
        "go depth",
        "go nodes 10000000000000",
        "go wtime 1000.5 btime 2000",
        "go wtime -500 btime -0",
        "go movetime 1e99",
        "go depth NaN nodes inf",
        "go wtime 99999999999999999999999999",
        "GO\tDEPTH\t3",
        "foo go bar",
        "go searchmoves",
        "go searchmoves 0000 a1a1 h7h8k Q@e4",
        "go depth depth depth 2",
        "\u{feff}go",
    ] {
        let output = run_from_centre(&format!("setoption name Move Overhead value 0\n{line}"));
        assert_eq!(output, expected, "{line}");
    }
}

#[test]
fn infinite_and_ponder_defer_bestmove() {
    for (go, end_command) in [
        ("go infinite ", "stop"),
        ("go depth 3 foo infinite", "stop"),
        ("go infinite wtime 1 btime 1", "stop"),
        ("go searchmoves a1a2 infinite", "stop"),
        ("go ponder wtime 1000 btime 1000", "ponderhit"),
        ("go wtime 1000 ponder btime 1000", "stop"),
    ] {
        for position in
            [&format!("fen {CENTRE_FEN} w - -"), "fen R1k5/8/2K5/8/8/8/8/8 b - -", "startpos"]
        {
            let output = run_uci_untimed(format!(
                "stop\nposition {position}\n{go}\nisready\n{end_command}\nisready\nstop\n"
            ));
            let (deferred, flushed) = output.split_once("readyok\n").unwrap();
            assert!(!deferred.is_empty() && deferred.lines().all(|line| line.starts_with("info")));
            let repeated_info = if end_command == "ponderhit" { deferred } else { "" };
            assert_eq!(
                list_commands(flushed.strip_prefix(repeated_info).unwrap()),
                "bestmove readyok",
                "{go}"
            );
        }
    }
}

#[test]
fn flushes_deferred_bestmove() {
    let deferred = "info info bestmove";
    assert_eq!(
        list_commands(&run_from_centre("go infinite\ngo infinite")),
        format!("info {deferred} info {deferred}")
    );
    assert_eq!(list_commands(&run_from_centre("go ponder\nquit\nisready")), deferred);
}

#[test]
fn resends_label_after_error() {
    let output = run_from_centre("go infinite\nsetoption name Hash value x\nstop");
    assert!(output.rsplit("info string ").next().unwrap().starts_with("rule 2: "), "{output}");
}

#[test]
fn searchmoves_keeps_label_and_score() {
    assert_eq!(run_from_centre("go searchmoves A1A2 e1e2 depth 5"), run_from_centre("go"));
    let output = run_from_centre("go depth 1 searchmoves a1b1");
    assert_contains(
        &output,
        "off-list: rule 2 would play Ra2, which searchmoves excludes, so the rook goes to b1, \
         and the rules take over after at most 1 more exception\n",
    );
    assert!(output.ends_with("bestmove a1b1\n"));
    let blunder = run_uci_untimed("position fen 8/3k4/K7/4R3/8/8/8/8 w - -\ngo searchmoves e5e6");
    assert!(blunder.starts_with("info string rule 2: "));
    assert_contains(&blunder, " score cp 0 nodes 2 pv e5e6\n");
    let without_capture =
        run_uci_untimed("position fen 8/8/8/3kR3/8/8/8/K7 b - -\ngo searchmoves d5d4");
    assert!(
        without_capture.contains(" score mate -") && without_capture.ends_with("bestmove d5d4\n")
    );
}

#[test]
fn low_time_uses_own_clock() {
    let mate = |fen: &str, commands: &str| {
        let output = run_uci_untimed(format!("position fen {fen} - -\n{commands}"));
        get_field(output.lines().nth(1).unwrap(), "mate").to_owned()
    };
    // The mate score of Torres is 50.
    for (fen, own, other) in
        [("8/8/8/4k3/8/8/8/R3K3 w", 'w', 'b'), ("r3k3/8/8/8/4K3/8/8/8 b", 'b', 'w')]
    {
        for (limits, moves) in [
            (format!("{own}time 25000 {other}time 1"), "50"),
            (format!("{own}time 24999 {other}time 60000 {other}inc 9000"), "14"),
            (format!("{own}time 5000 {own}inc 400"), "50"),
            (format!("{own}time 4999 {own}inc 400"), "14"),
            (format!("{own}time -20"), "14"),
            (format!("{own}time 1000 movestogo 2"), "50"),
            (format!("{own}time 999 movestogo 2"), "14"),
            (format!("movestogo 60 {own}time 25000"), "50"),
            (format!("{own}time 24999 movestogo 0"), "14"),
            (format!("{own}time 1 {own}inc 600"), "50"),
            (format!("{other}time 1 movetime 1"), "50"),
        ] {
            let commands = format!("setoption name Move Overhead value 500\ngo {limits}");
            assert_eq!(mate(fen, &commands), moves, "{limits}");
        }
        let by_default = [500, 499].map(|time| mate(fen, &format!("go {own}time {time}")));
        assert_eq!(by_default, ["50", "14"]);
    }
}

#[test]
fn ponderhit_does_not_end_infinite() {
    for go in ["go infinite", "go ponder infinite"] {
        let output = run_from_centre(&format!("{go}\nponderhit\nisready\nstop"));
        assert_eq!(list_commands(&output), "info info info readyok bestmove");
    }
}

#[test]
fn go_mate_matches_perfect() {
    let mate_in_one = run_uci_untimed("position fen 2k5/8/2K5/6R1/8/8/8/8 w - - 0 1\ngo mate 1");
    assert_eq!(parse_best_moves(&mate_in_one), ["g5g8"]);
    let mut rng = fastrand::Rng::with_seed(32);
    for (clock, strategy) in (0..100).zip(Strategy::ALL.into_iter().cycle()) {
        let mut game = generate_krk_game(&mut rng, clock);
        if rng.bool() {
            game.play(rng.choice(game.position().legal_moves()).unwrap());
        }
        let search = |strategy: Strategy, go: &str| {
            let (name, fen) = (strategy.name(), fen(game.position()));
            run_uci_untimed(format!(
                "setoption name Strategy value {name}\nposition fen {fen}\n{go}"
            ))
        };
        for go in ["go mate 1", "go wtime 9000 MATE 300 btime 9000"] {
            assert_eq!(search(strategy, go), search(Strategy::Perfect, "go"));
        }
        assert_eq!(
            search(strategy, "go mate 5 infinite"),
            search(Strategy::Perfect, "go infinite")
        );
    }
}

/// The commands that start an analysis.
const ANALYSES: [&str; 2] =
    ["go infinite", "setoption name UCI_AnalyseMode value true\ngo movetime 9"];

#[test]
fn analysis_scores_count_down() {
    for (strategy, go) in
        Strategy::ALL.into_iter().flat_map(|strategy| ANALYSES.map(|go| (strategy, go)))
    {
        let start = "8/8/1k6/8/R7/8/5K2/8 w - - 0 1";
        let (mut moves, mut scores) = (String::new(), Vec::new());
        while !build_game(start, &moves).position().is_checkmate() {
            let search = |name: &str| {
                run_uci_untimed(format!(
                    "setoption name Strategy value {name}\nposition fen {start} moves {moves}\n{go}"
                ))
            };
            let output = search(strategy.name());
            let [score, dtm] = [&output, &search("Perfect")].map(|output| {
                get_field(output.split_once('\n').unwrap().1, "mate").parse::<i16>().unwrap()
            });
            let suffix = format!("; the shortest mate is in {}\n", dtm.abs());
            assert_eq!(
                [output.contains(&suffix), output.contains("mate is in")],
                [dtm != score; 2],
                "{output}"
            );
            scores.push(score);
            moves = format!("{moves} {}", parse_best_moves(&output)[0]);
        }
        let expected: Vec<i16> =
            (1..=scores[0]).rev().flat_map(|score| [-score, score]).skip(1).collect();
        assert_eq!(scores, expected, "{}", strategy.name());
    }
}

#[test]
fn only_analysis_changes_defence_and_sentence() {
    let position = "position fen 8/8/1k6/8/7R/8/5K2/8 b - - 1 1";
    let analyse = format!("{position}\nsetoption name UCI_AnalyseMode value true");
    assert_contains(&run_uci_untimed(format!("{analyse}\ngo")), " score mate -37 ");
    let played =
        run_uci_untimed(format!("{analyse}\nsetoption name UCI_AnalyseMode value false\ngo"));
    assert_eq!(played, run_uci_untimed(format!("{position}\ngo mate 1")));
    assert!(!run_from_centre("go").contains("shortest"));
    let blunder =
        "setoption name Strategy value Strict\nposition fen 8/3k4/K7/4R3/8/8/8/8\ngo infinite";
    assert_contains(&run_uci_untimed(blunder), "; the shortest mate is in ");
}

#[test]
fn analysis_omits_unknown_scores() {
    for go in ANALYSES {
        let queen = run_uci_untimed(format!("position fen 8/8/1k6/8/Q7/8/5K2/8 w - - 0 1\n{go}"));
        assert!(queen.starts_with("info string not KRK: ") && !queen.ends_with("0000\n"));
        assert_eq!(list_commands(&queen), "info bestmove");
        let invalid = run_uci_untimed(format!("position fen 8/8\n{go}"));
        assert!(!invalid.contains("score") && invalid.ends_with("\nbestmove 0000\n"), "{invalid}");
    }
}

#[test]
fn placeholder_prefers_mate_then_material() {
    for (position, go, score, best_move) in [
        ("startpos", "go", "cp 0", "a2a3"),
        ("startpos", "go searchmoves g1f3", "cp 0", "g1f3"),
        ("startpos moves e2e4 d7d5", "go depth 20", "cp 100", "e4d5"),
        ("fen 7k/8/8/1r3q2/3N4/8/8/K7 w", "go", "cp -200", "d4f5"),
        ("fen 7k/8/8/8/8/8/p7/7K b", "go", "cp 900", "a2a1q"),
        ("fen 6k1/5ppp/8/8/7n/6P1/8/R5K1 w", "go", "mate 1", "a1a8"),
    ] {
        let commands = format!("setoption name UCI_ShowWDL value true\nposition {position}\n{go}");
        let output = run_uci_untimed(commands);
        assert!(output.starts_with("info string not KRK: the move is a placeholder"), "{output}");
        assert_contains(&output, &format!("\ninfo depth 1 seldepth 1 multipv 1 score {score} "));
        assert!(output.ends_with(&format!(" pv {best_move}\nbestmove {best_move}\n")), "{output}");
        assert_eq!(output.contains(" wdl "), score == "mate 1");
    }
}
