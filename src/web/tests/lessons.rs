//! Playing, predicting and practising.

use super::driver::{ENDING, MATE_IN_TWO, open_page};
use crate::web::view::{Effect, RuleOutcome, ScreenBody};

#[test]
fn opens_with_zones_and_rules() {
    let mut page = open_page("");
    assert!(page.messages().starts_with("1. Rb6 rule 2: "));
    assert_eq!((page.board().as_str(), page.count_cells("zone")), ("K7/8/1R6/8/8/8/8/4k3", 48));
    let rules = &page.rules().items;
    let outcomes: Vec<_> = rules.iter().take(3).map(|rule| rule.outcome).collect();
    assert_eq!(outcomes, [RuleOutcome::Fails, RuleOutcome::Fires, RuleOutcome::Untested]);
    page.select_option("strategy", "Complete");
    assert_eq!((page.count_cells("fence-file"), page.count_cells("room")), (8, 32));
}

#[test]
fn lamps_survive_reload() {
    let mut page = open_page("");
    page.play("e1e3").assert_shows("a king moves one square at a time").play("e1d2 d2h8");
    let mut reloaded = page.reload();
    assert_eq!((reloaded.count_lit_lamps(), reloaded.board()), (2, page.board()));
    reloaded.play("d2d4").assert_shows("the machine stops playing");
}

#[test]
fn announces_mate_only_with_sound() {
    let mut page = open_page(&format!("fen={ENDING}&moves=b8a8_a8b8_b8a8"));
    assert_eq!(page.play("a8b8").effect, None);
    page.press("Undo").press("Sound").play("a8b8");
    assert_eq!(page.effect, Some(Effect::Announce("Checkmate!".into())));
    assert!(page.export_pgn().contains("[Result \"1-0\"]"));
}

#[test]
fn predictions_are_scored_and_saved() {
    let mut page = open_page(&format!("mode=predict&fen={ENDING}"));
    page.play("h7g7").assert_shows("Right.").play("g7g1").assert_shows("Your score: 1 of 2 right.");
    assert!(page.export_pgn().contains("score: 1 of 2 right"));
}

#[test]
fn practice_grades_hints_and_undoes() {
    let mut page = open_page(&format!("mode=practice&level=2&fen={MATE_IN_TWO}"));
    page.play("h7b7").assert_shows("That gives the win away: it is a draw by stalemate.");
    assert_eq!(page.press("Undo").press("Hint").press("Hint").count_cells("hint"), 1);
    page.play("c6b6 h7h8").assert_shows("You mated in 2 moves. The fewest possible was 2.");
    let first = page.select_option("level", "9").board();
    assert_ne!(page.press("Another position").assert_shows(" 9").board(), first);
}

#[test]
fn warmup_runs_in_slices() {
    let mut app = open_page("").app;
    let slices = (0..9999).take_while(|_| app.run_warmup_slice()).count();
    assert!((50..9999).contains(&slices) && !app.run_warmup_slice(), "{slices}");
}

#[test]
fn shown_move_is_not_scored() {
    let mut page = open_page(&format!("mode=predict&fen={ENDING}"));
    page.play("h7h1")
        .assert_shows("0 of 1 right")
        .press("Undo")
        .play("h7g7")
        .assert_shows("You have seen this move");
    page.press("Hint").press("Hint").reload().play("e6d6").assert_shows("You have seen this move");
    assert!(page.reload().assert_shows("0 of 1 right").export_pgn().contains("guess: Rh1, wrong"));
}

#[test]
fn rules_follow_fence_orientation() {
    let mut page = open_page("mode=predict&strategy=Complete");
    page.play("b7d7");
    // The fence is now on a file, so the zones lie across the ranks and the rules read that way.
    let is_dotted = |square| page.cell(square).classes.contains(&"dotted");
    assert_eq!(["d1", "a4", "h5", "e8"].map(is_dotted), [true, false, false, true]);
    let rules = &page.rules().items;
    assert_eq!(rules[5].action, "rook one file nearer");
}

#[test]
fn explains_illegal_move_in_every_lesson() {
    for mode in ["predict", "practice"] {
        let mut page = open_page(&format!("mode={mode}&fen={ENDING}"));
        page.play("h7g7 e6e4").assert_shows("That is illegal: a king moves one square at a time");
        assert!(!page.messages().contains("Right"));
    }
}

#[test]
fn announces_check_and_mate() {
    let [check, mate] = ["Check!", "Checkmate!"].map(|words| Some(Effect::Announce(words.into())));
    assert_eq!(
        open_page(&format!("mode=practice&fen={MATE_IN_TWO}")).press("Sound").play("h7h8").effect,
        check
    );
    assert_eq!(
        open_page("mode=explain&fen=4k3/R7/4K3/8/8/8/8/8_w").press("Sound").press("Next").effect,
        mate
    );
    assert_eq!(
        open_page("mode=explain&fen=8/8/4k3/R7/4K3/8/8/8_w").press("Sound").press("Next").effect,
        check
    );
    assert_eq!(open_page("mode=watch&ply=130").press("Sound").press("Play through").effect, mate);
}

#[test]
fn describes_and_flips_board() {
    let mut page = open_page("");
    let board = page.press("Turn the board").diagram();
    assert_eq!(
        board.description,
        "Position: black king e1, white rook b6, white king a8. Black to move."
    );
    assert!(board.is_flipped && board.cells[0].square == "h1");
}

#[test]
fn first_screen_shows_introduction() {
    let mut page = open_page("");
    let screen = &page
        .assert_shows("This machine of 1912")
        .assert_shows("You are the black king.")
        .view
        .screen;
    assert!(
        matches!(screen.body, ScreenBody::Lesson { is_collapsed: true, .. })
            && screen.actions.len() == 3
    );
}

#[test]
fn strict_custom_list_stops_on_failure() {
    let link = |rules, fen| format!("mode=play&strategy=Strict&rules={rules}&fen={fen}_w");
    let mut page = open_page(&link("", "8/8/8/4k3/8/8/8/R3K3"));
    page.assert_shows("No rule applies here")
        .assert_shows("The machine stops. You have beaten these rules.");
    open_page(&link("1_2_3_4a_4b_4c", "8/8/8/1RK5/k7/8/8/8"))
        .assert_shows("which is illegal")
        .assert_shows("You win");

    // The hints lead to the fourth move, which these rules lack.
    let mut page = open_page(&link("1_2_3_4a_4b_4c", "8/5k2/8/3K4/8/8/8/2R5"));
    for _ in 0..3 {
        let board = page.press("Hint").assert_shows("cannot force mate").diagram();
        let squares = board.arrows[0].squares.concat();
        page.play(&squares);
    }
    assert!(
        page.reload()
            .assert_shows("The machine stops")
            .export_pgn()
            .contains("[Result \"1/2-1/2\"]")
    );
}

#[test]
fn opens_0_3_0_off_list_game() {
    let page = open_page("mode=play&strategy=Strict&rules=mate&moves=e1d1");
    assert!(page.notices().is_empty() && page.board().ends_with("/3k4"));
    assert_eq!(page.reload().board(), page.board());
}

#[test]
fn new_game_keeps_fixed_start() {
    for link in ["mode=play", "mode=predict", "kiosk=on"] {
        let mut page = open_page(&format!("{link}&fen={ENDING}"));
        let first = page.board();
        assert_eq!(page.press("New game").board(), first);
        let drawn = page.select_option("start", "anywhere").board();
        assert_ne!(page.press("New game").board(), drawn);
    }
}

#[test]
fn task_gives_way_to_result() {
    let page = open_page(&format!("fen={ENDING}&moves=b8a8_a8b8_b8a8_a8b8"));
    assert_eq!(page.view.screen.task, "Defending against the machine: mated in 5 moves");
}

#[test]
fn names_list_in_force() {
    for mode in ["play", "predict"] {
        let mut page = open_page(&format!("mode={mode}&strategy=Perfect&rules=1_2"));
        assert!(
            !page.assert_shows("does not use your rules").view.screen.task.contains("It plays")
        );
    }
    for link in ["mode=practice&level=2", &format!("mode=review&fen={ENDING}"), "mode=explain"] {
        open_page(&format!("{link}&rules=1_2")).assert_shows("Your rules are in force: 1, 2.");
    }
}

#[test]
fn spanish_has_whole_numbers_and_present_tense() {
    assert_eq!(open_page("mode=workshop&lang=es").editor().win_count, "35\u{a0}692");
    open_page("mode=watch&lang=es&ply=3").assert_shows("Mueve el rey rival.");
}

#[test]
fn hides_protocol_labels() {
    open_page("fen=8/5k2/8/3K4/8/8/8/2R5").assert_shows("1. Rc6 an exception: rule 2 would play");
    assert!(
        !open_page("strategy=Perfect")
            .assert_shows(" fastest: the ")
            .view
            .screen
            .task
            .contains("rules")
    );
    open_page(&format!("mode=review&fen={MATE_IN_TWO}&moves=h7b7"))
        .assert_shows("1. Rb7 an exception: ");
}
