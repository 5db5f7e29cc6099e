//! Reviews, UCI and both kinds of engine agree on a game, including one with repetitions.

use ajedrecista::shakmaty::Position;
use ajedrecista::{Engine, Game, Options, Outlook, Strategy, Verdict, decide, fen};
use proptest::prelude::{any, proptest};
use proptest::sample::select;

use crate::protocol::{get_field, run_uci_untimed};
use crate::support::{
    apply_move, assert_contains, build_game, build_proptest_config, format_pgn, format_uci,
    generate_repetition_game, get_stdout, normalize_whitespace,
};

/// The mate score and the sentence of a UCI response.
fn query_uci(game: &Game, strategy: Strategy, go: &str) -> (Option<i16>, String) {
    let moves: Vec<String> = game.moves().iter().copied().map(format_uci).collect();
    let position = format!("position fen {} moves {}", fen(game.start()), moves.join(" "));
    let response = run_uci_untimed(format!(
        "setoption name Strategy value {}\n{position}\ngo {go}",
        strategy.name()
    ));
    let (sentence, score) =
        response.strip_prefix("info string ").unwrap().split_once('\n').unwrap();
    (
        score.contains("score mate").then(|| get_field(score, "mate").parse().unwrap()),
        sentence.into(),
    )
}

proptest! {
    #![proptest_config(build_proptest_config(120))]

    #[test]
    fn review_matches_uci(seed in any::<u64>(), clock in select(&[0, 0, 50, 66, 80, 96][..]), strategy in select(&Strategy::ALL[..])) {
        let full_game = generate_repetition_game(&mut fastrand::Rng::with_seed(seed), clock, 20);
        let annotated = normalize_whitespace(&get_stdout(&["annotate", "--strategy", strategy.name()], format_pgn(&full_game)));
        let comments = annotated.split(['{', '}']).skip(1).step_by(2);
        let comments = comments.map(|comment| comment.split_once("] ").map_or(comment, |(_eval, text)| text));
        let mut comments = comments.map(|comment| comment.split(". summary: ").next().unwrap());
        for (ply, &played) in full_game.moves().iter().enumerate() {
            let game = full_game.after_plies(ply);
            let review = Engine::new().review(&game, played, strategy).unwrap();
            let comment = review.to_string();
            assert_eq!(comments.next(), Some(comment.as_str()));
            let searchmoves = |played| format!("searchmoves {}", format_uci(played));
            let (best, _) = query_uci(&game, Strategy::Perfect, "");
            let (mate, sentence) = query_uci(&game, Strategy::Perfect, &searchmoves(played));
            assert_eq!(query_uci(&game, Strategy::Perfect, &searchmoves(review.best)).0, best);
            match review.verdict {
                Verdict::Mates => assert!(apply_move(&game, played).position().is_checkmate()),
                Verdict::Fastest(length) => assert_eq!([best, mate], [Some(length.into()); 2]),
                Verdict::Lengthens { from, to } => assert_eq!([best, mate], [from, to].map(|moves| Some(moves.into()))),
                Verdict::GivesUpWin(draw) => assert!(best.is_some() && mate.is_none() && sentence.ends_with(&draw.to_string())),
                Verdict::NoWinLeft => assert_eq!(best, None),
                Verdict::Resists => assert_eq!(best, mate),
                Verdict::Shortens(length) => assert!(best == Some(-i16::from(length)) && best < mate),
                Verdict::MissesDraw(_) => assert!(best.is_none() && mate.is_some()),
            }
            let strategy_decision = decide(&game, &strategy.into()).unwrap();
            let (_, strategy_sentence) = query_uci(&game, strategy, "");
            if review.mover != review.attacker {
                assert!(comment.starts_with(&sentence), "{comment} | {sentence}");
            } else if strategy != Strategy::Perfect && review.verdict != Verdict::Mates {
                if strategy_decision.best_move() == played {
                    assert!(comment.starts_with(&strategy_sentence), "{comment} | {strategy_sentence}");
                } else if strategy_decision.reason.label() == "off-list" && review.label() == "off-list" {
                    assert!(comment.starts_with(strategy_sentence.split(", so ").next().unwrap()), "{comment} | {strategy_sentence}");
                }
            }
        }
    }
}

#[test]
fn caching_does_not_change_decisions() {
    let mut rng = fastrand::Rng::with_seed(8);
    let (mut without_tables, mut reused) = (Engine::without_tables(), Engine::new());
    for round in 0..40 * Strategy::ALL.len() {
        let full_game = generate_repetition_game(&mut rng, [0, 0, 40, 75][round % 4], 12);
        let options = Options {
            alternative_count: round % 3,
            ..Options::for_both_sides(Strategy::ALL[round / 4 % Strategy::ALL.len()])
        };
        for game in
            (0..=full_game.moves().len()).step_by(3).map(|plies| full_game.after_plies(plies))
        {
            let expected = decide(&game, &options);
            assert_eq!(without_tables.decide(&game, &options), expected);
            assert_eq!(reused.decide(&game, &options), expected);
        }
    }
}

fn get_last_comment(fen: &str, moves: &str) -> String {
    let annotated =
        normalize_whitespace(&get_stdout(&["annotate"], format!("[FEN \"{fen}\"]\n\n{moves} *\n")));
    let verdicts = annotated.split("summary: ").next().unwrap();
    verdicts.trim_end_matches('{').rsplit('{').next().unwrap().into()
}

#[test]
fn optimal_move_accounts_for_repetition() {
    let comment =
        get_last_comment("r3k3/6K1/8/8/8/8/8/8 b q - 0 1", "Ra6 Kg8 Ra8 Kg7 Ra6 Kg8 Ra8 Kg7 Ke7");
    assert!(!comment.contains("lengthens") && !comment.contains("prefers"), "{comment}");
    let game = build_game(
        "r3k3/6K1/8/8/8/8/8/8 b q - 0 1",
        "a8a6 g7g8 a6a8 g8g7 a8a6 g7g8 a6a8 g8g7 e8e7",
    );
    let review = Engine::new().review(&game.after_plies(8), game.moves()[8], Strategy::Torres);
    assert_eq!(review.unwrap().verdict, Verdict::Fastest(6));
}

#[test]
fn drawn_position_has_no_blunder() {
    let comment =
        get_last_comment("8/8/8/8/4k3/8/8/R3K3 w - - 66 1", "Ra5 Kd4 Ra1 Ke4 Ra5 Kd4 Ra1 Ke4 Ra5");
    assert!(comment.contains("no win is left") && !comment.contains("gives up"), "{comment}");
}

#[test]
fn reports_repeating_list_move() {
    let comment =
        get_last_comment("8/8/1k6/8/7R/8/5K2/8 b - - 0 1", "Kb7 Ra4 Kb6 Rh4 Kb7 Ra4 Kb6 Ke3");
    assert_contains(
        &comment,
        "rule 1 would play Rh4, but the rules would allow a draw by repetition",
    );
}

#[test]
fn variation_uses_own_history() {
    let moves = "1. Rg1 Kb8 2. Rh1 Ka8 3. Rg1 (3. Rf1 Kb8 4. Rh1 Ka8 (4... Kc8)) 3... Kb8 4. Rh1 (4. Rf1) Ka8";
    let annotated = normalize_whitespace(&get_stdout(
        &["annotate"],
        format!("[FEN \"k7/8/1K6/8/8/8/8/7R\"]\n\n{moves} *"),
    ));
    assert_eq!(annotated.matches("4. Rh1 $4").count(), 2);
    assert!(!annotated.contains("Rf1 $4"), "{annotated}");
}

#[test]
fn lone_king_resists_given_strategy() {
    let start = build_game("K7/8/1R6/8/8/8/8/4k3 b - - 1 1", "");
    for (strategy, length) in [(Strategy::Torres, 48), (Strategy::Perfect, 14)] {
        let (mut game, mut moves) = (start.clone(), 0);
        let mate_score = decide(&game, &Options::for_both_sides(strategy)).unwrap().line.mate;
        while let Ok(decision) = decide(&game, &Options::for_both_sides(strategy)) {
            game.play(decision.best_move());
            moves += 1;
        }
        assert_eq!((mate_score, moves), (Some(-length), 2 * length));
    }
    let escape = decide(
        &build_game("K7/7R/3k4/8/8/8/8/8 b", ""),
        &Options::for_both_sides(Strategy::Strict),
    )
    .unwrap();
    assert_eq!(escape.reason, ajedrecista::Reason::Defence(Outlook::Escapes));
}

#[test]
fn mate_counts_until_seventy_five_moves() {
    for clock in [100, 149] {
        let game = build_game(&format!("6k1/8/6K1/8/8/8/8/R7 w - - {clock} 80"), "a1a8");
        let start = game.after_plies(0);
        for strategy in Strategy::ALL {
            let review = Engine::new().review(&start, game.moves()[0], strategy).unwrap();
            assert_eq!((review.verdict, review.best_dtm), (Verdict::Mates, Some(1)));
            assert_eq!(query_uci(&start, strategy, "searchmoves a1a8").0, Some(1));
        }
    }
}

#[test]
fn partial_tables_do_not_change_decisions() {
    let (mut engine, mut rng) = (Engine::without_tables(), fastrand::Rng::with_seed(9));
    let strategies = [Strategy::Torres, Strategy::Strict];
    let mut step_count = 0;
    while strategies.map(|strategy| engine.advance_mate_score_build(strategy)).contains(&true) {
        step_count += 1;
        // A decision would finish the list's own table at once, so leave that to the steps.
        if step_count > 50 {
            let clock = rng.u32(..100);
            let game = generate_repetition_game(&mut rng, clock, step_count % 7);
            let options = Options::for_both_sides(strategies[step_count % 2]);
            assert_eq!(engine.decide(&game, &options), decide(&game, &options));
        }
    }
    assert!((100..200).contains(&step_count), "{step_count}");
}
