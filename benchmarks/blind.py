"""Marks and feedback on solutions that were written from the handouts and stubs alone.

`python -m benchmarks.blind [--seeds N] [--verbose] [FILE...]`. Each sample file holds a right
solution and small edits of it. A model wrote and labelled them all.
"""

import argparse
import statistics
import time
import tomllib
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.timing import show
from grader.core.course import Course
from grader.core.results import Submission, add_finding, worded
from grader.judge.pool import worker_sandbox
from grader.judge.workers import WorkerFailed, run_all

SAMPLES = Path(__file__).with_name("samples")
SLIPS = ("conceptual", "programming")


class Outcome(NamedTuple):
    label: str
    sample: dict[str, Any]
    marks: set[float | None]
    lost: dict[str, float]  # the share of each part that lost points, on the first seed
    lines: set[int]  # those that the edit touched
    pointed: list[int]
    names: list[str]
    calls: list[int]  # the lengths of those shown
    seconds: float  # until the first line was found


def touched(right: str, edited: str) -> set[int]:
    """A deleted line leaves no number of its own, so either neighbour stands for it."""
    lines: set[int] = set()
    matcher = SequenceMatcher(None, right.splitlines(), edited.splitlines(), autojunk=False)
    for change, _, _, start, stop in matcher.get_opcodes():
        if change != "equal":
            lines |= set(range(start + 1, stop + 1)) or {start, start + 1}
    return lines


def run_file(path: Path, seeds: int) -> list[Outcome]:
    from grader.judge.grading import check, grade
    from grader.judge.locating import locate

    content, sandbox = tomllib.loads(path.read_text("utf-8")), worker_sandbox("required")
    exercise, right, outcomes = Course.bundled().exercise(path.stem), content["right"], []
    for number, sample in enumerate([{"kind": "right", "says": ""}, *content["edits"]]):
        source = right.replace(sample["old"], sample["new"], 1) if number else right
        submission = Submission(source.encode())
        results = [grade(exercise, submission, b"blind %d" % n, sandbox) for n in range(seeds)]
        parts = results[0]["parts"]
        lost = {p["name"]: 1 - (p["score"] or 0) / p["max_score"] for p in parts}
        result, began, seconds = check(exercise, submission, sandbox), time.perf_counter(), 0.0
        if sample["kind"] in ("right", *SLIPS):
            for name, finding in locate(exercise, submission, result, sandbox):
                if add_finding(result, name, finding)["where"] and not seconds:
                    seconds = time.perf_counter() - began
        checked = worded(result)["parts"]
        outcomes.append(
            Outcome(
                f"{path.stem}-{number}",
                sample,
                {each["score"] for each in results},
                {name: share for name, share in lost.items() if share},
                touched(right, source),
                [where["line"] for part in checked if (where := part["where"])],
                sorted({m["name"] for part in checked + parts if (m := part["mistake"])}),
                [len(str(f["call"])) for part in checked for f in part["failures"]],
                seconds,
            )
        )
    return outcomes


def report(outcomes: list[Outcome], seeds: int, verbose: bool) -> None:
    def of(*kinds: str) -> list[Outcome]:
        return [each for each in outcomes if each.sample["kind"] in kinds]

    def share(label: str, group: list[Outcome], holds: Any, listed: bool = False) -> None:
        count = sum(bool(holds(each)) for each in group)
        show(label, f"{count} of {len(group)} ({100 * count / max(1, len(group)):.0f}%)")
        for each in group if verbose else ():
            if bool(holds(each)) == listed:
                facts = each.marks, each.lost, sorted(each.lines), each.pointed, each.names
                print(f"    {each.label}: {each.sample['says']}", *facts)

    slips = of(*SLIPS)
    share(
        "Right: full marks, and told of nothing",
        of("right"),
        lambda o: o.marks == {10} and not (o.names or o.pointed),
    )
    share(
        "One corner missed: 9 or more", of("corner"), lambda o: all((m or 0) >= 9 for m in o.marks)
    )
    share(
        "Wholly wrong: nothing for its part",
        of("nonsense"),
        lambda o: o.lost.get(o.sample["function"]) == 1,
    )
    share("Slips: lose some points", slips, lambda o: o.lost)
    share("  in one part only", slips, lambda o: len(o.lost) == 1)
    show(
        "  points lost, mean",
        f"{statistics.fmean(10 - (min(o.marks, key=lambda m: m or 0) or 0) for o in slips):.1f}",
    )
    share(
        f"Wrong solutions: one mark on {seeds} seeds",
        of(*SLIPS, "corner", "nonsense"),
        lambda o: len(o.marks) == 1,
    )
    share("Slips: the right line", slips, lambda o: o.lines & set(o.pointed))
    share("  a named mistake", slips, lambda o: o.names, listed=True)
    share("  either", slips, lambda o: o.names or o.lines & set(o.pointed))
    share(
        "  another line, and not the right one",
        slips,
        lambda o: o.pointed and not o.lines & set(o.pointed),
        listed=True,
    )
    share(
        "  every call shown is under 200 characters",
        [o for o in slips if o.calls],
        lambda o: max(o.calls) < 200,
    )
    times = sorted(each.seconds for each in slips if each.seconds)
    show(
        "  seconds to the line: median, nine in ten",
        f"{statistics.median(times):.2f}, {times[len(times) * 9 // 10]:.2f}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(SAMPLES.glob("*.toml")))
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--jobs", type=int)
    parser.add_argument(
        "--verbose", action="store_true", help="List the samples behind each figure."
    )
    options = parser.parse_args()
    from benchmarks import blind  # workers cannot import __main__

    tasks = ((path, (blind.run_file, (path.absolute(), options.seeds))) for path in options.files)
    outcomes = []
    for path, found in run_all(tasks, options.jobs):
        if isinstance(found, WorkerFailed):
            raise SystemExit(f"{path}: {found}")
        outcomes += found
    report(sorted(outcomes, key=lambda each: each.label), options.seeds, options.verbose)


if __name__ == "__main__":
    main()
