import ast
import random
import re

import pytest

from grader.report.similarity import find_similar
from tests.intake.helpers import ADABOOST, BOOST, RETURNS, RIGHT, STUB

OWN = b"""
def discounted_return(rewards, gamma):
    total = 0
    weight = 1
    for index in range(len(rewards)):
        total = total + weight * rewards[index]
        weight = weight * gamma
    return total

def returns_to_go(rewards, gamma):
    out = []
    for start in range(len(rewards)):
        out.append(discounted_return(rewards[start:], gamma))
    return out
"""


def groups(exercise=RETURNS, **sources):
    return [(each.students, each.reference) for each in find_similar(exercise, sources.items())]


def test_names_comments_and_layout_hide_nothing():
    disguised = (
        OWN.replace(b"total", b"sum")
        .replace(b"gamma", b"g")
        .replace(b"    ", b"\t")
        .replace(b"weight = 1", "weight: float=1  # 权重\n\n\t'''why'''".encode("gbk"))
        .replace(b"= weight * g", b"= (\nweight\n*g\n)")
        .replace(b"(rewards[start:], g)", b"(\n  rewards[start:],\n  g,\n)")
        .replace(b"\n", b"\r\n")
    )
    assert groups(ann=OWN, bob=disguised + b"print(1)", cy=STUB) == [(("ann", "bob"), False)]


@pytest.mark.parametrize(("exercise", "source"), [(RETURNS, RIGHT), (ADABOOST, BOOST)])
def test_a_copy_of_the_reference_is_listed(exercise, source):
    copy = re.sub(r"\b(gamma|later|weights)\b", r"my_\1", ast.unparse(ast.parse(source)))
    assert groups(exercise, ann=copy.encode(), bob=OWN) == [(("ann",), True)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"+ weight", b"- weight"),
        (b"    return total", b"        return total"),
        (b"len(", b"max("),
    ],
)
def test_different_code_is_not_the_same(old, new):
    assert groups(ann=OWN, bob=OWN.replace(old, new)) == []


def test_stubs_and_short_parts_are_left_out():
    short = OWN[OWN.index(b"def returns_to_go") :]
    assert groups(ann=STUB, bob=STUB, cy=short, di=short, ed=b"", flo=b"") == []


def test_hostile_source_is_only_text():
    rng = random.Random(3)
    pieces = [b"(", b")", b"'", b'"""', b"\\", b"\n", b" ", b"def f", b":", b",", b"=", b"\0", b"#"]
    sources = {f"s{n}": b"".join(rng.choices(pieces, k=40)) for n in range(300)}
    sources |= {f"long{n}": b"def f():\n " + each * 30_000 for n, each in enumerate(pieces)}
    assert (("ann", "bob"), False) in groups(ann=OWN, bob=OWN + b"x = (", **sources)


def test_groups_do_not_overlap_and_leave_out_nobody_who_has_the_same_functions():
    first, second = OWN.split(b"def returns_to_go")
    extra = b"def extra(a):\n    return [%s]\n"
    sources = dict.fromkeys(("ann", "bob", "cy"), OWN + extra % (b"a, " * 40))
    sources |= {f"own{n}": OWN + extra % (b"%d, " % n * 40) for n in (1, 2)}
    sources |= {"half1": first, "half2": b"def returns_to_go" + second}
    [group] = find_similar(RETURNS, sources.items())
    assert group.students == ("ann", "bob", "cy", "own1", "own2")
    assert [len(match.students) for match in group.matches] == [5, 5, 3]
    assert all(code.encode() in sources[who] for m in group.matches for who, code in m.copies)


def test_one_shared_function_makes_one_group():
    extra = b"def extra(a):\n    return [%s]\n"
    sources = {name: OWN + extra % (b"a + %d, " % n * 9) for n, name in enumerate(("cy", "di"))}
    assert groups(ann=OWN, bob=OWN, **sources) == [(("ann", "bob", "cy", "di"), False)]
