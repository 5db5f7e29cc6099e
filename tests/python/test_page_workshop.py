"""The Workshop by touch and by keyboard, in Chromium."""

from page_driver import PHONE
from playwright.sync_api import expect

BOX_LIST = ["mate", "trap", "shrink", "guard", "approach", "gather"]


def get_rule_names(driver):
    return driver.page.locator(".workshop > .rule-rows li > b").all_text_contents()


def test_status_stays_visible_on_phone(open_page):
    driver = open_page("mode=workshop&challenge=2", **PHONE)
    for above, name in zip(["top", *BOX_LIST], BOX_LIST, strict=False):
        driver.page.locator(f"select[name={name}]").focus()
        driver.select_option(name, above)
        expect(driver.page.locator(".status")).to_contain_text("The last change won")
        driver.assert_in_view(".status", ":focus")
    assert driver.get_text(".status b") == "Challenge met!"
    driver.assert_in_view("[name=onward]")


def test_keyboard_focus_stays_visible(open_page):
    driver = open_page("mode=workshop", viewport=PHONE["viewport"])
    page = driver.page
    page.locator("select[name=gather]").focus()
    for key, rules in [("Home", "gather 1 2"), ("ArrowDown", "1 gather 2"), ("End", "1 2 3")]:
        page.keyboard.press(key)
        page.wait_for_selector("[aria-busy=false]")
        assert get_rule_names(driver)[:3] == rules.split()
        driver.assert_in_view("select[name=gather]:focus")
    for button in ["undo", "undo", "undo", "no_row", "another", "back to workshop"]:
        page.locator(f"button[name='{button}']").press("Enter")
        driver.assert_in_view("main :focus")
    assert len(get_rule_names(driver)) == 6


def test_list_survives_back_and_reload(open_page):
    driver = open_page("mode=workshop&challenge=1")
    for name in ["4c", "4b"]:
        driver.select_option(name, "out")
    driver.page.go_back()
    expect(driver.page.locator("select[name='4b']")).to_have_value("4a")
    driver.press("Story")
    driver.page.reload()
    driver.press("Workshop")
    assert get_rule_names(driver) == ["2", "1", "3", "4a", "4b"] and "challenge=1" in driver.page.url
