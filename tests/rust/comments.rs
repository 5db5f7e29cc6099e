//! Reannotation leaves one verdict per move and preserves user comments.

use std::fs;

use ajedrecista::i18n::Language;
use ajedrecista::pgn::{AnnotateOptions, Annotator, Entry, ReviewedMove, Scoresheet};
use ajedrecista::{Engine, Strategy};
use proptest::collection::vec;
use proptest::prelude::{any, prop_assert, prop_assert_eq, proptest};
use proptest::sample::select;

use crate::annotate::{annotate_moves, annotate_with_options, make_pgn, run_annotate};
use crate::reading::HEADER;
use crate::support::{
    CENTRE_FEN, SAMPLE_GAMES, assert_contains, build_proptest_config, format_pgn,
    generate_repetition_game, get_stdout, normalize_whitespace, run_binary,
};

fn annotate_with_args(options: &[&str], file: impl AsRef<[u8]>) -> String {
    get_stdout(&[&["annotate"], options].concat(), file)
}

fn get_saved_pgn(arguments: &[&str], input: &str) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    get_stdout(&[arguments, &["--pgn", file.path().to_str().unwrap()]].concat(), input);
    fs::read_to_string(&file).unwrap()
}

/// Drops the `Ajedrecista*` tags, as a Lichess study export does.
fn strip_custom_tags(file: &str) -> String {
    file.split_inclusive('\n').filter(|line| !line.starts_with("[Ajedrecista")).collect()
}

fn list_option_combinations() -> Vec<AnnotateOptions> {
    let make_options = |strategy, language| AnnotateOptions {
        strategy: Some(strategy),
        language,
        ..AnnotateOptions::default()
    };
    Strategy::ALL
        .iter()
        .flat_map(|&strategy| Language::ALL.map(|language| make_options(strategy, language)))
        .collect()
}

const USER_COMMENTS: [&str; 8] = [
    "",
    "{+M3/1 0.1s}",
    "{My plan.}",
    "{Black has no defence: the king is stuck}",
    "{Remember rule 1: the rook must be safe}",
    "{summary: dull; so I think no win is left}",
    "{[%clk 0:01:00]} {¡olé!}",
    "{Nice;}",
];

/// Pieces of user text, many of which resemble parts of an annotation.
const FRAGMENTS: [&str; 24] = [
    " ",
    " ",
    "\n",
    ";",
    ".",
    ",",
    "\"",
    "?",
    "-",
    " -- ",
    "ers",
    "or Kd2",
    "¡olé!",
    "(1)",
    "[x]",
    "[%cal Ga1a2]",
    "rule 1: ",
    "off-list:",
    "summary: ",
    ", judged by Box",
    "Kb6 is faster",
    "perfect play",
    "no win is left",
    "checkmate",
];

proptest! {
    #![proptest_config(build_proptest_config(300))]

    #[test]
    fn reannotation_keeps_every_user_character(
        seed in any::<u64>(),
        [first, second] in [select(list_option_combinations()), select(list_option_combinations())],
        [before, after] in [vec(select(&FRAGMENTS[..]), 0..4), vec(select(&FRAGMENTS[..]), 0..3)],
    ) {
        let game = format_pgn(&generate_repetition_game(&mut fastrand::Rng::with_seed(seed), 0, 4));
        // The word keeps a random `--` from being the separator.
        let (before, after) = (before.concat().replace("--", "-- so"), after.concat());
        let annotated = annotate_with_options(first, &game);
        let edited = annotated.replace('{', &format!("{{{before}")).replace('}', &format!("{after}}}"));
        let reannotated = annotate_with_options(second, &edited);
        prop_assert_eq!(&annotate_with_options(second, &reannotated), &reannotated);

        let get_comments = |pgn: &str| -> Vec<String> {
            pgn.split(['{', '}']).skip(1).step_by(2).map(|comment| comment.split_whitespace().collect()).collect()
        };
        let is_ours_last = after.replace("[%cal Ga1a2]", "").trim().is_empty();
        let [before, after] = [before, after].map(|text| text.split_whitespace().collect::<String>());
        for (old, new) in get_comments(&edited).iter().zip(get_comments(&reannotated)) {
            let is_replaced = is_ours_last && new.starts_with(&before) && new[before.len()..].contains(&after);
            prop_assert!(new.starts_with(old.as_str()) || is_replaced, "{old} became {new}");
        }
    }

    #[test]
    fn reannotation_matches_single_annotation(
        seed in any::<u64>(),
        clock in select(&[0, 0, 90, 146][..]),
        [first, second] in [select(list_option_combinations()), select(list_option_combinations())],
        keeps_tags in any::<bool>(),
    ) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let plain = format_pgn(&generate_repetition_game(&mut rng, clock, 8));
        let (tags, moves) = plain.split_once("\n\n").unwrap();
        let commented_moves = moves.split(' ').map(|word| {
            let user_comment = if word.ends_with(['.', '\n']) { "" } else { rng.choice(USER_COMMENTS).unwrap() };
            format!("{word} {user_comment} ")
        });
        let game = format!("{tags}\n\n{}", commented_moves.collect::<String>());
        let annotated = annotate_with_options(first, &game);
        let annotated = if keeps_tags { annotated } else { strip_custom_tags(&annotated) };
        let [reannotated, expected] = [annotated, game].map(|pgn| annotate_with_options(second, &pgn));
        if first.strategy == second.strategy {
            prop_assert_eq!(&reannotated, &expected);
        }
        // A mark is never removed, so those of the first strategy stay.
        let remove_marks = |pgn: &str| normalize_whitespace(pgn).replace(" $2", "").replace(" $6", "");
        prop_assert_eq!(remove_marks(&reannotated), remove_marks(&expected));
    }
}

#[test]
fn keeps_user_comment_before_annotation() {
    let stalemate = |user_comment| {
        normalize_whitespace(&run_annotate(make_pgn(
            "k7/7R/2K5/8/8/8/8/8",
            &format!("1. Rb7 {user_comment}"),
        )))
    };
    let annotation = stalemate("").split_once('{').unwrap().1.to_owned();
    for user_comment in
        USER_COMMENTS[1..7].iter().copied().chain(["; to the line's end\n", "{[%aj} {} {[%ajar]}"])
    {
        let words =
            normalize_whitespace(&user_comment.trim_start_matches(';').replace(['{', '}'], " "));
        assert_eq!(
            stalemate(user_comment).split_once('{').unwrap().1,
            format!("{words} -- {annotation}")
        );
    }
    assert_eq!(stalemate("{[%clk 0:01:00]}"), stalemate("").replace('{', "{[%clk 0:01:00] "));
    for comment in ["; a smile :}\n", "{outer {inner} rest}", "{a {b} and {c {d}} e}"] {
        assert_contains(&stalemate(comment), &format!("Torres}} {} *", comment.trim()));
    }
}

#[test]
fn uses_recorded_strategy_unless_overridden() {
    let lesson = get_saved_pgn(&["practice", "--fen", CENTRE_FEN], "Ra4\n");
    assert_contains(&lesson, "[AjedrecistaStrategy \"Box\"]");
    assert_eq!(run_annotate(&lesson), lesson);
    for strategy in Strategy::ALL.map(Strategy::name) {
        let annotated = get_saved_pgn(&["annotate", "--strategy", strategy], &lesson);
        assert_contains(&annotated, &format!("[AjedrecistaStrategy \"{strategy}\"]"));
        assert_contains(
            &normalize_whitespace(&annotated),
            &format!("fastest, judged by {strategy}}}"),
        );
        assert_eq!([annotated.matches("Strategy").count(), annotated.matches('{').count()], [1, 2]);
        assert_eq!(run_annotate(&annotated), annotated);
    }
}

#[test]
fn recovers_dropped_tags_from_summary() {
    let export_1912_game =
        |language| Scoresheet::from_1912_game(&mut Engine::new(), language).export("?", 0);
    let custom_list_args = ["play", "--strategy", "Strict", "--rules", "shrink gather"];
    for (saved, language) in [
        (annotate_with_args(&["--strategy", "Box"], SAMPLE_GAMES), "en"),
        (get_saved_pgn(&custom_list_args, "d2\n"), "en"),
        (get_saved_pgn(&[&custom_list_args[..], &["--lang", "es"]].concat(), "d2\n"), "es"),
        (export_1912_game(Language::English), "en"),
        (export_1912_game(Language::Spanish), "es"),
    ] {
        let reannotated = annotate_with_args(&["--lang", language], strip_custom_tags(&saved));
        assert_eq!(strip_custom_tags(&reannotated), strip_custom_tags(&saved));
        let is_attempt_tag = |line: &str| line.contains("Help \"") || line.contains("Task \"");
        assert!(
            saved.lines().all(|line| reannotated.contains(line) || is_attempt_tag(line)),
            "{reannotated}"
        );
    }
}

#[test]
fn warns_about_invalid_custom_tag() {
    for (tag, cause, outcome) in [
        ("[AjedrecistaRules \"1 2 3 4\"]", "'4'", "ignored"),
        ("[AjedrecistaStrategy \"Bratko\"]", "no such strategy", "replaced"),
    ] {
        let result = run_binary(&["annotate"], format!("{tag}\n{HEADER}1. Rh1 *"));
        assert!(
            result.success && result.stderr.starts_with("game 1 at line 1, "),
            "{}",
            result.stderr
        );
        assert_contains(&result.stderr, &format!("{tag}' is {outcome}"));
        assert_eq!(result.stdout.contains(tag), outcome == "ignored");
        assert_contains(&result.stderr, cause);
        assert_contains(&normalize_whitespace(&result.stdout), "judged by Torres}");
    }
}

#[test]
fn moves_summary_to_main_line_end() {
    let short = run_annotate(format!("{HEADER}1. Rh1 *"));
    let (_, moves) = short.split_once("\n\n").unwrap();
    for template in ["$M Kf8 2. Rh8# *", "1. Ra2 ($M) *"] {
        let game = |first: &str| format!("{HEADER}{}", template.replace("$M", first));
        assert_eq!(
            run_annotate(game(moves.trim_end_matches("\n*\n"))),
            run_annotate(game("1. Rh1"))
        );
    }
}

#[test]
fn reannotation_preserves_guesses() {
    let lesson = get_saved_pgn(&["play", "--side", "rook", "--fen", CENTRE_FEN], "Ra2\n");
    assert_eq!(run_annotate(&lesson), lesson);
    let reannotated = normalize_whitespace(&annotate_with_args(&["--lang", "es"], lesson));
    assert_contains(&reannotated, "{guess: Ra2, ");
    assert!(reannotated.contains("score: ") && !reannotated.contains("rule "), "{reannotated}");
}

#[test]
fn finds_annotations_despite_reformatting() {
    let reannotate = |moves: &str| {
        normalize_whitespace(&annotate_with_args(&["--lang", "es"], format!("{HEADER}{moves}")))
    };
    for strategy in Strategy::ALL.map(Strategy::name) {
        let annotated =
            annotate_with_args(&["--strategy", strategy], format!("{HEADER}1. Rh1 Kf8 2. Rh8# *"));
        let moves = normalize_whitespace(annotated.split_once("\n\n").unwrap().1);
        let annotate_clean = |moves: &str| {
            normalize_whitespace(&annotate_with_args(
                &["--lang", "es", "--strategy", strategy],
                format!("{HEADER}{moves}"),
            ))
        };
        assert_eq!(reannotate(&moves.replace(' ', "\n")), annotate_clean("1. Rh1 Kf8 2. Rh8# *"));
        assert_eq!(
            reannotate(&moves.replace(' ', " \u{a0}")),
            annotate_clean("1. Rh1 Kf8 2. Rh8# *")
        );
        assert_eq!(
            reannotate(&moves.replace('{', "{See me; -- ").replace('}', "[%clk 0:01:00]}")),
            annotate_clean(
                &"1. Rh1 $C Kf8 $C 2. Rh8# $C *".replace("$C", "{See me; [%clk 0:01:00]}")
            )
        );
    }
}

#[test]
fn preserves_edited_annotations() {
    let annotated = annotate_moves(CENTRE_FEN, "1. Rb1 Kd5 2. Rc1");
    let comments: Vec<&str> = annotated.split(['{', '}']).skip(1).step_by(2).collect();
    for original in &comments {
        let (eval, verdict) = original.split_at(original.find(']').unwrap() + 2);
        for edited in [
            format!("{original} or Kd2"),
            format!("{original}ers"),
            format!("{original}."),
            format!("{eval}It says \"{verdict}\", but why?"),
            format!("{eval}un{verdict}"),
            original.replacen(": ", " says: ", 1),
        ] {
            let reannotated =
                annotate_moves(CENTRE_FEN, annotated.replace(original, &edited).trim_suffix('*'));
            assert_eq!(reannotated, annotated.replace(original, &format!("{edited} -- {verdict}")));
        }
    }
}

#[test]
fn keeps_user_punctuation() {
    let annotated = annotate_moves(CENTRE_FEN, "1. Ra2");
    let (_, annotation) = annotated.trim_suffix(" *").split_once('{').unwrap();
    let (eval, verdict) = annotation.split_at(annotation.find(']').unwrap() + 2);
    for user_text in ["Good move;", "See me; -", "Dashes --", "Why?"] {
        for comment in [
            format!("{{{user_text}}}"),
            format!("{{{user_text} {verdict}"),
            format!("{{{user_text} -- {annotation}"),
        ] {
            // Without the separator, a user's own dashes would be taken for it.
            if !comment.ends_with(&format!("Dashes -- {verdict}")) {
                assert_eq!(
                    annotate_moves(CENTRE_FEN, &format!("1. Ra2 {comment}")),
                    format!("1. Ra2 {{{user_text} -- {eval}{verdict} *")
                );
            }
        }
    }
}

#[test]
fn user_text_cannot_choose_strategy() {
    for comment in [
        "Tip: slow, judged by Perfect play",
        "It is very slow, judged by Perfect",
        "summary: mate in 1 move, judged by Box",
    ] {
        let annotated = normalize_whitespace(&run_annotate(make_pgn(
            CENTRE_FEN,
            &format!("1. Ra4 {{{comment}}}"),
        )));
        assert_contains(&annotated, "[AjedrecistaStrategy \"Torres\"]");
        assert_contains(&annotated, &format!("{{{comment} -- "));
    }
}

#[test]
fn migrates_fourth_release_annotations() {
    let saved = include_str!("../data/saved-by-0.4.0.pgn");
    for file in [saved, &strip_custom_tags(saved)] {
        let annotated = annotate_with_args(&["--lang", "es"], file);
        assert_eq!(annotated.matches("Strategy").count(), saved.matches("Strategy").count());
        assert!(
            saved
                .lines()
                .filter(|line| line.contains("Strategy"))
                .all(|tag| annotated.contains(tag))
        );
        let annotated = normalize_whitespace(&annotated);
        let comments = annotated.split('{').skip(1);
        let user_texts: Vec<&str> =
            comments.filter_map(|comment| Some(comment.split_once(" -- ")?.0)).collect();
        let guesses = ["guess: Rg7, right.", "guess: Rg1, wrong.", "score: 1 of 2 right."];
        assert_eq!(
            user_texts,
            [&guesses[..], &["My plan", "Why? [%clk 0:01:00]", "My plan", "Why? [%clk 0:01:00]"]]
                .concat()
        );
        assert!(["rule ", "the ", "summary"].iter().all(|old| !annotated.contains(old)));
        assert_eq!(annotated.matches('{').count(), saved.matches('{').count());
    }
}

#[test]
fn migrates_third_release_annotations() {
    let saved = include_str!("../data/saved-by-0.3.0.pgn");
    let leading_checksums = saved.replace("{off-list", "{[%aj 83,fa9355e8] off-list");
    let joined = saved.replace("} {", "");
    for file in [saved, &leading_checksums, &joined, &strip_custom_tags(saved)] {
        let annotated = annotate_with_args(&["--strategy", "Complete", "--lang", "es"], file);
        let annotated = normalize_whitespace(&annotated);
        let comments = annotated.split('{').skip(1);
        let user_comments: Vec<&str> =
            comments.filter_map(|comment| Some(comment.split_once(" -- ")?.0)).collect();
        let guesses = ["guess: Rg7, right", "guess: Rg1, wrong", "score: 1 of 2 right"];
        assert_eq!(user_comments, [&guesses[..], &["My plan"; 2]].concat());
        assert!(["[%aj", "rule ", "the ", "summary"].iter().all(|old| !annotated.contains(old)));
        assert_eq!(annotated.matches('{').count(), 4 + 6 + 6);
    }
}

#[test]
fn migrates_fourth_release_verdict_past_fifty_moves() {
    let fen = "6k1/8/6K1/8/8/8/8/R7 w - - 100 80";
    for (played, comment) in [
        (
            "Ra8#",
            "off-list: checkmate. summary: mate in 1 move, no forced mate, 1 of 1 fastest, judged by Torres",
        ),
        (
            "Ra2",
            "rule 2: the rook is more than one rank from the black king, so the rook advances to a2; no win is left; it misses Ra8, which is mate in one. summary: no mate after 1 move, no forced mate, 0 of 1 fastest, judged by Torres",
        ),
    ] {
        assert_eq!(
            annotate_moves(fen, &format!("80. {played} {{{comment}}}")),
            annotate_moves(fen, &format!("80. {played}"))
        );
    }
}

/// Asserts that annotating `saved` keeps all its text, `decoded`, but for verdicts in today's wording.
fn assert_opens_whole(saved: &[u8], decoded: &str, current_wordings: &[&str]) {
    let split_words = |text: &str| -> Vec<String> {
        text.replace(['{', '}'], " ").split_whitespace().map(String::from).collect()
    };
    let mut expected = normalize_whitespace(decoded);
    for wording in current_wordings {
        assert_contains(&expected, wording);
    }
    expected = expected
        .split_inclusive(['{', '}'])
        .filter(|part| !current_wordings.iter().any(|wording| part.starts_with(wording)))
        .collect();
    for options in [&[][..], &["--lang", "es"], &["--strategy", "Perfect"]] {
        let annotated = annotate_with_args(options, saved);
        assert_eq!(annotate_with_args(options, &annotated), annotated);
        let annotated = normalize_whitespace(&strip_custom_tags(&annotated));
        let mut parts: Vec<&str> = annotated.split(['{', '}']).collect();
        for comment in parts.iter_mut().skip(1).step_by(2) {
            *comment = comment.split_once(" -- ").map_or("", |(user_text, _)| user_text);
        }
        let mut kept = split_words(&parts.join(" "));
        let mut expected = split_words(&expected);
        for words in [&mut kept, &mut expected] {
            words.retain(|word| !word.ends_with("...") && !["$2", "$6"].contains(&word.as_str()));
        }
        assert_eq!(kept, expected);
    }
}

#[test]
fn opens_first_release_file_whole() {
    let saved = include_str!("../data/saved-by-0.1.0.pgn");
    assert_opens_whole(saved.as_bytes(), saved, &["defence: "]);
}

/// The file has padding in place of a removed game, and a name in Latin-1 beside Spanish in UTF-8.
#[test]
fn opens_second_release_file_whole() {
    let saved = include_bytes!("../data/saved-by-0.2.0.pgn");
    let decoded = String::from_utf8_lossy(saved).replace('\u{fffd}', "ñ");
    let spanish_defence = "defensa: el rey va a a7";
    assert_opens_whole(saved, &decoded, &["defence: ", "summary: mate in 5", spanish_defence]);
    assert_eq!(annotate_with_args(&["--json"], saved).matches("\"fen\"").count(), 4);
}

#[test]
fn perfect_strategy_omits_list_references() {
    let inaccurate_game =
        make_pgn("k7/7R/2K5/8/8/8/8/8", "1. Rh1 Ka7 2. Rh7+ Ka8 3. Rb7 (3. Kb6 Kb8 4. Rh8#)");
    let file = format!(
        "[AjedrecistaStrategy \"Perfect\"]\n{inaccurate_game}{}",
        SAMPLE_GAMES.replace("rule 4a", "")
    );
    for language in Language::ALL.map(Language::code) {
        let annotated = annotate_with_args(&["--strategy", "Perfect", "--lang", language], &file);
        assert!(
            ["list", "rule ", "regla "].iter().all(|word| !annotated.contains(word)),
            "{annotated}"
        );
    }
    let annotated = normalize_whitespace(&run_annotate(&file));
    assert_contains(
        &annotated,
        "1. Rh1 {[%eval #2] this move lengthens the win from mate in 2 to mate in 3; Kb6 is faster}",
    );
    assert_contains(
        &annotated,
        "3. Kb6 {[%eval #1] perfect: the king goes to b6; it is mate in 2}",
    );
}

#[test]
fn spanish_comments_name_moving_piece() {
    let annotated = normalize_whitespace(&annotate_with_args(
        &["--lang", "es"],
        make_pgn("k7/7R/2K5/8/8/8/8/8", "1. Rh1 Ka7 2. Rh7+"),
    ));
    for expected in ["rey a b6", "torre a h2", "torre a h8"] {
        assert_contains(&annotated, expected);
    }
    let lesson =
        get_saved_pgn(&["play", "--side", "rook", "--lang", "es", "--fen", CENTRE_FEN], "Ta2\n");
    assert_contains(&normalize_whitespace(&lesson), ": torre a a2, ");
}

#[test]
fn historical_game_ignores_fifty_move_rule() {
    let saved =
        Scoresheet::from_1912_game(&mut Engine::new(), Language::English).export("????.??.??", 0);
    let text = normalize_whitespace(&saved);
    assert_eq!(text.matches("rule ").count(), 66);
    assert!(
        ["$4", "no win", "too late", "game over"].iter().all(|expected| !text.contains(expected)),
        "{text}"
    );
    assert_contains(&text, "summary: mate in 66 moves");
    assert_contains(&text, "knew no fifty-move rule");
    assert!(text.ends_with("1-0") && saved.lines().all(|line| line.len() < 80));
    assert_eq!(run_annotate(&saved), saved);
}

#[test]
fn reviewed_game_exposes_tags() {
    let file = "[White \"Ana \\\"la\\\" Torre\"]\n[Step 3]\n\n1. e4 *";
    let mut annotator =
        Annotator::new(file.as_bytes(), AnnotateOptions::default(), |_| unreachable!());
    let entry = annotator.next(&mut Engine::new(), &mut String::new()).unwrap();
    let Some(Entry::Game(game)) = entry else { panic!("expected Entry::Game") };
    assert_eq!(game.players(), ["Ana \"la\" Torre", "?"]);
    assert_eq!([game.tag("step"), game.tag("Help")], [Some("3".into()), None]);
}

#[test]
fn reviewed_move_exposes_user_note() {
    let file = run_annotate(make_pgn(CENTRE_FEN, "1. Ra2 {my\nplan [%clk 0:01:00] [sic]} Kd5"));
    let mut annotator =
        Annotator::new(file.as_bytes(), AnnotateOptions::default(), |_| unreachable!());
    let entry = annotator.next(&mut Engine::new(), &mut String::new()).unwrap();
    let Some(Entry::Game(game)) = entry else { panic!("expected Entry::Game") };
    assert_eq!(
        game.endgame.moves.iter().map(ReviewedMove::note).collect::<Vec<_>>(),
        ["my plan [sic]", ""]
    );
}
