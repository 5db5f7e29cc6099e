//! Custom lists: their census, their refutations, and each front end that plays them.

use ajedrecista::shakmaty::Position;
use ajedrecista::{
    BareGame, Engine, Failure, Flaw, Game, List, ListEntry, ListError, Options, Reason, Strategy,
    fen,
};

use crate::protocol::run_uci_untimed;
use crate::support::{
    CENTRE_FEN, assert_contains, build_game, decide_fen, generate_krk_game, get_json, get_stdout,
    run_binary,
};

const BUILT_IN: [(&str, Strategy); 4] = [
    ("1 2 3 4a 4b 4c", Strategy::Torres),
    ("1,2, 3,4A,4B,4C", Strategy::Strict),
    ("A_B_C_turn_D_1_2_3_E_4a_4b_4c", Strategy::Complete),
    ("Mate Trap Shrink Guard Approach Gather", Strategy::Box),
];

fn random_list(rng: &mut fastrand::Rng) -> List {
    let mut rows: Vec<ListEntry> = ListEntry::all().collect();
    rng.shuffle(&mut rows);
    rows.into_iter().take(rng.usize(..12)).collect()
}

#[test]
fn census_matches_specification() {
    for (rules, mates) in [("2 1 3 4a 4b 4c", 7644), ("1 2 3 4b 4c", 768)] {
        let proof = get_json(&["verify", "--json", "--rules", rules]);
        let positions = |category: &str| proof["census"][category]["positions"].as_u64().unwrap();
        assert_eq!(
            (positions("mates") + positions("mates_late"), &proof["holds"]),
            (mates, &true.into())
        );
    }
}

#[test]
fn verify_reports_custom_list() {
    let report = get_stdout(&["verify", "--strategy", "Strict", "--rules", "1,2,3,4B,4c"], "");
    let last_paragraph = report.rsplit("\n\n").next().unwrap();
    assert_contains(last_paragraph, "(1 2 3 4b 4c)");
    assert_contains(last_paragraph, " 768 of the 175,168 ");
}

#[test]
fn built_in_list_can_be_custom() {
    for strategy in Strategy::ALL {
        assert_eq!(strategy.custom_list(), None);
        assert_eq!(strategy.with_list(strategy.list()).custom_list(), Some(strategy.list()));
        let (name, rules) = (strategy.name(), &List::Box.to_string());
        let fen = "8/5k2/8/3K4/8/8/8/2R5";
        let response = get_json(&["explain", "--json", "--strategy", name, "--rules", rules, fen]);
        assert_eq!(response["lengths"]["list"], 13);
        assert_eq!(response["rules"], *rules);
    }
}

#[test]
fn custom_list_sentence_omits_aim() {
    let strict = Strategy::Strict.with_list("2 1 3 4a 4b 4c".parse().unwrap());
    let sentence = decide_fen("8/3k4/K7/4R3/8/8/8/8", strict).to_string();
    assert!(sentence.starts_with("rule 2: ") && sentence.ends_with(" to e6"), "{sentence}");
}

#[test]
fn refutations_match_specification() {
    let refutation =
        |fen| get_json(&["explain", "--json", "--strategy", "Strict", fen])["refutation"].take();
    for (fen, plies, end) in [
        ("8/8/8/3K4/5R2/3k4/8/8", 4, "loses_rook"),
        ("8/5k2/8/3K4/8/8/8/2R5", 6, "no_row"),
        ("KR6/8/8/4k3/8/8/8/8", 133, "mates_late"),
    ] {
        let actual = refutation(fen);
        assert_eq!(
            (actual["line"].as_array().unwrap().len(), actual["end"].as_str()),
            (plies, Some(end))
        );
    }
    assert!(refutation(CENTRE_FEN).is_null());
    let explained = get_stdout(&["explain", "--strategy", "Strict", "8/8/8/3K4/5R2/3k4/8/8"], "");
    assert_contains(&explained, "This game shows why:\n  1. R");
    assert_contains(&explained, "The rules have given the rook away, so the game is drawn.\n");
}

#[test]
fn runtime_tables_match_embedded_tables() {
    let mut rng = fastrand::Rng::with_seed(20);
    let mut request = || {
        let clock = rng.u32(..100);
        format!("position fen {}\ngo\n", fen(generate_krk_game(&mut rng, clock).position()))
    };
    let requests: String = (0..300).map(|_| request()).collect();
    let without_sentences = |responses: String| -> Vec<String> {
        responses
            .lines()
            .filter(|line| !line.starts_with("info string"))
            .map(String::from)
            .collect()
    };
    for strategy in Strategy::ALL {
        // A trailing entry that never decides changes no move, but bypasses the embedded tables.
        let rules = strategy.list().to_string();
        let rules = if rules.contains("turn") { rules + " mate" } else { rules + " turn" };
        let set_strategy = format!("setoption name Strategy value {}\n", strategy.name());
        let custom_output = run_uci_untimed(format!(
            "setoption name Rules value {rules}\n{set_strategy}{requests}"
        ));
        assert_eq!(
            without_sentences(custom_output),
            without_sentences(run_uci_untimed(set_strategy + &requests))
        );
    }
    for (rules, strategy) in BUILT_IN {
        assert_eq!(rules.parse(), Ok(strategy.list()));
    }
}

#[test]
fn isready_does_not_change_responses() {
    let mut rng = fastrand::Rng::with_seed(21);
    let mut request = |clock| {
        format!("position fen {}\ngo\n", fen(generate_krk_game(&mut rng, clock).position()))
    };
    let requests: String = (0..40).map(|half| request(2 * half)).collect();
    for strategy in Strategy::ALL.map(Strategy::name) {
        let set = format!(
            "setoption name Rules value 2 1 3 4b 4c\nsetoption name Strategy value {strategy}\n"
        );
        assert_eq!(
            run_uci_untimed(format!("{set}isready\n{requests}")),
            format!("readyok\n{}", run_uci_untimed(set + &requests))
        );
    }
}

#[test]
fn rejects_invalid_rule_names() {
    assert_eq!("1 2 1".parse::<List>(), Err(ListError::Duplicate("1".into())));
    let go = format!("position fen {CENTRE_FEN} w - - 0 1\ngo\n");
    let set = |rules: &str| format!("setoption name Rules value {rules}\n");
    let rejection = run_uci_untimed(set("gather") + &set("1 4d") + &go);
    let (error, response) = rejection.split_once('\n').unwrap();
    assert_contains(
        error,
        "error: '4d' is not the name of a rule; a list may hold 1 2 3 4a 4b 4c A B C D E mate ",
    );
    assert_eq!(response, run_uci_untimed(set("gather") + &go));
    assert_eq!(run_uci_untimed(set("gather") + &set("<empty>") + &go), run_uci_untimed(&go));
    for command in [&["verify"][..], &["play"], &["explain", CENTRE_FEN]] {
        let rejection = run_binary(&[command, &["--rules", "mate MATE"]].concat(), "");
        assert!(!rejection.success && rejection.stdout.is_empty());
        assert_contains(&rejection.stderr, "'MATE' is in the list twice");
    }
}

#[test]
fn saved_game_records_custom_list() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    assert_contains(
        &get_stdout(
            &["play", "--rules", "shrink gather", "--strategy", "Strict", "--pgn", path],
            "d2\n",
        ),
        "rule shrink",
    );
    let saved = std::fs::read_to_string(path).unwrap();
    assert_contains(&saved, "[AjedrecistaRules \"shrink gather\"]");
    assert_eq!(get_stdout(&["annotate", path], ""), saved);
}

/// `Game::play` panics on an illegal move.
fn assert_failure_matches_game(
    engine: &mut Engine,
    list: List,
    start: &Game,
    BareGame { moves, failure }: &BareGame,
) {
    let mut game = start.clone();
    let mut positions = Vec::new();
    for &played in moves {
        if game.position().turn() == start.position().turn() {
            let order = list.order(game.position()).unwrap();
            assert_eq!((order.role, order.to), (played.role(), played.to()));
        }
        positions.push(game.position().clone());
        game.play(played);
    }
    let last = game.position();
    let is_consistent = match failure.map(|failure| (failure.flaw, failure.order)) {
        None => {
            let strict = Strategy::Strict.with_list(list).into();
            let mate_score = engine.decide(start, &strict).unwrap().line.mate;
            let length = i16::try_from(moves.len().div_ceil(2)).unwrap();
            last.is_checkmate() && (mate_score == Some(length) || length > 50)
        }
        Some((Flaw::LosesRook, _)) => last.is_insufficient_material(),
        Some((Flaw::Stalemates, _)) => last.is_stalemate(),
        Some((Flaw::NoRuleMatches, None)) => {
            last.turn() == start.position().turn() && list.order(last).is_none()
        }
        Some((Flaw::Illegal, Some(order))) => {
            list.order(last) == Some(order) && last.san_candidates(order.role, order.to).is_empty()
        }
        Some((Flaw::Repeats, _)) => positions.contains(last),
        Some(_) => false,
    };
    assert!(is_consistent, "{list} {} {failure:?}", fen(start.position()));
}

/// The minimum plies to an immediate failure of `list`, if that is at most `max_plies`.
fn search_nearest_failure(list: List, game: &Game, max_plies: usize) -> Option<usize> {
    let position = game.position();
    let order = list.order(position);
    let Some(played) = order.and_then(|order| position.san_candidates(order.role, order.to).pop())
    else {
        return Some(0);
    };
    let next = crate::support::apply_move(game, played);
    if next.position().is_stalemate() || !next.position().capture_moves().is_empty() {
        return (max_plies >= 1).then_some(1);
    }
    let replies = next.position().legal_moves().into_iter().filter(|_| max_plies >= 2);
    replies
        .filter_map(|reply| {
            search_nearest_failure(list, &crate::support::apply_move(&next, reply), max_plies - 2)
        })
        .min()
        .map(|plies| plies + 2)
}

#[test]
fn random_list_refutations_are_valid() {
    let (mut engine, mut rng) = (Engine::new(), fastrand::Rng::with_seed(22));
    let mut seen_flaws = std::collections::BTreeSet::new();
    for _ in 0..40 {
        let list = random_list(&mut rng);
        for _ in 0..40 {
            let start = generate_krk_game(&mut rng, 0);
            let bare = engine.bare_game(list, start.position()).unwrap();
            assert_failure_matches_game(&mut engine, list, &start, &bare);
            let flaw = bare.failure.map(|failure| failure.flaw);
            let plies = flaw
                .filter(|&flaw| flaw != Flaw::Repeats)
                .map(|flaw| bare.moves.len() - usize::from(flaw == Flaw::LosesRook));
            assert_eq!(
                search_nearest_failure(list, &start, 5),
                plies.filter(|&plies| plies <= 5),
                "{list}"
            );
            seen_flaws.insert(flaw.map(Flaw::json_key));
        }
    }
    assert_eq!(seen_flaws.len(), 6, "{seen_flaws:?}");
}

#[test]
fn torres_mates_with_random_lists() {
    let (mut engine, mut rng) = (Engine::new(), fastrand::Rng::with_seed(23));
    for _ in 0..12 {
        let strategy = Strategy::Torres.with_list(random_list(&mut rng));
        for _ in 0..10 {
            let clock = rng.u32(..68);
            let mut game = generate_krk_game(&mut rng, clock);
            let mut previous_score = i16::MAX;
            while let Ok(decision) = engine.decide(&game, &Options::from(strategy)) {
                let (mate, played) = (decision.line.mate.unwrap(), decision.best_move());
                assert!(
                    mate < previous_score
                        && decision.line.moves.len() == usize::from(2 * mate.unsigned_abs() - 1)
                );
                previous_score = mate;
                let order = strategy.list().order(game.position());
                let is_list_move = order
                    .is_some_and(|order| (order.role, order.to) == (played.role(), played.to()));
                assert!(!is_list_move || matches!(decision.reason, Reason::Rule(_)));
                game.play(played);
                rng.choice(game.position().legal_moves())
                    .into_iter()
                    .for_each(|reply| game.play(reply));
            }
            assert!(
                game.position().is_checkmate() && game.position().halfmoves() <= 100,
                "{}",
                strategy.list()
            );
        }
    }
}

#[test]
fn refutation_starts_with_lone_king() {
    let start = build_game("8/8/8/8/8/2k5/2R5/K7 b - - 0 1", "");
    let bare = Engine::new().bare_game(List::Box, start.position()).unwrap();
    assert_eq!((bare.moves.len(), bare.failure), (1, Some(Failure::from(Flaw::LosesRook))));
}

#[test]
fn accepts_translated_rule_names() {
    let all: List = ListEntry::all().collect();
    for language in ajedrecista::i18n::Language::ALL {
        let response =
            get_json(&["explain", "--json", "--rules", &language.format_list(all), CENTRE_FEN]);
        assert_eq!(response["rules"], all.to_string());
    }
}
