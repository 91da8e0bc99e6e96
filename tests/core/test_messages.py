"""Results hold message ids, and are put into words only when shown."""

import json
import re

from grader.core.messages import CATALOGUE, message, wording
from grader.core.results import Submission, worded
from grader.judge.grading import grade
from grader.sandbox.backends import Sandbox
from tests.support import BANK, ROOT, reference


def test_every_id_that_the_engine_uses_has_a_template():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "grader").rglob("*.py"))
    used = set(re.findall(r'\bmessage\(\s*"(\w+)"', source))
    assert len(used) > 30 and used <= CATALOGUE.keys()


def test_an_argument_stays_text():
    assert wording(message("not_written", function="{0.__class__}")).startswith("{0.__class__} is")


def test_a_stored_result_can_be_shown_in_other_words(monkeypatch):
    source = reference("returns") + "def best_sequence(sequences, gamma):\n    return input()\n"
    sandbox = Sandbox("optional")
    result = grade(BANK.exercise("returns"), Submission(source.encode()), b"seed", sandbox)
    sandbox.close()
    stored = json.loads(json.dumps(result))
    [frame] = stored["parts"][-1]["failures"][0]["traceback"]
    assert (frame["args"]["file"], frame["args"]["line"]) == ("returns.py", source.count("\n"))
    monkeypatch.setitem(CATALOGUE, "no_input", "请勿使用 input()")
    assert worded(stored)["parts"][-1]["failures"][0]["message"] == "请勿使用 input()"
