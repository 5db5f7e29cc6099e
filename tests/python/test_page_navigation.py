"""Random sequences of moves, Undo, tabs, reloads, Back and Forward, in Chromium.

src/web/tests/store.rs runs many more against a simulated history.
"""

import random

import chess
import pytest
from playwright.sync_api import expect

TABS = ["Play", "Workshop", "Story"]


class ModelScreen:
    def __init__(self, tab, snapshot, replaced=None):
        self.tab, self.snapshots, self.replaced, self.is_undone = tab, [snapshot], replaced, False


class Model:
    """Performs each step on the page, and predicts which screen that displays."""

    def __init__(self, driver, rng):
        self.driver, self.rng = driver, rng
        self.history, self.index, self.latest = [], -1, {}
        self.push(ModelScreen("Play", self.take_snapshot()))

    @property
    def current(self):
        return self.history[self.index]

    def take_snapshot(self):
        route = self.driver.page.locator("main").get_attribute("data-mode")
        return route, self.driver.get_pieces(), self.driver.get_text(".workshop > .rule-rows li > b")

    def push(self, screen):
        self.history[self.index + 1 :] = [screen]
        self.show(self.index + 1)

    def show(self, index):
        self.index = index
        while self.current.is_undone:
            self.history[index] = self.current.replaced
        self.latest[self.current.tab] = self.current

    def press_tab(self):
        tab = self.rng.choice([tab for tab in TABS if tab != self.current.tab])
        self.driver.press(tab)
        self.push(self.latest.get(tab) or ModelScreen(tab, self.take_snapshot()))

    def change(self):
        """Plays a move, or changes the list."""
        if self.current.tab == "Play":
            pieces = self.driver.get_pieces()
            board = chess.Board.empty()
            board.turn = chess.BLACK
            for name, symbol in [("white king", "K"), ("white rook", "R"), ("black king", "k")]:
                board.set_piece_at(chess.parse_square(pieces[name]), chess.Piece.from_symbol(symbol))
            self.driver.move(self.rng.choice(sorted(move.uci() for move in board.legal_moves)))
            self.current.snapshots.append(self.take_snapshot())
            assert self.current.snapshots[-1] != self.current.snapshots[-2]
        elif self.current.tab == "Workshop":
            name = self.rng.choice(["1", "2", "3"])
            is_used = name in self.take_snapshot()[2].split()
            self.driver.select_option(name, "out" if is_used else "top")
            self.push(ModelScreen("Workshop", self.take_snapshot(), self.current))

    def undo(self):
        if len(self.current.snapshots) > 1:
            self.current.snapshots.pop()
        elif self.current.replaced and not self.current.replaced.is_undone:
            self.current.is_undone = True
            self.show(self.index)
        else:
            return
        self.driver.press("Undo")

    def go(self, delta):
        if 0 <= self.index + delta < len(self.history):
            self.show(self.index + delta)
            self.driver.page.evaluate(
                "(delta) => new Promise((done) => { addEventListener('popstate', () => done()); history.go(delta); })",
                delta,
            )

    def reload(self):
        self.driver.page.reload()


@pytest.mark.parametrize("seed", range(3))
def test_random_navigation_matches_model(open_page, seed):
    rng = random.Random(seed)
    model = Model(open_page(), rng)
    steps = [model.press_tab, model.change, model.undo, lambda: model.go(-1), lambda: model.go(1), model.reload]
    for index, step in enumerate(rng.choices(steps, weights=[3, 5, 2, 3, 1, 2], k=40)):
        step()
        assert model.take_snapshot() == model.current.snapshots[-1], index


def test_blocked_storage_falls_back_to_link(open_page):
    driver = open_page()
    driver.page.add_init_script("Object.defineProperty(window, 'sessionStorage', { get() { throw Error('no'); } })")
    driver.open().move("e1d2")
    driver.page.reload()
    expect(driver.page.get_by_role("status")).to_contain_text("2. Rb5")
