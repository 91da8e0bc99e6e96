"""Notebooks and their exports mean here what they mean in Jupyter."""

import json
import random
import sys

import pytest

from grader.intake.limits import Refused
from grader.intake.sources import definitions, source_of
from tests.support import grade, gradebox, write

FIRST = "def discounted_return(rewards, gamma):\n    return sum(r * gamma**k for k, r in enumerate(rewards))"  # noqa: E501
WRONG = "def discounted_return(rewards, gamma):\n    return 0"
STUB = "def discounted_return(rewards, gamma):\n    raise NotImplementedError"
OTHERS = """\
def returns_to_go(rewards, gamma):
    return [discounted_return(rewards[t:], gamma) for t in range(len(rewards))]
def best_sequence(sequences, gamma):
    return max(range(len(sequences)), key=lambda i: discounted_return(sequences[i], gamma))
"""
WRAPPER = "import {0}\ndef discounted_return(r, g):\n    return {0}.discounted_return(r, g)"
COLAB = "# Commented out IPython magic to ensure Python compatibility.\n"


def notebook(*cells):
    """A cell is code, or (type, text)."""
    pairs = [("code", cell) if isinstance(cell, str) else cell for cell in [*cells, OTHERS]]
    cells = [{"cell_type": kind, "source": text, "metadata": {}} for kind, text in pairs]
    return json.dumps({"nbformat": 4, "cells": cells})


def inside(*lines):
    return FIRST.replace("\n", "".join(f"\n    {line}" for line in lines) + "\n")


def prefixed(prefix, text):
    return "".join(f"{prefix}{line}\n" for line in text.split("\n"))


def version_3():
    cells = [{"cell_type": "code", "input": text, "outputs": []} for text in (FIRST, OTHERS)]
    sheet = {"cells": [{"cell_type": "heading", "level": 1, "source": "Returns"}, *cells]}
    return json.dumps({"worksheets": [sheet], "metadata": {}, "nbformat": 3, "nbformat_minor": 0})


RIGHT = {
    "display": notebook(inside("display(rewards)")),
    "ipython": notebook(inside("from IPython.display import HTML, clear_output", "clear_output()")),
    "star": notebook("from IPython.display import *\nimport IPython.display", inside("HTML('')")),
    "shell": notebook(inside("!echo hi", "files = !ls", "%pwd")),
    "indented": notebook("  \n" + prefixed("  ", FIRST)),
    "prompts": notebook(">>> " + FIRST.replace("\n", "\n... ")),
    "wrapped": notebook(f"\n%%capture out\n%%time\n%matplotlib inline\n{FIRST}", "len?"),
    "timed": notebook("%time a = 1\nb = %time a + 1", inside("assert b == 2")),
    "not_python": notebook(FIRST, f"%%script false\n{WRONG}", f"%%timeit\n{WRONG}", ("raw", WRONG)),
    "written": notebook(f"%%writefile mine.py\n{FIRST}", "import mine\nmine.discounted_return"),
    "wrapper": notebook(f"%%writefile util.py\n{FIRST}", WRAPPER.format("util")),
    "own_name": notebook(f"%%writefile returns.py\n{FIRST}", WRAPPER.format("returns")),
    "own_names": notebook(
        "%%writefile a.py\nK = 1",
        "%%writefile -a a.py\ndef k(): return K\nif __name__ == '__main__': K = 3",
        "import math, a\nK = 2",
        inside("assert (a.k(), K) == (1, 2)"),
    ),
    "module_draft": notebook(FIRST, f"%%writefile old.py\n{WRONG}\nsum = 0", "import old"),
    "module_pickles": notebook(
        "%%writefile a.py\nclass A: pass",
        "import a, pickle\nclass B: pass",
        inside("pickle.loads(pickle.dumps([a.A(), B()]))"),
    ),
    "run": notebook(WRONG, f"%%writefile a.py\n{FIRST}", "%run a.py", "discounted_return([], 1)"),
    "run_and_imported": notebook(
        "%%writefile a.py\nK = 1", "%run a.py\nL = K", inside("assert L == 1"), "import a"
    ),
    "second_import": notebook(f"%%writefile a.py\n{FIRST}", "import os; import a"),
    "main_guard": notebook("if __name__ == '__main__':\n    import numpy as np", inside("np.pi")),
    "slow_demo": notebook(FIRST, "import time\nif __name__ == '__main__':\n    time.sleep(0.7)"),
    "env": notebook("%env A=1\n%env B 2\nfrom os import environ as e", inside("e['A'], e['B']")),
    "draft_file": notebook(FIRST, f"%%writefile draft.py\n{WRONG}"),
    "boundary": notebook(FIRST.replace("\n", "\n# %% a comment\r\n"), "x = (1\n%len('a'))"),
    "version_3": version_3(),
    "nbconvert": f"# In[1]:\n\nget_ipython().run_cell_magic('time', '', {FIRST!r})\n\n{OTHERS}",
    "editor": f"# %%\n%matplotlib inline\n# %% [markdown]\n# %%\n{inside('display(1)')}\n{OTHERS}",
}
NOTED = {
    "unclosed": (notebook("x = '''", FIRST, "y = '''"), "Line 1 of cell 3"),
    "stopped": (notebook(FIRST, f"1 / 0\n{WRONG}"), "ZeroDivisionError"),
    "broken": (notebook(FIRST, f"{WRONG}\nprint 1"), "Line 3 of cell 2"),
    "plots": (notebook(STUB, f"import matplotlib\n{FIRST}"), "Line 1 of cell 2"),
    "guarded_demo": (notebook(FIRST, "if __name__ == '__main__':\n  while 1: 1"), "took too long"),
    "in_a_module": (
        notebook(f"%%writefile a.py\nimport pandas\n{FIRST}", "from a import *"),
        "Line 2 of cell 1",
    ),
    "colab": (f"# coding: utf-8\n{COLAB}# %%time\n{prefixed('# ', FIRST)}\n{OTHERS}", "at line 2"),
}
USES_K = inside("assert K == [1]")
DRAFTS = {
    "function": WRONG,
    "nested": f"if True:\n{prefixed('    ', WRONG)}",
    "variable": "K = [2]",
    "unpacked": "K, new = [2], 3",
    "added_to": "K += [2]",
    "item": "for i in [0]: K[i] = 2",
    "method": "K.append(2)",
    "call": "list.clear(K)\n(lambda: K.clear())()",
    "deleted": "del K",
    "global": "def change():\n    global K\n    K = [2]\nnew = change()",
    "built_in": "def enumerate(x): return []",
    "star": "from numpy import *",
}
# Jupyter never runs the draft in the last cell.
STOPPED = {
    f"{stop}_{name}": notebook("import matplotlib", "nope", "K = [1]", USES_K, cell.format(draft))
    for stop, cell in [("error", "assert 1 == 2\n{}"), ("syntax", "{}\nprint(K")]
    for name, draft in DRAFTS.items()
} | {
    "adds": notebook(f"1 / 0\nK = None\nK = []\nK.append(1)\n{USES_K}"),
    "adds_one_of_two": notebook("a = 1", f"1 / 0\na, K = 2, [1]\n{USES_K}"),
    "fills_a_stub": notebook(STUB, f"1 / 0\n{FIRST}"),
    "stops_twice": notebook(FIRST, f"1 / 0\n{WRONG}\nx = 1 / 0\n{WRONG}"),
    "exit": f"K = [1]\n{USES_K}\n{OTHERS}\nexit()\nK = [2]",
}
# At home, the last cell runs to its end.
REFUSED = {
    name: notebook(WRONG, "K = [2]", before, f"{line}\nK = [1]\n{USES_K}")
    for name, (before, line) in {
        "package": ("", "import matplotlib"),
        "file": ("", "open('mine.csv')"),
        "typing": ("", "input()"),
        "its_name": ("import matplotlib.pyplot as plt", "plt.plot()"),
        "its_star": ("from pylab import *", "plot()"),
        "two_steps": ("import pandas\ntable = pandas.DataFrame()", "table.head()"),
        "in_a_call": ("def show(): plt.show()\nimport matplotlib.pyplot as plt", "show()"),
        "old_value": ("rows = []\nrows = list(open('mine.csv'))", "rows[0]"),
        "gives_up": ("", "try: import pandas\nexcept ImportError: exit()"),
        "newer_syntax": ("", 'print(f"{"a"}")'),
        "newer_name": ("import math", "math.sumprod([], [])"),
        "no_file": ("import os", "if not os.path.exists('mine.csv'): exit()"),
        "no_match": ("import glob", "glob.glob('*.csv')[0]"),
        "optional": ("try: import pylab\nexcept ImportError: pass", "pylab.plot()"),
        "listing": ("files = !ls", "files[0]"),
        "magic": ("t = %timeit -o 1", "t.best"),
        "later_cell": ("", "later"),
    }.items()
}
# A plot is no stop, though each has an error of its own or a demo that only works in Jupyter.
PLOT = "import matplotlib.pyplot as plt\nfigure = plt.figure()"
PLOTS = {
    "plot_and_draft": notebook(
        PLOT, "K = []", "plt.plot()\nK.append(1)", USES_K, f"1 / 0\n{WRONG}"
    ),
    "plot_and_guard": notebook(
        PLOT, "if __name__ == '__main__': K = []", "figure.show()\nK.append(1)", USES_K
    ),
}
WRITES = f"%%writefile returns.py\n{FIRST}"
# Each is right at home, and fails under the first reading.
READ_AGAIN = {
    "script": f"K = []\n{USES_K}\n{OTHERS}\nif 'no data': exit()\nK.append(1)",
    "bare_call": notebook("K = []", f"later\ndef fill(): K.append(1)\nfill()\n{USES_K}"),
    "own_built_in": notebook(f"later\ndef filter(x): pass\n{inside('filter(1)')}"),
    "half_a_demo": notebook(
        f"K = [1]\n{USES_K}", "if __name__ == '__main__':\n  K = [2]\n  import pylab\n  K = [1]"
    ),
    "hidden_too": notebook("K = []", USES_K, "later\nK.append(1)\nsum = 0"),
    "module_hidden": notebook(WRITES, "import returns\ndiscounted_return = 2.0"),
    "module_after_a_draft": notebook(WRONG, WRITES, "import returns"),
}
CLASS = "class A:\n    def __init__(self): self.k = 1\n    def f(self): {}"
STUB_CLASS, RIGHT_CLASS = CLASS.format("raise NotImplementedError"), CLASS.format("return self.k")
USES_A = inside("assert A().f() == 1")
CLASSES = {
    "class_in_a_module": notebook(
        STUB_CLASS, f"%%writefile a.py\n{RIGHT_CLASS}", "import a", USES_A
    ),
    "class_below": notebook(STUB_CLASS, f"later\n{RIGHT_CLASS}", USES_A),
    "class_half_done": notebook(
        f"{RIGHT_CLASS}\n    def g(self): raise NotImplementedError", f"1 / 0\n{STUB_CLASS}", USES_A
    ),
}
NOT_RUN = {
    "markdown": (notebook(("markdown", FIRST)), "is in a markdown cell"),
    "fenced": (notebook(STUB, ("markdown", f"```python\n{FIRST}\n```")), "is in a markdown cell"),
    "timeit": (notebook(f"%%timeit\n{FIRST}"), "is in a %%timeit cell"),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    texts = RIGHT | STOPPED | REFUSED | READ_AGAIN | CLASSES | PLOTS
    texts |= {name: text for name, (text, _) in (NOTED | NOT_RUN).items()}
    texts["wrong_above_a_draft"] = notebook(WRONG, f"1 / 0\n{WRONG}\nprint(1)")
    texts["wrong_below_a_plot"] = notebook(PLOT, FIRST, f"plt.plot()\n{WRONG}")
    suffixes = {name: "ipynb" if text.startswith("{") else "py" for name, text in texts.items()}
    files = {f"{name}/returns.{suffixes[name]}": text for name, text in texts.items()}
    return grade(tmp_path_factory.mktemp("notebooks"), files, "--jobs", "1")


@pytest.mark.parametrize("name", RIGHT)
def test_right_in_jupyter_is_right_here(results, name):
    assert (results[name]["score"], results[name]["notes"]) == (10, [])


@pytest.mark.parametrize("name", NOTED)
def test_a_cell_that_fails_costs_no_other(results, name):
    assert results[name]["score"] == 10
    assert NOTED[name][1] in " ".join(results[name]["notes"])


@pytest.mark.parametrize("name", STOPPED)
def test_what_stands_below_an_error_adds_names_and_replaces_none(results, name):
    assert results[name]["score"] == 10


@pytest.mark.parametrize("name", REFUSED | PLOTS)
def test_an_error_that_does_not_happen_at_home_costs_nothing(results, name):
    assert results[name]["score"] == 10


def test_a_wrong_function_below_a_plot_counts_as_it_does_at_home(results):
    assert results["wrong_below_a_plot"]["score"] == 6


def test_a_draft_that_never_ran_is_not_called_the_later_definition(results):
    notes = " ".join(results["wrong_above_a_draft"]["notes"])
    assert "defined twice" not in notes and "again" not in notes
    for line in (2, 4):
        assert f"Line {line} of cell 2 was skipped. It comes after an error" in notes


@pytest.mark.parametrize("name", READ_AGAIN)
def test_a_second_reading_that_scores_more_counts_and_is_noted(results, name):
    assert results[name]["score"] == 10
    assert " ".join(results[name]["notes"]).count("We tried your") == 1


@pytest.mark.parametrize("name", CLASSES)
def test_a_stub_class_gives_way_in_the_first_reading(results, name):
    assert results[name]["score"] == 10
    assert "We tried your" not in " ".join(results[name]["notes"])


@pytest.mark.parametrize("name", NOT_RUN)
def test_an_answer_that_jupyter_would_not_run_is_named(results, name):
    assert results[name]["parts"][0]["score"] == 0
    assert f"discounted_return {NOT_RUN[name][1]}" in results[name]["notes"][0]


def test_a_slip_in_a_written_module_costs_once_and_is_shown_at_its_line(tmp_path):
    slip = "%%writefile a.py\ndef discounted_return(rewards, gamma):\n    while True: pass"
    result = grade(tmp_path, {"ada/returns.ipynb": notebook(slip, "from a import *")})["ada"]
    assert [part["score"] for part in result["parts"]] == [0, 3, 3]
    assert "while True" in result["parts"][0]["failures"][0]["traceback"]


def test_check_takes_a_notebook(tmp_path):
    write(tmp_path, {"returns.ipynb": RIGHT["wrapped"]})
    assert "3 of 3 parts pass" in gradebox("check", "returns.ipynb", cwd=tmp_path).stdout


def test_only_a_notebook_that_needs_a_package_asks_for_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "IPython.core.inputtransformer2", None)
    monkeypatch.setitem(sys.modules, "nbformat", None)
    plain = notebook(f"%%time\n{FIRST}", "print('x=%d' % 1 != 2)  # why?")
    assert b"discounted_return" in definitions(source_of(plain.encode()))
    for name, package in [("shell", "ipython"), ("version_3", "nbformat")]:
        with pytest.raises(Refused, match=f"pip install {package}"):
            source_of(RIGHT[name].encode())


@pytest.mark.parametrize("start", ["# In[1]:", "# %%", f"{COLAB}# %matplotlib inline"])
def test_an_export_that_is_plain_python_is_left_alone(start):
    data = f"{start}\ndef display(x): pass\ndisplay(1)\n{FIRST}".encode()
    assert source_of(data) == data


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        (["!a\n" * 300_000], "too many magics"),
        (["!a\n" + "a" * 30_000 + " + ?"], "too many magics"),
        (["x"] * 5000, "5,000 cells"),
        (["x = 1\n" * 200_000], "1 MB"),
        ([("code", None)], "damaged"),
    ],
    ids=range(5),
)
def test_a_notebook_past_a_limit_is_refused(cells, reason):
    with pytest.raises(Refused, match=reason):
        source_of(notebook(*cells).encode())


def test_no_cell_can_swallow_or_split_another():
    rng = random.Random(0)
    pieces = ["%%time", "%%", "%", "!", "?", "'''", "(", "\\", "\n", "\r", " ", "# %%", "x = ", "a"]
    for _ in range(300):
        cells = ["x" + "".join(rng.choices(pieces, k=8)), "".join(rng.choices(pieces, k=8)) + "x"]
        source = source_of(notebook(*cells).encode())
        lines = source.decode().split("\n")
        assert [line.split()[3] for line in lines if f"{line} ".startswith("# %% ")] == [*"123"]
        assert source.decode().endswith(OTHERS) and source_of(source) == source
