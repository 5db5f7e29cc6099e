"""Kiosk mode, in Chromium with a fake clock."""

import json
import re

import pytest
from page_driver import ENDING, PHONE

KIOSK_FRAGMENT = f"kiosk=30&strategy=Strict&fen={ENDING}"


@pytest.fixture
def kiosk(open_page):
    driver = open_page(**PHONE)
    driver.page.clock.install()
    return driver.open(KIOSK_FRAGMENT)


def wait_until_idle(driver):
    driver.page.clock.fast_forward(31_000)
    driver.page.clock.run_for(4000)
    assert driver.get_text(".task") == "Touch the screen to play against the machine."
    assert re.match(r"[2-9]\.", driver.get_text())


@pytest.mark.parametrize("gesture", ["tap a piece", "drag a piece", "double tap", "key"])
def test_waking_gesture_is_suppressed(kiosk, gesture):
    page, first = kiosk.page, (kiosk.get_pieces(), kiosk.get_text())
    button = page.locator("[name=hint]").bounding_box()
    wait_until_idle(kiosk)
    piece = kiosk.get_centre(kiosk.get_pieces()["black king"])
    if gesture == "tap a piece":
        page.touchscreen.tap(*piece)
    elif gesture == "drag a piece":
        kiosk.swipe(piece, kiosk.get_centre("a1"))
    elif gesture == "double tap":
        for _ in range(2):
            page.touchscreen.tap(button["x"] + 20, button["y"] + 20)
    else:
        page.keyboard.press("Enter")
    page.clock.run_for(1000)
    assert (kiosk.get_pieces(), kiosk.get_text()) == first
    kiosk.move("b8a8", "touch")
    assert kiosk.get_text().startswith("17. ")


def test_watched_game_plays_past_idle_timeout(kiosk):
    for name in ["Story", "Watch its longest game", "Play through"]:
        kiosk.press(name)
    kiosk.page.clock.run_for(45_000)
    assert "Its longest game" in kiosk.get_text(".task") and re.match(r"1[5-9]\.", kiosk.get_text())
    kiosk.press("Play through")
    wait_until_idle(kiosk)


def test_back_and_reload_reset_state(open_page):
    driver = open_page("mode=explain")
    driver.press("Story")
    driver.press("Unattended screen")
    driver.press("Start it")
    page, first = driver.page, (driver.page.url, driver.get_pieces(), driver.get_text())
    for leave in [page.go_back, page.reload]:
        driver.move("e1d2")
        for button in ["Sound", "Story", "Español"]:
            driver.press(button)
        leave()
        page.wait_for_selector("html.kiosk")
        assert page.url == first[0]
        page.reload()
        page.wait_for_selector("main")
        assert (page.url, driver.get_pieces(), driver.get_text()) == first
        assert page.locator("[name=sound]").get_attribute("aria-pressed") == "false"


def test_blocks_browser_shortcuts(kiosk):
    is_default_allowed = """([kind, options]) => {
        const Kind = { keydown: KeyboardEvent, wheel: WheelEvent }[kind] ?? MouseEvent;
        return document.body.dispatchEvent(new Kind(kind, { ...options, bubbles: true, cancelable: true }));
    }"""
    keys = [{"key": key, "ctrlKey": True} for key in ["p", "+", "=", "-", "0", "Tab"]]
    keys += [{"key": "Delete", "ctrlKey": True, "shiftKey": True}, {"key": "ArrowLeft", "altKey": True}]
    keys += [{"key": "[", "metaKey": True}, {"key": "F12"}, {"key": "BrowserBack"}]
    others = [("contextmenu", {}), ("wheel", {"ctrlKey": True}), ("mouseup", {"button": 3}), ("mouseup", {"button": 4})]
    for event in [*(("keydown", key) for key in keys), *others]:
        assert not kiosk.page.evaluate(is_default_allowed, event), event
    for event in [("keydown", {"key": "Tab", "shiftKey": True}), ("wheel", {}), ("mouseup", {})]:
        assert kiosk.page.evaluate(is_default_allowed, event), event
    assert not kiosk.page.locator("footer").is_visible()


@pytest.mark.parametrize(("fragment", "zooms"), [("", True), (KIOSK_FRAGMENT, False)])
def test_blocks_pinch_zoom(open_page, fragment, zooms):
    driver = open_page(fragment, **PHONE)
    session = driver.page.context.new_cdp_session(driver.page)
    for y in [150, 400, 500]:
        for spread in range(20, 140, 20):
            fingers = [{"x": 180 + side * spread, "y": y, "id": side + 1} for side in (-1, 1)]
            kind = "touchMove" if spread > 20 else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    driver.wait_for_frame()
    assert (driver.page.evaluate("visualViewport.scale") > 1) == zooms


# Captures the WebAssembly instance, and the autoplay and idle timers, which the test then fires itself.
CAPTURE_TIMERS = """
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (...values) => (window.wasm = await instantiate(...values));
    const nativeSetTimeout = setTimeout;
    window.setTimeout = (task, delay, ...values) => {
        if (delay !== 1500 && delay !== 30000) return nativeSetTimeout(task, delay, ...values);
        window[delay === 1500 ? "fireTick" : "fireIdle"] = () => task(...values);
        return 0;
    };
"""
# For each visitor, the kiosk goes idle, plays the longest game to its end, and is woken.
RUN_VISITORS = """async (count) => {
    for (let visitor = 0; visitor < count; visitor++) {
        fireIdle();
        while (!document.querySelector(".announcement")) fireTick();
        dispatchEvent(new PointerEvent("pointerdown"));
        await new Promise(requestAnimationFrame);
    }
}"""


def measure_memory(page):
    """Returns the bytes of WebAssembly memory and of live JavaScript values, and the DOM's counters.

    The heap's total size is not used, since it grows with compiled code, at times that vary from run to run.
    """
    session, chunks = page.context.new_cdp_session(page), []
    session.on("HeapProfiler.addHeapSnapshotChunk", lambda event: chunks.append(event["chunk"]))
    session.send("HeapProfiler.takeHeapSnapshot")
    snapshot = json.loads("".join(chunks))
    meta, nodes = snapshot["snapshot"]["meta"], snapshot["nodes"]
    types, sizes = (
        nodes[meta["node_fields"].index(name) :: len(meta["node_fields"])] for name in ["type", "self_size"]
    )
    counted = {meta["node_types"][0].index(name) for name in ["object", "closure", "string"]}
    counters = session.send("Memory.getDOMCounters")
    return {
        "wasm": page.evaluate("wasm.instance.exports.memory.buffer.byteLength"),
        "objects": sum(size for kind, size in zip(types, sizes, strict=True) if kind in counted),
        "nodes": counters["nodes"],
        "listeners": counters["jsEventListeners"],
    }


def test_no_leak_across_visitors(open_page):
    driver = open_page(KIOSK_FRAGMENT, warms_up=True, init_script=CAPTURE_TIMERS)
    driver.page.wait_for_selector("body[data-ready]", timeout=60_000)
    samples = []
    for visitor_count in [3, 6]:
        driver.page.evaluate(RUN_VISITORS, visitor_count)
        samples.append(measure_memory(driver.page))
    growth = {name: samples[1][name] - samples[0][name] for name in samples[0]}
    # The bounds are one node, one listener and a kilobyte for each of the last six visitors.
    assert growth["wasm"] == 0 and growth["nodes"] < 6 and growth["listeners"] < 6 and growth["objects"] < 6000, growth
