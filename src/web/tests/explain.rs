//! Explaining a position, and the longest game.

use super::driver::{PageDriver, open_page};

#[test]
fn edits_steps_and_maps_position() {
    let mut page = open_page("mode=explain");
    let placed = page.play("b6b4").assert_shows("Kxa4").board();
    assert_eq!(
        page.play("b4e2").assert_shows("The kings cannot stand next to each other.").board(),
        placed
    );
    let address = "https://lichess.org/editor/K7/1R6/3k4/8/8/8/8/8_w_-_-_0_1";
    page.send("fen", Some(address));
    assert_eq!(page.comparison()[0][1], "66");
    assert!(page.cell("d6").classes.contains(&"fails") && page.notices().is_empty());
    assert_eq!(page.cell("e1").label, "e1, Mate in 49");
    page.press("Next").assert_shows("defence").press("The end").assert_shows("Checkmate");
    assert!(page.export_pgn().ends_with("1-0"));
}

#[test]
fn autoplay_stops_at_end() {
    let mut page = open_page("mode=watch&ply=129");
    assert!(page.press("Play through").replay().is_autoplaying);
    page.send("tick", None).assert_shows("Checkmate");
    assert!(!page.replay().is_autoplaying && !page.export_pgn().contains("$4"));
}

/// The table's moves to mate for the bare list and for Torres.
fn get_mate_lengths(page: &PageDriver) -> [&str; 2] {
    let items = page.comparison();
    [&items[0][1], &items[1][1]]
}

#[test]
fn comparison_follows_displayed_position() {
    let mut page = open_page("mode=explain");
    assert_eq!(get_mate_lengths(&page), ["38", "38"]);
    assert_eq!(get_mate_lengths(page.press("Next").press("Next")), ["37", "37"]);
    assert_eq!(get_mate_lengths(page.press("The end")), ["0", "0"]);
}

#[test]
fn map_agrees_with_comparison() {
    for rest in ["w_-_-_0_1", "b_-_-_0_1", "w_-_-_80_1", "w_Q_-_72_1", "b_-_-_70_1"] {
        for strategy in crate::Strategy::ALL.map(crate::Strategy::name) {
            let page = open_page(&format!(
                "mode=explain&strategy={strategy}&fen=8/8/8/4k3/8/8/8/R3K3_{rest}"
            ));
            let items = page.comparison();
            let [_, moves] = items.iter().find(|[name, _]| name == strategy).unwrap();
            assert_eq!(page.cell("e5").map_value, moves.replace("no mate", "–"), "{rest}");
        }
    }
}

#[test]
fn validates_piece_placement() {
    let mut page = open_page("mode=explain&fen=k7/8/1K6/8/8/8/8/7R_w");
    page.play("h1h8").assert_shows("Checkmate!").reload().assert_shows("Checkmate!");
    page.play("h8b7")
        .assert_shows("Stalemate")
        .play("b7b6")
        .assert_shows("Another piece stands on b6.");
    page.play("b7a1")
        .select_option("turn", "white")
        .assert_shows("in check, so the move has to be its own");
}

#[test]
fn plays_from_color_swapped_position() {
    let mut page = open_page("mode=explain&strategy=Complete");
    assert_eq!(page.select_option("rook", "black").board(), "8/8/1K6/8/r7/8/5k2/8");
    page.press("Play from here");
    assert_eq!(
        page.view.url_fragment,
        "#mode=play&lang=en&strategy=Complete&fen=8/8/1K6/8/r7/8/5k2/8_b_-_-_0_1"
    );
}

#[test]
fn shows_refutation_only_on_request() {
    let mut page = open_page("mode=explain&fen=8/8/1k6/8/R7/8/5K2/8_w_-_-_85_60");
    page.assert_shows("60. Ke3").press("Rules alone").assert_shows("60. Rh4");
    // The rules alone mate from the next position, and fail from the one after it.
    assert!(page.play("f2f1").find_button("Rules alone").unwrap().disabled);
    let button = page.play("a4d7").find_button("Rules alone").unwrap();
    assert_eq!((button.disabled, button.pressed), (false, Some(false)));
}

#[test]
fn hanging_rook_is_no_refutation() {
    let mut page = open_page("mode=explain&bare=on&fen=8/8/3K4/8/1k6/2R5/8/8_b");
    page.assert_shows("the lone king takes the rook and draws").press("The end");
    assert_eq!(page.messages(), "The rook is taken. The game is drawn.");
    page.play("d6d7")
        .assert_shows("Step back")
        .select_option("turn", "black")
        .assert_shows("Step back");
    assert_eq!(page.reload().notices(), "");
}
