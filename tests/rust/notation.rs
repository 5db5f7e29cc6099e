//! The move parser and the position parser.

use ajedrecista::fen;
use ajedrecista::i18n::Language;
use ajedrecista::notation::{ENGLISH_LETTERS, MoveMatchError, ParsedMove, read_endgame};
use ajedrecista::shakmaty::san::SanPlus;
use ajedrecista::shakmaty::{Chess, Position, Role};

use crate::support::{
    CENTRE_FEN, assert_contains, build_game, format_uci, get_json, get_stdout,
    normalize_whitespace, run_binary, run_uci_session,
};

#[test]
fn legal_moves_round_trip() {
    let mut rng = fastrand::Rng::with_seed(9);
    for _ in 0..60 {
        let mut position = Chess::default();
        while let Some(next_move) =
            rng.choice(position.legal_moves()).filter(|_| position.fullmoves().get() < 90)
        {
            for played in position.legal_moves() {
                let san = SanPlus::from_move(position.clone(), played).to_string();
                let bare_san = san.replace(['x', '=', '+', '#'], "");
                for text in [
                    san,
                    bare_san,
                    format_uci(played),
                    format_uci(played).to_uppercase(),
                    played.to_string(),
                ] {
                    let parsed = ParsedMove::parse(&text, ENGLISH_LETTERS)
                        .map(|parsed_move| parsed_move.to_move(&position, Role::Pawn));
                    assert_eq!(parsed, Some(Ok(played)), "{text} in {}", fen(&position));
                }
            }
            position.play_unchecked(next_move);
        }
    }
}

#[test]
fn rejects_illegal_and_ambiguous_moves() {
    let game = build_game("4k3/1P6/8/3p4/4P3/8/8/R3K2R w - - 0 1", "");
    let parse_move = |text| {
        ParsedMove::parse(text, ENGLISH_LETTERS)
            .map(|parsed_move| parsed_move.to_move(game.position(), Role::Pawn))
    };
    for illegal in ["d5", "b8", "O-O", "Ke3", "Qa1a2", "e1g1", "--"] {
        assert_eq!(parse_move(illegal), Some(Err(MoveMatchError::Illegal)), "{illegal}");
    }
    let ambiguous_game = crate::support::build_game("4k3/8/8/8/8/8/4K3/R6R w - - 0 1", "");
    assert_eq!(
        ParsedMove::parse("Rd1", ENGLISH_LETTERS)
            .unwrap()
            .to_move(ambiguous_game.position(), Role::Pawn),
        Err(MoveMatchError::Ambiguous)
    );
    for invalid in ["", "hello", "Kz9", "Cxd5", "Th1", "R", "a1a2a3", "Лh1"] {
        assert_eq!(parse_move(invalid), None, "{invalid}");
    }
}

#[test]
fn parses_spanish_piece_letters() {
    for (spanish, english) in
        [("Th1", "Rh1"), ("rd1", "Kd1"), ("Kd1", "Kd1"), ("♖h1", "Rh1"), ("d4", "d4")]
    {
        assert_eq!(
            ParsedMove::parse(spanish, Language::Spanish.piece_letters()),
            ParsedMove::parse(english, ENGLISH_LETTERS)
        );
    }
}

#[test]
fn extracts_fen_from_surrounding_text() {
    let board = "8/8/8/8/8/2k5/1R6/K7";
    for (text, counters) in [
        ("$B", "0 1"),
        ("$B w - - dm 16;", "0 1"),
        ("$B w - - 0 1;", "0 1"),
        ("$B w;", "0 1"),
        ("  $B\tW Kkq e6 98 70  # hard", "98 70"),
        ("$B w - - bm Ra4#; id \"hmvc 3; # José\"; hmvc 98; fmvn 70;", "98 70"),
        ("$B w - - 98 70; id \"x\";", "98 70"),
        ("\"$B w - - 98 70\",mate in 16", "98 70"),
        ("$B,w,-,-,98,70", "98 70"),
        ("7;$B;White;-;-;98;70;hard", "98 70"),
        ("\"$B\",w,\"-\",\"-\",98,70", "98 70"),
        ("| $B | w | - | - | 98 | 70 |", "98 70"),
        ("$B\tw\t-\t-\t98\t70", "98 70"),
        ("| $B w - - | 98 | 70 |", "0 1"),
        ("$B w - -,14", "0 1"),
        ("$B w - -\t90", "0 1"),
        ("$B w - - bm #15; hmvc 80; fmvn 70;", "80 70"),
        ("$B w - - bm #-15; hmvc 80; # fmvn 70;", "80 1"),
        ("$B,16,black wins nothing", "0 1"),
        ("“$B w – – 98 70”", "98 70"),
        ("[FEN \"$B w - - 98 70\"]", "98 70"),
        ("FEN:\u{a0}$B\u{a0}w - - 98 70", "98 70"),
        ("position fen $B w - - 98 70", "98 70"),
        ("https://lichess.org/editor/$B_w_-_-_98_70?color=white", "98 70"),
        ("lichess.org/analysis/standard/$B_w_-_-_98_70#3", "98 70"),
        ("https://lichess.org/analysis/$B%20w%20-%20-%2098%2070", "98 70"),
        ("https://lichess.org/editor?fen=$E+w+-+-+98+70&color=black", "98 70"),
    ] {
        let text = text.replace("$B", board).replace("$E", &board.replace('/', "%2F"));
        let expected = format!("{board} w - - {counters}");
        assert_eq!(fen(read_endgame(&text).expect(&text).position()), expected, "{text}");
        assert_eq!(get_json(&["explain", "--json", &text])["fen"], expected);
        assert_eq!(get_stdout(&["positions", "--file", "-"], &text), expected + "\n");
    }
    let annotated =
        get_stdout(&["annotate"], format!("[FEN \"{board} w - - dm 16;\"]\n\n1. Rh2 *"));
    assert_contains(&normalize_whitespace(&annotated), "1. Rh2 {[%eval #15] rule 1");
}

#[test]
fn rejects_ambiguous_position_text() {
    for text in [
        "$B w - - 0 1 moves b2h2",
        "$B w - - k7/8/8/8/8/8/8/KR6",
        "8/$B w",
        "$B x",
        "$B,b,80,70",
        "$B,b,,,80,70",
        "$B\tw\t-\t-\t16",
        "$B,b,-,-,,70",
        "$B,b,-,-,NaN,70",
        "$B w - - hmvc many;",
    ] {
        assert!(read_endgame(&text.replace("$B", "8/8/8/8/8/2k5/1R6/K7")).is_err(), "{text}");
    }
}

#[test]
fn csv_row_keeps_turn_and_counters() {
    let stdout = get_stdout(&["positions", "--file", "-"], format!("{CENTRE_FEN},b,-,-,80,70"));
    assert_eq!(stdout, format!("{CENTRE_FEN} b - - 80 70\n"));
}

#[test]
fn only_annotate_accepts_impossible_material() {
    let fen = "4k3/pppppppp/8/8/8/8/PPPPPPPP/QQQQK3 w - - 0 1";
    let game = format!("[FEN \"{fen}\"]\n\n1. e4 *\n");
    assert_eq!(get_stdout(&["annotate"], &game), game);
    assert_contains(
        &run_uci_session(format!("position fen {fen}")),
        "standard chess cannot reach it",
    );
}

#[test]
fn positions_skips_spreadsheet_header() {
    for header in ["fen", "\"FEN\",mate in\r\n,,", "id\tStart position"] {
        let stdout = get_stdout(&["positions", "--file", "-"], format!("{header}\n{CENTRE_FEN}\n"));
        assert_eq!(stdout, format!("{CENTRE_FEN} w - - 0 1\n"));
    }
    assert!(!run_binary(&["positions", "--file", "-"], format!("{CENTRE_FEN}\nfen\n")).success);
}

#[test]
fn positions_reads_fen_tags_of_pgn() {
    let pgn = format!("[Event \"?\"]\n[FEN \"{CENTRE_FEN}\"]\n\n1. Ra2 *\n\n").repeat(2);
    let stdout = get_stdout(&["positions", "--file", "-"], pgn);
    assert_eq!(stdout, format!("{CENTRE_FEN} w - - 0 1\n").repeat(2));
}

#[cfg(unix)]
#[test]
fn positions_refuses_endless_line() {
    assert_contains(
        &run_binary(&["positions", "--file", "/dev/zero"], "").stderr,
        "longer than 1 MiB",
    );
}
