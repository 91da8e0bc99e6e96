"""The same grading on dask.distributed. Workers share no disk with us and keep no results."""

import ipaddress
import itertools
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import Future
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from grader.core.course import Course, Exercise, engine_digest
from grader.core.errors import GradeboxError, SuiteChanged
from grader.core.results import Result, held
from grader.judge.pool import GradingPool, Job, run_job, run_or_hold
from grader.judge.workers import Task, Worker

BATCHES_PER_THREAD = 3
WAIT_SECONDS = 60

_thread = threading.local()


class PackedExercise(NamedTuple):
    """All that a worker needs to grade one exercise exactly as we would."""

    exercise: str
    version: str
    files: dict[str, bytes]
    software: dict[str, str]


class ClusterPool(GradingPool):
    """Each of our threads sends one batch at a time, and waits for it."""

    batch = 16  # spreads Dask's cost per task, which is about that of a submission

    def __init__(self, address: str, *, confined: bool = True) -> None:
        require_privacy(address)
        super().__init__(BATCHES_PER_THREAD, confined=confined)
        self._address = address
        self._client: Any = None
        self._connecting = threading.RLock()
        self._sent: dict[Exercise, tuple[str, Any]] = {}  # the version, and its files' future
        self._batches = itertools.count()

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = self._connect().get_executor(pure=False).submit(fn, *args, **kwargs)
        return future

    def grade(self, job: Job) -> Future[Result]:
        exercise, client = job.exercise, self._connect()
        with self._connecting:
            if self._sent.get(exercise, [""])[0] != exercise.version:
                # A task, not scattered data, so that the scheduler can send it to a new worker.
                packed = client.submit(PackedExercise._make, tuple(_pack(exercise)), pure=False)
                self._sent[exercise] = exercise.version, packed
            return super().submit(run_job, job._replace(secrets=()), self._sent[exercise][1])

    def locate(self, job: Job, result: Result) -> Future[Result]:
        raise GradeboxError("The search for slips runs on local workers. Leave out the cluster.")

    def _connect(self) -> Any:
        with self._connecting:
            self._client = self._client or _connect(self._address)
            return self._client

    def _run(self, worker: Worker, tasks: list[Task]) -> list[Any]:
        from distributed import KilledWorker

        results = []
        for packed, group in itertools.groupby(tasks, lambda task: task[1][1]):
            jobs: list[Job] = [arguments[0] for _, arguments in group]
            try:
                if next(self._batches) % 50 == 0:
                    self.size = BATCHES_PER_THREAD * max(1, sum(self._client.nthreads().values()))
                work = [[job.submission, job.seed, job.reveal] for job in jobs]
                sent = self._client.submit(_grade_batch, packed, work, self.confined, pure=False)
                results += sent.result()
            except KilledWorker:
                results += [held(job.exercise, "Every worker that took it died.") for job in jobs]
            except GradeboxError:
                raise
            except Exception as error:
                raise GradeboxError(
                    f"The cluster failed ({error!r}). Finished results are kept: run this again."
                ) from None
        return results

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        super().shutdown(wait and not cancel_futures)
        if self._client and (wait or cancel_futures):
            self._client.close()


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise GradeboxError('--cluster needs Dask. Install gradebox with "[cluster]".') from None
    dask: Any = distributed
    try:
        client = dask.Client(address, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise GradeboxError(f"Could not reach a Dask scheduler at {address}: {error}") from None
    try:
        client.wait_for_workers(1, timeout=WAIT_SECONDS)
    except TimeoutError:
        client.close()
        raise GradeboxError(f"No worker joined {address}. Start `dask worker`.") from None
    return client


def require_privacy(address: str) -> None:
    try:
        parts = urlsplit(address if "://" in address else f"tcp://{address}")
        host = parts.hostname or ""
        if parts.scheme == "tls" or host == "localhost" or ipaddress.ip_address(host).is_loopback:
            return
    except ValueError:
        pass
    raise GradeboxError(
        f"The seed, the hidden tests and students' work would travel to {address} unprotected. "
        "Use a tls:// address, or an SSH tunnel to localhost. See docs/cluster.md."
    )


def _pack(exercise: Exercise) -> PackedExercise:
    paths = [exercise.root / "exercises" / "course.toml", *exercise.grading_files()]
    files = {path.relative_to(exercise.root).as_posix(): path.read_bytes() for path in paths}
    if Course(exercise.root).exercise(exercise.id).version != exercise.version:
        raise SuiteChanged(f"The files of {exercise.id} were edited just now. Grade it again.")
    return PackedExercise(exercise.id, exercise.version, files, _software(exercise))


def _software(exercise: Exercise) -> dict[str, str]:
    """Whatever could change a result from one machine to the next."""
    found = {"gradebox, Python and NumPy": engine_digest()}
    providers = metadata.packages_distributions() if exercise.packages else {"numpy": ["numpy"]}
    for name in exercise.importable:
        found[name] = metadata.version(providers[name][0]) if name in providers else "none"
    return found


def _grade_batch(packed: PackedExercise, work: list[list[Any]], confined: bool) -> list[Any]:
    """In a Dask thread, which hands each job to a worker process of its own."""
    if not hasattr(_thread, "worker"):
        _thread.worker, _thread.exercises = Worker(), {}
    key = packed.version, *packed.software.values()
    if key not in _thread.exercises:
        _thread.exercises[key] = _unpack(packed)
    jobs = (Job(_thread.exercises[key], *fields) for fields in work)
    return [
        run_or_hold(_thread.worker, (run_job, (job, confined, engine_digest()))) for job in jobs
    ]


def _unpack(packed: PackedExercise) -> Exercise:
    import distributed

    dask: Any = distributed
    worker = dask.get_worker()
    # Private to this user, and in the folder that Dask clears when the worker has gone.
    root = Path(tempfile.mkdtemp(prefix="course-", dir=worker.local_directory))
    for name, content in packed.files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    exercise = Course(root).exercise(packed.exercise)
    ours = _software(exercise) | {"suite": exercise.version}
    for name, wanted in (packed.software | {"suite": packed.version}).items():
        if ours[name] != wanted:
            raise GradeboxError(
                f"The worker {worker.address} has {name} {ours[name]}, and this machine has "
                f"{wanted}. Install the same versions on both."
            )
    return exercise
