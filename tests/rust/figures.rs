//! The exhaustive proof, and the figures of the specification.

use ajedrecista::shakmaty::Position;
use ajedrecista::{Options, Reason, Strategy, decide};
use serde_json::{Value, json};

use crate::support::{
    CENTRE_FEN, apply_move, assert_contains, decide_fen, generate_krk_game, get_json,
};

#[test]
fn proof_matches_specification() {
    let proof = get_json(&["verify", "--json"]);
    assert_eq!(proof["holds"], true);
    assert_eq!(proof["positions"], 175_168);
    let census = proof["census"].as_object().unwrap().values();
    let counts: Value = census.map(|class| class["positions"].clone()).collect();
    assert_eq!(counts, json!([35_692, 4_196, 111_928, 11_340, 6_312, 5_672, 28]));
    assert_eq!(proof["census"]["mates_late"]["longest"], 67);
    assert_eq!(proof["rook_between_kings"], json!({ "positions": 25_088, "won": 25_088 }));
    assert_eq!(
        proof["won_by_departures"],
        json!([35_692, 96_780, 129_364, 150_744, 172_116, 175_152, 175_168])
    );
    for (strategy, won, longest) in [
        ("Torres", 175_168, 50),
        ("Strict", 57_592, 50),
        ("Complete", 175_168, 48),
        ("Box", 175_168, 32),
        ("Perfect", 175_168, 16),
    ] {
        let strategy_proof = &proof["strategies"][strategy];
        assert_eq!(
            (&strategy_proof["positions"], &strategy_proof["longest"]),
            (&json!(won), &json!(longest))
        );
        let example = decide_fen(
            strategy_proof["example"].as_str().unwrap(),
            Strategy::from_name(strategy).unwrap(),
        );
        assert_eq!(example.line.mate, Some(longest));
    }
    let starts = proof["historical_start"].as_object().unwrap().values();
    let lengths: Vec<u64> = starts.map(|start| start["list"].as_u64().unwrap()).collect();
    assert_eq!((lengths.iter().min(), lengths.iter().max()), (Some(&42), Some(&66)));
}

#[test]
fn completed_rule_counts_match_specification() {
    let proof = get_json(&["verify", "--json", "--strategy", "complete"]);
    let counts = &proof["rule_use"];
    let expected = json!({
        "rule A": 1_512, "rule B": 93_144, "rule C": 12_596, "rule D": 32_144, "rule 1": 9_072,
        "rule 2": 13_664, "rule 3": 9_600, "rule E": 1_044, "rule 4a": 848, "rule 4b": 1_144,
        "rule 4c": 400, "off-list": 0,
    });
    assert_eq!(counts, &expected);
}

#[test]
fn census_examples_report_their_flaw() {
    for (fen, reason) in [
        ("8/8/8/4k3/8/8/8/R3K3", "rule 2: "),
        (
            "8/5k2/8/3K4/8/8/8/2R5",
            "off-list: rule 2 would play Rc2, but the rules cannot force mate",
        ),
        ("8/8/5k1K/2R5/8/8/8/8", "off-list: no rule applies"),
        ("8/3k4/K7/4R3/8/8/8/8", "off-list: rule 2 would play Re6, which gives the rook away"),
        ("8/8/8/1RK5/k7/8/8/8", "off-list: rule 1 would play Rh5, which is illegal"),
        ("8/8/8/8/8/3R4/8/k1K5", "off-list: rule 2 would play Rd2, which stalemates"),
    ] {
        assert_contains(&decide_fen(fen, Strategy::Torres).to_string(), reason);
    }
    assert_eq!(get_json(&["explain", "--json", "8/8/8/4k3/8/8/8/R3K3"])["lengths"]["list"], 50);
    assert_eq!(get_json(&["explain", "--json", "KR6/8/8/4k3/8/8/8/8"])["lengths"]["list"], 67);
}

#[test]
fn list_move_share_is_93_percent() {
    let mut rng = fastrand::Rng::with_seed(1912);
    let (mut list_move_count, mut off_list_count) = (0, 0);
    for _ in 0..2000 {
        let mut game = generate_krk_game(&mut rng, 0);
        while let Ok(decision) = decide(&game, &Options::default()) {
            list_move_count += i32::from(matches!(decision.reason, Reason::Rule(_)));
            off_list_count += i32::from(matches!(decision.reason, Reason::OffList(_)));
            game = apply_move(&game, decision.best_move());
        }
        assert!(game.position().is_checkmate());
    }
    let percent = 100.0 * f64::from(list_move_count) / f64::from(list_move_count + off_list_count);
    assert!((92.0..94.0).contains(&percent), "{percent}");
}

#[test]
fn explain_counts_list_mates() {
    for (option, won) in [
        ("--strategy=Torres", 35_692),
        ("--strategy=Complete", 175_168),
        ("--rules=mate trap", 6188),
    ] {
        let explanation = get_json(&["explain", "--json", option, CENTRE_FEN]);
        assert_eq!(explanation["list_mates"], json!({ "won": won, "of": 175_168 }));
    }
}
