"""The page itself, in headless Chromium."""

import shutil

import pytest
from lxml import etree
from playwright.sync_api import expect, sync_playwright

CHROMIUM = (
    shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])


@pytest.fixture(scope="module")
def address(serve, tiny_path):
    return serve("--bundle", tiny_path)


@pytest.fixture
def page(browser, address):
    page = browser.new_context(
        base_url=address, permissions=["clipboard-read", "clipboard-write"]
    ).new_page()
    problems = []
    page.on("pageerror", problems.append)
    page.on("dialog", problems.append)
    page.on(
        "request", lambda request: request.url.startswith(address) or problems.append(request.url)
    )
    yield page
    page.context.close()
    assert not problems


def click_word(page, word):
    box = page.locator("#marks .word", has_text=word).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_replace_undo_and_copy_after_markup_and_an_emoji(page):
    text = "<img src=x onerror=alert(1)> <b>😀😀</b> an enormous dog"
    page.goto("/")
    page.fill("#text", text)
    expect(page.locator("#marks .word")).to_have_text(["enormous"])
    click_word(page, "enormous")
    page.get_by_role("button", name="huge", exact=True).click()
    expect(page.locator("#text")).to_have_value(text.replace("an enormous", "a huge"))
    expect(page.locator("#marks img, #marks b")).to_have_count(0)
    page.click("#undo")
    page.click("#copy")
    assert page.evaluate("navigator.clipboard.readText()") == text


def test_by_keyboard_with_the_deciding_words_shown(page):
    page.goto("/")
    page.fill("#text", "They fished by the river bank")
    expect(page.locator("#choices .gloss").first).to_have_text("the land along a river")
    expect(page.locator("#marks .clue")).to_have_text(["river"])
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#text")).to_have_value("They fished by the river shore")
    page.keyboard.press("Control+z")
    expect(page.locator("#text")).to_have_value("They fished by the river bank")


def test_evaluate(page, sources, tmp_path):
    page.goto("/#evaluate")
    expect(page.locator("#no-corpus")).to_be_visible()
    page.set_input_files("#file", sources / "catvar" / "catvar21.signed")
    expect(page.locator("#problem")).to_contain_text("the file is not CoInCo")
    page.set_input_files(
        "#file", [sources / "coinco" / name for name in ("coinco.xml.gz", "devset-tokenIDs.txt")]
    )
    expect(page.locator("#sentences .token")).to_have_count(4)
    expect(page.locator("#sentences .training")).to_have_count(2)

    page.get_by_role("button", name="increases").click()
    expect(page.locator("#detail h3")).to_have_text(["Gold", "lesk: 65.4"])
    expect(page.locator("#detail .overlap")).to_have_text(["overlap 2", "overlap 1"])
    page.select_option("[name=context]", "1")
    expect(page.locator("#detail .overlap")).to_have_text(["overlap 1", "overlap 0"])
    page.select_option("[name=rival]", "first-sense")
    expect(page.locator(".chart .bar")).to_have_count(4)

    page.select_option("#order", "worst")
    expect(page.locator("#sentences li").first).to_contain_text("purchased")
    page.fill("#search", "river")
    expect(page.locator("#sentences li")).to_have_count(1)
    with page.expect_download() as download:
        page.click("#download")
    assert etree.parse(download.value.path()).getroot().get("tokenCount") == "4"


def test_bundle(page):
    page.goto("/#bundle")
    expect(page.locator("#contents")).to_contain_text("CC-BY-SA-4.0")
    page.fill("#word", "banks")
    expect(page.locator("#senses")).to_contain_text("A row of keys on an organ.")
