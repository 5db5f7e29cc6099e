//! Decisions, through the library.

use std::assert_matches;
use std::collections::HashMap;

use ajedrecista::shakmaty::san::SanPlus;
use ajedrecista::shakmaty::{CastlingMode, Chess, Position};
use ajedrecista::{Failure, Flaw, Game, NoMove, Options, Outlook, Reason, Strategy, decide};

use crate::support::{
    CENTRE_FEN, SAMPLE_GAMES, apply_move, assert_contains, build_game, decide_fen, format_uci,
    generate_krk_game,
};

#[test]
fn reproduces_reference_games() {
    let mut checked_count = 0;
    for text in SAMPLE_GAMES.split("[FEN \"").skip(1) {
        let (fen, text) = text.split_once('"').unwrap();
        let mut game = build_game(fen, "");
        // After the first comment, each segment ends in a white move and its comment.
        let segments = text.split('}').skip(1).filter_map(|segment| segment.split_once('{'));
        for (moves, comment) in segments {
            for san in moves.split_whitespace().filter_map(|word| word.parse::<SanPlus>().ok()) {
                let played = san.san.to_move(game.position()).unwrap();
                if game.position().turn().is_white() {
                    let is_misprint = comment.contains("slip");
                    let expected = if is_misprint {
                        ("h7g7".into(), "4a")
                    } else {
                        (format_uci(played), comment)
                    };
                    let uses_original_list = |strategy: &Strategy| {
                        strategy.follows_list() && strategy.list() == ajedrecista::List::Original
                    };
                    for strategy in Strategy::ALL.into_iter().filter(uses_original_list) {
                        let decision = decide(&game, &strategy.into()).unwrap();
                        assert_eq!(format_uci(decision.best_move()), expected.0);
                        assert_eq!(decision.reason.label(), format!("rule {}", expected.1));
                    }
                    checked_count += 1;
                }
                game = apply_move(&game, played);
            }
        }
        assert!(game.position().is_checkmate());
    }
    assert_eq!(checked_count, 21 + 20);
}

#[test]
fn strict_plays_losing_list_move() {
    let strict = decide_fen("8/3k4/K7/4R3/8/8/8/8", Strategy::Strict);
    assert_eq!((format_uci(strict.best_move()).as_str(), strict.line.mate), ("e5e6", None));
    assert_eq!(strict.line.moves.len(), 1);
    let unmatched_fen = "8/8/5k1K/2R5/8/8/8/8";
    assert_eq!(
        decide_fen(unmatched_fen, Strategy::Strict).best_move(),
        decide_fen(unmatched_fen, Strategy::Torres).best_move()
    );
}

#[test]
fn attacker_considers_castling() {
    let with_castling = decide_fen("8/6k1/8/8/8/8/8/4K2R w K - 0 1", Strategy::Perfect);
    assert_eq!(
        (format_uci(with_castling.best_move()).as_str(), with_castling.line.mate),
        ("e1g1", Some(10))
    );
    assert_eq!(decide_fen("8/6k1/8/8/8/8/8/4K2R w - - 0 1", Strategy::Perfect).line.mate, Some(12));
    let at_clock_limit = decide_fen("4k2r/8/8/8/8/8/6K1/8 b k - 80 1", Strategy::Torres);
    assert_eq!(
        (format_uci(at_clock_limit.best_move()).as_str(), at_clock_limit.line.mate),
        ("e8g8", Some(10))
    );
}

#[test]
fn lone_king_considers_castling() {
    for lone_king in ["6k1/8/8/8/8/8/8", "8/6k1/8/8/8/8/8", "8/8/8/8/8/6k1/8"] {
        let game = build_game(&format!("{lone_king}/4K2R b K - 0 1"), "");
        let mate =
            |game: &Game| decide(game, &Strategy::Perfect.into()).unwrap().line.mate.unwrap();
        let replies = game.position().legal_moves();
        assert_eq!(
            Some(-mate(&game)),
            replies.into_iter().map(|reply| mate(&apply_move(&game, reply))).max()
        );
    }
}

#[test]
fn halfmove_clock_forces_off_list_moves() {
    let decide_at = |clock| decide_fen(&format!("{CENTRE_FEN} w - - {clock} 1"), Strategy::Torres);
    assert_eq!((decide_at(0).line.mate, decide_at(1).line.mate), (Some(50), Some(50)));
    assert!(decide_at(2).line.mate.unwrap() <= 49);
    let optimal = decide_fen(CENTRE_FEN, Strategy::Perfect);
    let max_halfmoves = 101 - 2 * optimal.line.mate.unwrap();
    assert_eq!(decide_at(max_halfmoves).line.mate, optimal.line.mate);
    assert_eq!(decide_at(max_halfmoves + 1).line.moves, [optimal.best_move()]);
    assert_eq!(decide_at(max_halfmoves + 1).line.mate, None);
    assert_matches!(
        decide_at(max_halfmoves).reason,
        Reason::OffList(Failure { flaw: Flaw::TooSlow, dtm: Some(50), .. })
    );
    let mate_in_one =
        |clock| decide_fen(&format!("k7/8/1K6/8/8/8/8/7R w - - {clock} 1"), Strategy::Torres);
    let scores = [99, 100, 149, 150].map(|clock| mate_in_one(clock).line.mate);
    assert_eq!(scores, [Some(1), Some(1), Some(1), None]);
}

#[test]
fn lone_king_captures_resists_or_draws() {
    let candidate = |fen| decide_fen(fen, Strategy::Torres);
    let capture = candidate("8/8/8/3kR3/8/8/8/K7 b - - 0 1");
    assert_eq!((format_uci(capture.best_move()).as_str(), capture.line.mate), ("d5e5", None));
    let lost = candidate("k7/8/1K6/8/8/8/8/7R b - - 98 1");
    assert_eq!((lost.line.mate, lost.line.moves.len()), (Some(-1), 2));
    let drawn = candidate("k7/8/1K6/8/8/8/8/7R b - - 99 1");
    assert_eq!((drawn.line.mate, drawn.reason), (None, Reason::Defence(Outlook::TooLate(1))));
}

#[test]
fn lone_king_takes_threefold_repetition() {
    let game = build_game(&format!("{CENTRE_FEN} w - - 0 1"), "a1a2 e5e6 a2a1 e6e5 a1a2 e5e6 a2a1");
    let decision = decide(&game, &Options::default()).unwrap();
    assert_eq!((format_uci(decision.best_move()).as_str(), decision.line.mate), ("e6e5", None));
    assert_contains(&decision.to_string(), "repetition");
}

#[test]
fn avoids_repeating_list_move() {
    let game = build_game("8/8/1k6/8/7R/8/5K2/8 b - - 0 1", "b6b7 h4a4 b7b6 a4h4 b6b7 h4a4 b7b6");
    let torres = decide(&game, &Options::default()).unwrap();
    assert_contains(
        &torres.to_string(),
        "off-list: rule 1 would play Rh4, but the rules would allow a draw by repetition",
    );
    let strict = decide(&game, &Strategy::Strict.into()).unwrap();
    assert_eq!((format_uci(strict.best_move()).as_str(), strict.line.mate), ("a4h4", None));
}

/// Searches every defence with the full history, and asserts that none draws.
fn search_longest_defence(
    game: &Game,
    options: &Options,
    occurrences: &mut HashMap<Chess, u32>,
) -> i16 {
    let position = game.position();
    if position.is_checkmate() {
        return 0;
    }
    *occurrences.entry(position.clone()).or_default() += 1;
    assert!(occurrences[position] < 3 && position.halfmoves() < 100, "drawn: {game:?}");
    let decision = decide(game, options).unwrap();
    let length = if position.our(ajedrecista::shakmaty::Role::Rook).any() {
        let length = 1 + search_longest_defence(
            &apply_move(game, decision.best_move()),
            options,
            occurrences,
        );
        assert_eq!(decision.line.mate, Some(length), "{game:?}");
        length
    } else {
        let replies = position.legal_moves().into_iter();
        replies
            .map(|reply| search_longest_defence(&apply_move(game, reply), options, occurrences))
            .max()
            .unwrap()
    };
    *occurrences.get_mut(position).unwrap() -= 1;
    length
}

/// Plays the engine's move and a reply back and forth, so that its preferred line is a repetition.
fn build_repetition_history(
    start: &Game,
    rng: &mut fastrand::Rng,
) -> Option<(Game, HashMap<Chess, u32>)> {
    let first = decide(start, &Options::default()).ok()?.best_move();
    let reply = rng.choice(apply_move(start, first).position().legal_moves())?;
    let [first, reply] = [first, reply].map(format_uci);
    let reverse = |text: &str| format!("{}{}", &text[2..], &text[..2]);
    let cycle = [first.clone(), reply.clone(), reverse(&first), reverse(&reply)];
    let (mut game, mut occurrences) = (start.clone(), HashMap::new());
    for text in cycle.iter().cycle().take(6) {
        *occurrences.entry(game.position().clone()).or_default() += 1;
        game.play_uci(text).ok()?;
    }
    Some((game, occurrences))
}

#[test]
fn mate_score_is_exact_after_repetitions() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut case_count = 0;
    let strategies: Vec<_> =
        Strategy::ALL.into_iter().filter(|strategy| strategy.policy().guarantees_mate()).collect();
    while case_count < 12 * strategies.len() {
        let options = strategies[case_count % strategies.len()].into();
        let Some((game, mut occurrences)) =
            build_repetition_history(&generate_krk_game(&mut rng, 84), &mut rng)
        else {
            continue;
        };
        if let Ok(decision) = decide(&game, &options)
            && let Some(mate_score) = decision.line.mate
        {
            assert_eq!(search_longest_defence(&game, &options, &mut occurrences), mate_score);
            case_count += 1;
        }
    }
}

#[test]
fn follows_pv_after_repetitions() {
    let mut rng = fastrand::Rng::with_seed(4);
    let starts = std::iter::repeat_with(|| {
        build_repetition_history(&generate_krk_game(&mut rng, 0), &mut rng)
    });
    for (mut game, mut occurrences) in starts.flatten().take(6) {
        let line = decide(&game, &Options::default()).unwrap().line;
        for (ply, &played) in line.moves.iter().enumerate() {
            let count = occurrences.entry(game.position().clone()).or_default();
            *count += 1;
            assert!(*count < 3);
            if ply % 2 == 0 {
                assert_eq!(
                    decide(&game, &Options::default()).unwrap().line.moves,
                    line.moves[ply..]
                );
            }
            game = apply_move(&game, played);
        }
        assert!(game.position().is_checkmate() && game.position().halfmoves() <= 100);
    }
}

#[test]
fn pv_length_matches_score() {
    let mut rng = fastrand::Rng::with_seed(5);
    for (round, strategy) in (0..900).zip(Strategy::ALL.into_iter().cycle()) {
        let mut game = generate_krk_game(&mut rng, round % 101);
        if rng.bool() {
            game = apply_move(&game, rng.choice(game.position().legal_moves()).unwrap());
        }
        let options = Options { strategy, alternative_count: 99, ..Options::default() };
        let Ok(decision) = decide(&game, &options) else { continue };
        assert_eq!(decision.line, decide(&game, &strategy.into()).unwrap().line);
        assert_eq!(decision.alternatives.len() + 1, game.position().legal_moves().len());
        for line in decision.alternatives.iter().chain([&decision.line]) {
            let end = line
                .moves
                .iter()
                .fold(game.position().clone(), |position, &m| position.play(m).unwrap());
            let plies = line.mate.map_or(1, |mate| if mate > 0 { 2 * mate - 1 } else { -2 * mate });
            assert_eq!(line.moves.len(), usize::try_from(plies).unwrap());
            assert!(line.mate.is_none() || end.is_checkmate() && end.halfmoves() <= 100);
        }
    }
}

#[test]
fn rejects_finished_and_non_krk_positions() {
    for (fen, no_move) in [
        ("R1k5/8/2K5/8/8/8/8/8 b - - 0 1", NoMove::Checkmate),
        ("k7/1R6/2K5/8/8/8/8/8 b - - 0 1", NoMove::Stalemate),
        ("k7/8/2K5/8/8/8/8/8 w - - 0 1", NoMove::BareKings),
        ("k7/8/2K5/8/8/8/8/6Q1 w - - 0 1", NoMove::NotKrk),
        ("k7/8/2K5/8/8/8/8/6RR w - - 0 1", NoMove::NotKrk),
    ] {
        let game = Game::from_fen(fen, CastlingMode::Standard).unwrap();
        assert_eq!(decide(&game, &Options::default()), Err(no_move));
    }
}
