//! Every move from every start of every drill. The reasons are checked with shakmaty alone.

use ajedrecista::lesson::{Event, Input, RuleViolation, Step};
use ajedrecista::shakmaty::{Bitboard, Chess, Move, Position, Square, attacks};
use ajedrecista::{Engine, Game, Outlook, Rule};

use crate::lesson_driver::{LessonDriver, is_by_rule, is_fastest};
use crate::support::build_game;

/// The squares of the rook's king, the rook and the lone king.
fn get_piece_squares(position: &Chess) -> [Square; 3] {
    let board = position.board();
    [board.white() & board.kings(), board.rooks(), board.black()]
        .map(|squares| squares.first().unwrap())
}

fn play_move(position: &Chess, played: Move) -> Chess {
    position.clone().play(played).unwrap()
}

fn measure_box(position: &Chess) -> Option<usize> {
    let [_, rook, lone] = get_piece_squares(position);
    let sides = |square: Square| [square.file().cmp(&rook.file()), square.rank().cmp(&rook.rank())];
    let size = Square::ALL.into_iter().filter(|&square| sides(square) == sides(lone)).count();
    sides(lone).iter().all(|side| side.is_ne()).then_some(size)
}

fn is_accurate(violation: RuleViolation, start: &Chess, next: &Chess, expected: &Chess) -> bool {
    let ([king, rook, lone], [expected_king, expected_rook, _]) =
        (get_piece_squares(next), get_piece_squares(expected));
    let find_reply_to = |square| next.legal_moves().into_iter().find(|reply| reply.to() == square);
    let has_mate = |then: Chess| {
        then.legal_moves().iter().any(|&candidate| play_move(&then, candidate).is_checkmate())
    };
    let euclidean_distance = |a: Square, b: Square| {
        f64::from(a.file().distance(b.file())).hypot(a.rank().distance(b.rank()).into())
    };
    let is_between = |line: fn(Square) -> u32| {
        line(king).min(line(lone)) < line(rook) && line(rook) < line(king).max(line(lone))
    };
    match violation {
        RuleViolation::Draws(Outlook::Stalemate) => next.is_stalemate(),
        RuleViolation::Draws(_) => find_reply_to(rook).is_some(),
        RuleViolation::NoCheck => !next.is_check(),
        RuleViolation::Escapes(square) => next.is_check() && find_reply_to(square).is_some(),
        RuleViolation::NotTrapped(square) => {
            find_reply_to(square).is_some_and(|reply| !has_mate(play_move(next, reply)))
        }
        RuleViolation::NoBox => measure_box(next).is_none(),
        RuleViolation::BoxNotSmaller(size) => {
            measure_box(next) == Some(size as usize)
                && measure_box(start).is_some_and(|old| old <= size as usize)
        }
        RuleViolation::NoFence => {
            !is_between(|candidate| candidate.file().into())
                && !is_between(|candidate| candidate.rank().into())
        }
        RuleViolation::UnsafeRook { own_distance, lone_distance: steps } => {
            steps < own_distance
                && [own_distance, steps] == [king.distance(rook), lone.distance(rook)]
        }
        RuleViolation::NotBesideRook => king.distance(rook) > 1,
        RuleViolation::OnEdge => attacks::king_attacks(king).count() < 8,
        RuleViolation::NotNearest => {
            euclidean_distance(expected_king, lone) < euclidean_distance(king, lone)
        }
        RuleViolation::NotClosest => {
            euclidean_distance(expected_king, expected_rook) < euclidean_distance(king, rook)
        }
    }
}

#[test]
fn every_rejection_has_accurate_reason() {
    let mut pupil = LessonDriver::for_course(0);
    let all: Vec<Chess> = Engine::new().positions(0, None).collect();
    for step in Step::ALL.into_iter().filter(|step| step.rule().is_some()) {
        let starts: Vec<&Chess> =
            all.iter().filter(|start| step.is_start_position(start)).collect();
        println!("{step:?} has {} starts", starts.len());
        assert!(starts.len() > 500);
        for start in starts {
            let is_inside = |square: Square| {
                Bitboard::CENTER.into_iter().any(|candidate| candidate.distance(square) <= 1)
            };
            assert!(step.number() < 3 || is_inside(get_piece_squares(start)[2]));
            let game = Game::new(start.clone());
            pupil.open_game(step, &game);
            let (allowed, fastest) =
                (pupil.filter_moves(is_by_rule), pupil.filter_moves(is_fastest));
            let expected = play_move(start, allowed[0]);
            for played in
                start.legal_moves().into_iter().filter(|candidate| !allowed.contains(candidate))
            {
                match pupil
                    .lesson
                    .handle_input(&mut pupil.engine, Input::Move(played.into()))
                    .remove(0)
                {
                    Event::FastestRejected { .. } => assert!(fastest.contains(&played)),
                    Event::Rejected { violation, rule, .. } => {
                        assert!(Some(rule) == step.rule() && !fastest.contains(&played));
                        assert!(
                            is_accurate(violation, start, &play_move(start, played), &expected),
                            "{violation:?}"
                        );
                    }
                    other => panic!("{other:?}"),
                }
            }
            assert!(pupil.lesson.plies().is_empty());
            for played in allowed {
                pupil.open_game(step, &game);
                assert!(matches!(pupil.play(played), Event::Graded(graded) if graded.is_correct));
                assert!(pupil.lesson.plies().len() <= 2);
            }
        }
    }
}

#[test]
fn warns_of_draw_risks() {
    for (fen, tried, rule, draw) in [
        ("7k/6R1/8/6K1/8/8/8/8", "g5g6", Rule::Gather, Outlook::Stalemate),
        ("8/8/8/8/8/1k6/2R5/1K6", "b1a1", Rule::Approach, Outlook::RookCaptured),
    ] {
        let mut pupil = LessonDriver::for_course(0);
        let opening = pupil.open_game(Step::Gather, &build_game(fen, ""));
        let hint = [(); 2].map(|()| pupil.send_input(Input::Hint)).concat();
        for events in [opening, hint] {
            assert!(
                events.iter().any(
                    |event| matches!(event, Event::DrawWarning(candidate) if *candidate == draw)
                )
            );
        }
        let verdict = pupil.play(build_game(fen, tried).moves()[0]);
        let expected = (rule, RuleViolation::Draws(draw));
        assert!(
            matches!(verdict, Event::Rejected { rule, violation, .. } if (rule, violation) == expected),
            "{verdict:?}"
        );
    }
}
