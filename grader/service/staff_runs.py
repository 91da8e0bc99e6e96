"""Long work that staff start from a page: grading a download, settling a case, a regrade."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from grader.core.errors import GradeboxError
from grader.gradebook.results import Move
from grader.service.refusals import Conflict

WAIT_SECONDS = 2.0  # so that a short run needs no second look


@dataclass
class StaffRun:
    title: str
    by: str
    is_done: bool = False
    lines: list[str] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    error: str = ""


class StaffRuns:
    """One at a time, in a thread, so that no proxy's timeout can cut it short."""

    def __init__(self) -> None:
        self.latest: StaffRun | None = None
        self._lock = threading.Lock()

    def start(self, title: str, by: str, work: Callable[[StaffRun], None]) -> None:
        with self._lock:
            if self.latest and not self.latest.is_done:
                raise Conflict(
                    f"{self.latest.by} has a run going: {self.latest.title}. Wait for it."
                )
            self.latest = run = StaffRun(title, by)
        thread = threading.Thread(target=self._run, args=(run, work), daemon=True)
        thread.start()
        thread.join(WAIT_SECONDS)

    def _run(self, run: StaffRun, work: Callable[[StaffRun], None]) -> None:
        try:
            work(run)
        except (GradeboxError, OSError) as error:
            run.error = str(error)
        except Exception:
            logging.getLogger("gradebox").exception("%s failed.", run.title)
            run.error = "This failed through a fault in gradebox. The server's log has more."
        finally:
            run.is_done = True
