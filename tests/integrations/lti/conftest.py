from contextlib import closing
from urllib.parse import parse_qsl, urlsplit

import pytest

from grader.service.site import Site
from grader.web.app import create_app
from tests.integrations.lti.lms import INSTRUCTOR, Lms
from tests.web.visitors import URL, Visitor, links_of

ROSTER = "id,name,email\ns1,Ann Aiko,ann@u.edu\ns2,Bob Early,bob@u.edu\ns3,张三,\n"


class Tool:
    """The server without a socket, and without its thread: `sync` does one round."""

    def __init__(self, site, lms, link):
        self.app, self.lms = create_app(site, URL), lms
        self.ida = Visitor(self.app, link)
        lms.tool, lms.tool_keys = URL, self.ida.client.get("/lti/keys").json
        self.ida.post("/staff/lms", **lms.settings())

    def begin(self, user, to="open", **message):
        """A browser, and the form that the LMS then has it send."""
        browser = self.app.test_client()
        start = self.lms.app.test_client().get(f"/start?user={user}&to={to}").location
        sent = browser.get(
            f"/lti/login?{urlsplit(start).query}", headers={"Sec-Fetch-Dest": "document"}
        )
        return browser, self.lms.message(dict(parse_qsl(urlsplit(sent.location).query)), **message)

    def launch(self, user, **message):
        browser, form = self.begin(user, **message)
        response = browser.post("/lti/launch", data=form)
        assert response.status_code == 303, response.text
        return browser

    def sync(self, *, hurry=False):
        if hurry:
            self.ida.post("/staff/lms/sync")
        self.app.extensions["lti sync"].round()


@pytest.fixture
def lms():
    made = Lms()
    made.add("prof", "Pat Prof", INSTRUCTOR)
    made.add("ann", "Ann A.", number="s1")
    made.add("bob", "Robert Early", email="Bob@U.edu")
    return made


@pytest.fixture
def tool(office, lms):
    link = links_of(office, "--roster", office.roster(ROSTER), "--instructor", "Ida")["Ida"]
    office.run("assign", "hw1", "returns")
    with closing(Site(office.gradebook, jobs=1)) as site, lms.listening():
        yield Tool(site, lms, link)
