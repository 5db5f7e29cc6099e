"""The course in a browser: what needs tabs, storage or a phone's screen."""

from page_driver import PHONE, PageDriver

MATES_IN_ONE = [f"mode=practice&step=1&fen=k7/8/1K6/8/8/8/8/{rank} w" for rank in ("7R", "6R1", "5R2")]


def test_tabs_share_progress(open_page):
    older = open_page("mode=practice&step=2&fen=k7/7R/2K5/8/8/8/8/8 w")
    newer = PageDriver(older.page.context, older.url)
    for link, mate in zip(MATES_IN_ONE, ["h1h8", "g1g8", "f1f8"], strict=True):
        newer.open(link).move(mate)
    older.page.bring_to_front()
    older.move("c6b6")
    older.move("h7h8")
    steps = older.open("mode=practice").get_text("[name=level] option")
    assert "1. Checkmate (passed) 2. Set a trap (1/3)" in steps
    assert "4 games" in older.get_text(".footnote")


def test_rules_are_readable_with_board(open_page):
    driver = open_page("mode=practice&step=7", **PHONE)
    rules = driver.page.locator(".list li").all()
    assert len(rules) == 6
    for rule in rules:
        rule.evaluate("(rule) => rule.scrollIntoView({ block: 'end' })")
        board, text = driver.page.locator(".board").bounding_box(), rule.bounding_box()
        assert 0 <= board["y"] < board["y"] + board["height"] <= text["y"]


def test_saved_homework_appears_in_review(open_page):
    pupil = open_page(MATES_IN_ONE[0], **PHONE)
    pupil.page.get_by_label("Your name").fill("Ana <b>")
    pupil.move("h1h8", by="touch")
    pupil.assert_in_view(".messages")
    with pupil.page.expect_download() as download:
        pupil.press("Save PGN")
    assert download.value.suggested_filename.startswith("ajedrecista Ana")
    coach = open_page("mode=review")
    coach.load_file(download.value.path().read_bytes())
    coach.press("Ana <b> \u2013 Step 1 (Checkmate): drill solved in 1 move; no help recorded")
    assert coach.get_text().startswith("1. Rh8#")


def test_saves_name_shown_in_this_tab(open_page):
    first = open_page(MATES_IN_ONE[0])
    first.page.get_by_label("Your name").fill("Ana")
    PageDriver(first.page.context, first.url).open(MATES_IN_ONE[1]).page.get_by_label("Your name").fill("Ben")
    first.page.bring_to_front()
    first.move("h1h8")
    assert first.download_game().headers["AjedrecistaPupil"] == "Ana"


def test_help_survives_opening_link_again(open_page):
    link = "mode=practice&level=1&fen=k7/8/1K6/8/8/8/8/7R w"
    driver = open_page(link)
    driver.press("Hint")
    assert "hint" not in driver.page.url
    other_tab = PageDriver(driver.page.context, driver.url).open(link)
    other_tab.move("h1h8")
    assert other_tab.download_game().headers["AjedrecistaHelp"].startswith("hints 1,")


def test_second_tap_does_nothing_irreversible(open_page):
    driver = open_page(MATES_IN_ONE[0], **PHONE | {"viewport": {"width": 390, "height": 844}})
    driver.move("h1h8", by="touch")
    driver.press("Next game")
    driver.double_tap("[name=hint]")
    assert "Ask again" in driver.get_text() and "Hint:" not in driver.get_text()

    driver.double_tap("[name='start over']")
    assert driver.get_text("[name=level] :checked") == "1. Checkmate (1/3)"
    driver.open("mode=workshop&challenge=1&rules=1_2_3_4a_4b_4c").page.wait_for_selector("[aria-busy=false]")
    driver.double_tap("[name=onward]")
    assert "challenge=2" in driver.page.url and not driver.get_text()


def test_next_game_is_visible_after_reading_rules(open_page):
    driver = open_page("mode=practice&step=6&fen=k7/7R/2K5/8/8/8/8/8 w", **PHONE)
    driver.move("c6b6", by="touch")
    driver.page.locator(".list li").last.evaluate("(rule) => rule.scrollIntoView({ block: 'end' })")
    driver.move("h7h8", by="touch")
    assert driver.get_text("[name=new]") == "Next game"
    driver.assert_in_view("[name=new]", ".messages > :last-child")
