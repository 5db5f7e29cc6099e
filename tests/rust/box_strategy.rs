//! The strategy Box.

use ajedrecista::{Engine, Game, List, Strategy};
use serde_json::json;

use crate::protocol::run_uci_untimed;
use crate::support::{assert_contains, decide_fen, get_json, get_stdout};

#[test]
fn rule_counts_match_specification() {
    let counts = &get_json(&["verify", "--json", "--strategy", "box"])["rule_use"];
    let expected = json!({
        "rule mate": 1_512, "rule trap": 4_676, "rule shrink": 116_504, "rule guard": 6_920,
        "rule approach": 22_928, "rule gather": 22_628, "off-list": 0,
    });
    assert_eq!(counts, &expected);
}

#[test]
fn is_optimal_for_short_mates() {
    let mut engine = Engine::new();
    for moves in [1, 2] {
        for start in Engine::new().positions(1, Some(moves)) {
            let decision = engine.decide(&Game::new(start), &Strategy::Box.into()).unwrap();
            assert_eq!(decision.line.mate, Some(moves.into()));
        }
    }
}

#[test]
fn shrink_selects_smallest_safe_box() {
    assert_eq!(
        decide_fen("8/5k2/8/3K4/8/8/8/2R5", Strategy::Box).to_string(),
        "rule shrink: the rook can make the box smaller, and be safe and a fence, so the rook goes \
         to c6 and leaves a box of 10 squares"
    );
}

#[test]
fn explain_draws_and_measures_box() {
    let fen = "8/8/5k2/8/3R4/2K5/8/8";
    let explained = get_stdout(&["explain", "--strategy", "Box", fen], "");
    assert_contains(
        &explained,
        "  5   .  .  .  |  :  :  :  : \n  4   .  .  .  R  -  -  -  - \n  3   .  .  K  .  .",
    );
    assert_contains(&explained, "rule mate, the rook can give checkmate? no (box of 16 squares)");
    assert_eq!(get_json(&["explain", "--json", "--strategy", "Box", fen])["measured"]["box"], 16);
    assert!(List::Box.terrain(&ajedrecista::shakmaty::Chess::default()).room.is_empty());
}

#[test]
fn low_time_selects_shortest_mate() {
    let start = "position fen 8/8/8/4k3/8/8/8/R3K3 w - - 0 1\n";
    let score = |strategy: &str, go: &str| {
        let response =
            run_uci_untimed(format!("setoption name Strategy value {strategy}\n{start}{go}\n"));
        response.lines().nth(1).unwrap().split(" pv ").next().unwrap().to_owned()
    };
    assert_eq!(score("Box", "go wtime 50 btime 50"), score("Perfect", "go"));
    assert_ne!(score("Box", "go"), score("Perfect", "go"));
}

/// Students trace these conditions by hand, so each has to state the part that fails.
#[test]
fn displayed_conditions_match_implementation() {
    let explained = get_stdout(&["explain", "--strategy", "Complete", "2K5/8/7k/8/8/5R2/8/8"], "");
    assert_contains(&explained, "a first fence, or one that runs the other way with less room? no");
    let explained = get_stdout(&["explain", "8/8/4k3/2R5/3K4/8/8/8"], "");
    assert_contains(
        &explained,
        "rule 4a, the rook is one rank from the black king and on file a, b, g or h,",
    );
}
