from contextlib import closing
from types import SimpleNamespace

import pytest

from grader.service.site import Site
from grader.web.app import create_app
from tests.web.visitors import URL, Visitor, everyones_links, until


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
