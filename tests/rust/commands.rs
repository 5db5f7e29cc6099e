//! `explain`, `positions`, `verify` and the behaviour common to all subcommands.

use std::collections::HashSet;

use ajedrecista::Strategy;
use serde_json::json;

use crate::support::{assert_contains, decide_fen, get_json, get_stdout, run_binary};

const WIKIPEDIA_FEN: &str = "8/8/1k6/8/R7/8/5K2/8 w - - 0 1";

#[test]
fn every_help_has_example() {
    for command in ["play", "practice", "explain", "annotate", "positions", "verify"] {
        assert_contains(
            &run_binary(&[command, "--help"], "").stdout,
            &format!("Example:\n  ajedrecista {command}"),
        );
    }
}

#[test]
fn error_line_quotes_invalid_input() {
    for (arguments, expected) in [
        (&["explain", "8/8/9"][..], "'8/8/9' is not a FEN"),
        (&["explain", "k7/8/8/8/8/8/8/KQ6 w"], "KQ6 w' is not king and rook against king"),
        (&["explain", "R1k5/8/2K5/8/8/8/8/8 b"], "checkmate"),
        (&["play", "--fen", "kK6/8/8/8/8/8/8/7R"], "7R' is an illegal position"),
        (&["play", "--side", "queen"], "'queen'"),
        (&["play", "--pgn", "no/such/folder.pgn"], "'no/such/folder.pgn'"),
        (&["annotate", "no-such-file.pgn"], "'no-such-file.pgn'"),
        (&["verify", "--strategy", "best"], "'best'"),
        (&["practice", "--mate-in", "17"], "17 is not in 1..=16"),
        (&["practice", "--mate-in", "2", "--fen", WIKIPEDIA_FEN], "cannot be used with"),
        (&["positions", "--count", "-3"], "'-3'"),
        (
            &["positions", "--seed", "x", "--lang", "es"],
            "'x' no es un valor válido para '--seed <N>'",
        ),
        (&["play", "--king", "b3"], "cannot start on b3"),
        (&["play", "--lang", "fr"], "'fr'"),
        (&["explain", "--lang=es", "8/8/9"], "'8/8/9' no es un FEN"),
        (&["explain", "posición/♖"], "'posición/♖' is not a FEN"),
        (&["frobnicate"], "'frobnicate'"),
    ] {
        let result = run_binary(arguments, "");
        assert_eq!(
            (result.success, result.stderr.lines().count(), result.stdout.as_str()),
            (false, 1, ""),
            "{}",
            result.stderr
        );
        assert_contains(&result.stderr, expected);
    }
}

#[test]
fn explain_accepts_unquoted_fen() {
    let stdout = run_binary(&["explain", WIKIPEDIA_FEN], "").stdout;
    assert_eq!(
        run_binary(&[&["explain"], &WIKIPEDIA_FEN.split(' ').collect::<Vec<_>>()[..]].concat(), "")
            .stdout,
        stdout
    );
    assert_contains(&stdout, "  4   R  :  :  .  .  :  :  : \n");
    assert_contains(&stdout, "zone? yes (rook in a-c, king in a-c)");
    assert_contains(&stdout, "Torres plays 1. Rh4\n  rule 1: ");
    assert_contains(&stdout, "  38. Rb8#     rule 4c");
}

#[test]
fn explain_prints_json() {
    let response = get_json(&["explain", WIKIPEDIA_FEN, "--json"]);
    assert_eq!(response["move"], json!({ "uci": "a4h4", "san": "Rh4", "label": "rule 1" }));
    assert_eq!(response["line"].as_array().unwrap().len(), 75);
    assert_eq!(response["conditions"][0]["holds"], true);
    assert_eq!(response["measured"]["king_files"], 4);
    let perfect_response =
        get_json(&["explain", "--json", "--strategy", "perfect", "8/4k3/8/R7/1K6/8/8/8 w - - 0 1"]);
    assert_eq!(
        (&perfect_response["mate"], &perfect_response["lengths"]["perfect"]),
        (&json!(11), &json!(11))
    );
}

#[test]
fn explain_handles_lone_king() {
    let mated_response =
        get_json(&["explain", "--json", "--strategy", "perfect", "k7/8/1K6/8/8/8/8/7R b"]);
    assert_eq!(
        (&mated_response["mate"], &mated_response["lengths"]["perfect"]),
        (&json!(-1), &json!(1))
    );
    let capture = get_json(&["explain", "--json", "8/8/8/3kR3/8/8/8/K7 b"]);
    assert_eq!(capture["move"]["san"], "Kxe5");
    assert_eq!(
        capture["lengths"],
        json!({ "list": null, "torres": null, "complete": null, "box": null, "perfect": null })
    );
}

#[test]
fn explain_names_opposing_strategy() {
    let fen = "8/8/1k6/8/7R/8/5K2/8 b";
    let torres = get_stdout(&["explain", fen], "");
    assert_contains(&torres, "holds out for 37 moves against Torres");
    assert_contains(&torres, "Against Torres, the longest game from here ends in mate in 37:");
    let perfect = get_stdout(&["explain", "--strategy", "perfect", fen], "");
    assert_contains(
        &perfect,
        "Against perfect play, the longest game from here ends in mate in 13:",
    );
    for strategy in Strategy::ALL.into_iter().filter(|&strategy| strategy != Strategy::Strict) {
        let response = get_json(&["explain", "--json", "--strategy", strategy.name(), fen]);
        let mate_length = response["lengths"][strategy.name().to_lowercase()].as_i64().unwrap();
        assert_eq!(response["mate"], -mate_length);
        assert_eq!(
            response["line"].as_array().unwrap().len(),
            2 * usize::try_from(mate_length).unwrap()
        );
    }
}

#[test]
fn spanish_translates_only_display_text() {
    let text = get_stdout(&["explain", "--lang", "es", WIKIPEDIA_FEN], "");
    assert_contains(
        &text,
        "Torres juega 1. Th4\n  regla 1: el rey negro está en la zona de la torre",
    );
    assert_contains(&text, "  2   :  :  :  .  .  R  :  : \n");
    let [english, spanish] =
        ["en", "es"].map(|lang| get_json(&["explain", "--json", "--lang", lang, WIKIPEDIA_FEN]));
    for key in ["fen", "rook_side", "measured", "move", "line", "lengths"] {
        assert_eq!(english[key], spanish[key]);
    }
    assert!(spanish["reason"].as_str().unwrap().starts_with("rule 1: el rey negro"));
    assert_contains(&get_stdout(&["verify", "--lang", "es"], ""), "La garantía se cumple");
}

#[test]
fn samples_distinct_seeded_positions_by_dtm() {
    let sample_positions =
        |seed| get_stdout(&["positions", "--count", "300", "--mate-in", "7", "--seed", seed], "");
    let first = sample_positions("1");
    assert_eq!((&first, first == sample_positions("2")), (&sample_positions("1"), false));
    assert_eq!(first.lines().collect::<HashSet<_>>().len(), 300);
    assert!(first.lines().all(|fen| decide_fen(fen, Strategy::Perfect).line.mate == Some(7)));
    assert_ne!(get_stdout(&["positions"], ""), get_stdout(&["positions"], ""));
}

#[test]
fn positions_warns_when_fewer_exist() {
    let result = run_binary(&["positions", "--count", "2000", "--mate-in", "1"], "");
    assert_eq!((result.success, result.stdout.lines().count()), (true, 1512));
    assert_eq!(result.stderr, "only 1512 such positions exist\n");
}

#[test]
fn positions_normalizes_and_validates_file() {
    let file = format!(
        "\u{feff}# mine\r\n\r\n{WIKIPEDIA_FEN} # one\r\nnonsense\r\n\"{WIKIPEDIA_FEN}\"\r\n"
    );
    let utf16: Vec<u8> = file.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [file.clone().into_bytes(), file.replace("\r\n", "\r").into_bytes(), utf16] {
        let result = run_binary(&["positions", "--file", "-"], file);
        assert_eq!(
            (result.success, result.stdout),
            (false, format!("{WIKIPEDIA_FEN}\n{WIKIPEDIA_FEN}\n"))
        );
        assert_contains(&result.stderr, "'-', line 4: 'nonsense' is not a FEN");
    }
}

#[test]
fn verify_prints_report() {
    let result = run_binary(&["verify", "--strategy", "Strict"], "");
    assert!(result.success);
    for expected in [
        "175,168 legal",
        "The first move under Strict",
        "  6   61  . 65 66 61 62 57 58",
        "The guarantee holds",
    ] {
        assert_contains(&result.stdout, expected);
    }
}
