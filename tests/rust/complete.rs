//! The strategy Complete, the goal of an off-list move, and play when low on time.

use std::time::Duration;

use ajedrecista::shakmaty::{Position, Square};
use ajedrecista::{
    Axis, Clock, Engine, Game, List, OffListGoal, Options, Reason, Rule, Strategy, decide,
};

use crate::protocol::run_uci_untimed;
use crate::support::{
    CENTRE_FEN, apply_move, assert_contains, build_game, decide_fen, format_uci, generate_krk_game,
    get_stdout,
};

#[test]
fn formats_completion_rule_sentences() {
    for (fen, sentence) in [
        (
            "k7/8/1K6/8/8/8/8/7R",
            "rule A: the rook can give checkmate, so the rook goes to h8 and ends the game",
        ),
        (
            "8/5k2/8/3K4/8/8/8/2R5",
            "rule B: a quiet move to the line beside the black king makes a first fence, \
             or one that runs the other way with less room, so the rook goes to c6 and leaves it 2 ranks",
        ),
        (
            "8/8/8/8/8/2K1k3/8/2R5",
            "rule B: a quiet move to the line beside the black king makes a first fence, \
             or one that runs the other way with less room, so the rook goes to d1 and leaves it 4 files",
        ),
        (
            "8/8/8/8/8/k5K1/7R/8",
            "rule C: the rook is not a fence, so the rook withdraws to h8 to build one",
        ),
        (
            "8/8/8/8/8/2R5/K5k1/8",
            "rule D: the rook is on one of the ranks 3 to 6, so the rook slides to c8 to hold that file",
        ),
        (
            "8/4k3/R7/1K6/8/8/8/8",
            "rule E: the rook is one rank from the black king and the kings are two ranks and 3, 5 or 7 files apart, so the king steps across to c5",
        ),
    ] {
        assert_contains(&decide_fen(fen, Strategy::Complete).to_string(), sentence);
    }
}

/// Ties between fences go to the rank on both boards, so those positions are skipped.
#[test]
fn transposing_board_transposes_decision() {
    let mut rules = Vec::new();
    for position in Engine::new().positions(12, None).take(20_000) {
        let mut setup = position.to_setup(ajedrecista::shakmaty::EnPassantMode::Legal);
        setup.board.flip_diagonal();
        let transposed = setup.position(ajedrecista::shakmaty::CastlingMode::Standard).unwrap();
        let [(order, sentence), (transposed_order, transposed_sentence)] = [position, transposed]
            .map(|position| {
                let sentence = decide(&Game::new(position.clone()), &Strategy::Complete.into())
                    .unwrap()
                    .to_string();
                (List::Completed.order(&position).unwrap(), sentence)
            });
        if (Axis::of(order.fence), Axis::of(transposed_order.fence)) == (Axis::Rank, Axis::File)
            && order.rule == transposed_order.rule
        {
            assert_eq!(transposed_order.to, order.to.flip_diagonal());
            let swapped =
                sentence.replace("rank", "#").replace("file", "rank").replace('#', "file");
            let swapped =
                swapped.replace("c to f", "3 to 6").replace("a, b, g or h", "1, 2, 7 or 8");
            assert_eq!(
                swapped.replace(&order.to.to_string(), &transposed_order.to.to_string()),
                transposed_sentence
            );
            rules.push(order.rule);
        }
    }
    assert!(List::Completed.rules().all(|rule| rule == Rule::C || rules.contains(&rule)));
}

#[test]
fn trace_shows_fence_and_room() {
    let fen = "8/8/8/8/2K3k1/8/8/5R2 w - - 0 1";
    let traced = run_uci_untimed(format!(
        "setoption name Strategy value Complete\ndebug on\nposition fen {fen}\ngo"
    ));
    let explained = get_stdout(&["explain", "--strategy", "complete", fen], "");
    for text in [&traced, &explained] {
        assert_contains(
            text,
            "rule A, the rook can give checkmate? no (rook 3 ranks away, kings 0 ranks and 4 files apart)",
        );
        assert_contains(text, "? no (fence on file f, room of 2 files)");
        assert_contains(
            text,
            "rule D, the rook is on one of the ranks 3 to 6? no (rook on rank 1)",
        );
        assert_contains(
            text,
            "rule 1, the black king is in the rook's zone? no (rook in 1-3, king in no zone)",
        );
    }
    assert_contains(&explained, "  4   .  .  K  .  .  |  k  : \n");
}

#[test]
fn review_accepts_rule_c_ties() {
    let (mut engine, mut tie_count) = (Engine::new(), 0);
    let starts: Vec<_> = engine.positions(3, None).take(5000).collect();
    for start in
        starts.into_iter().filter(|start| List::Completed.order(start).unwrap().rule == Rule::C)
    {
        let lone_king = start.board().king_of(!start.turn()).unwrap();
        let distance = |to: Square| {
            to.rank().distance(lone_king.rank()) + to.file().distance(lone_king.file())
        };
        let chosen = List::Completed.order(&start).unwrap().to;
        let game = Game::new(start.clone());
        for played in start
            .legal_moves()
            .into_iter()
            .filter(|played| played.role() == ajedrecista::shakmaty::Role::Rook)
        {
            let next = apply_move(&game, played);
            let is_quiet = !next.position().is_check()
                && !next.position().is_stalemate()
                && next.position().capture_moves().is_empty();
            let is_allowed = is_quiet && distance(played.to()) == distance(chosen);
            let review = engine.review(&game, played, Strategy::Complete).unwrap();
            assert_eq!(
                (review.label() == "rule C", review.matches_strategy),
                (is_allowed, is_allowed)
            );
            tie_count += usize::from(is_allowed && played.to() != chosen);
        }
    }
    assert!(tie_count > 20, "{tie_count}");
}

#[test]
fn complete_avoids_clock_and_repetition_draws() {
    let late = decide_fen(&format!("{CENTRE_FEN} w - - 73 1"), Strategy::Complete);
    assert_eq!(late.line.mate, decide_fen(CENTRE_FEN, Strategy::Perfect).line.mate);
    let repeated_game =
        build_game("8/8/8/8/2K3k1/8/8/5R2 w - - 0 1", "c4d4 g4h4 d4c4 h4g4 c4d4 g4h4 d4c4 h4g4");
    let decision = decide(&repeated_game, &Strategy::Complete.into()).unwrap();
    assert_contains(
        &decision.to_string(),
        "rule 3 would play Kd4, but the rules would allow a draw by repetition",
    );
    assert_eq!(decision.goal, Some(OffListGoal::ShortestMate));
}

#[test]
fn respects_announced_off_list_bound() {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut bound_count = 0;
    for _ in 0..500 {
        let (mut game, mut off_list_moves_left) = (generate_krk_game(&mut rng, 0), u8::MAX);
        while let Ok(decision) = decide(&game, &Options::for_both_sides(Strategy::Torres)) {
            if let Reason::OffList(_) = decision.reason {
                off_list_moves_left =
                    off_list_moves_left.checked_sub(1).expect("more off-list moves than announced");
            }
            if let Some(OffListGoal::ResumeList(bound)) = decision.goal {
                assert!(bound <= off_list_moves_left);
                (off_list_moves_left, bound_count) = (bound, bound_count + 1);
            }
            game.play(decision.best_move());
        }
    }
    assert!(bound_count > 300);
    assert_contains(
        &decide_fen("8/5k2/8/3K4/8/8/8/2R5", Strategy::Torres).to_string(),
        "so the rook goes to c6, and the rules take over",
    );
}

#[test]
fn low_time_selects_shortest_mate() {
    let start = build_game("8/8/1k6/8/R7/8/5K2/8", "");
    let decide_with_clock = |strategy: Strategy, [remaining, increment, overhead]: [u64; 3]| {
        let [remaining, increment, overhead] =
            [remaining, increment, overhead].map(Duration::from_millis);
        decide(
            &start,
            &Options {
                clock: Some(Clock { remaining, increment, overhead, moves_to_go: None }),
                ..strategy.into()
            },
        )
        .unwrap()
    };
    let optimal_score = decide(&start, &Strategy::Perfect.into()).unwrap().line.mate;
    let adapts_to_clock =
        |strategy: &Strategy| strategy.follows_list() && strategy.policy().guarantees_mate();
    for strategy in Strategy::ALL.into_iter().filter(adapts_to_clock) {
        let untimed = decide(&start, &strategy.into()).unwrap();
        let required_time = u64::try_from(untimed.line.mate.unwrap()).unwrap() * 300;
        assert_eq!(decide_with_clock(strategy, [required_time, 200, 500]), untimed);
        assert_eq!(decide_with_clock(strategy, [1, 500, 500]), untimed);
        let low_on_time = decide_with_clock(strategy, [required_time - 1, 200, 500]);
        assert!(low_on_time.line.mate == optimal_score && optimal_score < untimed.line.mate);
    }
    let low_on_time = decide_with_clock(Strategy::Torres, [1, 0, 500]).to_string();
    assert_contains(
        &low_on_time,
        "off-list: rule 1 would play Rh4, but the clock has too little time",
    );
    assert!(low_on_time.ends_with(", for the shortest mate"));
    assert_eq!(format_uci(decide_with_clock(Strategy::Strict, [1, 0, 500]).best_move()), "a4h4");
}
