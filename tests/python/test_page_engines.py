"""A smoke test in the three browser engines, through WebDriver."""

import glob
import os
import subprocess

import executables
import pytest
from page_driver import ENDING
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait


def start_chromium(require_program, _):
    options = webdriver.ChromeOptions()
    options.binary_location = require_program("chromium")
    for argument in ["--headless", "--disable-background-networking", "--disable-component-update"]:
        options.add_argument(argument)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(options, webdriver.ChromeService(require_program("chromedriver")))


def start_firefox(require_program, _):
    options = webdriver.FirefoxOptions()
    options.binary_location = executables.find_executable("firefox") or require_program("firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(require_program("geckodriver")))


def start_webkit(require_program, request):
    """WebKit has no headless mode, so it runs under Xvfb."""
    xvfb = subprocess.Popen(
        [require_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1366x900x24"], stdout=subprocess.PIPE
    )
    request.addfinalizer(xvfb.terminate)
    environment = os.environ | {"DISPLAY": f":{int(xvfb.stdout.readline())}"}
    options = webdriver.WebKitGTKOptions()
    options.binary_location = require_program(
        next(iter(glob.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")), "MiniBrowser")
    )
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(require_program("WebKitWebDriver"), env=environment))


@pytest.fixture(params=[start_chromium, start_firefox, start_webkit], ids=["chromium", "firefox", "webkit"])
def driver(request, require_program, monkeypatch):
    # Disable Selenium's driver downloads and usage statistics.
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    with request.param(require_program, request) as started:
        started.set_window_size(1366, 850)
        started.implicitly_wait(20)
        yield started


def test_play_review_and_worksheet(driver, page_file):
    def find(selector):
        return driver.find_element(By.CSS_SELECTOR, selector)

    def wait_for(selector, text):
        shown = "return document.querySelector(arguments[0])?.innerText ?? ''"
        WebDriverWait(driver, 20).until(lambda _: text in driver.execute_script(shown, selector))

    driver.get(f"{page_file.as_uri()}#lang=en&fen={ENDING.replace(' ', '_')}")
    for number, squares in enumerate([("b8", "a8"), ("a8", "b8")] * 2, start=17):
        for square in squares:
            webdriver.ActionChains(driver, duration=0).click(find(f"[data-square={square}]")).perform()
        wait_for(".messages", f"{number}. ")
        WebDriverWait(driver, 20).until(lambda _: driver.execute_script("return !document.querySelector('.anim')"))
    wait_for(".messages", "Checkmate!")

    find("[name=review]").click()
    find("[type=file]").send_keys(str(executables.ROOT / "tests/data/games.pgn"))
    wait_for(".messages", "mate in 21 moves")
    # More history updates than WebKit allows in a few seconds.
    driver.execute_script("""for (let turn = 0; turn < 61; turn++)
        for (const name of ["first", "next"]) document.querySelector(`[name=${name}]`).click();""")
    wait_for(".messages", "1... Kc5")

    find("[name=worksheet]").click()
    for part in [".exercises p", ".answers li"]:
        numbers = [line.text.split()[0] for line in driver.find_elements(By.CSS_SELECTOR, part)]
        assert numbers == ["1)", "2)", "3)", "4)", "5)", "6)"]
