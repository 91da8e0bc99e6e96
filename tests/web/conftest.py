import shutil
from contextlib import closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from grader.service.site import Site
from grader.web.app import create_app
from tests.web.visitors import URL, Visitor, everyones_links, until

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
QUIET += ["--disable-quic", "--disable-gpu", "--no-first-run"]
expect.set_options(timeout=60_000)


@pytest.fixture
def served(office):
    """Three students, hw1 of `returns`, and hw2 that is not open yet. No socket is opened."""
    links = everyones_links(office)
    office.run("assign", "hw1", "returns", "--due", "2099-01-01", "--timezone", "UTC")
    office.run("assign", "hw2", "bayes_diagnosis", "--opens", "2098-01-01", "--timezone", "UTC")
    with closing(Site(office.gradebook, jobs=1)) as site:
        app = create_app(site, URL)
        people = {name.lower(): Visitor(app, link) for name, link in links.items()}
        yield SimpleNamespace(
            **people,
            app=app,
            site=site,
            links=links,
            settle=lambda: until(
                lambda: not len(site.grading) and (not site.runs.latest or site.runs.latest.is_done)
            ),
        )


@pytest.fixture
def open_link():
    """Fails the test if a page errs, breaks its content policy or asks another site for a file."""
    if not CHROMIUM:
        pytest.skip("There is no chromium on PATH.")
    troubles = []

    def watch(page):
        page.on("pageerror", lambda error: troubles.append(error))
        page.on(
            "console", lambda said: "Security Policy" in said.text and troubles.append(said.text)
        )
        page.on("dialog", lambda dialog: dialog.accept())

    def opened(link, **device):
        context = browser.new_context(**device)
        context.set_default_timeout(60_000)
        address, token = link.split("/join#/")
        context.on("page", watch)
        context.on(
            "request",
            lambda asked: (
                (address in asked.url and token not in asked.url + str(asked.headers))
                or troubles.append(asked.url)
            ),
        )
        page = context.new_page()
        page.goto(link)
        expect(page.get_by_role("button", name="Sign out")).to_be_visible()
        return page

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield opened
        browser.close()
    assert not troubles
