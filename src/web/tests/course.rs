//! The course on the page.

use super::driver::{PageDriver, open_page};
use crate::web::action::Action;
use crate::web::view::{ArrowKind, RuleOutcome};

const MATE_IN_ONE: &str = "mode=practice&step=1&fen=k7/8/1K6/8/8/8/8/7R_w_-_-_0_1";
const GUARD_DRILL: &str = "mode=practice&step=4&fen=8/8/4K3/3R4/2k5/8/8/8_w_-_-_0_1";

/// Solves the game with the hints of a second page, so that this one records no help.
pub fn solve_game(page: &mut PageDriver) {
    for _ in 0..33 {
        if page.diagram().movable.is_none() {
            return;
        }
        let link = format!("mode=practice&level=0&fen={}", page.diagram().fen);
        let mut other = open_page(&link);
        let board = other.press("Hint").press("Hint").press("Hint").press("Hint").diagram();
        let suggestion =
            board.arrows.iter().find(|arrow| arrow.kind == ArrowKind::Suggestion).unwrap();
        page.play(&suggestion.squares.concat());
    }
    panic!("the hints did not mate");
}

#[test]
fn three_games_pass_a_step() {
    let mut page = open_page("mode=practice");
    page.assert_shows("Step 1 of 7: Checkmate").assert_shows("Their king is on the edge");
    assert_eq!(page.rules().items.len(), 1);
    for (expected, button) in
        [("2 more", "Next game"), ("1 more", "Next game"), ("passed", "Next step")]
    {
        solve_game(&mut page);
        let mut reloaded = page.reload();
        assert_eq!(reloaded.assert_shows(expected).view.progress, page.view.progress);
        assert!(reloaded.find_button(button).is_some());
        page.assert_shows(expected).press(button);
    }
    assert_eq!(
        page.assert_shows("Step 2 of 7").menu("level").choices[0].label,
        "1. Checkmate (passed)"
    );
    let mut later = page.open_in_new_tab("mode=practice");
    assert!(later.assert_shows("Step 2 of 7").view.screen.footnote.contains("3 games"));
}

#[test]
fn help_survives_reload() {
    let help_actions: [fn(&mut PageDriver) -> &mut PageDriver; 3] = [
        |page| {
            page.press("Hint").assert_shows("does not count").press("Hint").assert_shows("Hint: ")
        },
        |page| page.press("Explain").press("Practise").assert_shows("You have looked at Explain"),
        |page| page.play("g4g1").assert_shows("That is check, but their king can step to h2."),
    ];
    for take_help in help_actions {
        let mut page = open_page("mode=practice&step=1&fen=8/8/8/8/6R1/8/8/5K1k_w_-_-_0_1");
        let mut reloaded = take_help(&mut page).reload();
        reloaded.play("g4h4").assert_shows("Good practice!");
    }
}

#[test]
fn rejected_move_shows_violation() {
    let arrows = |page: &PageDriver, kind| {
        let arrows = page.diagram().arrows.iter();
        let squares = arrows.filter(|arrow| arrow.kind == kind).map(|arrow| arrow.squares.concat());
        squares.collect::<Vec<_>>().join(" ")
    };
    let mut page = open_page("mode=practice&step=1&fen=8/8/8/8/6R1/8/8/5K1k_w_-_-_0_1");
    assert_eq!(page.play("g4g1").board(), "8/8/8/8/6R1/8/8/5K1k");
    assert!(page.cell("h2").classes.contains(&"error") && !page.messages().contains("h4"));
    assert_eq!(arrows(&page, ArrowKind::Rejected), "g4g1");

    let mut page = open_page("mode=practice&step=5&fen=8/8/8/8/6R1/8/3K4/7k_w_-_-_0_1");
    page.play("d2d1").assert_shows("in a straight line");
    assert_eq!(arrows(&page, ArrowKind::Distance), "d1h1");

    let mut page = open_page("mode=practice&step=3&fen=8/8/5k2/8/8/3R4/2K5/8_w_-_-_0_1");
    page.play("d3d5").assert_shows("it needs 2 steps to get there, and yours needs 3");
    assert_eq!(arrows(&page, ArrowKind::Distance), "c2d3 d3d4 d4d5 f6e5 e5d5");
}

#[test]
fn erasing_progress_needs_confirmation() {
    let mut page = open_page("mode=practice&step=2");
    solve_game(page.dispatch(&Action::SetName("Ana".into())));
    let stored = page.view.progress.clone();
    assert_eq!(page.press("Start the course over").press("Cancel").view.progress, stored);
    page.press("Start the course over")
        .press("Yes, erase all progress")
        .assert_shows("Step 1 of 7");
    assert_eq!(page.view.progress, open_page("").view.progress);
}

#[test]
fn opens_0_3_0_drill_links() {
    let start = "fen=8/5k2/8/3K4/8/8/8/2R5_w_-_-_0_1";
    for (link, board) in [
        ("step=1&fen=8/8/8/8/6R1/8/8/5K1k_w_-_-_0_1&moves=g4g1", "7k/5K2/5R2/8/8/8/8/8"),
        (&format!("step=3&{start}&moves=hint_c1c6_c6d6_undo_c6c7"), "8/2R5/3K4/5k2/8/8/8/8"),
        (&format!("step=3&{start}&moves=c1c2_undo_c1c6_c6e6"), "8/2k5/4R3/4K3/8/8/8/8"),
    ] {
        let page = open_page(&format!("mode=practice&{link}"));
        assert_eq!([page.board(), page.reload().board(), page.notices()], [board, board, ""]);
    }
}

#[test]
fn box_is_drawn_once_introduced() {
    let start = "mode=practice&fen=8/8/5k2/8/3R4/2K5/8/8_w_-_-_0_1";
    let page = open_page(start);
    assert_eq!(
        [page.count_cells("room"), page.count_cells("fence-rank"), page.count_cells("fence-file")],
        [16, 4, 4]
    );
    assert_eq!(open_page("mode=practice&step=2").count_cells("room"), 0);
}

/// A page at two of the three games of step 2, each of which takes two moves.
fn solve_two_games() -> PageDriver {
    let mut page = open_page("mode=practice&step=2");
    for _ in 0..2 {
        solve_game(&mut page);
        page.press("Next game");
    }
    page
}

#[test]
fn leaving_a_game_keeps_the_run() {
    let mut page = solve_two_games();
    let first_move =
        page.open_link_elsewhere().press("Hint").press("Hint").press("Hint").diagram().arrows[0]
            .squares
            .concat();
    page.play(&first_move);
    let mut later = page.open_in_new_tab("mode=practice&step=2");
    for page in [page.select_option("level", "5").select_option("level", "step 2"), &mut later] {
        assert_eq!(page.menu("level").choices[1].label, "2. Set a trap (2/3)");
        solve_game(page);
        page.assert_shows("You have passed this step!");
    }
}

#[test]
fn end_of_run_is_announced() {
    let endings: [fn(&mut PageDriver) -> &mut PageDriver; 3] = [
        |page| page.press("Hint").press("Hint"),
        |page| page.press("Resign"),
        |page| page.press("Explain this position").press("Practise"),
    ];
    for end_run in endings {
        let mut page = solve_two_games();
        end_run(&mut page).assert_shows("That ends your run of 2 games.");
        assert_eq!(page.menu("level").choices[1].label, "2. Set a trap");
    }
}

#[test]
fn second_pupil_on_device_does_not_count() {
    let mut first = open_page(MATE_IN_ONE);
    first.play("h1h8").assert_shows("Solved! 2 more");
    for hint_count in [0, 2] {
        let mut second = first.open_in_new_tab(MATE_IN_ONE);
        second.assert_shows("This game is practice and does not count");
        (0..hint_count).for_each(|_| _ = second.press("Hint"));
        second.play("h1h8").assert_shows("This game does not count");
        assert_eq!(second.menu("level").choices[0].label, "1. Checkmate (1/3)");
    }
}

#[test]
fn awaited_move_has_no_old_outcomes() {
    for (link, moves) in [(GUARD_DRILL, "e6d6"), ("mode=predict", "b7b6")] {
        let mut page = open_page(link);
        assert!(page.play(moves).diagram().movable.is_some());
        assert!(page.rules().items.iter().all(|rule| rule.outcome == RuleOutcome::Untested));
    }
    assert_eq!(open_page(MATE_IN_ONE).play("h1h8").rules().items[0].outcome, RuleOutcome::Fires);
}

#[test]
fn task_stays_after_illegal_or_rejected_move() {
    let mut page = open_page(GUARD_DRILL);
    for (squares, answer) in [("e6e3", "illegal"), ("e6f7", "take your rook")] {
        page.play(squares).assert_shows(answer).assert_shows("When the box cannot shrink safely");
    }
    page.play("e6d6 d6d1").assert_shows("illegal").assert_shows("try your rules from the top");
    let mut page = open_page("mode=practice&step=7&fen=8/8/8/4k3/8/8/8/R3K3");
    page.play("a1a2 e1e3").assert_shows("illegal").assert_shows("Checkmate within fifty moves");
}

#[test]
fn first_drill_hint_adds_to_task() {
    for step in 1..=6 {
        let mut page = open_page(&format!("mode=practice&step={step}"));
        page.press("Hint").press("Hint").assert_shows(" goes to a square on ");
        assert_eq!(page.count_cells("hint"), 8);
        let target =
            page.open_link_elsewhere().press("Hint").press("Hint").press("Hint").diagram().arrows
                [0]
            .squares[1]
                .clone();
        assert!(page.cell(&target).classes.contains(&"hint"));
    }
}

#[test]
fn course_opens_at_first_unpassed_step() {
    let mut page = open_page("mode=practice&step=4");
    for button in ["Next game", "Next game", "Next step"] {
        solve_game(&mut page);
        page.press(button);
    }
    page.open_in_new_tab("mode=practice").assert_shows("Step 1 of 7");
}
