//! Seeded pupils take the course, and goal, hints and verdicts agree.

use ajedrecista::i18n::{Language, TextStyle};
use ajedrecista::lesson::{
    Event, GAMES_TO_PASS, Goal, Input, Progress, ProgressUpdate, Step, SuggestedMove, Termination,
};
use ajedrecista::{Game, Reason, Strategy, Verdict};

use crate::lesson_driver::{LessonDriver, is_by_rule, is_fastest};
use crate::support::{assert_contains, build_game, generate_krk_game, get_stdout, run_binary};

/// Plays games in the order that the course gives. Returns how many complete it, up to 60.
fn run_course(pupil: &mut LessonDriver, play_game: impl Fn(&mut LessonDriver)) -> Option<usize> {
    (1..=60).find(|_| {
        play_game(pupil);
        let is_finished =
            matches!(pupil.progress_update(), Some(ProgressUpdate::Passed { next: None, .. }));
        pupil.start_step(pupil.progress.next_step(&pupil.lesson).unwrap());
        is_finished
    })
}

const MIN_GAME_COUNT: usize = Step::ALL.len() * GAMES_TO_PASS as usize;

#[test]
fn copying_hints_passes_no_step() {
    for (seed, step) in (0..).zip(Step::ALL.repeat(3)) {
        let mut pupil = LessonDriver::for_course(seed);
        let finished = run_course(pupil.start_step(step), |pupil| {
            while pupil.lesson.termination().is_none() {
                let guess = pupil.pick_move(|_| true);
                match pupil.play(guess) {
                    Event::Graded(graded) if graded.is_correct => continue,
                    Event::Graded(_) => drop(pupil.send_input(Input::Undo)),
                    _ => {}
                }
                let shown = pupil.request_hint().unwrap().decision.best_move();
                pupil.play(shown);
            }
        });
        assert!(finished.is_none() && pupil.progress.best_streak() < GAMES_TO_PASS, "{step:?}");
    }
}

#[test]
fn following_rules_completes_course() {
    for seed in 0..30 {
        let games = run_course(&mut LessonDriver::for_course(seed), |pupil| {
            let moves = pupil.play_by_rules();
            assert!(moves <= if pupil.lesson.drill().is_some() { 4 } else { 33 });
            assert!(
                pupil.lesson.drill().is_some()
                    || pupil.lesson.termination() == Some(Termination::Mate)
            );
        });
        assert_eq!(games, Some(MIN_GAME_COUNT));
    }
}

#[test]
fn fastest_moves_carry_no_penalty() {
    for seed in 0..30 {
        let games = run_course(&mut LessonDriver::for_course(seed), |pupil| {
            while pupil.lesson.termination().is_none() {
                let fastest = pupil.pick_move(is_fastest);
                let verdict = pupil.play(fastest);
                for language in Language::ALL {
                    assert_eq!(language.format_event(&verdict)[0].style, TextStyle::Success);
                }
                if let Event::FastestRejected { .. } = verdict {
                    let by_rule = pupil.pick_move(is_by_rule);
                    pupil.play(by_rule);
                }
            }
        });
        assert_eq!(games, Some(MIN_GAME_COUNT));
    }
}

#[test]
fn final_step_accepts_any_move() {
    let mut pupil = LessonDriver::for_course(1);
    let slow = pupil.start_step(Step::Test).pick_move(|review| {
        !is_by_rule(review) && matches!(review.verdict, Verdict::Lengthens { .. })
    });
    assert_eq!(Language::English.format_event(&pupil.play(slow))[0].text, "You can still win.");
    pupil.play_by_rules();
    assert_eq!(pupil.progress_update(), Some(ProgressUpdate::Counted(2)));
}

#[test]
fn any_help_resets_streak() {
    let kinds: [fn(&mut LessonDriver); 4] = [
        |pupil| drop(pupil.request_hint()),
        |pupil| drop(pupil.send_input(Input::ViewExplain)),
        |pupil| {
            let right = pupil.pick_move(is_by_rule);
            pupil.play(right);
            pupil.send_input(Input::Undo);
        },
        |pupil| {
            let wrong = pupil.pick_move(|review| !is_fastest(review));
            pupil.play(wrong);
        },
    ];
    for take_help in kinds {
        let mut pupil = LessonDriver::for_course(2);
        pupil.start_step(Step::Trap).play_by_rules();
        take_help(pupil.start_step(Step::Trap));
        pupil.play_by_rules();
        assert_eq!(
            (pupil.progress_update(), pupil.progress.solved_count(Step::Trap)),
            (Some(ProgressUpdate::Practised), 0)
        );
        // Nor does a second try at that position count.
        let same = Game::new(pupil.lesson.game().start().clone());
        pupil.open_game(Step::Trap, &same);
        pupil.play_by_rules();
        assert_eq!(pupil.progress_update(), Some(ProgressUpdate::Practised));
    }
}

#[test]
fn first_hint_request_only_warns() {
    let mut pupil = LessonDriver::for_course(3);
    assert!(matches!(pupil.send_input(Input::Hint)[..], [Event::HintWarning]));
    pupil.play_by_rules();
    assert_eq!(pupil.progress_update(), Some(ProgressUpdate::Counted(2)));
}

#[test]
fn failed_game_resets_streak() {
    let mut pupil = LessonDriver::for_course(4);
    pupil.start_step(Step::Test).play_by_rules();
    let events = pupil.start_step(Step::Test).send_input(Input::Resign);
    assert!(matches!(events.last(), Some(Event::StreakEnded(1))));
    pupil.start_step(Step::Test).play_by_rules();
    assert_eq!(pupil.progress.best_streak(), 1);
}

#[test]
fn unfinished_game_keeps_streak() {
    let mut pupil = LessonDriver::for_course(4);
    pupil.start_step(Step::Test).play_by_rules();
    let first = pupil.start_step(Step::Test).pick_move(is_by_rule);
    pupil.play(first);
    pupil.start_step(Step::Test).start_step(Step::Test).play_by_rules();
    assert_eq!(pupil.progress.best_streak(), 2);
}

#[test]
fn game_counts_only_once() {
    let mut pupil = LessonDriver::for_course(5);
    for (fen, expected) in [
        ("k7/8/1K6/8/8/8/8/7R", ProgressUpdate::Practised),
        ("8/8/8/4k3/8/8/8/R3K3", ProgressUpdate::Counted(2)),
        ("8/8/8/4k3/8/8/8/R3K3", ProgressUpdate::Practised),
    ] {
        let step = if fen.starts_with('k') { Step::Trap } else { Step::Test };
        pupil.open_game(step, &build_game(fen, ""));
        pupil.play_by_rules();
        assert_eq!(pupil.progress_update(), Some(expected));
    }
    assert_eq!(pupil.progress.solved_count(Step::Test), 1);
}

#[test]
fn passes_steps_out_of_order() {
    let mut pupil = LessonDriver::for_course(6);
    for (step, next) in [(Step::Guard, Step::Approach), (Step::Test, Step::Mate)] {
        (0..GAMES_TO_PASS).for_each(|_| _ = pupil.start_step(step).play_by_rules());
        assert_eq!(
            pupil.progress_update(),
            Some(ProgressUpdate::Passed { step, next: Some(next) })
        );
        assert_eq!(pupil.progress.current_step(), Step::Mate);
    }
}

#[test]
fn parses_old_and_damaged_progress() {
    let old = Progress::parse("7 2 3 3 2 0 0 0 0");
    assert_eq!((old.best_streak(), old.current_step()), (7, Step::Shrink));
    assert_eq!(Step::ALL.map(|step| old.solved_count(step)), [3, 3, 2, 0, 0, 0, 0]);
    assert_eq!(Progress::parse("x -1 999 🙂").current_step(), Step::Trap);
}

#[test]
fn migrates_last_game_of_0_4_0() {
    // Release 0.4.0 stored this after the mate in one, below, as the second game of step 1.
    let mut pupil = LessonDriver::for_course(7);
    pupil.progress = Progress::parse("5 2 2 0 0 0 0 0 0 1375745 2 Ana María");
    assert_eq!((pupil.progress.best_streak(), &*pupil.progress.name), (5, "Ana María"));
    pupil.open_game(Step::Mate, &build_game("k7/8/1K6/8/8/8/8/7R", ""));
    pupil.play_by_rules();
    assert_eq!(pupil.progress.solved_count(Step::Mate), 2);
    pupil.start_step(Step::Mate).play_by_rules();
    assert!(matches!(pupil.progress_update(), Some(ProgressUpdate::Passed { .. })));
}

#[test]
fn attempt_log_is_bounded() {
    let mut pupil = LessonDriver::for_course(8);
    for _ in 0..1000 {
        pupil.start_step(Step::Mate).send_input(Input::Resign);
    }
    assert!(pupil.progress.to_string().len() < 5000);
}

#[test]
fn method_goal_accepts_rule_moves() {
    let mut rng = fastrand::Rng::with_seed(1);
    let always_mates = |strategy: &Strategy| strategy.list() != ajedrecista::List::Original;
    for strategy in Strategy::ALL.repeat(50).into_iter().filter(always_mates) {
        let mut pupil = LessonDriver::new(&generate_krk_game(&mut rng, 0), strategy, Goal::Method);
        let moves = pupil.play_by_rules();
        let result = pupil.lesson.result();
        assert!(
            matches!(result, Some(Event::RulesFollowed(score)) if [score.correct_count, score.total_count] == [moves; 2])
        );
    }
}

#[test]
fn hints_reach_fastest_mate() {
    let mut rng = fastrand::Rng::with_seed(2);
    for strategy in Strategy::ALL.repeat(25) {
        let mut pupil = LessonDriver::new(&generate_krk_game(&mut rng, 0), strategy, Goal::Fastest);
        let mut moves_left = pupil.lesson.min_moves().unwrap();
        while let Some(SuggestedMove { decision, is_ambiguous, mate_square }) = pupil.request_hint()
        {
            let [has_fast, has_slow] = [true, false].map(|is_fast| {
                !pupil
                    .filter_moves(|candidate| {
                        is_by_rule(candidate) && is_fastest(candidate) == is_fast
                    })
                    .is_empty()
            });
            assert_eq!(matches!(decision.reason, Reason::Rule(_)), has_fast);
            assert_eq!((is_ambiguous, mate_square.is_none()), (has_fast && has_slow, has_fast));
            assert!(
                matches!(pupil.play(decision.best_move()), Event::Graded(candidate) if candidate.is_correct)
            );
            moves_left -= 1;
        }
        assert_eq!((moves_left, pupil.lesson.termination()), (0, Some(Termination::Mate)));
    }
}

#[test]
fn hints_never_lose_the_win() {
    let mut rng = fastrand::Rng::with_seed(3);
    for (number, strategy) in Strategy::ALL.repeat(24).into_iter().enumerate() {
        let goal = if number % 2 == 0 { Goal::for_strategy(strategy) } else { Goal::Fastest };
        let clock = rng.u32(..70);
        let mut pupil = LessonDriver::new(&generate_krk_game(&mut rng, clock), strategy, goal);
        while let Some(advice) = pupil.request_hint() {
            let random_move = (rng.u8(..4) == 0).then(|| pupil.pick_move(|_| true));
            let Event::Graded(graded) =
                pupil.play(random_move.unwrap_or(advice.decision.best_move()))
            else {
                panic!("only a drill refuses a move");
            };
            let may_be_wrong = random_move.is_some() && !is_fastest(&graded.review);
            assert!(
                graded.is_correct || may_be_wrong || graded.review.verdict == Verdict::NoWinLeft
            );
        }
    }
}

#[test]
fn terminal_selects_any_step() {
    let stdout = get_stdout(&["practice", "--seed", "1"], "step\nstep 3\nrules\nstep 9\n");
    assert!(stdout.starts_with("Step 1 of 7: Checkmate\nTheir king is on the edge"));
    assert_contains(&stdout, "  7. The test\nType step and a number");
    assert_contains(&stdout, "Step 3 of 7: Shrink the box\n");
    assert!(stdout.contains("  shrink the rook can") && !stdout.contains("  guard "));
    assert_contains(
        &get_stdout(&["practice", "--step", "2", "--lang", "es"], "paso 4"),
        "Paso 4 de 7",
    );
    assert_contains(&run_binary(&["practice", "--step", "8"], "").stderr, "the steps are 1 to 7");
    assert!(!get_stdout(&["practice", "--strategy", "Complete"], "").contains("Step"));
}
