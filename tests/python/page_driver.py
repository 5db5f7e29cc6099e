"""Drives the page in Chromium."""

import io
import re
import shutil

import chess
import chess.pgn
import pytest
from playwright.sync_api import sync_playwright

ENDING = "1k6/7R/4K3/8/8/8/8/8 w - - 0 16"
MATE_IN_TWO = "k7/7R/2K5/8/8/8/8/8 w - - 0 1"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


# The page builds every strategy's tables 100 ms after it loads, which takes longer than most tests. It works without.
SKIP_WARMUP = """{
    const nativeSetTimeout = setTimeout;
    window.setTimeout = (task, delay, ...values) => (delay === 100 ? 0 : nativeSetTimeout(task, delay, ...values));
}"""


class PageDriver:
    def __init__(self, context, url):
        self.page, self.url, self.errors = context.new_page(), url, []
        self.page.set_default_timeout(20_000)
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("console", lambda message: self.errors.append(message.text))
        self.page.on("request", lambda request: request.url == url or self.errors.append(request.url))

    def open(self, fragment=""):
        self.page.goto("about:blank")
        self.page.goto(f"{self.url}#{fragment.replace(' ', '_')}")
        self.page.wait_for_selector("main")
        return self

    def navigate(self, fragment):
        """Types an address without loading the page again, which is quicker than `open`."""
        self.page.evaluate(
            "(hash) => new Promise((done) => { addEventListener('popstate', () => done()); location.hash = hash; })",
            fragment.replace(" ", "_"),
        )
        return self

    def get_square(self, name):
        return self.page.locator(f"[data-square={name}]")

    def get_centre(self, name):
        self.get_square(name).scroll_into_view_if_needed()
        box = self.get_square(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def move(self, move, by="click"):
        start, end = self.get_centre(move[:2]), self.get_centre(move[2:])
        mouse = self.page.mouse
        if by == "drag":
            mouse.move(*start)
            mouse.down()
            mouse.move(*end, steps=4)
            self.wait_for_frame()
            mouse.up()
        else:
            for point in (start, end):
                (self.page.touchscreen.tap if by == "touch" else mouse.click)(*point)
        self.wait_for_frame()

    def double_tap(self, selector):
        """Taps twice near the right end of a control, where another is most likely to appear."""
        control = self.page.locator(selector)
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        for _ in range(2):
            self.page.touchscreen.tap(box["x"] + box["width"] - 8, box["y"] + box["height"] / 2)
            self.wait_for_frame()

    def swipe(self, start, end):
        """Dispatches real touch events from `start` to `end`."""
        session = self.page.context.new_cdp_session(self.page)
        for step in range(9):
            x, y = (first + (last - first) * step / 8 for first, last in zip(start, end, strict=True))
            kind = "touchMove" if step else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
            self.wait_for_frame()
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.wait_for_frame()

    def wait_for_frame(self):
        """Chessground reports a move a moment after it is made."""
        self.page.evaluate("new Promise((done) => setTimeout(() => requestAnimationFrame(done), 5))")

    def reveal(self, control):
        """Opens the menu or the collapsed section that contains `control`."""
        control.wait_for(state="attached")
        if not control.is_visible():
            is_in_menu = control.evaluate("(control) => Boolean(control.closest('.menu'))")
            self.page.locator("[name=menu]" if is_in_menu else ".more summary").click()
        return control

    def press(self, name):
        button = self.page.get_by_role("button", name=name, exact=True, include_hidden=True)
        self.reveal(button.and_(self.page.locator(":not([name=menu])"))).click()

    def select_option(self, name, value):
        self.reveal(self.page.locator(f"select[name='{name}']")).select_option(value)

    def load_file(self, content):
        self.page.locator("[type=file]").set_input_files({"name": "a.pgn", "mimeType": "text/plain", "buffer": content})

    def get_text(self, selector=".messages"):
        return " ".join(" ".join(self.page.locator(selector).all_text_contents()).split())

    def assert_in_view(self, *selectors):
        """Asserts that each element's top and bottom edges are in the viewport, and not covered."""
        is_hidden = """(selector) => {
            const part = document.querySelector(selector);
            const { top, bottom, left, right } = part.getBoundingClientRect();
            return [top + 2, bottom - 2].some((y) => !part.contains(document.elementFromPoint((left + right) / 2, y)));
        }"""
        assert not [selector for selector in selectors if self.page.evaluate(is_hidden, selector)], self.page.url

    def find_squares(self, selector):
        return {cell.get_attribute("data-square") for cell in self.page.locator(f".squares > {selector}").all()}

    def get_pieces(self):
        """Maps each piece to its square, from the squares' accessible names."""
        labels = self.page.locator(".squares > *").evaluate_all("(cells) => cells.map((cell) => cell.ariaLabel)")
        return {found[2]: found[1] for label in labels if (found := re.match(r"(..), (\w+ (king|rook))", label))}

    def download(self, name):
        with self.page.expect_download() as download:
            self.press(name)
        return download.value.path().read_bytes()

    def download_game(self):
        game = chess.pgn.read_game(io.StringIO(self.download("Save PGN").decode()))
        assert not game.errors
        return game


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright, chromium):
    # The headless shell is the same engine without the browser's own interface, and takes half the CPU time.
    return playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell") or chromium)


@pytest.fixture
def open_page(browser, page_file):
    """Opens a URL fragment. The test fails if the page logs an error or makes a request."""
    drivers = []

    def open_in_new_context(fragment="", warms_up=False, init_script="", **device):
        context = browser.new_context(offline=True, **{"reduced_motion": "reduce", "locale": "en-GB"} | device)
        context.add_init_script(init_script + ("" if warms_up else SKIP_WARMUP))
        drivers.append(PageDriver(context, page_file.as_uri()))
        return drivers[-1].open(fragment)

    yield open_in_new_context
    for driver in drivers:
        driver.page.context.close()
        assert not driver.errors
