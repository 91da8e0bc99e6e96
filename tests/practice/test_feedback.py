"""What a student is told."""

import json
import subprocess
import sys

import pytest

from tests.support import BANK, grade, gradebox, reference, write

RIGHT = reference("returns")
FILE = "exercises/returns/returns.py"
LAST_LINE = "    return returns[::-1]"


def check(workspace, source, *arguments, status=1):
    write(workspace, {FILE: source})
    said = gradebox("check", "returns", *arguments, cwd=workspace, status=status).stdout
    return said if arguments else " ".join(said.split())


@pytest.mark.parametrize(
    "before, after, told",
    [
        (LAST_LINE, "", ["returned None", "`return` is missing"]),
        (LAST_LINE, "    print(returns[::-1])", ["Printing is not returning"]),
        (
            "def returns_to_go",
            "def return_to_go",
            ["no function returns_to_go", "has return_to_go"],
        ),
        ("go(rewards: Sequence[float], gamma: float)", "go(rewards)", ["2 arguments", "(rewards)"]),
        (LAST_LINE, "    return [returns[::-1]]", ["the length is 1, not 4"]),
        (LAST_LINE, "    import scipy", ["scipy is not allowed", "line 16, in returns_to_go"]),
        ("    returns = []\n", "    returns = []\n    1 / 0\n", ["ZeroDivisionError", "1 / 0"]),
        ("gamma: float) -> list[float]:\n    returns = []", "gamma, returns=[]):", ["comes first"]),
        (LAST_LINE, "    return returns", ["Differs at [0]", "right but in reverse order"]),
        (LAST_LINE, "    print('\\x1b[2J')", ["\\x1b[2J"]),
    ],
)
def test_the_cause_is_named(workspace, before, after, told):
    assert before in RIGHT
    said = check(workspace, RIGHT.replace(before, after))
    assert all(words in said for words in told), said
    assert "grader/" not in said and "\x1b" not in said


def test_a_refused_import_is_blamed_where_its_name_is_used(workspace):
    said = check(workspace, "import scipy as sp\n" + RIGHT.replace(LAST_LINE, "    return sp.x"))
    assert "because line 1 was skipped" in said and "scipy is not allowed" in said


def test_a_mistake_written_another_way_is_named_and_its_call_can_be_pasted(workspace):
    own = "\nimport numpy as np\ndef classifier_weight(e): return np.float32(np.log(1 / e - 1))\n"
    source = reference("adaboost") + own
    source += "def weighted_error(w, y, p): return float(np.mean(np.array(y) != p))\n"
    write(workspace, {"exercises/adaboost/adaboost.py": source})
    done = gradebox("check", "adaboost", "--json", cwd=workspace, status=1)
    error, weight = json.loads(done.stdout)["results"][0]["parts"][:2]
    assert weight["mistake"]["message"].startswith("Your α is twice the course's.")
    *imports, call = error["failures"][0]["call"].splitlines()
    program = "\n".join([source, *imports, f"print(f'{{{call}:.6g}}')"])
    pasted = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert pasted.stdout.strip() == error["failures"][0]["returned"]
    graded = grade(workspace.parent, {"ada/adaboost.py": source})["ada"]
    assert graded["parts"][1]["mistake"] == weight["mistake"]


def test_an_unknown_wrong_answer_gets_no_guess(workspace):
    said = check(workspace, RIGHT.replace("gamma**t", "0.7**t"))
    assert "Expected" in said and "Mistake" not in said


TELLTALE = """
import builtins
seen = vars(builtins).setdefault("seen", [])
if seen:
    raise ValueError(f"LEAK {seen}")
right = discounted_return
def discounted_return(rewards, gamma):
    if len(rewards) > 6:  # only hidden inputs are this long
        seen.append(rewards)
        print("LEAK", rewards)
        REACTION
    return right(rewards, gamma)
def returns_to_go(rewards, gamma):
    print(f"LEAK {seen}" if seen else "")
    return f"LEAK {seen}" if seen else []
"""


def test_nothing_said_after_a_hidden_input_reaches_the_student(tmp_path):
    reactions = ["pass", "raise ValueError(f'LEAK {rewards}')", "return f'LEAK {rewards}'"]
    files = {
        f"s{number}/returns.py": RIGHT + TELLTALE.replace("REACTION", reaction)
        for number, reaction in enumerate(reactions)
    }
    results = grade(tmp_path, files)
    assert [result["score"] for result in results.values()] == [7, 4, 4]
    assert "LEAK" not in json.dumps(results)
    assert "LEAK [" in gradebox("replay", "s1", "returns", cwd=tmp_path).stdout


def test_debug_stops_in_the_failing_call(workspace):
    write(workspace, {FILE: RIGHT.replace("gamma**t", "gamma ** (t + 1)")})
    typed = "p 'stopped', rewards\ncontinue\n"
    said = gradebox("check", "--debug", cwd=workspace, status=1, input=typed).stdout
    assert "('stopped', [1, 1, 0, 0])" in said
    assert "no failing call" in check(workspace, RIGHT, "--debug", status=0)


def test_plot_draws_the_students_result(workspace):
    assert (
        "No picture yet" in gradebox("check", "adaboost", "--plot", cwd=workspace, status=1).stdout
    )
    write(workspace, {"exercises/adaboost/adaboost.py": reference("adaboost")})
    gradebox("check", "adaboost", "--plot", cwd=workspace)
    assert (workspace / "adaboost-plot.png").read_bytes().startswith(b"\x89PNG")


def test_check_needs_no_workspace(tmp_path):
    write(
        tmp_path, {"Returns (1).py": RIGHT, "mine.py": BANK.exercise("returns").stub.read_bytes()}
    )
    gradebox("check", "Returns (1).py", cwd=tmp_path)
    gradebox("check", "mine.py", "-e", "returns", cwd=tmp_path, status=1)
    assert "-e" in gradebox("check", "mine.py", cwd=tmp_path, status=2).stderr
    assert "Did you mean returns" in gradebox("check", "retruns", cwd=tmp_path, status=2).stderr
