"""The thread that reads the LMS's roster and sends it the marks, one request at a time."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from grader.gradebook import lti
from grader.gradebook.store import Gradebook, now
from grader.integrations.lti import grades, members
from grader.integrations.lti.grades import Cell
from grader.integrations.lti.registration import Platform, registered, tool_config
from grader.integrations.lti.services import LmsError, LmsSession, Services
from grader.service.site import Site

ROUND_SECONDS = 5
COLUMNS_SECONDS = 300
ROSTER_SECONDS = 3600
LONGEST_WAIT = 900
LONGEST_ASKED_WAIT = 86_400
# These are about one score. Any other failure pauses all: Canvas limits the rate with a 403.
REFUSALS = {400, 404, 409, 410, 422}


def backoff(failures: int) -> float:
    return float(min(LONGEST_WAIT, ROUND_SECONDS * 2 ** (failures - 1))) if failures else 0.0


class Sync:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._wake, self._stop = threading.Event(), threading.Event()
        self._roster_due = self._columns_due = 0.0
        self._columns_read_for: object = None
        self._rest = float(ROUND_SECONDS)

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = threading.Thread(target=self._run, name="lti", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stop.set()
            self._wake.set()
            thread.join(1)  # a score that is on its way is sent again after the next start

    def hurry(self) -> None:
        """Read the roster and the columns again, and try now whatever has failed."""
        with self._site.writing() as book, book.transaction():
            lti.forget_failures(book)
        self._roster_due = self._columns_due = 0.0
        self._wake.set()

    def _run(self) -> None:
        while not self._stop.is_set():
            self._wake.clear()
            try:
                self.round()
            except Exception:  # such as a full disk, which must not end the thread
                logging.getLogger(__name__).exception("Could not bring the LMS up to date.")
                self._rest = 60
            self._wake.wait(self._rest)

    def round(self) -> None:
        with self._site.reading() as book:
            platform, pause = registered(book), lti.setting(book, "pause")
            offered = lti.setting(book, "services")
            if not platform or not offered or time.time() < pause.get("until", 0):
                return
            tool = tool_config(book, platform).find_registration(platform.issuer)
            with LmsSession(platform) as session:
                services = Services(session, tool, offered)
                try:
                    if "context_memberships_url" in offered and time.time() >= self._roster_due:
                        self._read_roster(book, platform, services)
                    if "lineitems" in offered:
                        self._read_columns(book, platform, services)
                        self._send_marks(book, services)
                except LmsError as error:
                    failures = lti.setting(book, "pause").get("failures", 0) + 1
                    wait = max(backoff(failures), min(error.wait, LONGEST_ASKED_WAIT))
                    pause = {"failures": failures, "until": time.time() + wait}
                    self._remember(platform, "pause", pause | {"error": str(error)})
                else:
                    if pause:
                        self._remember(platform, "pause", {})

    def _remember(self, platform: Platform, name: lti.Setting, value: dict[str, Any]) -> None:
        with self._site.writing() as book, book.transaction():
            if registered(book) == platform:
                lti.remember(book, name, value)

    def _read_roster(self, book: Gradebook, platform: Platform, services: Services) -> None:
        """A roster that cannot be read does not hold up the marks."""
        begun, self._roster_due = now(), time.time() + ROSTER_SECONDS
        try:
            accounts = services.accounts()
        except LmsError as error:
            self._roster_due = time.time() + COLUMNS_SECONDS
            self._remember(platform, "roster", lti.setting(book, "roster") | {"error": str(error)})
            if error.wait or error.status == 429:
                raise
            return
        with self._site.writing() as shared, shared.transaction():
            if registered(shared) == platform:
                members.enrol(shared, platform.issuer, accounts)
                for member in lti.members(shared).values():
                    if member.seen < begun:
                        members.depart(shared, member)
                lti.remember(shared, "roster", {"read": now()})

    def _read_columns(self, book: Gradebook, platform: Platform, services: Services) -> None:
        launched = lti.setting(book, "launched")
        grounds = grades.released(book), launched
        if grounds != self._columns_read_for or time.time() >= self._columns_due:
            self._remember(platform, "columns", services.columns(launched))
            self._columns_read_for, self._columns_due = grounds, time.time() + COLUMNS_SECONDS

    def _send_marks(self, book: Gradebook, services: Services) -> None:
        begun = time.thread_time()
        queue = list(filter(_is_due, grades.all_cells(self._site, book)))
        # In a large class, comparing the marks may take a fiftieth of one core at most.
        self._rest = max(ROUND_SECONDS, 50 * (time.thread_time() - begun))
        for queued in sorted(queue, key=lambda each: each.failures):
            if self._stop.is_set():
                return
            # Read and stamped in one transaction, so a later stamp always has a later mark.
            with self._site.writing() as shared, shared.transaction():
                cell = grades.read_again(self._site, shared, queued)
                if not cell or not _is_due(cell):
                    continue
                lti.save_posting(shared, posting := cell.posting())
            try:
                services.post(posting)
            except LmsError as error:
                self._record(posting._replace(failures=posting.failures + 1, error=str(error)))
                if error.status not in REFUSALS:
                    raise
            else:
                self._record(posting._replace(accepted=True, failures=0))

    def _record(self, outcome: lti.Posting) -> None:
        with self._site.writing() as book, book.transaction():
            lti.save_posting(book, outcome)
            if outcome.accepted:
                lti.remember(book, "pause", {})


def _is_due(cell: Cell) -> bool:
    if cell.state == "failed" and cell.last and cell.failures:
        tried = datetime.fromisoformat(cell.last.stamp).timestamp()
        return time.time() >= tried + backoff(cell.failures)
    return cell.state in ("waiting", "failed")
