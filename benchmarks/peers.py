"""One 12-test NumPy assignment, graded by gradebox, pytest, check50, nbgrader and Otter."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks import nbgrader_course
from benchmarks.nbgrader_course import QUESTIONS
from benchmarks.timing import BIN, expect, full_marks, grade, run, show, write_class

STUDENTS = 1000
SAMPLE = 30
PEERS = Path(__file__).parents[1] / "build"
NAMES = ", ".join(QUESTIONS)
TESTS = [
    (name, n, test) for name, question in QUESTIONS.items() for n, test in enumerate(question[3])
]
RIGHT_IN_SAMPLE = [bool(number % 3) for number in range(SAMPLE)]


def source(number: int) -> str:
    """Every third student has one function wrong."""
    mistaken = number // 3 % len(QUESTIONS) if number % 3 == 0 else None
    functions = [
        f"def {name}({arguments}):\n    {wrong if index == mistaken else right}"
        for index, (name, (arguments, right, wrong, _)) in enumerate(QUESTIONS.items())
    ]
    return "\n\n".join(["import numpy as np", *functions])


def function(header: str, *lines: str) -> str:
    return header + "\n" + textwrap.indent("\n".join(lines), "    ") + "\n\n"


def write(folder: Path, files: dict[str, str]) -> Path:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def environment(name: str, *packages: str) -> Path:
    """Each peer has its own: beside nbgrader, Otter runs twice as slowly."""
    if not (PEERS / name / "bin" / name).exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS / name], check=True)
        subprocess.run([PEERS / name / "bin/pip", "install", "-q", "numpy", *packages], check=True)
    return PEERS / name / "bin"


def gradebox_course(folder: Path) -> Path:
    suites = ["import numpy as np\nfrom grader.testing import part\n\n"] * 2
    for name, number, test in TESTS:
        header = f'@part("{name}")\ndef test_{name}_{number}(solution):'
        suites[number > 0] += function(header, f"{name} = solution.{name}", test)
    parts = "".join(f'[[parts]]\nname = "{name}"\npoints = 2.5\n' for name in QUESTIONS)
    files = {
        "exercises/course.toml": 'format = 1\ntitle = "Peers"\nunits = ["All"]',
        "exercises/ps1/exercise.toml": f'format = 1\ntitle = "ps1"\nunit = "All"\n{parts}',
        "exercises/ps1/ps1.py": "",
        "exercises/ps1/test_public.py": suites[0],
        "reference/ps1/test_hidden.py": suites[1],
        "reference/ps1/solution.py": source(1),
    }
    return write(folder, files)


def pytest_loop(sample: list[Path], suite: str) -> float:
    """Seconds a submission, with no plugins to load."""
    command = [BIN / "pytest", "-q", "--disable-plugin-autoload", "-p", "no:cacheprovider"]
    runs = [
        run(*command, cwd=write(each, {"test_it.py": suite}), cores=1, ok=(0, 1)) for each in sample
    ]
    expect(["failed" not in each.output for each in runs], RIGHT_IN_SAMPLE, "pytest")
    return sum(each.seconds for each in runs) / len(runs)


def check50_loop(folder: Path, sample: list[Path]) -> float:
    checks = "import check50\nimport check50.py\n\n"
    for name, number, test in TESTS:
        # Each check runs in a process of its own, which inherits NumPy from here.
        load = f'{name} = check50.py.import_("ps1.py").{name}'
        checks += function(f"@check50.check()\ndef {name}_{number}():", f'"""{name}"""', load, test)
    write(folder, {".cs50.yml": "check50: true", "__init__.py": f"import numpy as np\n{checks}"})
    command = [environment("check50", "check50") / "check50", "--dev", folder, "-o", "json"]
    runs = [run(*command, cwd=each, cores=1, ok=(0, 1)) for each in sample]
    passed = [all(each["passed"] for each in json.loads(r.output)["results"]) for r in runs]
    expect(passed, RIGHT_IN_SAMPLE, "check50")
    return sum(each.seconds for each in runs) / len(runs)


def otter_loop(folder: Path, sample: list[Path]) -> float:
    """Through its Python API, without Docker, and with its import left out."""
    header = "from otter.test_files import test_case\nOK_FORMAT = False\n"
    files = {f"tests/{name}.py": f'{header}name = "{name}"\n' for name in QUESTIONS}
    for name, number, test in TESTS:
        case = f"@test_case(points=1)\ndef test_{number}({name}, np):"
        files[f"tests/{name}.py"] += function(case, test)
    tools = environment("otter", "otter-grader", "ipykernel")
    run(tools / "otter", "generate", "--no-requirements", cwd=write(folder, files))
    loop = (
        "import sys, time\nfrom otter.api import grade_submission\nbegan = time.perf_counter()\n"
        "totals = [grade_submission(p, 'autograder.zip', quiet=True).total for p in sys.argv[1:]]\n"
        "print([time.perf_counter() - began, *totals])"
    )
    done = run(
        tools / "python", "-c", loop, *(each / "ps1.py" for each in sample), cwd=folder, cores=1
    )
    seconds, *totals = json.loads(done.output.splitlines()[-1])
    expect([total == len(TESTS) for total in totals], RIGHT_IN_SAMPLE, "Otter")
    return float(seconds / len(sample))


def nbgrader_each(folder: Path) -> float:
    """The cost of one more notebook, so its start-up is left out."""
    seconds = []
    for count in (1, 1 + SAMPLE):
        course = nbgrader_course.make_course(folder / "template", folder / str(count), count)
        seconds.append(run(BIN / "nbgrader", "autograde", "ps1", cwd=course, cores=1).seconds)
    return (seconds[1] - seconds[0]) / SAMPLE


def compare(
    peer: str, theirs: Callable[[], float], ours: Callable[[], float], rounds: int = 1
) -> None:
    """A machine's speed drifts from minute to minute, so each ratio is of two runs in a row."""
    pairs = [(theirs(), ours()) for _ in range(rounds)]
    ratios = [slow / quick for slow, quick in pairs]
    slow, quick = (statistics.median(each) * 1000 for each in zip(*pairs, strict=True))
    spread = f" ({min(ratios):.2f} to {max(ratios):.2f})" if rounds > 1 else ""
    figures = f"{statistics.median(ratios):.2f}x{spread}, {slow:.1f} ms against {quick:.1f} ms"
    show(f"Against {peer}", figures)


def measure(folder: Path) -> None:
    submissions = write_class(folder / "class", "ps1", STUDENTS, source)
    course = ["--course", gradebox_course(folder / "course")]
    suite = f"import numpy as np\nfrom ps1 import {NAMES}\n\n"
    suite += "".join(function(f"def test_{name}_{n}():", test) for name, n, test in TESTS)

    def sample() -> list[Path]:
        """New copies, so that no run finds the bytecode of an earlier one."""
        copies = Path(tempfile.mkdtemp(dir=folder))
        chosen = sorted(submissions.iterdir())[:SAMPLE]
        return [shutil.copytree(each, copies / each.name) for each in chosen]

    def seconds_each(jobs: int, *, pin: bool = True) -> float:
        seconds = grade(submissions, jobs, *course, pin=pin).seconds
        expect(full_marks(submissions), STUDENTS * 2 // 3, "gradebox")
        return seconds / STUDENTS

    def ours() -> float:
        return seconds_each(1)

    compare("pytest", lambda: pytest_loop(sample(), suite), ours, rounds=9)
    compare("check50", lambda: check50_loop(folder / "check50", sample()), ours)
    compare("nbgrader autograde", lambda: nbgrader_each(folder / "nbgrader"), ours)
    compare("Otter", lambda: otter_loop(folder / "otter", sample()), ours)
    compare("one worker on one core (we use two)", ours, lambda: seconds_each(2), rounds=3)
    unpinned = partial(seconds_each, 1, pin=False)
    compare("one worker on both cores (we use two)", unpinned, lambda: seconds_each(2), rounds=3)
