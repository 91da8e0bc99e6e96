"""A made-up class, put together from a course's references, mistakes and stubs."""

import ast
import copy
import itertools
import random
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from grader.core.course import Course, Exercise
from grader.core.errors import GradeboxError
from grader.core.inspection import functions_of
from grader.core.text import decode_source
from grader.gradebook.store import open_gradebook
from grader.service import access
from grader.service.classroom import Classroom

HEADLINES = ("bayes_diagnosis", "returns", "adaboost", "kuhn_cfr")
MARKER = ".gradebox-demo"
NAMES = [
    *(family + given for given, family in itertools.product("伟芳磊静", "张王李陈")),
    *map(" ".join, itertools.product(("Ana", "Omar", "Mei", "Zoë"), ("Silva", "Okafor"))),
]


class Answers:
    """Submissions for one exercise, right and wrong."""

    def __init__(self, exercise: Exercise) -> None:
        self.right = decode_source(exercise.solution.read_bytes())
        self.stub = decode_source(exercise.stub.read_bytes())
        self._reference = ast.parse(self.right).body
        asked = functions_of(ast.parse(self.stub))
        self.functions = [name for name in functions_of(ast.parse(self.right)) if name in asked]
        mistakes = exercise.secret / "mistakes.py"
        self._mistakes = ast.parse(mistakes.read_bytes()).body if mistakes.exists() else []

    def with_body(self, function: str, body: str) -> str:
        """The reference, with one function's body replaced."""
        module = ast.parse(self.right)
        if node := functions_of(module).get(function):
            node.body = ast.parse(body).body
        return _source(module.body)

    def mistaken(self) -> Iterator[str]:
        """The reference with each named mistake in turn, as a file that stands alone."""
        for node in self._mistakes:
            for mark in node.decorator_list if isinstance(node, ast.FunctionDef) else ():
                match mark:
                    case ast.Call(ast.Name("mistake"), [ast.Constant(str(target))], options) if all(
                        each.arg != "like" for each in options
                    ):
                        assert isinstance(node, ast.FunctionDef)
                        if source := self._with_variant(node, target):
                            yield source

    def _with_variant(self, variant: ast.FunctionDef, target: str) -> str | None:
        variant = copy.deepcopy(variant)
        variant.name, variant.decorator_list = target.rpartition(".")[2], []
        variant.body = variant.body[bool(ast.get_docstring(variant)) :]
        if "." in target:
            right = f"_{variant.name}"
            method = _source([variant]).replace("solution.", "").replace(f"{target}(", f"{right}(")
            return f"{self.right}\n\n{right} = {target}\n{method}\n{target} = {variant.name}\n"
        support = [
            node
            for node in self._mistakes
            if not re.match(r"@mistake|from (grader|reference)\b|['\"]", ast.unparse(node))
        ]
        imports = [node for node in support if isinstance(node, ast.Import | ast.ImportFrom)]
        needed: list[ast.stmt] = [variant]
        for node in reversed(support):
            if node not in imports and (name := _defines(node)) and name in _source(needed):
                needed.insert(0, node)
        # The variant calls the right function, which stays under another name.
        added = re.sub(
            rf"(?<!def )(?<![\w.])(solution\.)?{target}\(", f"_{target}(", _source(needed)
        )
        added = re.sub(r"\bsolution\.", "", added)
        known = set(map(ast.unparse, self._reference))
        extra = [node for node in imports if ast.unparse(node) not in known]
        kept = [n for n in self._reference if _defines(n) != target or f"_{target}(" in added]
        base = re.sub(rf"\bdef {target}\(", f"def _{target}(", _source([*kept, *extra]))
        return None if re.search(r"(from|import) exercises", base) else f"{base}\n\n{added}"


def _defines(node: ast.stmt) -> str:
    match node:
        case (
            ast.FunctionDef(name=name)
            | ast.ClassDef(name=name)
            | ast.Assign(targets=[ast.Name(name)])
            | ast.AnnAssign(target=ast.Name(name))
        ):
            return name
    return ""


def _source(nodes: Sequence[ast.stmt]) -> str:
    return ast.unparse(ast.Module(list(nodes), [])) + "\n"


def make_class(folder: Path, course: Course, names: Sequence[str] = ()) -> str:
    """Write a roster and submissions into `folder`, and say so. No file is ever replaced."""
    if folder.exists() and not (folder / MARKER).exists() and any(folder.iterdir()):
        raise GradeboxError(
            f"{folder} has files of yours in it. Give the demo a new or empty folder, "
            f"as in `gradebox demo {folder / 'gradebox-demo'}`."
        )
    exercises = course.select([*names] or [each for each in HEADLINES if each in course.ids])
    exercises = exercises if names else exercises[: len(HEADLINES)]
    if not exercises:
        raise GradeboxError(f"{course.root} has no exercises. Add one: `gradebox new exercise ID`.")
    ids = [f"0270{place + 1:02}" for place in range(len(NAMES))]
    roster = ["student id,name", *map(",".join, zip(ids, NAMES, strict=True)), ""]
    files = {MARKER: b"", "roster.csv": "\n".join(roster).encode("utf-8-sig")}
    for turn, exercise in enumerate(exercises):
        for place, name, data in _hand_ins(exercise, first=not turn):
            files[f"submissions/{ids[place]}/{name}"] = data
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds the references' code
    for name, data in files.items():
        if not (path := folder / name).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    return (
        f"Made up {len(ids)} students in {folder}, from the references, named mistakes and stubs "
        f"of\n{', '.join(each.id for each in exercises)}. Keep it from real students."
    )


def open_to_browsers(gradebook: Path, course: Path | None) -> tuple[str, str]:
    """Make one assignment that is released and one that is due. Gives two links, staff first."""
    with Classroom(gradebook, course=course) as room, open_gradebook(gradebook) as book:
        if not room.assignments():
            *past, last = book.exercises()
            if past:
                room.assign("hw1", *past, marks="released")
            due = f"{datetime.now(UTC) + timedelta(days=7):%Y-%m-%d}"
            room.assign("hw2" if past else "hw1", last, due=due, zone="UTC")
        people = [access.staff_member("Instructor", "instructor"), access.class_list(book)[3]]
        with book.transaction():
            (_, staff), (_, student) = access.new_links(book, people, "http://127.0.0.1:8000")
    return staff, student


def _hand_ins(exercise: Exercise, *, first: bool) -> Iterator[tuple[int, str, bytes]]:
    """(place in the class, file name, content). The last student hands in nothing."""
    answers, rng = Answers(exercise), random.Random(exercise.id)
    right, plain = answers.right, f"{exercise.id}.py"
    last = answers.functions[-1] if answers.functions else ""
    mistaken = list(answers.mistaken()) or [right]
    rng.shuffle(mistaken)
    common = [1 / rank**1.5 for rank in range(1, len(mistaken) + 1)]
    unfinished = answers.with_body(last, "raise NotImplementedError")
    for place in range(len(NAMES) - 1):
        wrong = rng.random() < 0.15 + 0.2 * (place % 4)
        name, source = plain, rng.choices(mistaken, common)[0] if wrong else right
        encoding = "utf-8"
        match place, first:
            case 1, _:
                source, encoding = f"# 作业：{NAMES[place]}\n{source}", "gb18030"
            case 4, _:
                source += '\nprint("Try it:")\nanswer = input()\n'
            case ((6 | 13 | 18), True):
                source = answers.with_body(last, "return 0.5")
            case 7, _:
                source = answers.stub if first else unfinished
            case 9, True:
                name = f"{exercise.id} (1).py"
            case 11, True:
                source = answers.with_body(last, "while True: pass")
            case 14, True:
                yield place, f"{exercise.id}_final.py", unfinished.encode()
            case 15, False:
                continue
            case 19, True:
                source = answers.with_body(last, "return [][0]")
            case 21, True:
                yield place, "notes.txt", b"I found the last part hard.\n"
        yield place, name, source.encode(encoding)
