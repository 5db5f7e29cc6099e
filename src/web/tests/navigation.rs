//! Screen state survives tabs, Undo, Back and reloads.

use super::driver::{ENDING, GAMES, open_page};

#[test]
fn screens_keep_state_across_tabs() {
    let mut page = open_page("");
    page.play("e1d2").press("Explain").play("d2h1").press("Next");
    page.press("Review").load_file(GAMES).select_option("game", "1").press("Next");
    page.press("Workshop")
        .select_option("3", "out")
        .press("Practise")
        .press("Hint")
        .press("Worksheet");
    let tabs = ["Play", "Explain", "Review", "Workshop", "Practise", "Worksheet"];
    let mut visit_tabs =
        || tabs.map(|tab| (page.press(tab).press(tab).view.url_fragment.clone(), page.messages()));
    let first = visit_tabs();
    assert_eq!(visit_tabs(), first);
    assert!(
        first[0].0.ends_with("moves=e1d2")
            && first[1].0.ends_with("ply=1")
            && first[3].0.ends_with("1_2_4a_4b_4c")
    );
}

#[test]
fn undo_and_back_restore_replaced_game() {
    for (menu, choices) in
        [("start", ["d6", "anywhere", "e1"]), ("strategy", ["Strict", "Complete", "Box"])]
    {
        let mut page = open_page("");
        let (entry, board) = (page.play("e1d2 d2d3").history_entry(), page.board());
        for choice in choices {
            page.select_option(menu, choice).assert_shows("Undo brings the last game back.");
        }
        let restarted = page.history_entry();
        assert_eq!(page.press("Undo").board(), board);
        assert_eq!(page.restore_entry(&restarted).restore_entry(&entry).board(), board);
    }
}

#[test]
fn undo_restores_replaced_screen() {
    let mut page = open_page("mode=worksheet");
    let fragment = page.view.url_fragment.clone();
    assert_eq!(page.press("Other positions").press("Undo").view.url_fragment, fragment);
    let fragment = page.press("Explain").press("Next").view.url_fragment.clone();
    assert_eq!(page.play("f2f1").press("Undo").view.url_fragment, fragment);
    let fragment = page.press("Workshop").select_option("mate", "top").view.url_fragment.clone();
    assert_eq!(page.press("Start again").press("Undo").view.url_fragment, fragment);
    let annotated = page.load_file(GAMES).export_pgn();
    assert_eq!(page.load_file("Dear diary").press("Undo").export_pgn(), annotated);
}

#[test]
fn strategy_change_keeps_practice_game() {
    let mut page = open_page(&format!("mode=practice&step=6&fen={ENDING}"));
    let board = page.play("e6d6").board();
    assert_eq!(
        (page.select_option("strategy", "Complete").board(), page.notices()),
        (board, String::new())
    );
}

#[test]
fn reviewed_file_survives_back_not_reload() {
    let mut page = open_page("mode=review");
    let (annotated, entry) = (page.load_file(GAMES).export_pgn(), page.history_entry());
    assert_eq!(page.press("Story").restore_entry(&entry).export_pgn(), annotated);
    page.reload().assert_shows("A link or a reload keeps only this endgame.");
}

#[test]
fn back_keeps_language_and_sound() {
    let mut page = open_page("mode=review");
    let entry = page.load_file(GAMES).history_entry();
    page.press("Story")
        .press("Sound")
        .press("Español")
        .restore_entry(&entry)
        .assert_shows("1. Th4 regla 1");
    // An entry whose screen is no longer stored is opened from its link.
    page.restore_entry(&(0, "#mode=watch&lang=en".into()));
    assert_eq!(
        (page.view.route, page.view.lang, page.view.sound.pressed),
        ("watch", "es", Some(true))
    );
}

#[test]
fn undo_reports_restored_game() {
    let mut page = open_page("moves=e1d2_d2d3");
    assert_eq!(page.press("New game").play("e1f2").press("Undo").notices(), "");
    page.press("Undo").assert_shows("this is your earlier game");
}

#[test]
fn board_flip_survives_reload() {
    for link in ["moves=e1d2", "mode=explain", "mode=watch"] {
        let mut reloaded = open_page(link).press("Turn the board").reload();
        assert!(reloaded.diagram().is_flipped && reloaded.notices().is_empty());
        assert!(!reloaded.press("Turn the board").reload().diagram().is_flipped);
    }
}

#[test]
fn game_survives_reload_on_another_screen() {
    let mut page = open_page("");
    let board = page.play("e1d2 d2d3").board();
    assert_eq!(page.press("Story").reload().press("Play").board(), board);
}

#[test]
fn back_does_not_rewind_game() {
    let mut page = open_page("");
    let board = page.play("e1d2").press("Story").press("Play").play("d2d3 d3e3").board();
    assert_eq!(page.reload().go_back().go_back().board(), board);
    let mut page = open_page(&format!("mode=practice&fen={ENDING}"));
    page.press("Story").press("Practise").play("e6d6").select_option("strategy", "Complete");
    let board = page.play("h7g7").board();
    assert_eq!(page.go_back().go_back().board(), board);
}

#[test]
fn ignores_damaged_session() {
    let mut app =
        crate::web::app::App::new(1, "en", "", "Ana\n7 x #mode=chess&fen=\n\n8\n9 9\n7 7");
    app.open_url("mode=story", Some(7), "");
    assert_eq!(app.render().route, "play");
}
