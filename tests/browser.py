"""A real browser on this test's app."""

import os
import shutil
import threading

import pytest
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 900}}


@pytest.fixture(scope="session")
def chromium():
    names = (
        os.environ.get("CANMOU_TEST_BROWSER", ""),
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("Chromium is not on PATH, and CANMOU_TEST_BROWSER names no browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def new_page(chromium):
    """Opens pages, and fails the test on a script error or a broken security policy."""
    contexts, errors = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(base_url, **options):
        contexts.append(chromium.new_context(base_url=base_url, **DESKTOP | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", errors.append)
        page.on("console", note)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def site(app):
    """The app on a loopback port. Queued work runs when the test calls `drain()`."""
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


@pytest.fixture
def visit(site, new_page):
    """`visit(person, "/tasks", **PHONE)` gives a page on which that person is signed in."""

    def open_as(person, path, **options):
        page = new_page(site, **options)
        if person:
            cookie = person.pages.get_cookie("canmou_session")
            page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": site}])
        page.goto(path)
        return page

    return open_as
