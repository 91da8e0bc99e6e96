"""One 12-test NumPy assignment, graded by gradebox, pytest, check50, nbgrader and Otter."""

import json
import shutil
import statistics
import subprocess
import sys
import textwrap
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


def measure(folder: Path) -> None:
    submissions = write_class(folder / "class", "ps1", STUDENTS, source)
    sample = [
        shutil.copytree(each, folder / "sample" / each.name)
        for each in sorted(submissions.iterdir())[:SAMPLE]
    ]
    course = ["--course", gradebox_course(folder / "course")]

    def seconds_each(jobs: int, *, pin: bool = True) -> float:
        runs = [grade(submissions, jobs, *course, pin=pin).seconds for _ in range(3)]
        return statistics.median(runs) / STUDENTS

    ours = seconds_each(1)
    expect(full_marks(submissions), STUDENTS * 2 // 3, "gradebox")
    show(f"12 tests, {STUDENTS} submissions, one core", f"{ours * 1000:.1f} ms each")
    two = seconds_each(2)
    show("  two workers on two cores, against that", f"{ours / two:.2f}x")
    free = seconds_each(1, pin=False)
    show("  two workers, against one that may use both cores", f"{free / two:.2f}x")

    suite = f"import numpy as np\nfrom ps1 import {NAMES}\n\n"
    suite += "".join(function(f"def test_{name}_{n}():", test) for name, n, test in TESTS)
    for peer, time_it in {
        "check50": lambda: check50_loop(folder / "check50", sample),
        "pytest": lambda: pytest_loop(sample, suite),
        "nbgrader autograde": lambda: nbgrader_each(folder / "nbgrader"),
        "Otter": lambda: otter_loop(folder / "otter", sample),
    }.items():
        theirs = time_it()
        show(f"  against {peer}, at {theirs * 1000:.0f} ms each", f"{theirs / ours:.1f}x")
