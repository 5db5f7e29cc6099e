//! Kiosk mode.

use super::driver::{ENDING, GAMES, open_page};
use crate::web::action::Action;
use crate::web::route::Route;

#[test]
fn resets_state_between_visitors() {
    let mut page = open_page(&format!("kiosk=30&strategy=Strict&fen={ENDING}"));
    let first = serde_json::to_string(&page.view.screen).unwrap();
    let (fragment, entry) = (page.view.url_fragment.clone(), page.history_entry());
    page.play("b8a8 a8a1").press("Workshop").select_option("1", "out").press("Practise");
    super::course::solve_game(&mut page);
    assert_eq!(page.menu("level").choices[0].label, "1. Checkmate (1/3)");
    page.press("Sound").press("Español");
    assert_eq!((&page.view.url_fragment, &page.view.progress), (&fragment, &None));
    assert!(
        page.send("idle", None).assert_shows("Touch the screen").view.screen.actions.is_empty()
    );
    page.send("wake", None).restore_entry(&entry);
    assert_eq!(serde_json::to_string(&page.view.screen).unwrap(), first);
    assert_eq!((&page.view.url_fragment, page.view.sound.pressed), (&fragment, Some(false)));
    assert_eq!(page.press("Practise").menu("level").choices[0].label, "1. Checkmate");
    assert_eq!(page.press("Workshop").editor().win_count, "35,692");
}

#[test]
fn blocks_dialogs_and_exit() {
    let mut page = open_page("mode=story");
    let before = page.history_entry();
    assert_eq!(page.press("Unattended screen").press("Cancel").view.idle_seconds, None);
    page.press("Unattended screen").press("Start it");
    for tab in
        ["Play", "Predict", "Practise", "Explain", "Workshop", "Story", "Watch its longest game"]
    {
        page.press(tab);
        for label in ["Review", "Worksheet", "Save PGN", "Print", "Unattended screen"] {
            assert!(page.find_button(label).is_none(), "{tab} has {label}");
        }
    }
    for action in
        [Action::Save, Action::Print, Action::Navigate(Route::Review), Action::ConfirmKiosk]
    {
        assert_eq!(page.dispatch(&action).effect, None);
    }
    page.load_file(GAMES).restore_entry(&before);
    assert_eq!((page.view.route, page.view.idle_seconds), ("watch", Some(60)));
    assert_eq!(open_page("mode=review&kiosk=on").view.route, "play");
}

#[test]
fn loops_longest_game_when_idle() {
    let mut page = open_page("kiosk=on");
    let start = page.send("idle", None).board();
    for _ in 0..132 {
        page.send("tick", None);
    }
    assert_eq!((page.board(), page.replay().is_autoplaying), (start, true));
}

#[test]
fn reports_unavailable_route() {
    let mut page = open_page("kiosk=5&mode=review&strategy=Strict");
    page.assert_shows("An unattended screen has no Review");
    assert_eq!(page.send("wake", None).menu("strategy").selected, "Strict");
}
