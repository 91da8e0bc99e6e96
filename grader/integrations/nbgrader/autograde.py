"""`nbgrader autograde`, on our sandbox: runners work in parallel, and one thread records."""

import contextlib
import fnmatch
import platform
import queue
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from grader.core.errors import GradeboxError
from grader.integrations.nbgrader.course import NotebookCourse
from grader.integrations.nbgrader.database import Marks, Records, open_records
from grader.integrations.nbgrader.denied_resources import foreign_kernel, weigh_needs
from grader.integrations.nbgrader.execution import Allowance, Need, execute, prove_confinement
from grader.integrations.nbgrader.outcome import Held, Outcome
from grader.integrations.nbgrader.readable_paths import bundled_references, shell_policy
from grader.integrations.nbgrader.reference_check import Rehearsal
from grader.integrations.nbgrader.restore import restore
from grader.integrations.nbgrader.scoring import mark, show_remarks
from grader.integrations.nbgrader.sources import Sources
from grader.integrations.nbgrader.submitted_notebooks import HandedNotebook, match_notebooks
from grader.integrations.nbgrader.working_folder import Scratch
from grader.judge.workers import core_count
from grader.sandbox.channel import SandboxFault
from grader.sandbox.fork_backend import ForkServer


@dataclass(frozen=True)
class Options:
    jobs: int | None = None
    memory_mb: int = 4096
    allow_read: Sequence[Path] = ()
    confined: bool = True


@dataclass
class Graded:
    student: str
    scratch: Scratch
    timestamp: datetime | None
    notes: list[str]
    marks: dict[str, Marks | None] = field(default_factory=dict)


def autograde(course: NotebookCourse, options: Options) -> Iterator[Outcome]:
    """An outcome for each student: first those who are skipped, then the rest in order."""
    if sys.platform != "linux":
        raise GradeboxError("Notebooks are graded on Linux only. Here, use `nbgrader autograde`.")
    # The course's hooks and plugins expect to run in its folder.
    with contextlib.chdir(course.root), open_records(course) as records:
        batch = Batch(course, records, options)
        students = course.students()
        if not students:
            folder = course.folder("submitted", course.directory.student_id)
            raise GradeboxError(f"There is nothing to grade in {folder}. Run `nbgrader collect`.")
        done = {student for student in students if batch.is_up_to_date(student)}
        yield from (Outcome(student, "skipped") for student in sorted(done))
        if pending := [student for student in students if student not in done]:
            yield from batch.grade(pending)


class Batch:
    def __init__(self, course: NotebookCourse, records: Records, options: Options) -> None:
        self.course, self.records, self.options = course, records, options
        self.wanted = fnmatch.filter(records.masters, course.directory.notebook_id)
        if not self.wanted:
            raise GradeboxError(f"--notebook must match one of: {', '.join(records.masters)}.")
        self.whole = len(self.wanted) == len(records.masters)
        sources = Sources(course.source)
        self.secrets, self.imports = course.secrets(), sources.imported_modules()
        self.given = sources.given_code()
        self.rehearsal = Rehearsal(
            course, sources, records.masters, partial(self._execute, notes=[])
        )
        self.source_files = {name: course.source / name for name in course.source_files()}
        self.obstacles = [foreign_kernel(records.masters[name].kernelspec) for name in self.wanted]
        on_timeout = course.execute.error_on_timeout
        self.allowance = Allowance(course.cell_seconds, options.memory_mb, on_timeout)
        self.idle: queue.SimpleQueue[ForkServer] = queue.SimpleQueue()

    def is_up_to_date(self, student: str) -> bool:
        course = self.course
        submitted, graded = (
            course.folder("submitted", student),
            course.folder("autograded", student),
        )
        if course.force or not graded.is_dir() or not self.records.has_submission(student):
            return False
        for name in (f"{name}.ipynb" for name in self.wanted):
            if (submitted / name).exists() and not (graded / name).exists():
                return False
        try:
            new, old = course.timestamp(submitted), course.timestamp(graded)
        except Held:
            return False
        return not (new and old and new > old)

    def grade(self, students: list[str]) -> Iterator[Outcome]:
        workers = min(len(students), self.options.jobs or core_count())
        running: deque[tuple[str, Future[Graded]]] = deque()
        try:
            # The servers close first, which ends their runners, and so the threads.
            with ThreadPoolExecutor(workers) as threads, self._servers(workers, students[0]):
                for student in students:
                    self._run_hook("pre", student)
                    running.append((student, threads.submit(self._grade_student, student)))
                    if len(running) > 16 * workers:  # each keeps a copy of the data files
                        yield self._record(*running.popleft())
                while running:
                    yield self._record(*running.popleft())
        finally:
            for _, future in running:
                if not future.exception():
                    future.result().scratch.discard()

    @contextlib.contextmanager
    def _servers(self, count: int, student: str) -> Iterator[None]:
        course, options = self.course, self.options
        policy = shell_policy(
            self.imports, course.root, self.secrets, options.allow_read, confined=options.confined
        )
        with contextlib.ExitStack() as stack:
            servers = [
                ForkServer(policy, "grader.integrations.nbgrader.fork_server") for _ in range(count)
            ]
            for server in servers:
                stack.callback(server.close)
                self.idle.put(server)
            if options.confined:
                self._prove(servers[0], student)
            yield

    def _prove(self, server: ForkServer, student: str) -> None:
        course = self.course
        scratch = Scratch(course.folder("autograded", student), {})
        samples = [*course.source.glob("*.ipynb"), *course.folder("submitted", student).glob("*")]
        samples = [path for path in samples if not path.is_symlink()][:100]
        samples += bundled_references().glob("*/solution.py")
        try:
            scratch.fill()
            secrets = [course.root, scratch.folder.parent, *self.secrets, *samples]
            prove_confinement(server, scratch, secrets)
        except SandboxFault as fault:
            raise GradeboxError(
                f"The sandbox did not start ({fault}). Check that `import IPython` works here."
            ) from None
        finally:
            scratch.discard()

    def _grade_student(self, student: str) -> Graded:
        course = self.course
        if obstacle := max(self.obstacles):
            raise Held(obstacle)
        self.records.check_enrolled(student)
        folder = course.folder("submitted", student)
        timestamp = course.timestamp(folder)
        notes: list[str] = []
        handed = match_notebooks(folder, self.records.masters, self.wanted, notes)
        files = self._own_files(folder, notes) | self.source_files
        # As handed in: the restored notebooks, with their hidden tests, are written last.
        files |= {Path(f"{name}.ipynb"): each.path for name, each in handed.items() if each}
        scratch = Scratch(course.folder("autograded", student), files)
        graded = Graded(student, scratch, timestamp, notes)
        try:
            scratch.fill()
            texts: dict[str, str] = {}
            for name, notebook in handed.items():
                graded.marks[name] = None
                if notebook:
                    if texts:
                        scratch.checkpoint()
                    texts[name] = nbformat.v4.writes(self._grade_notebook(name, notebook, graded))
            scratch.prepare(texts)
        except BaseException:
            scratch.discard()
            raise
        return graded

    def _own_files(self, folder: Path, notes: list[str]) -> dict[Path, Path]:
        files = {}
        for name in self.course.files(folder):
            if (folder / name).is_symlink() or not (folder / name).is_file():
                notes.append(f"{name} is a link or a device, and was left out.")  # to a secret?
            else:
                files[name] = folder / name
        return files

    def _grade_notebook(self, name: str, handed: HandedNotebook, graded: Graded) -> NotebookNode:
        notes: list[str] = []
        notebook = restore(handed.cells, self.records.masters[name], notes)
        needs = self._execute(notebook, graded.scratch, notes)
        self.course.ignore_pattern(notebook, {})
        marks = graded.marks[name] = mark(notebook, notes)
        try:
            weigh_needs(
                needs, notebook, marks, [*self.secrets, bundled_references()], self.imports, notes
            )
            self.rehearsal.check(graded.student, name, notebook, marks)
        except Held as held:
            raise Held(f"{name}: {held}") from None
        show_remarks(notebook)
        self.course.ignore_pattern(notebook, {})
        self.course.tidy(notebook)
        notebook.metadata.language_info = {
            "name": "python",
            "version": platform.python_version(),
            "pygments_lexer": "ipython3",
        }
        confinement = "landlock" if self.options.confined else "none"
        notebook.metadata.gradebox = {"format": 1, "confinement": confinement, "notes": notes}
        graded.notes += [f"{name}: {note}" for note in notes]
        return notebook

    def _execute(self, notebook: NotebookNode, scratch: Scratch, notes: list[str]) -> list[Need]:
        server = self.idle.get()
        try:
            return execute(notebook, server, scratch, self.allowance, self.given, notes)
        finally:
            self.idle.put(server)

    def _record(self, student: str, future: Future[Graded]) -> Outcome:
        try:
            graded = future.result()
        except Held as held:
            return self._held(student, str(held))
        except GradeboxError:
            raise
        except (SandboxFault, Exception) as fault:
            return self._held(student, f"Grading failed: {fault!r}. Run the command again.")
        try:
            # The gradebook first: a run that stops between the two grades this student again.
            outcome = self.records.save(student, graded.timestamp, graded.marks, graded.notes)
            graded.scratch.publish(replace_all=self.whole)
        except Held as held:
            return self._held(student, str(held))
        finally:
            graded.scratch.discard()
        self.course.converter.set_permissions(self.course.assignment, student)
        self._run_hook("post", student)
        return outcome

    def _held(self, student: str, reason: str) -> Outcome:
        earlier = ["The earlier grades stand."] * self.records.has_submission(student)
        return Outcome(student, "held", (reason, *earlier))

    def _run_hook(self, when: str, student: str) -> None:
        converter = self.course.converter
        if getattr(converter, f"{when}_convert_hook"):
            found = self.course.folder("submitted", student).glob("*.ipynb")
            converter.notebooks = sorted(map(str, found))
            getattr(converter, f"run_{when}_convert_hook")()
