//! Homework, from the pupil's link to the coach's line in Review.

use super::course::solve_game;
use super::driver::{ENDING, GAMES, MATE_IN_TWO, PageDriver, open_page};
use crate::web::view::{Effect, ScreenBody};

const MATE_IN_ONE: &str = "k7/8/1K6/8/8/8/8/7R_w_-_-_0_1";

/// Review's lines for the games in `pgn`.
fn review_lines(pgn: &str) -> Vec<String> {
    let mut coach = open_page("mode=review");
    let ScreenBody::Review { homework, .. } = &coach.load_file(pgn).view.screen.body else {
        panic!("Review is not displayed");
    };
    homework.iter().flat_map(|list| &list.items).map(|line| line.label.clone()).collect()
}

/// Review's line for the game that `page` saves, without the pupil's name.
fn review_line(page: &mut PageDriver) -> String {
    let lines = review_lines(&page.app.export_pgn("2027.01.04"));
    lines[0].split_once(" – ").unwrap().1.into()
}

fn open_practice(keys: &str, fen: &str) -> PageDriver {
    open_page(&format!("mode=practice&{keys}&fen={fen}"))
}

#[test]
fn line_names_pupil_task_result_and_help() {
    let mut page = open_practice("step=2", MATE_IN_TWO);
    page.send("name", Some(" Ben\n\"B\" ")).play("h7b7").press("Hint").play("c6b6").press("Undo");
    let pgn = page.app.export_pgn("2027.01.04") + GAMES;
    assert_eq!(
        review_lines(&pgn),
        [
            "Ben 'B' – Step 2 (Set a trap): drill not solved, 0 moves played; 1 hint, 1 undo, 1 refused move"
        ]
    );
    let mut coach = open_page("mode=review");
    coach
        .load_file(&pgn)
        .select_option("game", "1")
        .send("game 0", None)
        .assert_shows("Ben 'B' – Longest");
    assert_eq!(review_lines(GAMES), [""; 0]);
}

#[test]
fn line_holds_game_to_its_task() {
    for (keys, moves, expected) in [
        ("level=2", "c6b6 h7h8", "Mate in 2: met, took 2 moves"),
        ("level=2", "h7b7", "Mate in 2: not met, no mate after 1 move"),
        ("level=2", "c6b6", "Mate in 2: not met, unfinished after 1 move"),
        ("level=0", "c6b6 h7h8", "Mate by the rules: met, took 2 moves, 2 of 2 right"),
        ("step=2", "c6b6 h7h8", "Step 2 (Set a trap): drill solved in 2 moves"),
    ] {
        let mut page = open_practice(keys, MATE_IN_TWO);
        assert_eq!(review_line(page.play(moves)), format!("{expected}; no help recorded"));
        assert_eq!(
            page.export_pgn().contains("[AjedrecistaSolved \"yes\"]"),
            !expected.contains("not met")
        );
    }
}

#[test]
fn slow_mate_is_not_met() {
    for (keys, expected) in [
        ("level=1", "Mate in 1: not met, took 3 moves"),
        ("level=0", "Mate by the rules: not met, took 3 moves, 1 of 3 right"),
    ] {
        let mut page = open_practice(keys, MATE_IN_ONE);
        page.play("h1g1 g1c1 c1c8").assert_shows(expected);
        assert_eq!(review_line(&mut page), format!("{expected}; no help recorded"));
        assert!(!page.export_pgn().contains("AjedrecistaSolved"));
    }
}

#[test]
fn line_has_result_of_play_and_predict() {
    let line = |mode: &str, moves: &str| {
        review_line(&mut open_page(&format!("mode={mode}&fen={ENDING}&moves={moves}")))
    };
    for (mode, moves, expected) in [
        ("predict", "h7h1", "Predicting the machine: 0 of 1 right, unfinished"),
        ("predict", "h7h1_g7g1_g7g1_g7g1_g7g8", "Predicting the machine: 1 of 5 right"),
        ("play", "b8a8", "Defending against the machine: stopped after 2 moves"),
        ("play", "b8a8_resign", "Defending against the machine: resigned after 2 moves"),
        ("play", "b8a8_a8b8_b8a8_a8b8", "Defending against the machine: mated in 5 moves"),
    ] {
        assert_eq!(line(mode, moves), format!("{expected}; no help recorded"));
    }
}

#[test]
fn test_needs_one_of_its_own_starts() {
    let mut page = open_practice("step=7", MATE_IN_ONE);
    page.assert_shows("step=7 does not fit its fen").play("h1h8");
    assert!(review_line(&mut page).starts_with("Mate by the rules: met"));
    let mut page = open_page("mode=practice&step=7");
    solve_game(&mut page);
    assert!(review_line(&mut page).starts_with("Step 7 (The test): met, took "));
}

#[test]
fn reads_games_saved_by_0_4_0() {
    let saved = include_str!("../../../tests/data/homework-by-0.4.0.pgn");
    assert_eq!(
        review_lines(saved),
        [
            "Ana – Mate in 1: not met, took 3 moves; no help recorded",
            "Ben – Mate by the rules: met, took 2 moves; 1 hint, 1 undo",
            "Cai – Predicting the machine: no score recorded, unfinished; no help recorded",
            "Dee – Defending against the machine: mated in 5 moves; no help recorded",
            "Eva – Step 1 (Checkmate): drill solved in 1 move; no help recorded",
        ]
    );
    let as_test = review_lines(&saved.replace("\"step 1\"", "\"step 7\""));
    assert!(as_test[4].starts_with("Eva – Mate by the rules: "));
}

#[test]
fn help_stays_with_task_on_device() {
    let link = format!("mode=practice&level=2&fen={MATE_IN_TWO}");
    let detours: [&dyn Fn(&mut PageDriver) -> PageDriver; 5] = [
        &|page| page.reload(),
        &|page| page.select_option("strategy", "Perfect").reload(),
        &|page| page.open_in_new_tab(&link),
        &|page| page.play("h7h1").open_link(&link).reload(),
        &|page| page.press("Another position").open_link(&link).reload(),
    ];
    for detour in detours {
        let mut page = detour(open_page(&link).press("Hint").press("Hint"));
        assert!(review_line(page.play("c6b6 h7h8")).ends_with("met, took 2 moves; 2 hints"));
    }
    let mut page = open_practice("step=2", MATE_IN_TWO);
    page.press("Hint").press("Hint").select_option("strategy", "Complete").play("c6b6");
    assert!(review_line(&mut page).ends_with("; 1 hint"));
}

#[test]
fn explain_is_help_if_it_shows_the_position() {
    type Steps = dyn Fn(&mut PageDriver) -> &mut PageDriver;
    let link = format!("mode=practice&level=2&fen={MATE_IN_TWO}");
    let cases: [(&Steps, &str); 4] = [
        (
            &|page| page.press("Explain this position").press("Next").press("Back"),
            "1 visit to Explain",
        ),
        (
            &|page| page.open_link("mode=explain").send("fen", Some(MATE_IN_TWO)),
            "1 visit to Explain",
        ),
        (&|page| page.press("Explain").press("Practise from here"), "1 visit to Explain"),
        (&|page| page.open_link("mode=explain").press("Next"), "no help recorded"),
    ];
    for (visit, expected) in cases {
        let mut page = visit(&mut open_page(&link)).reload();
        assert!(review_line(page.press("Practise").play("c6b6 h7h8")).ends_with(expected));
    }
}

#[test]
fn revealed_guess_is_not_scored() {
    let link = format!("mode=predict&fen={ENDING}");
    let help_actions: [fn(&mut PageDriver) -> &mut PageDriver; 2] = [
        |page| page.press("Explain this position").press("Predict"),
        |page| page.press("Hint").press("Hint"),
    ];
    for take_help in help_actions {
        let mut page = open_page(&link);
        let mut other_tab = take_help(&mut page).open_in_new_tab(&link);
        for page in [page.select_option("strategy", "Strict"), &mut other_tab] {
            page.play("h7g7").assert_shows("You have seen this move").play("g7g1");
            assert!(review_line(&mut page.reload()).contains(": 0 of 1 right, unfinished; "));
        }
    }
}

#[test]
fn help_never_travels_in_link() {
    for keys in ["mode=practice&level=2", "mode=practice&step=2", "mode=predict", "mode=play"] {
        let mut coach = open_page(&format!("{keys}&fen={MATE_IN_TWO}"));
        let fragment = coach.view.url_fragment.clone();
        let first_move =
            if keys == "mode=play" { coach.diagram().targets[0].concat() } else { "c6b6".into() };
        coach.press("Hint").press("Hint").play(&first_move).press("Undo");
        assert_eq!(coach.view.url_fragment, fragment);
        // Release 0.4.0 wrote the help into the link.
        let key = if keys.contains("step") { "tries" } else { "moves" };
        let mut pupil =
            open_page(&format!("{fragment}&{key}=hint_look_{first_move}_undo")).reload();
        assert_eq!(pupil.view.url_fragment, fragment);
        assert!(review_line(pupil.play(&first_move)).ends_with("no help recorded"));
        assert!(!pupil.messages().contains("You have seen"));
    }
}

#[test]
fn erasing_progress_keeps_help_of_open_game() {
    let mut page = open_practice("step=1", MATE_IN_ONE);
    page.press("Hint").press("Hint").play("h1h8");
    page.press("Start the course over").press("Yes, erase all progress");
    assert!(review_line(&mut page.reload()).ends_with("drill solved in 1 move; 1 hint"));
}

#[test]
fn saves_name_that_is_shown() {
    let mut first = open_practice("step=1", MATE_IN_ONE);
    let mut second = first.send("name", Some("Ana")).open_in_new_tab("");
    assert!(second.export_pgn().contains("[AjedrecistaPupil \"Ana\"]"));
    first.app.load_progress(second.send("name", Some("Ben")).view.progress.as_ref().unwrap());
    assert_eq!(first.press("Save PGN").effect, Some(Effect::Download("Ana".into())));
    assert!(first.reload().export_pgn().contains("[AjedrecistaPupil \"Ana\"]"));
}

#[test]
fn drill_is_reviewed_in_its_own_terms() {
    let mut page = open_page("mode=practice&step=3");
    solve_game(&mut page);
    let pgn = page.app.export_pgn("2027.01.04");
    let mut coach = open_page("mode=review");
    coach.load_file(&pgn).assert_shows("Step 3 (Shrink the box): drill solved in ");
    assert!(!coach.messages().contains("no mate") && page.export_pgn().contains("drill solved in"));
}

#[test]
fn saves_last_attempt_after_next_game() {
    let mut page = open_practice("step=1", MATE_IN_ONE);
    let mut page = page.play("h1h8").press("Next game").press("Another position").reload();
    page.send("name", Some("Ana")).press("Save the last game");
    assert_eq!(
        review_lines(&page.app.export_pgn("2027.01.04")),
        ["Ana – Step 1 (Checkmate): drill solved in 1 move; no help recorded"]
    );
    assert!(review_line(page.press("Resign").press("Save PGN")).contains("drill not solved"));
}
