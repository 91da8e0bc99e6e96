"""A class on the server, with a browser's worth of state for each person in it."""

import csv
import io
import re
import subprocess
import time
from contextlib import contextmanager

from tests.office import GRADEBOX

URL = "http://127.0.0.1:8000"
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
ROSTER = "id,name\ns1,Ann Aiko\ns2,Bob Early\ns3,张三\n"


def links_of(office, *options, url=URL):
    """Student's id, or the name of a member of staff -> their link."""
    rows = csv.DictReader(io.StringIO(office.run("links", "--url", url, *options).stdout))
    return {row["student"] or row["name"]: row["link"] for row in rows}


def everyones_links(office, url=URL):
    students = links_of(office, "--roster", office.roster(ROSTER), url=url)
    return students | links_of(office, "--instructor", "Ida", "--ta", "Tom", "--ta", "Tia", url=url)


def token(link):
    return link.rpartition("/")[2]


def until(condition, seconds=120):
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end, "It never happened."
        time.sleep(0.05)
    return value


class Visitor:
    """Sends what the pages' script sends."""

    def __init__(self, app, link=None):
        self.client, self.link = app.test_client(), link
        self._read_csrf_token()
        if link:
            self.post("/join", link=link)
            self._read_csrf_token()

    def _read_csrf_token(self):
        self.csrf = re.search('csrf-token" content="(.*?)"', self.get("/join"))[1]

    def get(self, path, status=200):
        response = self.client.get(path, follow_redirects=True)
        assert response.status_code == status, response.text
        return response.text

    def send(self, path, **fields):
        data = {
            name: (io.BytesIO(value[1]), value[0]) if isinstance(value, tuple) else value
            for name, value in fields.items()
        }
        return self.client.post(path, data=data, headers={"X-CSRFToken": self.csrf})

    def post(self, path, status=200, **fields):
        response = until(lambda: (r := self.send(path, **fields)).status_code != 202 and r)
        assert response.status_code == status, response.text
        return response.json if response.is_json else response.data

    def submit(self, body, exercise="returns", status=201):
        headers = {"Authorization": f"Bearer {token(self.link)}"}
        path = f"/api/exercises/{exercise}/submissions"
        response = self.client.post(path, data=body, headers=headers)
        assert response.status_code == status, response.text
        return response.json


@contextmanager
def running(office, *options, **process):
    """The installed command on a free loopback port. Gives the process and its address."""
    words = office.words(["serve", "--port", 0, "--jobs", 1, *options])
    with (
        (office.folder / "server.log").open("a") as log,
        subprocess.Popen(
            [GRADEBOX, *words], stdout=subprocess.PIPE, stderr=log, text=True, **process
        ) as server,
    ):
        try:
            found = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())
            assert found, (office.folder / "server.log").read_text()
            yield server, found[0]
        finally:
            server.kill()
