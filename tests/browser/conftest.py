import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from campaign.site.jobs import runner
from tests.table import Table

PATIENCE_MS = 20_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def chromium():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def window(chromium):
    """Opens a window of someone's own. A script error or a breach of the content policy fails the test."""
    contexts, faults = [], []

    def window(width=1280, **options):
        contexts.append(chromium.new_context(viewport={"width": width, "height": 800}, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        return page

    yield window
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def table(transactional_db):
    return Table("energion")


@pytest.fixture
def jobs_running(transactional_db):
    with runner.running():
        yield


@pytest.fixture
def visit(window, live_server):
    def visit(person, path, **options):
        page = window(base_url=live_server.url, **options)
        page.context.add_cookies([{"name": "sessionid", "value": person.session.session_key, "url": live_server.url}])
        page.goto(path)
        return page

    return visit


@pytest.fixture
def body_table(transactional_db):
    return Table("energion+body-eclectic")
