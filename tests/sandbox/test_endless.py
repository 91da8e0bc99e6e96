"""A loop is cut short only when it provably cannot end."""

import textwrap

from tests.support import grade, reference

ENDLESS = {
    "while True: pass": "nothing in it leaves the loop",
    "out = []\nwhile t < len(rewards):\n    out[:1] = [rewards[t]]": "nothing in it changes t",
    "while t < 5 and gamma >= 0:\n    sum(range(99))": "nothing in it changes gamma or t",
    "import numpy\ngap = numpy.abs(1.0)\nwhile gap > 0.1:\n    t += 1": "in it changes gap",
    "while t < 5:\n    t -= 1": "ran for over",
}
# Each spins for long enough to be looked at, and then ends. `pile` is a long list.
ENDING = [
    "while t < N:\n    t += 1",
    "while pile:\n    pile.pop()",
    "alias = pile\nwhile len(pile):\n    alias.pop()",
    "while True:\n    t += 1\n    if t > N: break",
    "try:\n    while True: pile.pop()\nexcept IndexError: pass",
    "def step():\n    nonlocal t\n    t += 1\nwhile t < N:\n    step()",
    "while (t := t + 1) < N:\n    pass",
    "def count():\n    while True:\n        yield\nfor _ in zip(pile, count()): pass",
    "n = 9\nwhile t < n:\n    for t in range(N): pass",
    "n = N\nwhile t < n:\n    match t + 1:\n        case t: pass",
    "drain(pile, pile)",
    "def empty():\n    while True: pile.pop()\ntry: empty()\nexcept IndexError: pass",
    "import contextlib\nwith contextlib.suppress(IndexError):\n    while True: pile.pop()",
    "while t > 0:\n    pass\nelse:\n    for _ in pile: abs(t)",
]
# A test may expect the exception that ends one of these.
RAISING = [
    "while True:\n    t += 1\n    assert t < N",
    "def outer(t):\n    unwritten(t)\nwhile True:\n    t += 1\n    outer(t)",
    "alias = unwritten\nwhile True:\n    t += 1\n    alias(t)",
    "alias = lambda t: unwritten(t)\nwhile True:\n    t += 1\n    alias(t)",
    "class C:\n    def go(_, t): assert t < N\nc = C()\nwhile True:\n    t += 1\n    c.go(t)",
]
DRAIN = """
try:
    import scipy
except ImportError:
    pass
def drain(one, other):
    while len(one):
        other.pop()
def unwritten(t):
    if t > N:
        raise NotImplementedError
assert discounted_return([1], 1) == 1
"""


def source(loop):
    body = textwrap.indent(f"t, pile = 0, [0] * N\n{loop}", "    ")
    return f"{reference('returns')}\nN = 300_000\n{DRAIN}\nright = returns_to_go\n" + (
        f"def returns_to_go(rewards, gamma):\n{body}\n"
    )


def test_only_endless_loops_are_named(tmp_path):
    files = {f"endless{n}/returns.py": source(loop) for n, loop in enumerate(ENDLESS)}
    for number, loop in enumerate(ENDING):
        files[f"ending{number}/returns.py"] = source(loop) + "    return right(rewards, gamma)\n"
    files |= {f"raising{n}/returns.py": source(loop) for n, loop in enumerate(RAISING)}
    results = grade(tmp_path, files)
    for number in range(len(RAISING)):
        assert results[f"raising{number}"]["parts"][1]["verdict"] in ("error", "missing")
    assert [results[f"ending{n}"]["score"] for n in range(len(ENDING))] == [10] * len(ENDING)
    for number, told in enumerate(ENDLESS.values()):
        part = results[f"endless{number}"]["parts"][1]
        assert part["verdict"] == "timeout" and told in part["failures"][0]["message"]
