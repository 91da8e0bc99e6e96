"""The same grading on dask.distributed. Workers share no disk with us and keep no results."""

import hashlib
import ipaddress
import itertools
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlsplit

from grader.core.course import Course, Exercise
from grader.core.errors import GradeboxError
from grader.core.results import Result, Submission, held
from grader.judge.pool import Job, run_job
from grader.judge.workers import Worker, WorkerFailed

K = TypeVar("K")

BATCH = 16  # spreads Dask's cost per task, which is about that of a submission
BATCHES_PER_THREAD = 3
WAIT_SECONDS = 60

_thread = threading.local()


class Parcel(NamedTuple):
    """All that a worker needs to grade one exercise exactly as we would."""

    exercise: str
    version: str
    files: dict[str, bytes]
    software: dict[str, str]


def grade_on_cluster(
    address: str, jobs: Iterable[tuple[K, Job]], *, unconfined: bool = False
) -> Iterator[tuple[K, Result]]:
    require_privacy(address)
    try:
        import distributed
    except ImportError:
        raise GradeboxError('--cluster needs Dask. Install gradebox with "[cluster]".') from None
    dask: Any = distributed
    try:
        client = dask.Client(address, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise GradeboxError(f"Could not reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=WAIT_SECONDS)
        except TimeoutError:
            raise GradeboxError(f"No worker joined {address}. Start `dask worker`.") from None
        running = dask.as_completed(loop=client.loop)
        batches: dict[Any, tuple[Exercise, list[K]]] = {}

        def collect() -> Iterator[tuple[K, Result]]:
            future = next(running)
            exercise, keys = batches.pop(future)
            try:
                results = future.result()
            except dask.KilledWorker:
                results = [held(exercise, "Every worker that took this task died.")] * len(keys)
            except GradeboxError:
                raise
            except Exception as error:
                raise GradeboxError(
                    f"The cluster failed ({error!r}). Finished results are kept: run this again."
                ) from None
            return zip(keys, results, strict=True)

        for (exercise, seed), group in itertools.groupby(
            jobs, lambda j: (j[1].exercise, j[1].seed)
        ):
            # A task, not scattered data, so that the scheduler can send it again to a new worker.
            parcel = client.submit(Parcel._make, tuple(_pack(exercise)), pure=False)
            for count in itertools.count():
                if not (batch := list(itertools.islice(group, BATCH))):  # noqa: B031
                    break
                if count % 50 == 0:
                    threads = max(1, sum(client.nthreads().values()))
                work = [job.submission for _, job in batch]
                future = client.submit(_grade_batch, parcel, work, seed, unconfined, pure=False)
                batches[future] = exercise, [key for key, _ in batch]
                running.add(future)
                while len(batches) >= BATCHES_PER_THREAD * threads:
                    yield from collect()
        while batches:
            yield from collect()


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


def _pack(exercise: Exercise) -> Parcel:
    paths = [exercise.root / "exercises" / "course.toml", *exercise.grading_files()]
    files = {path.relative_to(exercise.root).as_posix(): path.read_bytes() for path in paths}
    return Parcel(exercise.id, exercise.version, files, _software(exercise))


def _software(exercise: Exercise) -> dict[str, str]:
    """Whatever could change a result from one machine to the next."""
    engine = Path(__file__).parents[1]
    sources = sorted([*engine.glob("judge/*.py"), *engine.glob("sandbox/*.py")])
    found = {
        "gradebox": hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:12],
        "Python": "{}.{}".format(*sys.version_info),
    }
    providers = metadata.packages_distributions() if exercise.packages else {"numpy": ["numpy"]}
    for name in exercise.importable:
        found[name] = metadata.version(providers[name][0]) if name in providers else "none"
    return found


def _grade_batch(
    parcel: Parcel, submissions: list[Submission], seed: bytes, unconfined: bool
) -> list[Result]:
    """In a Dask thread, which hands each job to a worker process of its own."""
    if not hasattr(_thread, "worker"):
        _thread.worker, _thread.exercises = Worker(), {}
    key = parcel.version, *parcel.software.values()
    if key not in _thread.exercises:
        _thread.exercises[key] = _unpack(parcel)
    exercise = _thread.exercises[key]
    results = []
    for submission in submissions:
        value = _thread.worker.run((run_job, (Job(exercise, submission, seed), (), unconfined)))
        if isinstance(value, GradeboxError):
            raise value
        results.append(held(exercise, str(value)) if isinstance(value, WorkerFailed) else value)
    return results


def _unpack(parcel: Parcel) -> Exercise:
    import distributed

    dask: Any = distributed
    worker = dask.get_worker()
    # Private to this user, and in the folder that Dask clears when the worker has gone.
    root = Path(tempfile.mkdtemp(prefix="course-", dir=worker.local_directory))
    for name, content in parcel.files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    exercise = Course(root).exercise(parcel.exercise)
    ours = _software(exercise) | {"suite": exercise.version}
    for name, wanted in (parcel.software | {"suite": parcel.version}).items():
        if ours[name] != wanted:
            raise GradeboxError(
                f"The worker {worker.address} has {name} {ours[name]}, and this machine has "
                f"{wanted}. Install the same versions on both."
            )
    return exercise
