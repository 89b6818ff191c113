"""A browser, for the tests of the page."""

import os
import shutil

import pytest
from browsing import SPIES
from playwright.sync_api import expect, sync_playwright

from benchmarks.pages import LOOPBACK, PHONE, chromium

PATIENCE = int(os.environ.get("PAGE_PATIENCE", 60_000))  # ms
FIREFOX = shutil.which(os.environ.get("PAGE_FIREFOX", ""))  # in place of Chromium
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def microphone(tmp_path_factory):
    """The file that Chromium's fake microphone plays, round and round, each time it is opened."""
    return tmp_path_factory.mktemp("microphone") / "sound.wav"


@pytest.fixture(scope="module")
def browser(microphone):
    if FIREFOX:
        with sync_playwright() as playwright:
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=FIREFOX)
        return
    with chromium() as launch:
        yield launch(
            "--use-fake-device-for-media-stream",
            "--use-fake-ui-for-media-stream",
            f"--use-file-for-fake-audio-capture={microphone}",
        )


@pytest.fixture
def visit(browser):
    """Opens a page in a browser of its own. No page may fail, or load anything from outside."""
    faults = []

    def visit(url, device=PHONE, **options):
        device = {"viewport": device["viewport"]} if FIREFOX else device  # it emulates no phone
        page = browser.new_context(ignore_https_errors=True, **device, **options).new_page()
        page.set_default_timeout(PATIENCE)
        page.add_init_script(SPIES)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page.on("request", lambda r: f"//{LOOPBACK}:" in r.url or faults.append(r.url))
        page.goto(url)
        return page

    yield visit
    for context in browser.contexts:
        context.close()
    assert not faults
