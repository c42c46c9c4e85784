import shutil

import pytest

from tests.browser.visitor import FOR_ANYONE, Visitor
from tests.support.client import Api
from tests.support.processes import Standalone

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium. Playwright runs an event loop, so it must not outlive these tests."""
    from playwright.sync_api import sync_playwright  # only `make test-all` needs it installed

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "these tests need chromium on PATH"
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Standalone(tmp_path_factory.mktemp("site"), **FOR_ANYONE) as server:
        yield server


@pytest.fixture
def visitor(browser, running):
    return running(Visitor(browser, locale="en"))


@pytest.fixture
def site_api(site, running):
    return running(Api(site.url))
