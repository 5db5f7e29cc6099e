//! The content and formatting of `annotate` output.

use ajedrecista::Engine;
use ajedrecista::i18n::Language;
use ajedrecista::pgn::{AnnotateOptions, Annotator};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::support::{
    CENTRE_FEN, SAMPLE_GAMES, assert_contains, build_proptest_config, format_pgn,
    generate_repetition_game, get_stdout, normalize_whitespace, run_binary,
};

pub fn run_annotate(input: impl AsRef<[u8]>) -> String {
    get_stdout(&["annotate", "-"], input)
}

/// Annotates UTF-8 `input` in process.
pub fn annotate_with_options(options: AnnotateOptions, input: &str) -> String {
    let mut annotator = Annotator::new(input.as_bytes(), options, |_| unreachable!());
    let (mut engine, mut out) = (Engine::new(), String::new());
    while annotator.next(&mut engine, &mut out).unwrap().is_some() {}
    assert_eq!(annotator.report().error, None);
    out
}

pub fn make_pgn(fen: &str, moves: &str) -> String {
    format!("[Event \"?\"]\n[FEN \"{fen}\"]\n\n{moves} *\n")
}

/// Splits `text` into whole comments and words, independently of the lexer under test.
fn tokenize(text: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(text);
    let (mut tokens, mut rest) = (Vec::new(), text.trim());
    while let Some(first) = rest.chars().next() {
        let end = match first {
            '{' => rest.find('}').map(|end| end + 1),
            ';' => rest.find('\n'),
            '(' | ')' | '*' | '}' => Some(1),
            _ => rest.find(|c: char| c.is_whitespace() || "{}();*".contains(c)),
        };
        let (token, after) = rest.split_at(end.unwrap_or(rest.len()));
        tokens.push(token.to_owned());
        rest = after.trim_start();
    }
    tokens
}

/// Splits `comment` into the user's text and our verdict, which starts with a label of Torres.
pub fn split_comment(comment: &str) -> [String; 2] {
    let comment = format!(" {}", normalize_whitespace(comment));
    let labels = [
        "off-list",
        "defence",
        "game over",
        "rule 1",
        "rule 2",
        "rule 3",
        "rule 4a",
        "rule 4b",
        "rule 4c",
    ];
    let start = labels.iter().filter_map(|label| comment.find(&format!(" {label}: "))).min();
    let (user_text, verdict) = comment.split_at(start.unwrap_or(comment.len()));
    let user_text = user_text
        .rsplit_once(" [%eval")
        .filter(|(_, rest)| rest.ends_with(']') && !verdict.is_empty())
        .map_or(user_text, |(before, _)| before);
    [user_text.trim_suffix(" --").trim().into(), verdict.trim().into()]
}

/// Removes all that annotating adds. Returns the other tokens and the comment text.
pub fn strip_annotations(annotated: &[u8]) -> [String; 2] {
    let mut tokens = tokenize(annotated);
    while let Some(tag) = tokens.iter().position(|token| token == "[AjedrecistaStrategy") {
        tokens.drain(tag..tag + 2);
    }
    tokens.retain(|token| !["$2", "$4", "$6"].contains(&token.as_str()) && !token.ends_with("..."));
    let (comments, other_tokens): (Vec<_>, Vec<_>) =
        tokens.into_iter().partition(|token| token.starts_with(['{', ';']));
    let user_comments =
        comments.iter().map(|comment| split_comment(&comment[1..])[0].replace('}', ""));
    [other_tokens.join(" "), normalize_whitespace(&user_comments.collect::<Vec<_>>().join(" "))]
}

/// The annotated movetext of a game, on one line.
pub fn annotate_moves(fen: &str, moves: &str) -> String {
    normalize_whitespace(run_annotate(make_pgn(fen, moves)).split_once("\n\n").unwrap().1)
}

#[test]
fn annotates_reference_games() {
    let output = normalize_whitespace(&run_annotate(SAMPLE_GAMES));
    assert_contains(
        &output,
        "rule 4a plays Rg7. -- [%eval #4] off-list: rule 4a would play Rg7; perfect play, mate in 5}",
    );
    assert_eq!(output.matches("off-list").count(), 1);
    assert_eq!(output.matches("] defence: ").count(), 20 + 19);
    let comments = output.split(['{', '}']).skip(1).step_by(2).map(split_comment);
    assert_eq!(
        comments.filter(|[rule, verdict]| verdict.starts_with(&format!("rule {rule}: "))).count(),
        40
    );
    assert_contains(&output, "g8; checkmate. summary: mate in 20 moves, fewest possible 11, ");
    assert!(
        run_annotate(SAMPLE_GAMES)
            .lines()
            .all(|line| line.len() < 80 || SAMPLE_GAMES.contains(line.trim_start_matches('{')))
    );
}

#[test]
fn writes_every_verdict_kind() {
    let (corner, edge) = ("k7/8/1K6/8/8/8/8/7R w - - 0 1", "k7/7R/2K5/8/8/8/8/8 w - - 0 1");
    let repetition_moves = "1. Rg1 Kb8 2. Rh1 Ka8 3. Rg1 Kb8 4. Rh1";
    for (fen, moves, expected) in [
        (
            corner,
            "1. Rh8#",
            "Rh8# {off-list: checkmate. summary: mate in 1 move, fewest possible 1, 1 of 1 fastest, judged by Torres}",
        ),
        (
            corner,
            "1. Rg1",
            "lengthens the win from mate in 1 to mate in 2; it misses Rh8, which is mate in one. ",
        ),
        (corner, "1. Rh2", "it misses Rh8, which is mate in one. "),
        ("k7/8/1K6/8/8/8/8/7R w - - 100 1", "1. Rg1", "fifty-move rule draws; it misses Rh8"),
        ("k7/8/2K5/8/8/8/8/7R w - - 100 1", "1. Rg1", "no win is left"),
        (
            edge,
            "1. Rh1",
            "this move lengthens the win from mate in 2 to mate in 3; Kb6 is faster. ",
        ),
        ("8/8/1k6/8/R7/8/5K2/8", "1. Rh4", "crosses to h4; perfect play prefers Ke3. "),
        (
            "k7/8/2K5/8/8/8/8/7R b",
            "1... Kb8 2. Ra1 Kc8 3. Ra8#",
            " summary: mate in 2 moves, fewest possible 2, ",
        ),
        ("2k5/8/8/2K5/8/8/8/7R", "1. Kb6 Kb8 2. Rh8#", " vs best defence, "),
        (edge, "1. Rb7", "Rb7 $4 {[%eval 0.00] off-list"),
        (edge, "1. Rb7", "gives up the win: it is a draw by stalemate; Kb6 wins. "),
        (edge, "1. Ra7+", "gives up the win: the lone king takes the rook"),
        (
            edge,
            "1. Rh8+ Ka7 2. Ra8+ Kxa8",
            "Kxa8 {[%eval 0.00] defence: the lone king takes the rook and draws. summary: no mate after 2 moves",
        ),
        (
            "8/8/8/3kR3/8/8/8/K7 b - - 0 1",
            "1... Kd4",
            "misses a draw: the lone king takes the rook and draws, with Kxe5}",
        ),
        (
            "1k6/7R/1K6/8/8/8/8/8 b - - 0 1",
            "1... Ka8",
            "holds out for 1 move against perfect play; the best defence lasts 7 moves, with Kc8}",
        ),
        ("k7/8/1K6/8/8/8/8/7R w - - 98 1", "1. Rg1", "gives up the win: mate in 2 comes too late"),
        (corner, repetition_moves, "gives up the win: the lone king draws by repetition"),
        (
            "k7/8/1K6/8/8/8/8/7R w - - 150 99",
            "99. Rg1",
            "{[%eval 0.00] game over: the seventy-five-move rule has ended the game",
        ),
    ] {
        assert_contains(&annotate_moves(fen, moves), expected);
    }
}

#[test]
fn marks_moves_by_their_cost() {
    let (corner, edge) = ("k7/8/1K6/8/8/8/8/7R", "k7/7R/2K5/8/8/8/8/8");
    for (fen, moves, expected) in [
        (edge, "1. Rb7", "1. Rb7 $4 {"),
        (corner, "1. Rb1", "1. Rb1 $2 {"),
        (edge, "1. Kd7", "1. Kd7 $6 {[%eval #4]"),
        (edge, "1. Kc5", "1. Kc5 {[%eval #3]"),
        // The strategy's own move, although it misses a mate in one.
        ("2k5/8/2K5/6R1/8/8/8/8", "1. Rg6", "1. Rg6 {"),
        ("8/8/8/3kR3/8/8/8/K7 b", "1... Kd4", "1... Kd4 {"),
    ] {
        assert_contains(&annotate_moves(fen, moves), expected);
    }
    let blunder_by_list = make_pgn("8/3k4/K7/4R3/8/8/8/8", "1. Re6");
    assert_contains(&get_stdout(&["annotate", "--strategy=Strict"], blunder_by_list), "Re6 $4 {");
}

#[test]
fn keeps_existing_mark() {
    let annotate_blunder =
        |suffix| annotate_moves("k7/7R/2K5/8/8/8/8/8", &format!("1. Rb7{suffix}"));
    for mark in ["!", "?", "??", "!?", " ?!", "⁇", " $1", " $2", " $4", " $6", " $14 $5"] {
        assert_contains(&annotate_blunder(mark), &format!("Rb7{mark} {{"));
    }
    assert_contains(
        &annotate_blunder(" {+M3/1 0.1s} $14 {two}"),
        "Rb7 $14 $4 {+M3/1 0.1s two -- [%eval 0.00] off-list",
    );
    assert_contains(&annotate_blunder(" {a} $2"), "Rb7 $2 {a -- ");
}

#[test]
fn writes_one_eval_per_move() {
    for (fen, moves, expected) in [
        ("k7/7R/2K5/8/8/8/8/8", "1. Kb6 Kb8 2. Rh8#", &["#1", "#1"][..]),
        ("K7/7r/2k5/8/8/8/8/8 b", "1... Kb6 2. Kb8 Rh8#", &["#-1", "#-1"]),
        ("k7/7R/2K5/8/8/8/8/8", "1. Ra7+ Kxa7", &["0.00", "0.00"]),
        ("k7/7R/2K5/8/8/8/8/8", "1. Ra7+ Kb8", &["0.00", "#2"]),
        ("k7/7R/2K5/8/8/8/8/8 w - - 98 1", "1. Kb6", &["0.00"]),
        (
            "k7/7R/2K5/8/8/8/8/8",
            "1. Kb6 {good [%eval 9.5,20] move} Kb8 {[%evaluation]}",
            &["9.5,20", "#1"],
        ),
    ] {
        let annotated = annotate_moves(fen, moves);
        let evals = annotated.split("[%eval ").skip(1).map(|rest| rest.split_once(']').unwrap().0);
        assert_eq!(evals.collect::<Vec<_>>(), expected, "{annotated}");
    }
}

#[test]
fn keeps_export_format() {
    let roster = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];
    let header: String = roster.iter().flat_map(|name| ["[", name, " \"?\"]\n"]).collect();
    let game =
        format!("{header}[FEN \"{CENTRE_FEN}\"]\n[SetUp \"1\"]\n\n1. Ra2 Kd5 2. Ra3\nKd4 *\n");
    let annotated = get_stdout(&["annotate", "--rules=1"], game);
    let names = annotated.lines().filter_map(|line| line.strip_prefix('[')?.split(' ').next());
    assert_eq!(
        names.skip(7).collect::<Vec<_>>(),
        ["AjedrecistaRules", "AjedrecistaStrategy", "FEN", "SetUp"]
    );
    assert_contains(&annotated, "}\n1... Kd5 {");
    assert_contains(&annotated, "}\n2... Kd4 {");
    assert!(annotated.lines().all(|line| line.len() < 80));
    assert_eq!(run_annotate(&annotated), annotated);
}

#[test]
fn json_flags_broken_game() {
    let line = run_binary(&["annotate", "--json"], make_pgn(CENTRE_FEN, "1. Ra2 Kd9")).stdout;
    assert_eq!(line.parse::<Value>().unwrap()["broken"], true);
}

#[test]
fn spanish_comments_keep_english_san() {
    let annotated = get_stdout(&["annotate", "--lang", "es"], SAMPLE_GAMES);
    assert_contains(&normalize_whitespace(&annotated), "1. Rh4 {1 -- [%eval #13] regla 1: ");
    assert_contains(&normalize_whitespace(&annotated), "resumen: mate en 21 jugadas");
    assert_eq!(get_stdout(&["annotate", "--lang", "es"], &annotated), annotated);
}

#[test]
fn prints_one_json_line_per_game() {
    let fen = "k7/8/1K6/8/8/8/8/7R w - - 0 1";
    let file = format!("1. e4 *\n{}", make_pgn(fen, "1. Rc1 Kb8 2. Rc2 Ka8 3. Rc8#"));
    let output = get_stdout(&["annotate", "--json"], file);
    let lines: Vec<Value> = output.lines().map(|line| line.parse().unwrap()).collect();
    let endgame =
        json!({ "fen": fen, "mated": true, "moves": 3, "fewest": 1, "fastest": 2, "listed": 0 });
    assert_eq!(
        lines,
        [
            json!({ "file": "-", "game": 1, "broken": false, "endgame": null, "homework": null }),
            json!({ "file": "-", "game": 2, "broken": false, "endgame": endgame, "homework": null })
        ]
    );
}

#[test]
fn applies_and_records_custom_list() {
    let count_listed_moves = |options: &[&str]| {
        let lines = get_stdout(&[&["annotate", "--json"], options].concat(), SAMPLE_GAMES);
        lines.lines().next().unwrap().parse::<Value>().unwrap()["endgame"]["listed"].clone()
    };
    assert_eq!([count_listed_moves(&[]), count_listed_moves(&["--rules", "mate"])], [21, 1]);
    let annotate_with_rules =
        |rules, file: &str| get_stdout(&["annotate", "--strategy=Strict", "--rules", rules], file);
    let annotated = annotate_with_rules("mate,shrink", SAMPLE_GAMES);
    assert_contains(&annotated, "[AjedrecistaRules \"mate shrink\"]");
    assert_contains(&normalize_whitespace(&annotated), "21. Rg8# {4c -- rule mate: ");
    assert_eq!(run_annotate(&annotated), annotated);
    assert_eq!(
        annotate_with_rules("2 1 3", &annotated),
        annotate_with_rules("2 1 3", SAMPLE_GAMES)
    );
    assert_contains(&run_binary(&["annotate", "--rules", "1 2 3 4"], SAMPLE_GAMES).stderr, "'4'");
}

#[test]
fn continues_after_bad_input_file() {
    let directory = tempfile::tempdir().unwrap();
    let path = |name| directory.path().join(name).to_str().unwrap().to_owned();
    let [unterminated, missing, broken, valid] = ["open", "missing", "broken", "whole"].map(path);
    std::fs::write(&unterminated, "[Event \"Only tags\"]").unwrap();
    std::fs::write(&broken, b"1. e4 *\n\n1. e5 {Mu\xf1oz").unwrap();
    std::fs::write(&valid, SAMPLE_GAMES).unwrap();
    let files = ["annotate", &unterminated, &missing, "-", &broken, &valid];

    let output = run_binary(&files, "1. d4");
    let expected_prefix = "[Event \"Only tags\"]\n\n*\n\n1. d4\n\n1. e4 *\n\n1. e5 {Muñoz\n} *\n\n";
    assert_eq!(
        (output.success, output.stdout),
        (false, format!("{expected_prefix}{}\n", run_annotate(SAMPLE_GAMES)))
    );
    let error_lines: Vec<&str> = output.stderr.lines().collect();
    let expected =
        ["missing'", "broken': game 2 at line 3", "broken': some text", "broken': 1 of 2"];
    assert_eq!(error_lines.len(), expected.len());
    error_lines.iter().zip(expected).for_each(|(line, part)| assert_contains(line, part));

    let lines = run_binary(&[&files[..], &["--json"]].concat(), "1. d4").stdout;
    let lines = lines.lines().map(|line| line.parse::<Value>().unwrap());
    assert_eq!(
        json!(lines.map(|line| json!([line["file"], line["game"]])).collect::<Vec<_>>()),
        json!([[unterminated, 1], ["-", 1], [broken, 1], [broken, 2], [valid, 1], [valid, 2]])
    );
}

#[test]
fn trailing_spaces_add_no_blank_line() {
    let annotated =
        run_annotate("[FEN \"6k1/8/5K2/8/8/8/8/R7 w - - 0 1\"]\n\n1. Rh1 Kf8  \n2. Rh8# 1-0\n");
    assert_eq!(annotated.lines().filter(|line| line.trim().is_empty()).count(), 1, "{annotated}");
}

const SEPARATORS: [&str; 16] = [
    " ",
    " ",
    " ",
    "  ",
    "\t",
    "\n",
    "  \n",
    " {mine} ",
    "{a\n[Event \"b\"]\n}",
    " ; why (not)\n",
    "\n%private\n",
    " $14 ",
    "!? ",
    " +- ",
    " {[%clk 0:01:00]}{two} ",
    " % ",
];

proptest! {
    #![proptest_config(build_proptest_config(200))]

    #[test]
    fn stripping_annotations_restores_tokens(seed in any::<u64>(), separators in vec(select(&SEPARATORS[..]), 60..63)) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let plain = format_pgn(&generate_repetition_game(&mut rng, 0, 30));
        let (tags, moves) = plain.split_once("\n\n").unwrap();
        let words: Vec<&str> = moves.split_whitespace().collect();
        let mut text = format!("{tags}\n\n");
        for (pair, separators) in words.chunks(2).zip(separators.as_chunks::<2>().0.iter()) {
            text.push_str(&pair.join(" "));
            if pair.len() == 2 && rng.u8(..5) == 0 {
                text.extend([separators[1], "(", pair[0], pair[1], separators[1], ")"]);
            }
            text.push_str(if pair.len() == 2 { separators[0] } else { "\n" });
        }
        let annotate_in = |language, text: &str| annotate_with_options(AnnotateOptions { language, ..AnnotateOptions::default() }, text);
        let annotated = annotate_in(Language::English, &text);
        prop_assert_eq!(strip_annotations(annotated.as_bytes()), strip_annotations(text.as_bytes()));
        for language in Language::ALL {
            prop_assert_eq!(&annotate_in(Language::English, &annotate_in(language, &annotated)), &annotated);
        }
        prop_assert_eq!(annotated.lines().filter(|line| line.trim().is_empty()).count(), 1);
        prop_assert_eq!(annotated.matches("\n%").count(), text.matches("\n%").count());
        prop_assert!(annotated.lines().all(|line| line.len() < 80 || text.contains(line.trim())), "{}", annotated);
    }

    #[test]
    fn preserves_content_of_corrupt_file(
        mutations in vec((0..SAMPLE_GAMES.len(), select(&b"{}()[]\";%$*.\n -0Kx\xe9\xa0\xc2"[..])), 1..6),
    ) {
        let mut text = SAMPLE_GAMES.as_bytes().to_vec();
        for (offset, byte) in mutations {
            text[offset] = byte;
        }
        let result = run_binary(&["annotate"], &text);
        prop_assert!(!result.stderr.contains("panicked"), "{}", result.stderr);
        prop_assert!(str::from_utf8(&result.stdout_bytes).is_ok());
        // A move's comments are merged after its glyphs, so order and delimiters may change.
        let count_byte = |text: &[u8], byte| memchr::memchr_iter(byte, text).count();
        let mut visible = (b'!'..=b'~').filter(|byte| !b"{};".contains(byte));
        prop_assert!(visible.all(|byte| count_byte(&result.stdout_bytes, byte) >= count_byte(&text, byte)));
        prop_assert!(!result.stdout.contains("\n% ") || text.windows(2).any(|pair| pair == b"% ") || result.stderr.contains("% lines"));
    }
}
