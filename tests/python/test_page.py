"""What needs a browser, in Chromium. src/web/tests has the page's logic."""

import gzip
import json
import re
import subprocess

import chess
import executables
import pytest
from page_driver import ENDING, MATE_IN_TWO, PHONE
from playwright.sync_api import expect
from support import generate_positions

GAMES = (executables.ROOT / "tests/data/games.pgn").read_bytes()
SCREEN_FRAGMENTS = [
    "mode=play&moves=e1e3",
    "mode=predict&strategy=Complete&moves=b7d7",
    "mode=practice&level=3",
    "mode=explain",
    "mode=workshop",
    "mode=practice",
    "mode=review",
    f"mode=review&fen={MATE_IN_TWO}&moves=h7b7",
    "mode=worksheet",
    "mode=story",
    "mode=watch&fen=nonsense",
]


def run_binary(binary, *arguments, stdin=None):
    return subprocess.run([binary, *arguments], input=stdin, capture_output=True, check=True).stdout


def replace_labels(text):
    """The page has words for the labels that programs read."""
    return re.sub("perfect(?=:|$)", "fastest", text.replace("off-list", "an exception"))


def test_page_size_limit(page_file):
    assert len(gzip.compress(page_file.read_bytes())) <= 300_000


def test_opens_with_zones_and_rules(open_page):
    driver = open_page()
    assert driver.get_text().startswith("1. Rb6 rule 2: ")
    assert driver.get_pieces() == {"white king": "a8", "white rook": "b6", "black king": "e1"}
    assert {square[0] for square in driver.find_squares(".zone")} == set("abcfgh")
    assert (driver.get_text(".list .fails b"), driver.get_text(".list .fires b")) == ("1", "2")
    expect(driver.page.locator("cg-container line")).to_have_count(1)
    driver.select_option("strategy", "Complete")
    assert {square[0] for square in driver.find_squares(".fence-file")} == {"d"} and len(
        driver.find_squares(".room")
    ) == 32


@pytest.mark.parametrize(("by", "device"), [("click", {}), ("drag", {}), ("touch", PHONE)])
def test_plays_by_click_drag_and_touch(open_page, by, device):
    driver = open_page(f"fen={ENDING}", **device)
    for move in ["b8a8", "a8b8", "b8a8", "a8b8"]:
        driver.move(move, by)
    assert "20. Rg8# rule 4c: " in driver.get_text() and "Checkmate!" in driver.get_text()
    assert driver.download_game().headers["Result"] == "1-0"


def test_plays_by_keyboard(open_page):
    driver = open_page()
    keyboard = driver.page.keyboard
    assert any(keyboard.press("Tab") or driver.find_squares(":focus") == {"e1"} for _ in range(12))
    for key in ["Enter", "ArrowUp", "ArrowLeft", "Enter"]:
        keyboard.press(key)
    expect(driver.page.get_by_role("status")).to_contain_text("2. Rb5")
    assert driver.get_pieces()["black king"] == "d2" and driver.find_squares(":focus") == {"d2"}
    for key in ["Tab", "Enter"]:
        keyboard.press(key)
    assert driver.get_text().startswith("Hint: 2... K")


def test_sound_is_off_by_default(open_page):
    driver = open_page(f"fen={ENDING}&moves=b8a8_a8b8_b8a8")
    driver.page.evaluate("""() => {
        window.spoken = [];
        window.SpeechSynthesisUtterance = function (text) { this.text = text; };
        speechSynthesis.getVoices = () => [{ lang: "en-US", localService: false }, { lang: "en-GB", localService: true }];
        speechSynthesis.speak = ({ text, voice, lang }) => spoken.push([text, voice.lang, lang]);
    }""")
    driver.move("a8b8")
    driver.press("Undo")
    driver.press("Sound")
    driver.move("a8b8")
    assert driver.page.evaluate("spoken") == [["Sound", "en-GB", "en-GB"], ["Checkmate!", "en-GB", "en-GB"]]


def test_edits_steps_and_maps_position(open_page):
    driver = open_page("mode=explain")
    driver.move("b6b4", "drag")
    assert driver.get_pieces()["black king"] == "b4" and "Kxa4" in driver.get_text()
    driver.move("b4e2", "drag")
    assert (
        "The kings cannot stand next to each other." in driver.get_text(".notices")
        and driver.get_pieces()["black king"] == "b4"
    )
    driver.page.get_by_label("Position (FEN)").fill("https://lichess.org/editor/K7/1R6/3k4/8/8/8/8/8_w_-_-_0_1")
    driver.press("Show")
    assert driver.get_text("td").startswith("66 ") and not driver.get_text(".notices")
    assert "d6" in driver.find_squares(".fails") and "e1" not in driver.find_squares(".fails")
    assert driver.get_square("e1").get_attribute("aria-label") == "e1, Mate in 49"
    driver.press("Next")
    assert "defence" in driver.get_text()
    driver.press("The end")
    assert driver.get_text() == "Checkmate!" and driver.download_game().end().board().is_checkmate()


@pytest.mark.parametrize("strategy", ["Torres", "Strict", "Complete", "Box", "Perfect"])
def test_explain_matches_native_binary(open_page, binary, strategy):
    driver = open_page("mode=explain")
    driver.page.get_by_text("The moves").click()
    for number, board in enumerate(generate_positions(binary, 24, seed=14)):
        if number % 3 == 0:
            board.push(min(board.legal_moves, key=chess.Move.uci))
        board.halfmove_clock = number * 4
        answer = json.loads(run_binary(binary, "explain", "--json", "--strategy", strategy, board.fen()))
        driver.navigate(f"mode=explain&strategy={strategy}&map=off&fen={board.fen()}")
        expect(driver.page.get_by_label("Position (FEN)")).to_have_value(answer["fen"])
        assert driver.get_text().endswith(replace_labels(f"{answer['move']['san']} {answer['reason']}"))
        shown = driver.page.locator(".moves button").evaluate_all("(moves) => moves.map((move) => move.ariaLabel)")
        assert [text.partition(" ")[2] for text in shown] == [
            replace_labels(f"{m['san']}, {m['label']}") for m in answer["line"]
        ]
        list_, torres, _, *others = driver.page.locator("td").all_text_contents()
        assert [list_, torres, *others] == [str(n or "no mate") for n in answer["lengths"].values()]


@pytest.mark.parametrize(
    "content",
    [GAMES, GAMES.decode().replace("\n", "\r\n").encode("utf-16"), GAMES.replace(b'"?"', b'"Jos\xe9"')],
    ids=["plain", "UTF-16", "Latin-1"],
)
def test_review_matches_native_annotate(open_page, binary, content):
    driver = open_page("mode=review")
    driver.load_file(content)
    driver.select_option("game", "1")
    assert (
        driver.get_text().startswith("1. Ra6 rule 2: ") and "mate in 20 moves, fewest possible 11" in driver.get_text()
    )
    driver.page.locator("[name=game]").press("ArrowLeft")
    driver.page.keyboard.press("ArrowRight")
    assert driver.get_text().startswith("1... ") and driver.page.locator("[name=game]").input_value() == "1"
    driver.page.get_by_text("The moves").click()
    driver.press("16. Kd6, an exception")
    assert "rule 4a would play Rg7" in driver.get_text() and driver.get_text(".list .overruled b") == "4a"
    assert driver.download("Download with comments") == run_binary(binary, "annotate", stdin=content)
    driver.page.reload()
    expect(driver.page.get_by_role("status")).to_contain_text("16. Kd6")
    driver.press("Español")
    expect(driver.page.get_by_role("status")).to_contain_text("la regla 4a jugaría torre a g7")


def test_pasted_markup_stays_text(open_page):
    driver = open_page("mode=review")
    game = f'[White "<img src=x onerror=alert(1)>"]\n[FEN "{MATE_IN_TWO}"]\n\n1. Rb7 *\n\n'
    driver.page.get_by_label("Or paste PGN").fill(game * 2 + game.replace("Rb7", "<b>Rb9"))
    driver.press("Show")
    expect(driver.page.get_by_role("log")).to_contain_text("'<b>Rb9' at move 1 is not a move")
    assert "gives up the win" in driver.get_text() and "<img src=x" in driver.get_text("[name=game]")
    assert not driver.page.locator("img, .notices b").count()


def test_rejects_oversized_file(open_page):
    driver = open_page("mode=review")
    driver.load_file(GAMES * 8000)
    expect(driver.page.get_by_role("alert")).to_contain_text("at most 10 MB")


def test_responds_during_large_import(open_page):
    driver = open_page("mode=review")
    driver.load_file(GAMES * 7000)
    driver.press("Next")
    assert re.match(r"1\.\.\. Kc5 .* \d+ games…", driver.get_text())


def test_language_defaults_to_browser(open_page):
    assert open_page("lang=en", locale="es-MX").get_text().startswith("1. Rb6 rule 2")
    driver = open_page(locale="es-MX")
    assert driver.get_text().startswith("1. Tb6 regla 2") and driver.page.locator("html").get_attribute("lang") == "es"
    assert driver.page.locator("footer summary").inner_text() == "Licencia y código fuente"
    driver.move("e1d2")
    driver.press("English")
    assert driver.page.locator("footer summary").inner_text() == "Licence and source"
    assert driver.get_text().startswith("2. Rb5 rule 2")
    driver.press("Story")
    assert "Valladolid" in driver.get_text(".story")
    driver.page.go_back()
    expect(driver.page.get_by_role("status")).to_contain_text("2. Rb5")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_worksheet_prints_on_two_pages(open_page, binary, paper):
    driver = open_page("mode=worksheet&level=3&seed=5&lang=en")
    fens = run_binary(binary, "positions", "--count=6", "--mate-in=3", "--seed=5").decode().splitlines()
    answers = driver.page.locator(".answers li span").all_text_contents()
    assert driver.page.locator(".sheet h2 small").all_text_contents() == ["Sheet 5", "Sheet 5"]
    for fen, answer, picture in zip(fens, answers, driver.page.locator(".picture").all(), strict=True):
        board = chess.Board(fen)
        assert f"black king {chess.square_name(board.king(chess.BLACK))}" in picture.get_attribute("aria-label")
        assert len([board.push_san(word) for word in answer.split() if word[0] in "KR"]) == 5 and board.is_checkmate()
    assert len(re.findall(rb"/Type\s*/Page\b", driver.page.pdf(format=paper))) == 2
    driver.page.emulate_media(media="print")
    assert not driver.page.get_by_role("button").count()


def test_progress_with_and_without_storage(open_page):
    mate_in_one = "mode=practice&step=1&fen=k7/8/1K6/8/8/8/8/7R w"
    driver = open_page(mate_in_one)
    driver.move("h1h8")
    assert driver.open("mode=practice").get_text("[name=level] :checked") == "1. Checkmate (1/3)"
    driver.page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw Error('no'); } })")
    driver.open(mate_in_one.replace("7R", "6R1")).move("g1g8")
    assert "Solved! 2 more" in driver.get_text()
    driver.navigate("mode=practice&step=2")
    expect(driver.page.locator(".task")).to_contain_text("Step 2")
    assert "1. Checkmate (1/3)" in driver.get_text("[name=level] option")


def test_handles_paste_and_drop(open_page, tmp_path):
    driver = open_page("mode=review")
    box = driver.page.get_by_label("Or paste PGN")
    box.focus()
    driver.page.keyboard.insert_text(GAMES.decode())
    driver.press("Show")
    expect(driver.page.get_by_role("status")).to_contain_text("1. Rh4")
    driver.press("Story")
    (file := tmp_path / "a.pgn").write_text(f'[White "Dropped"]\n[FEN "{MATE_IN_TWO}"]\n\n1. Kb6 *')
    session = driver.page.context.new_cdp_session(driver.page)
    for path, where, answer in [(file, ".task", "Dropped"), (tmp_path, "[role=alert]", "folder")]:
        for kind in ["dragEnter", "dragOver", "drop"]:
            data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
            session.send("Input.dispatchDragEvent", {"type": kind, "x": 200, "y": 200, "data": data})
        expect(driver.page.locator(where)).to_contain_text(answer)
    expect(box).to_have_value(GAMES.decode())


def test_back_restores_game_and_file(open_page):
    driver = open_page("moves=e1d2_d2d3")
    before = driver.get_pieces()
    driver.select_option("start", "d6")
    driver.press("Review")
    driver.load_file(GAMES)
    whole = driver.download("Download with comments")
    driver.press("Story")
    driver.page.go_back()
    assert driver.download("Download with comments") == whole
    driver.press("Español")
    for _ in range(2):
        driver.page.go_back()
    expect(driver.page.get_by_role("status")).to_contain_text("3. Tb4")
    driver.press("English")
    assert driver.get_pieces() == before


@pytest.mark.parametrize("device", [{"color_scheme": "dark", "locale": "es"}, PHONE | {"locale": "es"}, {}])
def test_no_axe_violation_or_overflow(open_page, device):
    axe = (executables.ROOT / "src/web/frontend/node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")
    driver = open_page(**device)
    driver.page.evaluate(axe)
    for fragment in SCREEN_FRAGMENTS:
        page = driver.navigate(fragment).page
        page.wait_for_selector("[aria-busy=true]", state="detached")
        violations = page.evaluate("axe.run().then((results) => results.violations)")
        assert not [(found["id"], found["nodes"][0]["html"]) for found in violations], fragment
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], fragment


def test_reviews_files_in_selected_encoding(open_page, binary, tmp_path):
    paths = [tmp_path / "ana.pgn", tmp_path / "boris.pgn"]
    for path, name, encoding in zip(paths, ["José", "Борис"], ["utf-8", "cp1251"], strict=True):
        path.write_bytes(f'[White "{name}"]\n[FEN "{MATE_IN_TWO}"]\n\n1. Kb6 *'.encode(encoding))
    driver = open_page("mode=review")
    driver.page.locator("[type=file]").set_input_files(paths)
    expect(driver.page.get_by_role("alert")).to_contain_text("Some games are not UTF-8")
    driver.select_option("encoding", "windows-1251")
    expect(driver.page.locator("[name=game]")).to_contain_text("José \u2013 ?'boris.pgn': 1. Борис")
    assert driver.download("Download with comments") == run_binary(binary, "annotate", "--encoding=cp1251", *paths)
