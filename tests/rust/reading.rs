//! Parsing the nonstandard PGN found in real files.

use bstr::ByteSlice;

use crate::annotate::{annotate_moves, make_pgn, run_annotate, split_comment, strip_annotations};
use crate::support::{
    CENTRE_FEN, SAMPLE_GAMES, assert_contains, get_stdout, normalize_whitespace, run_binary,
};

pub const HEADER: &str = "[FEN \"6k1/8/5K2/8/8/8/8/R7 w - - 0 1\"]\n\n";

/// Returns the annotations for `file`, asserting that stderr is empty and the input is preserved.
#[track_caller]
fn get_annotations(file: &str) -> Vec<String> {
    let result = run_binary(&["annotate"], file);
    assert_eq!((result.success, result.stderr.as_str()), (true, ""), "{file}");
    assert_eq!(strip_annotations(&result.stdout_bytes), strip_annotations(file.as_bytes()));
    let comments = result.stdout.split(['{', '}']).skip(1).step_by(2).map(split_comment);
    comments.map(|[_, annotation]| annotation).filter(|annotation| !annotation.is_empty()).collect()
}

#[test]
fn accepts_move_notation_variants() {
    let expected = get_annotations(&format!("{HEADER}1. Rh1 Kf8 2. Rh8# 1-0"));
    assert_eq!(expected.len(), 3);
    for moves in [
        "1. a1h1 g8f8 2. h1h8 1-0",
        "1.Ra1-h1 Kg8–f8 2.Rh1-h8++ 1–0",
        "1. Rh1± 1… Kf8 2. Rh8‡ 1:0",
        "1. Rh1+- 1…Kf8= 2. Rh8+ *",
        "1. ♖h1 ♚f8 2. ♖\u{fe0e}h8# 1-0",
        "1. Rh1 N 1... Kf8 D 2. Rh8# 1-0",
        "1.\u{a0}Rh1\u{a0}Kf8\u{2009}2.\u{a0}Rh8#",
        "1. rh1, kf8 2. RH8#",
        "Rh1 Kf8 Rh8#",
        "1. Rh1 Kf8 2. Rh8# 0-0",
        "1. Rh1 Kf8 2. Rh8# 0:0 {forfeit}",
        "1. Rh1 Kf8 2. Rh8# 0.5-0.5",
        "1. Rh1 Kf8 2. Rh8# 0,5:0,5",
        "1. Rh1\n\n1. ... Kf8\n\n2. Rh8# 1-0",
    ] {
        assert_eq!(get_annotations(&format!("{HEADER}{moves}")), expected, "{moves}");
    }
}

#[test]
fn accepts_promotion_and_en_passant_variants() {
    let annotate_promotion =
        |moves: &str| get_annotations(&make_pgn("7k/3P4/8/8/8/8/8/K7", &format!("1. {moves} Kg7")));
    assert_eq!(annotate_promotion("d8=R+").len(), 1);
    for spelling in ["d8R+", "d7d8R", "d7d8r", "d8(R)+", "d8/R", "d7-d8=R", "Pd8♖"] {
        assert_eq!(annotate_promotion(spelling), annotate_promotion("d8=R+"), "{spelling}");
    }
    assert_eq!(annotate_promotion("d7d8Q"), [""; 0]);
    for spelling in ["axb6e.p.", "axb6 e.p.", "axb6ep", "a5:b6", "ab6"] {
        assert_eq!(get_annotations(&format!("1. a4 h6 2. a5 b5 3. {spelling} cxb6 *")), [""; 0]);
    }
}

#[test]
fn accepts_tag_syntax_variants() {
    let expected = get_annotations(&format!("{HEADER}1. Rh1 *"));
    for header in [
        "[Event \"Open [\\\"B\\\"] final\"]\n$H",
        "[Event \"A \"quoted\" name\"]\n[Site \"C:\\\"]\n$H",
        "[Event Club]\n$H",
        "[Event \"No bracket\"\n$H",
        "; from my club\n[ Event  \"Spaced\" ] $H",
        "[FEN 6k1/8/5K2/8/8/8/8/R7 w - - 0 1]\n",
        "[FEN “6k1/8/5K2/8/8/8/8/R7 w - - 0 1”]\n\n",
        "$H{A tag looks so:\n[Event \"Club\"]\n} ",
    ] {
        assert_eq!(
            get_annotations(&(header.replace("$H", HEADER) + "1. Rh1 *")),
            expected,
            "{header}"
        );
    }
}

#[test]
fn accepts_bare_movetext() {
    for file in
        ["1. e4 *\n\nd4 d5 *\n", "1. e4 e5\n\n\n1. d4 d5\n", "[Event \"?\"]\n\n1. e4\n\n1. d4 *\n"]
    {
        assert_eq!(run_annotate(file), file);
        assert_contains(
            &run_binary(&["annotate"], format!("{file}\n{HEADER}1. Ra9")).stderr,
            "1 of 3 games",
        );
    }
    assert_eq!(get_annotations(&format!("{HEADER}1. Rh1\n\n\n1. e4 e5 *")).len(), 1);
}

#[test]
fn reads_lichess_exports() {
    let castles = get_annotations(
        "[Variant \"From Position\"]\n[FEN \"4k3/8/8/8/8/8/8/R2K4 w Q - 0 1\"]\n\n1. O-O-O Ke7 *",
    );
    assert_eq!(castles.len(), 2);
    for file in [
        "[FEN \"8/8/8/8/8/8/8/8 w - - 0 1\"]\n\n{Intro} *\n",
        "[Variant \"From Position\"]\n[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/QNBQKBNR w Kkq - 0 1\"]\n\n1. e4 e5 *\n",
        "[Event \"?\"]\n[Variant \"Crazyhouse\"]\n\n1. N@f3 *\n",
        "",
    ] {
        assert_eq!(run_annotate(file), file);
    }
}

#[test]
fn preserves_variations_null_moves_and_escapes() {
    let game = "[Variant \"From Position\"]\n[FEN \"8/8/8/4k3/8/8/7r/4K2R w Kq - 0 40\"]\n\n\
        { [%csl Ga1] } 40.Rxh2!? $14 { [%clk 0:01:00]\n\n[%eval #12] } ( 40. 0-0 Rh1+ ( 40... Z0 41. Kxh2 ) ) 40...Kd4 ; why (not)\n\n\
        %private\n41. Rh2-h4+! $1 +- (41. Rh3 {kept} Ke4) 41... Kd3 1-0 {after}\n";
    assert_eq!(get_annotations(game).len(), 5);
    let output = normalize_whitespace(&run_annotate(game));
    for expected in [
        "{why (not) -- [%eval",
        "Rh2-h4+! $1 +- {",
        "{kept -- [%eval",
        "Ke4 {[%eval",
        "Kd3 {[%eval",
    ] {
        assert_contains(&output, expected);
    }
}

#[test]
fn normalizes_line_endings_and_encodings() {
    let expected = run_annotate(SAMPLE_GAMES);
    assert_eq!(run_annotate(SAMPLE_GAMES.replace('\n', "\r\n")), expected);
    assert_eq!(run_annotate(SAMPLE_GAMES.replace('\n', "\r")), expected);
    assert_eq!(run_annotate(SAMPLE_GAMES.replace("[Event", "\u{feff}[Event")), expected);
    assert_eq!(run_annotate(SAMPLE_GAMES.trim_end()), expected);
    let utf16: Vec<u8> =
        format!("\u{feff}{SAMPLE_GAMES}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run_annotate(&utf16), expected);
    assert_eq!(get_stdout(&["annotate", "--encoding", "utf-16le"], &utf16[2..]), expected);
    assert_contains(
        &run_binary(&["annotate"], &utf16[2..]).stderr,
        "UTF-16 with no byte-order mark",
    );
}

#[test]
fn accepts_result_without_leading_space() {
    for last in ["Rh8#", "Rh8", "h1h8", "♖h8+"] {
        for result in ["1-0", "0-1", "1/2-1/2", "½–½", "0.5-0.5"] {
            let game =
                |separator| format!("{HEADER}1. Rh1 Kf8 2. {last}{separator}{result}\n\n1. e4 *\n");
            assert_eq!(run_annotate(game("")), run_annotate(game(" ")));
        }
    }
}

#[test]
fn distinguishes_castling_from_double_forfeit() {
    let header = "[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"]\n\n";
    assert_eq!(get_annotations(&format!("{header}1. 0-0")).len(), 1);
    for moves in ["1. Rh1 Kf8 2. 0-0 1-0", "1. 0-0 Kf8"] {
        assert_contains(
            &run_binary(&["annotate"], format!("{HEADER}{moves}")).stderr,
            "'0-0' at move",
        );
    }
}

#[test]
fn decodes_player_names_to_utf8() {
    let game =
        |name: &[u8]| [b"[White \"", name, b"\"]\n", HEADER.as_bytes(), b"1. Rh4 Kz9 *\n"].concat();
    for (encoded_name, options, name) in [
        (&b"Mu\xf1oz"[..], &[][..], "Muñoz"),
        (b"\x84Spa\xdf\x93 \xabOL\xc9\xbb", &[], "„Spaß“ «OLÉ»"),
        ("Белые".as_bytes(), &["--encoding", "windows-1251"], "Белые"),
        (b"\x91\xe5\x8eR\x8dN\x90\xb0", &["--encoding", "shift_jis"], "大山康晴"),
        (b"\xd2\xe0\xeb\xfc", &["--encoding", "windows-1251"], "Таль"),
    ] {
        let result =
            run_binary(&[&["annotate", "--lang", "es"], options].concat(), game(encoded_name));
        assert_contains(&result.stderr, &format!("'{name}'"));
        assert_contains(
            str::from_utf8(&result.stdout_bytes).unwrap(),
            &format!("[White \"{name}\"]"),
        );
    }
    let latin1 = [b"[White \"Mu\xf1oz\"]\n", HEADER.as_bytes(), b"1.\xa0Ra2 *\n"].concat();
    let spanish = get_stdout(&["annotate", "--lang", "es"], latin1);
    assert!(spanish.contains("Muñoz") && spanish.contains("según"), "{spanish}");
}

#[test]
fn selects_encoding_per_game() {
    let (russian, utf8) = (&b"[White \"\xc1\xe5\xeb\xfb\xe5\"] *\n"[..], "[White \"Белые\"] *\n");
    let file = [b"\xef\xbb\xbf", utf8.as_bytes(), russian, utf8.as_bytes(), russian].concat();
    let default_result = run_binary(&["annotate"], &file);
    assert_eq!(default_result.stdout, format!("{utf8}[White \"Áåëûå\"] *\n").repeat(2));
    assert!(default_result.success && default_result.stderr.lines().count() == 1);
    assert!(
        default_result.stderr.contains("windows-1252")
            && default_result.stderr.contains("--encoding")
    );
    let explicit_result = run_binary(&["annotate", "--encoding", "windows-1251"], &file);
    assert_eq!((explicit_result.stdout, explicit_result.stderr), (utf8.repeat(4), String::new()));
}

#[test]
fn decodes_once_when_game_boundary_moves() {
    let file = b"1.\xa0e4 {\xe9}\ne5 {\xe9} \xbd-\xbd\nd4 {\xe9} *\n";
    assert_eq!(run_annotate(file), "1.\u{a0}e4 {é}\ne5 {é} ½-½\nd4 {é} *\n");
    assert_eq!(get_stdout(&["annotate", "--json"], file).lines().count(), 2);
}

#[test]
fn reads_games_across_buffer_boundaries() {
    let game = format!("{HEADER}1. Rh1 {{x\n[Event \"é\"]\n}} Kf8 *\n\n");
    for line_ending in ["\n", "\r\n", "\r"] {
        assert_eq!(
            run_annotate(game.replace('\n', line_ending).repeat(9000)),
            run_annotate(&game).repeat(9000)
        );
    }
    let latin_1: Vec<u8> = game.chars().map(|c| u8::try_from(c).unwrap()).collect();
    assert_eq!(run_annotate(latin_1.repeat(9000)), run_annotate(&game).repeat(9000));
}

#[test]
fn splits_single_line_database() {
    let result = run_binary(&["annotate"], "1. e4 * ".repeat(300_000));
    assert!(result.success && result.stderr.ends_with("300000 games in all\n"));
}

#[test]
fn line_may_exceed_game_size_limit() {
    let line = format!("[Event \"?\"] 1. e4 {{{}}} * ", "ñ ".repeat(1000)).repeat(6000);
    let result = run_binary(&["annotate"], &line);
    assert!(line.len() > 16 << 20 && result.stdout == line + "\n");
    assert!(result.success && result.stderr.ends_with("6000 games in all\n"));
}

#[test]
fn escapes_text_outside_games() {
    let first = run_binary(
        &["annotate"],
        format!("1. Introduction\nMy games (2022) {{draft\n\n{SAMPLE_GAMES}"),
    );
    assert_eq!(
        first.stdout,
        format!("% 1. Introduction\n% My games (2022) {{draft\n\n{}", run_annotate(SAMPLE_GAMES))
    );
    assert!(
        first.success
            && first.stderr.starts_with("line 1: '1. Introduction' is not a tag or a move")
    );
    let between = run_binary(&["annotate"], "Two openings\n1. e4 * and\n1. d4 *\n");
    assert_eq!(between.stdout, "% Two openings\n1. e4 * \n% and\n1. d4 *\n");
    assert_eq!(between.stderr.lines().count(), 2);
}

#[test]
fn annotates_up_to_invalid_move() {
    let annotate_invalid = |moves| {
        let result = run_binary(&["annotate"], format!("{HEADER}{moves}"));
        assert!(!result.success && result.stderr.contains(" at move "), "{}", result.stderr);
        normalize_whitespace(&result.stdout)
    };
    let annotate_valid = |moves| normalize_whitespace(&run_annotate(format!("{HEADER}{moves}")));
    let mate = annotate_valid("1. Rh1 Kf8 2. Rh8# 1-0");
    assert_eq!(
        annotate_invalid("1. Rh1 Kf8 2. Rh8# Ke5 1-0"),
        mate.replace("} 1-0", "} 2... Ke5 1-0")
    );
    let truncated = annotate_invalid("1. Rh1 Kf8 2. Rb2 Ke8 *");
    assert!(
        truncated.ends_with("} 2. Rb2 Ke8 *") && truncated.matches('{').count() == 2,
        "{truncated}"
    );
    assert_eq!(
        annotate_invalid("1. Rh1 (1. Ra2 Ke5 2. Ra3 (2. Ra4)) Kf8 2. Rh8# 1-0"),
        annotate_valid("1. Rh1 (1. Ra2 ) Kf8 2. Rh8# 1-0")
            .replace(" ) ", " 1... Ke5 2. Ra3 (2. Ra4)) ")
    );
    assert_contains(&annotate_invalid("1. Rb2 (1. Rh1) *"), "1. Rb2 (1. Rh1 {");
}

#[test]
fn skips_moves_with_foreign_king_letter() {
    let spanish = make_pgn("8/8/8/4k3/8/8/8/R3K3", "1. Rd1 Re4 2. Th1");
    assert_eq!(run_binary(&["annotate"], &spanish).stdout, spanish);
    let typo = run_binary(&["annotate"], format!("{HEADER}1. Rh1 Kf8 2. Th8# *"));
    assert_eq!((typo.success, typo.stdout.matches('{').count()), (false, 2));
}

#[test]
fn reports_and_copies_malformed_game() {
    let centre = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1";
    let extract_tokens = |game: &str| strip_annotations(format!("{game}}}").as_bytes());
    for (broken, line, cause) in [
        (make_pgn(centre, "1. Ra2 Ke4\n2. Rb3"), 5, "'Rb3' at move 2 is illegal"),
        (make_pgn(centre, "1. ♖b2"), 4, "'♖b2' at move 1 is illegal"),
        (make_pgn(centre, "1. Ra2 Kz9"), 4, "'Kz9' at move 1 is not a move"),
        (make_pgn("4k3/8/8/8/8/8/4K3/R6R", "1. Rd1"), 4, "'Rd1' at move 1 is ambiguous"),
        (make_pgn(centre, "1. Rd1 Re4\n2. Th1"), 5, "'Th1' has a piece letter of another language"),
        (make_pgn(centre, "1. Rd1 Re4"), 4, "'Re4' has a piece letter of another language"),
        (make_pgn(centre, "1. Ra2 {never closed"), 4, "'{' is never closed"),
        (make_pgn(centre, "1. Ra2 (1. Ra3\nKe4"), 4, "'(' is never closed"),
        (make_pgn(centre, "1. Ra2 )"), 4, "')' closes no variation"),
        (make_pgn(centre, &format!("1. Ra2 {}", "(".repeat(1001))), 4, "nested over 1000 deep"),
        (make_pgn("8/8/8", "1. Ra2"), 2, "'8/8/8' is not a FEN"),
        ("[White \"José\"]\n\n1. e5 *\n".into(), 3, "'José' against '?'"),
    ] {
        let result = run_binary(&["annotate"], format!("{broken}{SAMPLE_GAMES}"));
        let copy = result.stdout.strip_suffix(&run_annotate(SAMPLE_GAMES)).unwrap();
        assert_eq!((result.success, extract_tokens(copy)), (false, extract_tokens(&broken)));
        assert_contains(&result.stderr, &format!("game 1 at line {line},"));
        assert_contains(&result.stderr, cause);
        assert_contains(&result.stderr, "1 of 3 games could not be read whole");
    }
}

#[test]
fn rejects_non_pgn_and_oversized_input() {
    for (input, cause) in [
        (b"Dear diary".into(), "no PGN game"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".into(), "it is binary"),
        (
            format!("1. e4 *\n\n{}", make_pgn("", &"{}".repeat(9 << 20))).into_bytes(),
            "reading stopped at line 3, where a game is larger than 16 MiB",
        ),
    ] {
        let result = run_binary(&["annotate"], input);
        assert!(!result.success);
        assert_contains(&result.stderr, cause);
    }
}

#[test]
fn reports_progress_for_large_file() {
    assert_contains(
        &run_binary(&["annotate"], "1. e4 *\n".repeat(5001)).stderr,
        "5000 games\n5001 games in all",
    );
}

#[test]
fn accepts_null_move_spellings() {
    let annotate =
        |null_move| annotate_moves(CENTRE_FEN, &format!("1. Ra2 (1. {null_move} Kd5) 1... Kd5"));
    for null_move in ["---", "@@@@", "0000", "Z0"] {
        assert_eq!(annotate(null_move), annotate("--").replace("--", null_move));
    }
}

#[test]
fn forced_variation_continues_line() {
    let annotate = |moves: &str| get_annotations(&make_pgn(CENTRE_FEN, moves));
    let main_line = annotate("1. Ra2 Kd5 2. Ra3 Kd4 3. Ra1");
    assert_eq!(annotate("1. Ra2 Kd5 (2. Ra3 Kd4)")[2..], main_line[2..4]);
    assert_eq!(annotate("1. Ra2 ({why} 1... Kd5 2. Ra3)")[1..], main_line[1..3]);
    // A number with the wrong dots still names an alternative.
    assert_eq!(
        annotate("1. Ra2 (1... Ra3) Kd5 (1. Kd4)"),
        annotate("1. Ra2 (1. Ra3) Kd5 (1... Kd4)")
    );
}

#[test]
fn repeated_fen_tag_starts_game() {
    let (first, second) = (format!("[FEN \"{CENTRE_FEN}\"]\n"), format!("{HEADER}1. Rh1 *\n"));
    for (before, after) in [("", ""), ("\n", ""), ("[SetUp \"1\"]\n\n", "[White \"Ana\"]\n")] {
        let annotated = run_annotate(format!("{first}{before}{after}{second}"));
        assert_eq!(
            annotated,
            format!("{first}{before}{}", run_annotate(format!("{after}{second}")))
        );
        assert_eq!(run_annotate(&annotated), annotated);
        assert_eq!(get_stdout(&["annotate", "--json"], annotated).lines().count(), 2);
    }
    let duplicate = format!("{}\n{second}", HEADER.trim());
    assert_eq!(get_stdout(&["annotate", "--json"], duplicate).lines().count(), 1);
}

#[test]
fn reads_chess_variants_and_names_others() {
    let make_game = |variant| format!("[Variant \"{variant}\"]\n{HEADER}1. Rh1 *\n");
    for variant in
        ["Classical", "wild/0", "Odds chess", "Standard Chess", "Chess 960", "From_Position"]
    {
        assert_eq!(get_annotations(&make_game(variant)).len(), 1, "{variant}");
    }
    for variant in ["Atomic", "wild/17", "King of the Hill"] {
        let result = run_binary(&["annotate"], make_game(variant));
        assert_eq!((result.success, result.stdout), (true, make_game(variant)));
        assert_contains(&result.stderr, &format!("the variant '{variant}'"));
    }
}

#[test]
fn outside_text_does_not_select_encoding() {
    let game = |name: &[u8]| [b"[White \"", name, b"\"]\n$M\n1. e4 *\n"].concat();
    for (name, club) in
        [("Muñoz".as_bytes(), &b"Espa\xf1a"[..]), (b"Mu\xf1oz", "España".as_bytes())]
    {
        for (template, middle) in [
            ("% $C\n$G", ""),
            ("$G% $C\n", ""),
            ("; $C\n$G", ""),
            ("$G; $C\n", ""),
            ("$G\n{$C}\n", ""),
            ("$G", "% $C\n"),
        ] {
            let fill = |name, club| {
                template
                    .as_bytes()
                    .replace("$G", game(name))
                    .replace("$M", middle)
                    .replace("$C", club)
            };
            assert_eq!(
                run_annotate(fill(name, club)).as_bytes(),
                fill("Muñoz".as_bytes(), "España".as_bytes())
            );
        }
    }
}

#[test]
fn code_page_comment_may_resemble_utf8() {
    let annotated = run_annotate(b"[White \"M\xfcller\"]\n\n1. e4 {Spa\xdf\x85} *\n");
    assert_eq!(annotated, "[White \"Müller\"]\n\n1. e4 {Spaß…} *\n");
}

#[test]
fn warns_of_replaced_bytes_and_empty_input() {
    let result = run_binary(&["annotate", "--encoding=utf-8"], b"1. e4 {Mu\xf1oz} *\n");
    assert_contains(&result.stderr, "not valid UTF-8, and were replaced with U+FFFD");
    for input in ["", " \r\n"] {
        assert_contains(&run_binary(&["annotate"], input).stderr, "the input is empty");
    }
}

#[test]
fn copies_game_past_limit_and_continues() {
    let shuffle = |plies: usize| make_pgn(CENTRE_FEN, &"Ra2 Kd5 Ra1 Ke5\n".repeat(plies / 4));
    let without_draw_rule = |plies| format!("[AjedrecistaFiftyMoves \"off\"]\n{}", shuffle(plies));
    for (game, cause) in [
        (shuffle(100_004), "over 100,000 half-moves"),
        (without_draw_rule(1004), "over 1,000 half-moves"),
        (
            make_pgn(CENTRE_FEN, &format!("1. Ra2 {}", "()".repeat(500_000))),
            "over 999,999 moves, comments and brackets",
        ),
    ] {
        let result = run_binary(&["annotate"], format!("{game}{SAMPLE_GAMES}"));
        assert_eq!((result.success, result.stdout), (false, game + &run_annotate(SAMPLE_GAMES)));
        assert_contains(&result.stderr, cause);
    }
    assert_eq!(run_annotate(without_draw_rule(1000)).matches('{').count(), 1000);
}

#[cfg(target_os = "linux")]
#[test]
fn largest_games_fit_memory_cap() {
    use crate::support::{BINARY, TIMEOUT};
    let shuffle =
        |plies: usize| make_pgn(CENTRE_FEN, &"Ra2 {note: x} Kd5 Ra1 Ke5\n".repeat(plies / 4));
    for (game, status, comment_count) in [
        (shuffle(100_000), 0, 100_000),
        (shuffle(2_000_000), 1, 500_000),
        (format!("1. e4 {}", "(".repeat(20 << 20)), 1, 0),
    ] {
        let mut command = assert_cmd::Command::new("bash");
        command.args(["-c", "ulimit -v 500000; exec \"$0\" annotate", BINARY]).timeout(TIMEOUT);
        let output = command.write_stdin(game).output().unwrap();
        assert_eq!(
            (output.status.code(), output.stdout.find_iter("{").count()),
            (Some(status), comment_count)
        );
    }
}
