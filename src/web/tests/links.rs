//! Links, and the language.

use super::driver::{PageDriver, open_page};
use crate::web::view::ScreenBody;

#[test]
fn reports_invalid_values() {
    let too_long = format!("x={}", "1".repeat(9000));
    for (link, cause) in [
        ("mode=chess", "'chess' is not a valid mode"),
        ("fen=%3Cscript%3E", "'<script>' is not a FEN"),
        ("fen=k7/8/8/8/8/8/8/KQ6&moves=a8a7", "is not king and rook against king"),
        ("moves=e1d2_%zz", "'%zz' is not a valid move"),
        ("mode=practice&level=17", "'17' is not a valid level"),
        (&too_long, "The link is too long."),
    ] {
        assert_eq!(
            open_page(link)
                .assert_shows(cause)
                .press("Hint")
                .press("Hint")
                .assert_shows("Hint: ")
                .notices(),
            ""
        );
    }
    open_page("strategy=best&lang=es").assert_shows("'best' no es un valor válido para strategy");
}

#[test]
fn reports_truncated_and_unused_keys() {
    for truncated in ["d", "d2", "d2d"] {
        let mut page = open_page(&format!("moves=e1d2_{truncated}"));
        assert_eq!(
            page.assert_shows(&format!("'{truncated}' is not a valid move")).count_lit_lamps(),
            0
        );
    }
    open_page("mode=explain&ply=9999").assert_shows("past the end of the game");
    for (link, key) in [
        ("mode=explain&moves=a4h4", "moves"),
        ("ply=3", "ply"),
        ("mode=practice&moves=a1a2", "moves"),
    ] {
        open_page(link).assert_shows(&format!("The link has {key}, which is of no use here."));
    }
}

#[test]
fn reports_impossible_moves_and_conflicting_keys() {
    for token in ["e7e6", "b5b4", "Ke4", "O-O", "0000"] {
        let mut page = open_page(&format!("moves=e1e2_{token}"));
        assert_eq!(
            page.assert_shows(&format!("'{token}' is not a valid move")).count_lit_lamps(),
            0
        );
    }
    for (keys, expected) in [
        ("step=3&strategy=Complete", "step=3 does not fit its strategy=Complete"),
        ("step=3&level=2", "step=3 does not fit its level=2"),
        ("step=3&rules=mate", "step=3 does not fit its rules"),
        ("step=1&fen=8/8/8/4k3/8/8/8/R3K3", "step=1 does not fit its fen"),
        ("level=3&fen=k7/8/1K6/8/8/8/8/7R", "level=3 does not fit its fen"),
    ] {
        let mut page = open_page(&format!("mode=practice&{keys}"));
        assert!(!page.assert_shows(expected).messages().contains("on the edge"));
        assert_eq!(page.open_link_elsewhere().notices(), "");
    }
}

/// These are links as releases 0.2.0 to 0.4.0 wrote them.
#[test]
fn opens_released_links() {
    for (link, board) in [
        (
            "mode=play&lang=en&fen=K7/1R6/8/8/8/8/8/4k3_w_-_-_0_1&moves=e1e3_e1d2_d2d3_undo",
            "K7/8/8/1R6/8/8/3k4/8",
        ),
        (
            "mode=predict&lang=es&strategy=Strict&fen=1k6/7R/4K3/8/8/8/8/8_w_-_-_0_16&moves=h7g7_resign",
            "k7/6R1/4K3/8/8/8/8/8",
        ),
        (
            "mode=practice&lang=en&level=2&fen=k7/7R/2K5/8/8/8/8/8_w_-_-_0_1&moves=c6b6_h7h8",
            "1k5R/8/1K6/8/8/8/8/8",
        ),
        (
            "mode=explain&lang=en&strategy=Complete&fen=8/8/1k6/8/R7/8/5K2/8_w_-_-_0_1&map=off",
            "8/8/1k6/8/R7/8/5K2/8",
        ),
        (
            "mode=review&lang=en&fen=k7/7R/2K5/8/8/8/8/8_w_-_-_0_1&moves=c6b6_a8b8&ply=1",
            "k7/7R/1K6/8/8/8/8/8",
        ),
        (
            "mode=explain&lang=en&strategy=Strict&rules=2_1_3_4a_4b_4c&fen=8/3k4/K7/4R3/8/8/8/8_w_-_-_0_1&ply=2&map=off&bare=on",
            "8/8/K3k3/8/8/8/8/8",
        ),
        (
            "mode=practice&lang=en&step=2&fen=k7/7R/2K5/8/8/8/8/8_w_-_-_0_1&tries=c6b6",
            "1k6/7R/1K6/8/8/8/8/8",
        ),
        ("mode=watch&lang=en&ply=1&kiosk=60", "K7/R7/3k4/8/8/8/8/8"),
    ] {
        let page = open_page(link);
        assert_eq!((page.board().as_str(), page.notices().as_str()), (board, ""), "{link}");
        // The undone move is not written back.
        assert_eq!(page.view.url_fragment, format!("#{}", link.replace("_d2d3_undo", "")));
    }
    let worksheet = open_page("mode=worksheet&lang=en&level=3&seed=5");
    let first = crate::Engine::new().positions(5, Some(3)).next().unwrap();
    let ScreenBody::Worksheet { sheet } = worksheet.view.screen.body else {
        panic!("the worksheet is not displayed")
    };
    assert_eq!(sheet.items[0].board.fen, crate::fen(&first));
}

#[test]
fn review_link_holds_castling() {
    // Release 0.4.0 wrote it as a UCI move.
    let page = open_page("mode=review&fen=8/6k1/8/8/8/8/8/4K2R_w_K_-_0_1&moves=e1g1&ply=1");
    assert_eq!([page.board(), page.open_link_elsewhere().board()], ["8/6k1/8/8/8/8/8/5RK1"; 2]);
}

#[test]
fn language_defaults_to_browser() {
    PageDriver::with_languages("es-MX", "lang=en").assert_shows("1. Rb6 rule 2");
    let mut page = PageDriver::with_languages("de,es-MX,en", "");
    assert_eq!(page.assert_shows("1. Tb6 regla 2").view.lang, "es");
    page.play("e1d2").press("English").assert_shows("2. Rb5 rule 2");
}
