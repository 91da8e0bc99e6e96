"""`gradebox serve` under load on loopback: `python -m benchmarks.server [--small]`."""

import argparse
import csv
import http.client
import itertools
import json
import math
import re
import sqlite3
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode

import psutil

from benchmarks.timing import BIN, ENVIRONMENT, a_third_wrong, expect, run, show
from grader.authoring.demo import Answers
from grader.core.course import Course
from grader.service.checks import WARM_UP_AFTER

RETURNS = Course.bundled().exercise("returns")
ANSWERS, SOURCE = Answers(RETURNS), a_third_wrong(RETURNS)
LOOP = ANSWERS.with_body(ANSWERS.functions[0], "while True: pass")
HAND_INS_A_SECOND = 60
CLASS_IN_A_LAB, SECONDS_BETWEEN_CHECKS = 100, 5.0
PATIENCE = 30  # seconds, for anything that might never end
_serial = itertools.count()


def distinct(source: str) -> str:
    """So that no result can be reused."""
    return f"{source}\nSERIAL = {next(_serial)}\n"


class Visitor:
    requests = 0  # of all visitors

    def __init__(self, address: str, link: str) -> None:
        self.address, self.token = address, link.rpartition("/")[2]
        self.headers = {"Content-Type": "application/x-www-form-urlencoded"}

    def ask(self, path: str, body: str | None = None) -> tuple[int, str]:
        Visitor.requests += 1
        with closing(http.client.HTTPConnection(self.address, timeout=PATIENCE)) as web:
            method = "GET" if body is None else "POST"
            web.request(method, path, body and body.encode(), self.headers)
            response = web.getresponse()
            if cookie := response.getheader("Set-Cookie"):
                self.headers["Cookie"] = cookie.partition(";")[0]
            return response.status, response.read().decode()

    def sign_in(self) -> "Visitor":
        for is_first in (True, False):  # signing in changes the CSRF token
            [self.headers["X-CSRFToken"]] = re.findall(
                'token" content="(.*?)"', self.ask("/join")[1]
            )
            if is_first:
                expect(self.ask("/join", urlencode({"link": self.token}))[0], 200, "Signing in")
        return self

    def check(self, source: str, give_up: float) -> float:
        """Seconds until the result, asking again as the page does."""
        body, started = urlencode({"source": distinct(source)}), time.perf_counter()
        while (answer := self.ask("/exercises/returns/run/check", body))[0] == 202:
            if time.perf_counter() > give_up:
                return time.perf_counter() - started
            time.sleep(0.25)
        expect(answer[0], 200, "Check")
        if source in (ANSWERS.right, LOOP):  # a named mistake may pass the public tests
            expect(bool(json.loads(answer[1])["failed"]), source == LOOP, "Check's verdict")
        return time.perf_counter() - started

    def hand_in(self, source: str) -> None:
        self.headers["Authorization"] = f"Bearer {self.token}"
        expect(self.ask("/api/exercises/returns/submissions", distinct(source))[0], 201, "Hand-in")


@contextmanager
def serving(folder: Path, students: int) -> Iterator[tuple[psutil.Process, Visitor, list[Visitor]]]:
    (folder / "roster.csv").write_text(
        "id,name\n" + "".join(f"s{n},Name {n}\n" for n in range(students))
    )
    gradebox, links = BIN / "gradebox", ["links", "--url", "http://127.0.0.1"]
    tables = [
        run(gradebox, *links, *who, cwd=folder).output
        for who in (["--instructor", "Ida"], ["--roster", "roster.csv"])
    ]
    run(
        gradebox, "assign", "hw1", "returns", "--due", "2099-01-01", "--timezone", "UTC", cwd=folder
    )
    with subprocess.Popen(
        [gradebox, "serve", "--port", "0"],
        cwd=folder,
        env=ENVIRONMENT,
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            assert server.stdout
            [address] = re.findall(r"127\.0\.0\.1:\d+", server.stdout.readline())
            rows = [row for table in tables for row in csv.DictReader(table.splitlines())]
            staff, *visitors = (Visitor(address, row["link"]) for row in rows)
            yield psutil.Process(server.pid), staff.sign_in(), visitors
        finally:
            server.terminate()


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def paced(count: int, rate: float, action: Callable[[int], object]) -> list[float]:
    """Each time runs from when its request was due, so a server that falls behind shows it."""
    start = time.perf_counter()

    def timed(number: int) -> float:
        time.sleep(max(0.0, (due := start + number / rate) - time.perf_counter()))
        if time.perf_counter() - due > PATIENCE:
            raise SystemExit(f"The server fell {PATIENCE} s behind.")
        action(number)
        return time.perf_counter() - due

    with ThreadPoolExecutor(64) as threads:
        return list(threads.map(timed, range(count)))


def checks(lab: list[Visitor], seconds: float) -> None:
    def one(number: int) -> float:
        return lab[number % len(lab)].check(SOURCE(number), time.perf_counter() + PATIENCE)

    one(0)
    show("Check, the median of 60", f"{1000 * statistics.median(map(one, range(60))):.0f} ms")
    start = time.perf_counter()

    def work(place: int) -> list[float]:
        times, loops = [], place % 10 == 0
        time.sleep(SECONDS_BETWEEN_CHECKS * place / len(lab))
        while time.perf_counter() < start + seconds:
            give_up = start + seconds + (0 if loops else PATIENCE)
            times.append(lab[place].check(LOOP if loops else SOURCE(place), give_up))
            if not loops and time.perf_counter() + SECONDS_BETWEEN_CHECKS > start + seconds:
                break
            time.sleep(0 if loops else SECONDS_BETWEEN_CHECKS)
        return [] if loops else times

    with ThreadPoolExecutor(len(lab)) as threads:
        others = [each for times in threads.map(work, range(len(lab))) for each in times]
    show(f"p95 Check of the others, with a tenth of {len(lab)} looping", f"{p95(others):.2f} s")


def hand_ins(visitors: list[Visitor], gradebook: Path) -> None:
    times = paced(len(visitors), HAND_INS_A_SECOND, lambda n: visitors[n].hand_in(SOURCE(n)))
    show(
        f"p95 receipt, {len(times):,} hand-ins at {HAND_INS_A_SECOND} a second",
        f"{p95(times):.3f} s",
    )
    last = time.perf_counter()
    with closing(sqlite3.connect(gradebook)) as db:
        query = "SELECT count(*), sum(score = 10) FROM results WHERE confinement != 'none'"
        while (found := db.execute(query).fetchone())[0] < len(times):
            if time.perf_counter() - last > PATIENCE:
                show(f"graded {PATIENCE} s after the last receipt", f"only {found[0]:,}")
                return
            time.sleep(0.25)
    expect(found[1], sum(number % 3 > 0 for number in range(len(times))), "Grading")
    show("from the last receipt to the last mark", f"{time.perf_counter() - last:.1f} s")


def staff_pages(staff: Visitor, students: int) -> None:
    for path in ("/staff", "/staff/marks", "/staff/people", "/staff/student?id=s1"):
        times = []
        for _ in range(3):
            started = time.perf_counter()
            expect(staff.ask(path)[0], 200, path)
            times.append(time.perf_counter() - started)
        show(
            f"{path} for {students:,} students, the median of 3",
            f"{statistics.median(times):.2f} s",
        )


def browse(server: psutil.Process, lab: list[Visitor], requests: int, give_up: float) -> None:
    """Pages, drafts and styles, with a check in every hundred, until there have been `requests`."""
    paths = ["/", "/exercises/returns/", "/assets/site.css", "/join", "/assets/base.css"]
    draft = urlencode({"source": ANSWERS.right})

    def one(number: int) -> None:
        visitor = lab[number // 7 % len(lab)]
        if time.perf_counter() > give_up:
            return
        if number % 100 == 0:
            lab[1 + number // 100 % 9].check(SOURCE(number // 100), give_up)
        elif number % 10 == 1:
            expect(visitor.ask("/exercises/returns/draft", draft)[0], 200, "A draft")
        else:
            expect(visitor.ask(paths[number % len(paths)])[0], 200, "A page")

    with ThreadPoolExecutor(2) as threads:
        for rounds_left in (3, 2, 1):
            list(threads.map(one, range(math.ceil((requests - Visitor.requests) / rounds_left))))
            weigh(server)
    workers = 0
    for each in server.children(recursive=True):
        with suppress(psutil.Error):
            workers += each.memory_full_info().pss
    show("its workers and sandboxes together", f"{workers / 2**20:.0f} MB")


def weigh(server: psutil.Process) -> None:
    megabytes = server.memory_info().rss / 2**20
    show(f"the server's memory after {Visitor.requests:,} requests", f"{megabytes:.0f} MB")


def wait_for_workers(server: psutil.Process) -> None:
    """The server starts its workers one by one, in its first seconds."""
    time.sleep(WARM_UP_AFTER)
    for _ in range(10):
        before = len(server.children())
        time.sleep(2)
        if len(server.children()) == before:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description="Time gradebox serve.")
    parser.add_argument("--small", action="store_true", help="A tenth of the size, as a trial.")
    is_small, give_up = parser.parse_args().small, time.perf_counter() + 170
    students, requests, seconds = (300, 2000, 10) if is_small else (3000, 20_000, 20)
    with tempfile.TemporaryDirectory() as name, serving(Path(name), students) as running:
        server, staff, visitors = running
        lab = [each.sign_in() for each in visitors[:CLASS_IN_A_LAB]]
        wait_for_workers(server)
        hand_ins(visitors, Path(name, "gradebook.sqlite"))
        staff_pages(staff, students)
        weigh(server)
        checks(lab, seconds)
        weigh(server)
        browse(server, lab, requests, give_up)


if __name__ == "__main__":
    main()
