//! The workshop, and the game that shows a list failing.

use super::driver::{PageDriver, open_page};
use crate::ListEntry;
use crate::lesson::Challenge;
use crate::web::action::Action;
use crate::web::view::{RuleEditorView, RuleOutcome};

/// The win count and the status text.
fn get_status(page: &PageDriver) -> String {
    let RuleEditorView { win_count, status, .. } = page.editor();
    let status = status.as_ref().unwrap();
    crate::text::normalize_whitespace(&format!("{win_count} {} {}", status.prefix, status.text))
}

fn open_example<'a>(page: &'a mut PageDriver, kind: &str) -> &'a mut PageDriver {
    let failures = &page.editor().failures.items;
    let label = failures.iter().find(|button| button.name == kind).unwrap().label.clone();
    page.press(&label)
}

#[test]
fn moving_rule_updates_win_count() {
    let mut page = open_page("mode=workshop");
    assert_eq!(get_status(&page), "35,692");
    assert_eq!(page.editor().longest_mate, "The longest of your mates takes 50 moves.");
    assert!(get_status(page.select_option("2", "top")).contains("The last change lost "));
    assert_eq!(page.view.url_fragment, "#mode=workshop&lang=en&rules=2_1_3_4a_4b_4c");
    assert!(get_status(page.select_option("2", "1")).starts_with("35,692 The last change won "));
    assert_eq!(
        get_status(page.select_option("2", "4c")),
        "35,692 The last change won no more, and lost none."
    );
    assert_eq!(get_status(page.select_option("4a", "out")), "768 The last change lost 34,924.");
    page.select_option("gather", "2").select_option("mate", "gather").select_option("turn", "1");
    assert_eq!(page.row_names(), "1 turn 3 4b 4c 2 gather mate");
    let rows = &page.editor().rows.items;
    assert!(rows[7].never_fires && !rows[6].never_fires);
    assert_eq!(page.press("Start again").row_names(), "1 2 3 4a 4b 4c");
}

#[test]
fn undo_and_back_revert_one_change() {
    let mut page = open_page("mode=workshop");
    assert!(page.find_button("Undo").unwrap().disabled);
    let first = page.history_entry();
    let second = page.select_option("B", "top").history_entry();
    page.select_option("4a", "out");
    assert_eq!(page.go_back().row_names(), "B 1 2 3 4a 4b 4c");
    assert_eq!(page.go_forward().press("Undo").row_names(), "B 1 2 3 4a 4b 4c");
    assert_eq!(page.press("Undo").row_names(), "1 2 3 4a 4b 4c");
    for entry in [&second, &first] {
        assert_eq!(page.restore_entry(entry).row_names(), "1 2 3 4a 4b 4c");
    }
}

#[test]
fn status_describes_undo_and_back() {
    let mut page = open_page("mode=workshop&rules=mate");
    page.select_option("trap", "mate").select_option("shrink", "trap");
    assert_eq!(get_status(page.go_back()), "6,188 The last change lost 124.");
    assert_eq!(get_status(page.go_forward()), "6,312 The last change won 124 more.");
    assert_eq!(get_status(page.press("Undo")), "6,188 The last change lost 124.");
    assert_eq!(page.go_back().row_names(), "mate trap");
}

#[test]
fn hints_survive_reload_but_not_link() {
    let mut page = open_page("mode=workshop&challenge=1");
    page.press("Hint").press("Story").reload().press("Workshop").assert_shows("Hint: ");
    assert_eq!(page.press("Workshop").open_link_elsewhere().messages(), "");
}

#[test]
fn advice_leads_greedy_pupil_to_solution() {
    let mut page = open_page("mode=workshop&challenge=2");
    for _ in 0..6 {
        let last = page.editor().rows.items.last().map_or("top".into(), |row| row.name.clone());
        let names: Vec<String> =
            page.editor().unused_rows.items.iter().map(|row| row.name.clone()).collect();
        let mut score = |name: &&String| {
            let editor = page.select_option(name, &last).editor();
            let score = (
                editor.advice.is_empty(),
                editor.win_count.replace(',', "").parse::<u32>().unwrap(),
            );
            page.press("Undo");
            score
        };
        let best = names.iter().max_by_key(&mut score).unwrap();
        page.select_option(best, &last);
    }
    assert!(get_status(&page).starts_with("175,168 Challenge met!"));
}

#[test]
fn advice_names_what_is_missing() {
    let box_rules = "mate_trap_shrink_guard_approach_gather";
    for (challenge, rules, expected) in [
        (2, "mate_trap_approach", "Rule approach comes too early."),
        (3, box_rules, "This challenge does not allow mate."),
        (4, &format!("{box_rules}_1_2_3_4a_4b_4c"), "Rule 1 of 1912 never decides"),
        (5, &format!("{box_rules}_1"), "That takes 7 rules, and only six are allowed."),
    ] {
        let page = open_page(&format!("mode=workshop&challenge={challenge}&rules={rules}"));
        assert!(page.editor().advice.starts_with(expected), "{}", page.editor().advice);
    }
    let mut page = open_page(&format!("mode=workshop&challenge=5&rules={box_rules}_turn"));
    assert!(get_status(page.assert_shows("not counting turn")).contains("Challenge met!"));
    assert_eq!(page.editor().rows.items[6].note, "not a rule, so it does not count");
}

#[test]
fn play_offers_start_where_list_fails() {
    let mut page = open_page("mode=workshop&rules=mate_trap_shrink_guard_approach");
    let follow_hints = |page: &mut PageDriver| {
        while page.diagram().movable.is_some() {
            let squares = page.press("Hint").diagram().arrows[0].squares.concat();
            page.play(&squares);
        }
    };
    follow_hints(page.press("Play against these rules"));
    page.assert_shows("Checkmate!").assert_shows("choose the start where your rules fail");
    follow_hints(page.select_option("start", "failure"));
    assert!(!page.messages().contains("Checkmate!"));
    let mut page = open_page("rules=mate_trap_shrink_guard_approach_gather");
    page.select_option("start", "failure").assert_shows("These rules never fail");
}

#[test]
fn another_example_differs_or_is_absent() {
    let mut page = open_page("mode=workshop&challenge=1");
    let names: Vec<String> =
        page.editor().failures.items.iter().map(|button| button.name.clone()).collect();
    for name in names {
        let first = open_example(page.press("Workshop"), &name).board();
        if page.find_button("Another example").is_some() {
            assert_ne!(page.press("Another example").board(), first, "{name}");
        }
    }
}

#[test]
fn explain_names_list_left_by_example() {
    let mut page = open_page("mode=workshop&rules=2_1");
    open_example(&mut page, "no_row").go_back().press("Explain");
    page.send("fen", Some("8/8/8/4k3/8/8/8/R3K3")).assert_shows("Your rules are in force: 2, 1.");
}

#[test]
fn accepts_change_during_census() {
    let mut page = open_page("mode=workshop");
    page.app.dispatch(Action::ChangeList("mate".parse().unwrap()));
    assert!(page.app.run_work_slice());
    page.dispatch(&Action::ChangeList("mate trap".parse().unwrap()));
    assert_eq!(get_status(&page), "6,188 The last change won 4,676 more.");
}

#[test]
fn list_survives_navigation() {
    let mut page = open_page("mode=workshop");
    assert_eq!(page.select_option("3", "out").reload().row_names(), "1 2 4a 4b 4c");
    assert!(page.reload().editor().unused_rows.items.iter().any(|row| row.name == "3"));
    let mut elsewhere = page.press("Play against these rules").reload();
    assert_eq!(elsewhere.press("Workshop").row_names(), "1 2 4a 4b 4c");
    let old_example = open_example(page.press("Workshop"), "no_row").history_entry();
    page.press("Back to the Workshop").select_option("mate", "top").restore_entry(&old_example);
    assert_eq!(page.press("Back to the Workshop").row_names(), "mate 1 2 4a 4b 4c");
}

#[test]
fn wins_and_failures_add_up() {
    let number = |text: &str| -> usize {
        text.split(' ').find_map(|word| word.replace(',', "").parse().ok()).unwrap()
    };
    for rules in ["1_2_3_4a_4b_4c", "B_C_turn_D_1_2_3_4a_4b_4c", ""] {
        let page = open_page(&format!("mode=workshop&rules={rules}"));
        let RuleEditorView { win_count, failures, .. } = page.editor();
        let failing: usize = failures.items.iter().map(|button| number(&button.label)).sum();
        assert_eq!(number(win_count) + failing, 175_168, "{rules}");
    }
}

#[test]
fn defines_terms_at_first_use() {
    for link in ["mode=workshop", "mode=workshop&challenge=2", "mode=workshop&rules=turn_approach"]
    {
        let page = open_page(link);
        let RuleEditorView { rows, unused_rows, .. } = page.editor();
        for word in ["fence", "quiet", "room", "box", "safe", "zone"] {
            let mut all = rows.items.iter().chain(&unused_rows.items);
            let mut explained = false;
            assert!(
                all.all(|row| {
                    explained |= row.definitions.contains(word);
                    explained || !format!("{} {}", row.condition, row.instruction).contains(word)
                }),
                "{word} in {link}"
            );
        }
    }
    let page = open_page("mode=workshop");
    let spares = &page.editor().unused_rows.items;
    assert_eq!(spares.iter().filter(|row| row.definitions.contains("is a fence when")).count(), 1);
    assert_eq!([&spares[0].name, &spares[0].note], ["A", "the same as rule mate"]);
}

#[test]
fn examples_show_their_flaw() {
    for (kind, end, max_plies) in [
        ("mates_late", "but it took 5", 110),
        ("cannot_mate", "No rule applies here, so the rules name no move.", 6),
        ("no_row", "No rule applies here", 0),
        ("loses_rook", "given the rook away", 2),
        ("illegal", "which is illegal", 0),
        ("stalemates", "That is stalemate", 1),
    ] {
        let mut page = open_page("mode=workshop");
        let first = open_example(&mut page, kind).board();
        for _ in 0..2 {
            let plies = page.replay().moves.as_ref().unwrap().items.len();
            assert!(plies <= max_plies, "{kind}: {plies}");
            if plies > 0 {
                page.assert_shows("Step through").press("The end");
            }
            page.assert_shows(end).assert_shows("This is where the rules alone fail.");
            assert_ne!(page.press("Another example").board(), first);
        }
        assert_eq!(get_status(page.reload().press("Back to the Workshop")), "35,692");
    }
}

#[test]
fn example_ends_with_rule_trace() {
    use RuleOutcome::{Fails, Fires, Untested};
    for (board, outcomes) in [
        ("8/8/5k1K/2R5/8/8/8/8", [Fails; 6]),
        ("8/5k2/8/3K4/8/8/8/2R5", [Fails; 6]),
        ("8/8/8/1RK5/k7/8/8/8", [Fires, Untested, Untested, Untested, Untested, Untested]),
    ] {
        let mut page =
            open_page(&format!("mode=explain&strategy=Strict&bare=on&fen={board}&ply=99"));
        let rules = page.assert_shows("name no move").rules();
        assert!(rules.items.iter().map(|rule| rule.outcome).eq(outcomes), "{board}");
        assert!(rules.is_primary && rules.title == "The rules, tested on this board");
    }
}

#[test]
fn example_names_custom_list() {
    let mut page = open_page(
        "mode=explain&strategy=Strict&rules=2_1_3_4a_4b_4c&bare=on&fen=8/8/8/3K4/5R2/3k4/8/8",
    );
    page.press("Rules alone").press("The end");
    page.assert_shows("Perfect play would mate from here, but the machine with your rules cannot");
    let table = page.comparison();
    assert!(table.iter().map(|[name, _]| name).eq(["your rules", "with help", "Perfect"]));
    let labels: Vec<_> = page.menu("strategy").choices.iter().map(|each| &each.label).collect();
    assert!(labels.len() == 4 && labels[..3].iter().all(|label| label.starts_with("Your rules")));
}

#[test]
fn hints_solve_every_challenge() {
    let mut page = open_page("mode=workshop");
    page.press("First challenge");
    for challenge in Challenge::ALL {
        assert!(page.view.url_fragment.contains(&format!("challenge={}", challenge.number())));
        assert!(!get_status(&page).contains("Challenge met!"), "{challenge:?}");
        page.press("Hint").press("Hint").press("Hint");
        assert!(page.find_button("Hint").unwrap().disabled);
        let hints = page.messages();
        let answer: Vec<_> =
            hints.rsplit(": ").next().unwrap().trim_end_matches('.').split(", ").collect();
        for (above, name) in ["top"].iter().chain(&answer).zip(&answer) {
            page.select_option(name, above);
        }
        for name in page.row_names().split(' ').skip(answer.len()) {
            page.select_option(name, "out");
        }
        assert!(get_status(&page.reload()).contains("Challenge met!"), "{challenge:?}");
        if challenge.next().is_some() {
            page.press("Next challenge");
        }
    }
}

#[test]
fn repair_example_shows_cause() {
    let mut page = open_page("mode=workshop&challenge=1");
    open_example(&mut page, "loses_rook").assert_shows("rule 2: ");
    let rules = &page.rules().items;
    assert_eq!((&*rules[1].name, rules[1].outcome), ("1", RuleOutcome::Untested));
    let board = page.board();
    open_page(&format!("mode=explain&strategy=Strict&fen={board}")).assert_shows("rule 1: ");
    page.press("Back to the Workshop").select_option("3", "out").press("Hint").press("Undo");
    assert!(
        get_status(page.assert_shows("Hint: ").select_option("1", "top"))
            .starts_with("35,692 Challenge met!")
    );
}

#[test]
fn each_box_rule_raises_win_count() {
    let mut page = open_page("mode=workshop&challenge=2");
    let names = ["top", "mate", "trap", "shrink", "guard", "approach", "gather"];
    let figures = names
        .array_windows()
        .map(|[above, name]| page.select_option(name, above).editor().win_count.clone());
    assert!(figures.eq(["1,512", "6,188", "6,312", "30,960", "147,096", "175,168"]));
}

#[test]
fn challenge_checks_its_constraints() {
    let box_rules = "mate_trap_shrink_guard_approach_gather";
    for (challenge, rules) in
        [(1, box_rules), (3, box_rules), (4, &format!("{box_rules}_1_2_3_4a_4b_4c"))]
    {
        let page = open_page(&format!("mode=workshop&challenge={challenge}&rules={rules}"));
        assert_eq!(get_status(&page), "175,168");
    }
    open_page("mode=workshop&challenge=6").assert_shows("'6' is not a valid challenge");
}

#[test]
fn accepts_translated_rule_names() {
    let all: Vec<_> = ListEntry::all().map(ListEntry::name).collect();
    let spanish = open_page(&format!("mode=workshop&lang=es&rules={}", all.join("_"))).row_names();
    assert!(spanish.ends_with("trampa encoger escoltar acercarse reunir girar"));
    assert_eq!(
        open_page(&format!("mode=workshop&rules={}", spanish.to_uppercase())).row_names(),
        all.join(" ")
    );
}

#[test]
fn plays_against_custom_list() {
    let mut page = open_page("mode=workshop&rules=gather");
    page.press("Play against these rules")
        .assert_shows("It plays your rules: gather.")
        .assert_shows("rule gather");
    assert!(
        page.reload()
            .export_pgn()
            .contains("[AjedrecistaRules \"gather\"] [AjedrecistaStrategy \"Strict\"]")
    );
    page.press("Use the machine's own rules").assert_shows("1. Rb6 rule 2");
}

#[test]
fn failed_list_shows_rule_trace() {
    let mut page = open_page("mode=workshop&lang=es&rules=mate_trap");
    page.press("Jugar contra estas reglas").assert_shows("Juega con tus reglas: mate, trampa.");
    let rules = &page.rules().items;
    assert!(rules.iter().map(|rule| rule.outcome).eq([RuleOutcome::Fails; 2]));
    assert_eq!(page.diagram().movable, None);
}

#[test]
fn reports_invalid_rule_name() {
    let mut page = open_page("mode=workshop&rules=1_5");
    assert_eq!(
        page.assert_shows("'5' is not the name of a rule; a list may hold 1 2 3 4a")
            .editor()
            .win_count,
        "35,692"
    );
}

#[test]
fn explain_shows_refutation() {
    let start = "mode=explain&fen=8/8/8/3K4/5R2/3k4/8/8";
    open_page(&format!("{start}&strategy=Strict&ply=4")).assert_shows("given the rook away");
    let mut page = open_page(start);
    page.press("The end")
        .assert_shows("Checkmate!")
        .press("Rules alone")
        .press("The end")
        .assert_shows("given the rook away");
}
