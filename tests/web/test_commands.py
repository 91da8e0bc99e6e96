"""`serve`, `links`, `backup` and `submit --to`, and the server behind nginx."""

import http.client
import re
import shutil
import socket
import subprocess
from contextlib import closing, contextmanager

import pytest

from grader.core.errors import GradeboxError, NoSandbox
from grader.judge.pool import GradingPool
from grader.practice.sending import Server
from grader.service.site import Site
from grader.web.app import create_app
from tests.office import RIGHT
from tests.support import ROOT, gradebox
from tests.web.visitors import PHONE, ROSTER, URL, Visitor, everyones_links, running, token, until

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def test_links_writes_a_private_table(office):
    roster, out = office.roster(ROSTER), office.folder / "links.csv"
    office.run("links", "--roster", roster, "--url", "https://ai.example.edu/", "--out", out)
    header, first, *rest = out.read_text("utf-8").splitlines()
    assert header == "student,name,link" and len(rest) == 2
    assert first.startswith("s1,Ann Aiko,https://ai.example.edu/join#/") and len(token(first)) == 43
    assert out.stat().st_mode & 0o077 == 0
    for taken in (roster, office.gradebook):
        assert "overwrite" in office.refusal(
            "links", "--roster", roster, "--url", URL, "--out", taken
        )
        assert "exists" in office.refusal("backup", taken)
    for url in ("http://ai.example.edu", "ai.example.edu", "https://example.edu/ai", "https://a:b"):
        assert "https address" in office.refusal("links", "--url", url)


def test_serve_refuses_what_is_not_safe(office, monkeypatch):
    def refuse(*_):
        raise NoSandbox("there is no Landlock")

    monkeypatch.setattr(GradingPool, "submit_job", refuse)
    assert "will not start" in office.refusal("serve", "--port", 0)
    assert "https address" in office.refusal("serve", "--port", 0, "--host", "0.0.0.0")
    assert "https address" in office.refusal(
        "serve", "--port", 0, "--host", "0.0.0.0", "--url", URL
    )


@pytest.mark.full
def test_a_large_body_is_refused_before_it_is_sent(office):
    with (
        running(office) as (_, address),
        closing(http.client.HTTPConnection(address.removeprefix("http://"), timeout=60)) as web,
    ):
        web.request(
            "POST", "/api/exercises/returns/submissions", headers={"Content-Length": 11 << 20}
        )
        assert web.getresponse().status == 413


@contextmanager
def nginx(folder, port, upstream):
    """The documented settings, on loopback with a certificate of our own. Gives that file."""
    key, certificate = folder / "privkey.pem", folder / "fullchain.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test"
    make += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        [*make.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    site = (ROOT / "docs" / "nginx.conf").read_text().replace("http://127.0.0.1:8000", upstream)
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
    site = site.replace("/etc/letsencrypt/live/ai.example.edu", str(folder))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log {folder}/access.log; {scratch}\n{site}}}"
    )
    with subprocess.Popen(
        [NGINX, "-e", folder / "error.log", "-c", folder / "nginx.conf"]
    ) as proxy:
        try:
            until(lambda: (folder / "pid").exists() or proxy.poll() is not None)
            yield certificate
        finally:
            proxy.kill()


@pytest.mark.skipif(not NGINX, reason="There is no nginx.")
def test_a_browser_and_submit_work_behind_nginx_and_no_log_has_a_token(
    office, workspace, open_link
):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"https://127.0.0.1:{port}"
    link = everyones_links(office, url)["s1"]
    office.run("assign", "hw1", "returns")
    (workspace / "exercises/returns/returns.py").write_text("from mine import *\n")
    (workspace / "exercises/returns/mine.py").write_text(RIGHT)
    (workspace / "exercises/adaboost/adaboost.py").write_text("begun = True\n")
    with (
        running(office, "--url", url) as (_, address),
        nginx(office.folder, port, address) as trusted,
    ):
        sent = gradebox(
            "submit", "--to", link, cwd=workspace, status=2, env={"SSL_CERT_FILE": str(trusted)}
        )
        assert "Handed in returns (3 of 3 parts pass). Receipt 1," in sent.stdout
        assert "adaboost was not handed in" in sent.stderr
        page = open_link(link, ignore_https_errors=True, **PHONE)
        page.get_by_text("handed in").tap()
        page.get_by_text("mine.py").first.wait_for()
        [cookie] = page.context.cookies()
        assert cookie["secure"] and cookie["httpOnly"] and page.url.startswith(url)
        until(lambda: office.marks()["s1"] == 10)
    logs = "".join(each.read_text() for each in office.folder.glob("*.log"))
    assert "POST /join" in logs and token(link) not in logs


def test_submit_sends_no_token_in_the_clear():
    with pytest.raises(GradeboxError, match="must start with https"):
        Server(f"http://ai.example.edu/join#/{'x' * 43}")
    for link in ("", "https://ai.example.edu/join", "https://[/join#/" + "x" * 43):
        with pytest.raises(GradeboxError, match="not a whole link"):
            Server(link)


@pytest.mark.full
def test_the_demo_ends_with_links_that_work(tmp_path):
    said = gradebox("demo", "here", "-e", "returns", "-j", 1, cwd=tmp_path).stdout
    assert "serve -g here/gradebook.sqlite" in said
    staff, student = re.findall(r"http://\S+", said)
    with closing(Site(tmp_path / "here" / "gradebook.sqlite", jobs=1)) as site:
        app = create_app(site, URL)
        assert "Common mistakes" in Visitor(app, staff).get("/staff/marks")
        assert "handed in" in Visitor(app, student).get("/")
