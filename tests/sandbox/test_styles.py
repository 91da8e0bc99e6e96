"""Any right solution gets full marks, however it is written or saved."""

import json

import jsonschema
import pytest

from tests.support import BANK, HEADLINE, ROOT, grade, gradebox, reference, verdicts

RIGHT = reference("returns")
CHINESE = "# 折扣回报：计算每一步的回报\n说明 = '折扣因子'\n" + RIGHT.replace("later", "后续")


def wrapped(expression, before=""):
    return f"""{RIGHT}
import numpy as np
{before}
plain = returns_to_go
def returns_to_go(rewards, gamma):
    answer = plain(rewards, gamma)
    return {expression}
"""


STYLES = {
    "numpy_float32": """
import numpy as np
def discounted_return(r, g):
    return np.dot(np.float32(r), np.float32(g) ** np.arange(len(r), dtype=np.float32))
def returns_to_go(r, g):
    return np.array([discounted_return(r[t:], g) for t in range(len(r))])
def best_sequence(s, g):
    return np.argmax([discounted_return(r, g) for r in s])
""",
    "tuple": wrapped("tuple(answer)"),
    "generator": wrapped("(x for x in answer)"),
    "deque": wrapped("deque(answer)", "from collections import deque"),
    "fractions": wrapped("map(Fraction, answer)", "from fractions import Fraction"),
    "decimals": wrapped("list(map(Decimal, answer))", "from decimal import Decimal"),
    "long_double": wrapped("np.array(answer, np.longdouble)"),
    "objects": wrapped("np.array(answer, object)"),
    "zero_dimensional": wrapped("[np.array(x) for x in answer]"),
    "mutates": wrapped("rewards.clear() or answer"),
    "prints": wrapped("print('算', answer, file=sys.stderr) or print(1) or answer", "import sys"),
    "warns": wrapped("[np.float64(1) / 0, warnings.warn('hm'), answer][2]", "import warnings"),
    "logs": wrapped(
        "[open('debug.log', 'a').write('hi'), open(os.devnull, 'w'), answer][2]", "import os"
    ),
    "threads": wrapped(
        "futures.ThreadPoolExecutor(2).submit(list, answer).result()",
        "from concurrent import futures",
    ),
    "system": wrapped(
        "[time.sleep(0.002), os.uname(), resource.getrlimit(resource.RLIMIT_STACK), answer][3]",
        "import os, resource, time",
    ),
    "lazy_imports": wrapped(
        "[np.fft.fft([1]), np.polynomial.Polynomial([1]), __import__('sqlite3'), answer][3]"
    ),
    "slow": wrapped("[sum(range(1_500_000)), answer][1]"),
    "dataclass": wrapped(
        "Box(answer).inside",
        "import dataclasses\n@dataclasses.dataclass\nclass Box:\n inside: list",
    ),
    "annotated": "import pandas as pd\n" + RIGHT.replace("Sequence[float]", "pd.Series"),
    "script": f"""%matplotlib inline
import matplotlib.pyplot as plt, math
import sys
sys.stdout.reconfigure(encoding="utf-8")
gamma = float(input("gamma? "))
print(discounted_return([1], 0.5))
{RIGHT}
plt.plot(returns_to_go([1, 2], 0.5))
plt.show()
assert math.pi == 3
exit()
if __name__ == "__main__":
    raise SystemExit
print(best_sequence([[1, 2],
""",
    "unfinished_first": f"demo = [1, 2,\n\nfor x in range(3):\n\n{RIGHT}",
    "menu_loop": f"{RIGHT}\nwhile True:\n    try:\n        input()\n    except:\n        pass\n",
    "hard_exit": f"import os\nos._exit(0)\n{RIGHT}",
    "demo_takes_a_name": f"{RIGHT}\nbest_sequence = best_sequence([[1]], 0.5)\n",
    "demo_takes_a_built_in": f"{RIGHT}\nsum = max = 0\nfor reversed in [1]: sum += reversed\n",
    "names_mean_their_values": wrapped(
        "[x * one * abs for x in answer]", "def one(): return 1\none = one()\nabs = 1"
    ),
    "shifted_demo": f"{RIGHT}\n print(best_sequence([[1]], 0.5))\n",
    "stray_bracket": f"{RIGHT})\n",
    "stray_prose": f"{RIGHT}    that is all, thank you\n",
    "pasted_from_the_web": RIGHT.replace("    ", "\xa0 \xa0 ").replace(" = ", "\u200b\xa0= "),
    "wide_blank_lines": RIGHT.replace("\n\n", "\n\u3000\xa0\n") + "\u3000\n",
    "arguments": wrapped(
        "flags and answer", "import argparse\nflags = argparse.ArgumentParser().parse_args()"
    ),
    "draft_after_exit": f"{RIGHT}\nexit()\ndef returns_to_go(rewards, gamma):\n    return []\n",
    "runs_once": wrapped("answer if len(SEEN) == 1 else None", "SEEN = globals().get('SEEN', [])")
    + "SEEN.append(1)\ninput()\n",
    "pickles": wrapped(
        "pickle.loads(pickle.dumps(Box(answer)))", "import pickle\nclass Box(list): 1"
    ),
    "logging": wrapped(
        "log.warning('hi') or answer",
        "import logging\nlog = logging.getLogger()\nfile = logging.FileHandler('run.log')",
    ).replace("log.warning", "log.addHandler(file) or log.warning"),
    "saves": wrapped(
        "[os.makedirs('out', exist_ok=True), np.savetxt('out/a.txt', answer), np.save('a', answer),"
        " pathlib.Path(__file__).with_name('log.txt').write_text('hi'), answer][-1]",
        "import os, pathlib",
    ),
    "gbk_names": RIGHT.replace("later", "奖励").encode("gbk"),
    "big5_declared": ("# coding: big5\n" + RIGHT.replace("later", "許功蓋")).encode("big5"),
    "gbk": CHINESE.encode("gbk"),
    "gbk_declared": ("# -*- coding: gbk -*-\n" + CHINESE).encode("gbk"),
    "utf8_declared_gbk": ("# -*- coding: gbk -*-\n" + CHINESE).encode(),
    "bom_crlf": CHINESE.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf16": CHINESE.encode("utf-16"),
    "latin": ("# Rémi's café\n" + RIGHT).encode("cp1252"),
    "old_mac": RIGHT.replace("\n", "\r"),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("styles")
    return folder, grade(folder, {f"{name}/returns.py": code for name, code in STYLES.items()})


@pytest.mark.xdist_group("styles")
@pytest.mark.parametrize("style", STYLES)
def test_full_marks_and_no_mistake(graded, style):
    result = graded[1][style]
    assert result["score"] == 10, result
    assert not any(part["mistake"] for part in result["parts"])


@pytest.mark.xdist_group("styles")
def test_results_follow_their_schema(graded):
    schema = json.loads((ROOT / "grader/core/schemas/results.json").read_text())
    reported = gradebox("report", "--format", "json", cwd=graded[0])
    checked = gradebox("check", "class/script/returns.py", "--json", cwd=graded[0])
    for done in (reported, checked):
        jsonschema.validate(json.loads(done.stdout), schema)


def test_a_syntax_error_costs_its_function_alone(tmp_path):
    broken = RIGHT.replace("in reversed(rewards):", "in reversed(rewards)")
    result = grade(tmp_path, {"ada/returns.py": broken})["ada"]
    assert verdicts(result) == ["passed", "missing", "passed"]
    assert "SyntaxError" in result["parts"][1]["failures"][0]["message"]


def test_a_hanging_demo_is_not_blamed_on_a_helper(tmp_path):
    helper = "ONE = int('1')\n"
    demo = "while __import__('helper').ONE: ONE = 1\nimport helper\n"
    main = demo + RIGHT.replace("later = 0.0", "later = helper.ONE - 1.0")
    result = grade(tmp_path, {"ada/returns.py": main, "ada/helper.py": helper})["ada"]
    assert result["score"] == 10
    assert [note[:20] for note in result["notes"]] == ["Line 1 of returns.py"]


def test_references_get_everything_and_stubs_nothing(tmp_path):
    files = {f"right_{name}/{name}.py": reference(name) for name in HEADLINE}
    files |= {f"stub_{name}/{name}.py": BANK.exercise(name).stub.read_bytes() for name in HEADLINE}
    results = grade(tmp_path, files)
    assert [results[f"right_{name}"]["score"] for name in HEADLINE] == [10] * 4
    assert [results[f"stub_{name}"]["score"] for name in HEADLINE] == [0] * 4


def test_a_helpers_values_are_not_taken_for_a_demos(tmp_path):
    helper = "def zero(): return 0.0\nzero = zero()\nmin = 0.0\n"
    main = "import helper\n" + RIGHT.replace("later = 0.0", "later = helper.zero + helper.min")
    assert grade(tmp_path, {"ada/returns.py": main, "ada/helper.py": helper})["ada"]["score"] == 10
