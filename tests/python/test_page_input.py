"""Touch, keyboard, scrolling and layout, in Chromium."""

import io
import re

import pytest
from page_driver import ENDING, MATE_IN_TWO, PHONE, PageDriver
from PIL import Image
from playwright.sync_api import expect

# The last is 1366 by 768 at a zoom of 200%.
SIZES = [(360, 640), (640, 360), (1366, 768), (683, 384)]


@pytest.mark.parametrize(("fragment", "king"), [("", "e1"), (f"mode=practice&fen={ENDING}", "e6")])
def test_swipe_scrolls_with_piece_selected(open_page, fragment, king):
    driver = open_page(fragment, **PHONE)
    before = driver.get_pieces(), driver.get_text()
    driver.page.touchscreen.tap(*driver.get_centre(king))
    driver.swipe(driver.get_centre("d5"), driver.get_centre("d8"))
    assert driver.page.evaluate("scrollY") > 20 and (driver.get_pieces(), driver.get_text()) == before


def test_touch_drag_does_not_scroll(open_page):
    driver = open_page(**PHONE)
    driver.swipe(driver.get_centre("e1"), driver.get_centre("e2"))
    assert driver.get_pieces()["black king"] == "e2" and driver.page.evaluate("scrollY") == 0


def test_escape_cancels_move(open_page):
    driver = open_page()
    mouse = driver.page.mouse
    mouse.click(*driver.get_centre("e1"))
    driver.page.keyboard.press("Escape")
    mouse.click(*driver.get_centre("e2"))
    mouse.move(*driver.get_centre("e1"))
    mouse.down()
    mouse.move(*driver.get_centre("d2"), steps=4)
    driver.page.keyboard.press("Escape")
    mouse.up()
    driver.wait_for_frame()
    assert driver.get_pieces()["black king"] == "e1" and "moves" not in driver.page.url


@pytest.mark.parametrize(("by", "device"), [("click", {}), ("touch", PHONE)])
@pytest.mark.parametrize("mode", ["explain", "practice"])
def test_tap_selects_another_piece(open_page, mode, by, device):
    driver = open_page(f"mode={mode}&fen={MATE_IN_TWO}", **device)
    driver.move("c6h7", by)
    assert not driver.get_text(".notices") and "illegal" not in driver.get_text()
    (driver.page.touchscreen.tap if by == "touch" else driver.page.mouse.click)(*driver.get_centre("h1"))
    driver.wait_for_frame()
    assert driver.get_pieces()["white rook"] == "h1"


def test_arrow_keys_step_after_click(open_page):
    driver = open_page("mode=explain")
    driver.page.mouse.click(*driver.get_centre("d4"))
    for key in ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]:
        driver.page.keyboard.press(key)
    assert driver.page.url.endswith("ply=2")


def test_flipped_board_accepts_moves(open_page):
    driver = open_page()
    driver.press("Turn the board")
    assert driver.get_centre("h1") < driver.get_centre("a8")
    driver.move("e1d2")
    assert driver.get_text("[aria-live]") == "Position: black king d2, white rook b5, white king a8. Black to move."


@pytest.mark.parametrize("locale", ["en", "es"])
@pytest.mark.parametrize(("width", "height"), SIZES)
def test_main_controls_stay_in_viewport(open_page, width, height, locale):
    driver = open_page(viewport={"width": width, "height": height}, locale=locale)
    page = driver.page
    for fragment, button in [
        ("mode=play", "hint"),
        (f"mode=predict&fen={ENDING}&moves=h7h1", "undo"),
        ("mode=practice&step=6", "hint"),
        ("mode=explain&strategy=Complete", "next"),
        (f"mode=review&fen={MATE_IN_TWO}&moves=h7h8_a8a7_h8a8", "next"),
        ("mode=watch", "next"),
    ]:
        driver.navigate(fragment)
        rects = page.locator(".actions button").evaluate_all("(all) => all.map((one) => one.getBoundingClientRect())")
        for _ in range(3):
            for part in [".board", ".task", ".messages p:last-child", ".actions"]:
                expect(page.locator(part)).to_be_in_viewport(ratio=0.97)
            page.locator(f"[name={button}]").dispatch_event("click")
        now = page.locator(".actions button").evaluate_all("(all) => all.map((one) => one.getBoundingClientRect())")
        assert now == rects, fragment


@pytest.mark.parametrize("font", ["100%", "200%"])
def test_messages_are_visible_on_phone(open_page, font):
    driver = open_page(f"fen={ENDING}&moves=b8a8_a8b8_b8a8&lang=es", **PHONE)
    page = driver.page
    page.evaluate("(font) => { document.documentElement.style.fontSize = font; }", font)
    driver.move("a8b8", "touch")
    driver.assert_in_view(".messages > :last-child", *([".messages"] if font == "100%" else []))
    driver.press("English")
    driver.press("Review")
    driver.load_file(f'[White "{"Wolfe " * 9}"]\n[Black "{"Ana " * 9}"]\n[FEN "{MATE_IN_TWO}"]\n\n1. Rb7 *'.encode())
    expect(page.locator(".messages")).to_contain_text("gives up the win")
    driver.assert_in_view(".messages > :first-child", ".messages > :last-child")
    driver.press("Explain")
    page.get_by_label("Position (FEN)").fill("nonsense")
    page.keyboard.press("Enter")
    driver.assert_in_view("[role=alert] p", ":focus")
    driver.move("c6b7", "touch")
    driver.assert_in_view("[role=alert] p")


def test_focus_survives_removed_control(open_page):
    driver = open_page("mode=explain", viewport=PHONE["viewport"])
    page = driver.page
    page.get_by_label("Position (FEN)").fill(MATE_IN_TWO)
    page.keyboard.press("Enter")
    driver.assert_in_view("[name=text]:focus")
    for names in [["undo"], ["play from here"], ["menu", "story"], ["kiosk"], ["cancel"]]:
        for name in names:
            page.locator(f"button[name='{name}']").press("Enter")
        driver.wait_for_frame()
        driver.assert_in_view("#page :focus")


def test_initial_pieces_are_not_animated(open_page):
    driver = open_page(reduced_motion="no-preference")
    driver.page.add_init_script("""window.pieces = new Set();
        new MutationObserver(() => document.querySelectorAll("cg-board piece").forEach((piece) => pieces.add(piece)))
            .observe(document, { childList: true, subtree: true });""")
    assert driver.open().page.evaluate("pieces.size") == 3


def test_dark_theme_without_light_dark(open_page, page_file):
    assert "light-dark(" not in page_file.read_text(encoding="utf-8")
    expect(open_page(color_scheme="dark").page.locator("body")).to_have_css("background-color", "rgb(25, 22, 19)")


def test_phone_score_and_tab_sizes(open_page):
    driver = open_page(f"mode=predict&fen={ENDING}&moves=h7h1", **PHONE)
    for text in ["Your score: 0 of 1", "rule 4a: "]:
        expect(driver.page.locator(".message-panel").get_by_text(text)).to_be_in_viewport(ratio=0.97)
    driver.page.locator("[name=menu]").tap()
    tabs = [tab.bounding_box() for tab in driver.page.locator("nav button").all()]
    assert len(tabs) == 8 and all(tab["height"] >= 44 and tab["width"] >= 88 for tab in tabs)


def test_forced_dark_mode_keeps_board(playwright, chromium, page_file):
    def measure_brightness(*arguments):
        browser = playwright.chromium.launch(executable_path=chromium, args=arguments)
        driver = PageDriver(browser.new_context(color_scheme="light"), page_file.as_uri()).open()
        shots = [Image.open(io.BytesIO(driver.get_square(name).screenshot())) for name in ["e1", "a8", "d4", "d5"]]
        browser.close()
        return [shot.convert("L").resize((1, 1), Image.Resampling.BOX).getpixel((0, 0)) for shot in shots]

    assert measure_brightness("--enable-features=WebContentsForceDark") == pytest.approx(measure_brightness(), abs=5)


def test_shows_load_error(browser, page_file):
    for has_scripts, script in [(False, ""), (True, "delete globalThis.WebAssembly")]:
        with browser.new_context(java_script_enabled=has_scripts) as context:
            context.add_init_script(script)
            (page := context.new_page()).goto(page_file.as_uri())
            expect(page.get_by_text("Open it in a web browser")).to_be_in_viewport()


@pytest.mark.parametrize(("width", "height", "is_open"), [(1366, 768, True), (360, 640, False)])
def test_rules_are_open_on_wide_screen(open_page, width, height, is_open):
    driver = open_page(viewport={"width": width, "height": height})
    assert driver.page.locator(".list").evaluate("(details) => details.open") == is_open
    if is_open:
        driver.assert_in_view(".list li:first-child", ".list li:last-child")


@pytest.mark.parametrize("locale", ["en", "es"])
@pytest.mark.parametrize(("width", "height"), [(1366, 768), (360, 640)])
def test_menus_do_not_cut_their_text(open_page, width, height, locale):
    find_cut_choices = """() => [...document.querySelectorAll(".settings select")].flatMap((select) => {
        select.closest("details")?.setAttribute("open", "");
        const context = document.createElement("canvas").getContext("2d");
        context.font = getComputedStyle(select).font;
        // The padding and the arrow take about 30 px.
        return [...select.options].map(({ text }) => text).filter((text) => context.measureText(text).width > select.clientWidth - 30);
    })"""
    driver = open_page(viewport={"width": width, "height": height}, locale=locale)
    for fragment in ["mode=play", "mode=play&rules=1_2", "mode=practice", "mode=explain", "mode=workshop"]:
        assert not driver.navigate(fragment).page.evaluate(find_cut_choices), fragment


def test_cursor_returns_to_king(open_page):
    driver = open_page()
    driver.get_square("e1").focus()
    for key in ["Enter", "ArrowUp", "ArrowLeft", "Enter"]:
        driver.page.keyboard.press(key)
    expect(driver.page.get_by_role("status")).to_contain_text("2. Rb5")
    driver.page.locator("[name=new]").press("Enter")
    expect(driver.page.locator(".squares [tabindex='0']")).to_have_attribute("data-square", "e1")


def test_file_notices_do_not_scroll_at_each_step(open_page, tmp_path):
    paths = [tmp_path / f"{name}.pgn" for name in ["empty", *"abcde"]]
    for path in paths:
        path.write_bytes(
            b"" if path.stem == "empty" else f'[White "José"]\n[FEN "{MATE_IN_TWO}"]\n\n1. Kb6 Kb8 *'.encode("cp1252")
        )
    driver = open_page("mode=review", **PHONE)
    driver.page.locator("[type=file]").set_input_files(paths)
    expect(driver.page.locator("[role=alert] p")).to_have_text(
        [re.compile("^'empty.pgn': "), re.compile("under Encoding")]
    )
    driver.page.evaluate("scrollTo(0, 0)")
    driver.press("Next")
    expect(driver.page.locator(".board")).to_be_in_viewport(ratio=1)
