//! Reviewing a file.

use super::driver::{GAMES, MATE_IN_TWO, open_page};
use crate::web::action::{Action, ReplayAction};
use crate::web::code_pages::{CODE_PAGES, decode};
use crate::web::screens::PgnFile;
use crate::web::view::ScreenBody;

#[test]
fn selected_endgame_survives_reload() {
    let mut page = open_page("mode=review");
    page.load_file(GAMES).select_option("game", "1").assert_shows("1. Ra6 rule 2: ");
    page.assert_shows("mate in 20 moves, fewest possible 11");
    page.dispatch(&Action::Replay(ReplayAction::To(30))).assert_shows("rule 4a would play Rg7");
    page.reload()
        .assert_shows("16. Kd6")
        .press("Español")
        .assert_shows("la regla 4a jugaría torre a g7");
}

#[test]
fn reports_invalid_files() {
    let too_large = GAMES.repeat(8000);
    for (file, cause) in [
        ("Dear diary", "no PGN game"),
        (" \n", "the file or the box is empty"),
        ("1. e4 *", "No game here comes to king and rook against king."),
        ("PK\x03\x04\0\0", "it is binary"),
        ("\u{89}PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0", "it is binary"),
        (&too_large, "at most 10 MB"),
    ] {
        let mut page = open_page("mode=review");
        page.load_file(file).assert_shows(cause).load_file(GAMES).assert_shows("1. Rh4");
        assert_eq!(page.notices(), "");
    }
}

fn format_game(white: &str, moves: &str) -> String {
    format!("[White \"{white}\"]\n[FEN \"{}\"]\n\n{moves} *\n\n", MATE_IN_TWO.replace('_', " "))
}

#[test]
fn shows_endgame_without_moves() {
    let mut page = open_page("mode=review");
    page.load_file("[FEN \"8/8/8/4k3/8/8/n7/R3K3 w - - 0 1\"]\n\n1. Rxa2 1-0")
        .assert_shows("The game ends just as");
    assert_eq!([page.board(), page.reload().board()], ["8/8/8/4k3/8/8/R7/4K3"; 2]);
    page.press("Explain this position").assert_shows("1... K");
}

#[test]
fn truncates_long_menus_and_notices() {
    let mut page = open_page("mode=review");
    page.load_file(format_game("Ana", "1. Kb6")).assert_shows("1. Ana – ?");
    assert!(
        page.load_file(format_game("Ana", "1. Kb6").repeat(250))
            .menu("game")
            .label
            .contains("101 of 250")
    );
    assert_eq!(
        page.select_option("game", "100")
            .select_option("game", "200")
            .menu("game")
            .choices
            .last()
            .unwrap()
            .value,
        "249"
    );
    let with_stray_text = (format_game("Ana", "1. Kb6") + "Dear diary\n\n").repeat(7)
        + &format_game("Broken", "1. Kh1");
    page.load_file(with_stray_text)
        .assert_shows("'Broken' against")
        .assert_shows("and 2 more like these");
    page.load_raw_files(vec![PgnFile::User { name: "games".into(), bytes: None }])
        .assert_shows("If it is a folder");
}

#[test]
fn reports_assumed_code_page() {
    let latin_1: Vec<u8> =
        format_game("Muñoz", "1. Kb6").chars().map(|c| u8::try_from(c).unwrap()).collect();
    let mut page = open_page("mode=review");
    assert!(
        page.load_file(latin_1).assert_shows("1. Muñoz").notices().contains("read as windows-1252")
    );
    assert_eq!(
        page.load_file(format_game("Белые", "1. Kb6")).assert_shows("1. Белые").notices(),
        ""
    );
}

#[test]
fn merges_several_files() {
    let mut page = open_page("mode=review");
    page.load_files(&[
        ("ana.pgn", format_game("Ana", "1. Kb6")),
        ("cut.pgn", "1. e4 {cut short".into()),
        ("empty.pgn", String::new()),
        ("ben.pgn", format_game("Ben", "1. Kb6")),
    ]);
    let screen = &page.select_option("game", "1").view.screen;
    assert_eq!(screen.task, "'ben.pgn': 1. Ben – ?");
    let ScreenBody::Review { notices, .. } = &screen.body else {
        panic!("Review is not displayed")
    };
    assert!(
        matches!(&notices[..], [cut, empty] if cut.starts_with("'cut.pgn': ") && empty.starts_with("'empty.pgn': "))
    );
    assert!(page.export_pgn().contains("{cut short } * [White \"Ben\"]"));
}

#[test]
fn names_files_that_gave_nothing_first() {
    let latin_1: Vec<u8> =
        format_game("Muñoz", "1. Kb6").chars().map(|c| u8::try_from(c).unwrap()).collect();
    let file = |name: &str, bytes: Option<&[u8]>| PgnFile::User {
        name: name.into(),
        bytes: bytes.map(Into::into),
    };
    let mut files = vec![file("pupil.pgn", Some(&latin_1)); 5];
    files.extend([file("locked.pgn", None), file("opening.pgn", Some(b"1. e4 *"))]);
    files.extend((1..=6).map(|number| file(&number.to_string(), Some(b""))));
    let mut page = open_page("mode=review");
    let ScreenBody::Review { notices, .. } = &page.load_raw_files(files).view.screen.body else {
        panic!("Review is not displayed")
    };
    assert_eq!(
        notices[..],
        [
            "'locked.pgn': That cannot be read. If it is a folder, choose a PGN file inside it.",
            "'opening.pgn': No game here comes to king and rook against king.",
            "'1', '2', '3', '4', '5', '6': There is nothing to review: the file or the box is empty.",
            "Some games are not UTF-8, so they were read as windows-1252. If letters look wrong, choose another under Encoding.",
        ]
    );
}

#[test]
fn reload_keeps_verdicts_of_1912_game() {
    let pgn = open_page("mode=watch").app.export_pgn("2027.01.04");
    let mut page = open_page("mode=review");
    let messages = page.load_file(pgn).assert_shows("19 of 66 fastest").messages();
    assert_eq!([page.reload().messages(), page.open_link_elsewhere().messages()], [&*messages; 2]);
    assert!(page.reload().export_pgn().contains("[AjedrecistaFiftyMoves \"off\"]"));
}

#[test]
fn shows_user_note_beside_verdict() {
    let mut page = open_page("mode=review");
    let annotated = page
        .load_file(format_game("Ana", "1. Kb6 {my plan [%clk 0:01:00]} Kb8"))
        .app
        .export_pgn("");
    for page in [&mut page, open_page("mode=review").load_file(annotated)] {
        let note = &page.view.screen.messages[1];
        assert_eq!([&note.prefix, &note.text], ["Note:", "my plan"]);
        assert!(!page.press("Next").messages().contains("Note:"));
    }
}

#[test]
fn sample_follows_language() {
    let mut page = open_page("mode=review&lang=es");
    page.send("sample", None).assert_shows("Alumno – El rey solitario");
    page.press("English").assert_shows("Pupil – The lone king");
}

#[test]
fn decodes_code_pages_and_utf16() {
    let mut page = open_page("mode=review");
    for code_page in CODE_PAGES {
        let text = format_game(code_page.sample_letters, "1. Kb6");
        let encoding = encoding_rs::Encoding::for_label(code_page.name.as_bytes()).unwrap();
        let bytes = encoding.encode(&text).0;
        assert_eq!(decode(code_page.name, &bytes), text);
        page.load_file(bytes)
            .select_option("encoding", code_page.name)
            .assert_shows(code_page.sample_letters);
        assert!(page.notices().is_empty() && page.export_pgn().contains(code_page.sample_letters));
    }
    let text = format!("\u{feff}{}", format_game("Белые", "1. Kb6"));
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
        assert_eq!(page.load_file(bytes).assert_shows("1. Белые").notices(), "");
    }
}

#[test]
fn strategy_override_persists_across_files() {
    let boxed = "[AjedrecistaStrategy \"Box\"]\n".to_owned() + &format_game("Ana", "1. Kb6");
    let mut page = open_page("mode=review");
    page.load_file(GAMES)
        .select_option("strategy", "Perfect")
        .load_file(boxed)
        .assert_shows("fastest: ");
    page.select_option("strategy", "own").assert_shows("rule trap: ");
    assert_eq!(page.menu("strategy").choices[0].label, "Each game's own: Box");
}

#[test]
fn reload_keeps_ply_around_null_moves() {
    let mut page = open_page("mode=review");
    page.load_file(format_game("Ana", "1. Rh6 -- 2. Kb6 Kb8 3. -- Ka8 4. Rh8#"));
    for ply in 0..=5 {
        page.dispatch(&Action::Replay(ReplayAction::To(ply)));
        let reloaded = page.reload();
        assert_eq!((reloaded.board(), reloaded.notices()), (page.board(), String::new()));
        assert!(
            ply == 5
                || reloaded.view.screen.messages[0].prefix == page.view.screen.messages[0].prefix
        );
    }
}

#[test]
fn huge_game_downloads_whole() {
    let mut page = open_page("mode=review");
    page.load_file(format_game("Ana", &"Rh1 Kb8 Rh7 Ka8 ".repeat(5000)))
        .assert_shows("over 5,000 half-moves");
    assert_eq!(page.export_pgn().split(' ').filter(|word| *word == "Rh1").count(), 5000);
}

#[test]
fn loads_sample_and_dropped_file() {
    assert_eq!(
        open_page("mode=review")
            .press("Try a sample game")
            .assert_shows("Pupil")
            .assert_shows("mate in 8")
            .notices(),
        ""
    );
    assert_eq!(
        open_page("mode=story").load_file(GAMES).assert_shows("1. Rh4").view.route,
        "review"
    );
}
