"""An instructor's folder, driven through the command line."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from click.testing import CliRunner

from grader.cli import main
from grader.core.course import Course

RETURNS = Course.bundled().exercise("returns")
RIGHT = RETURNS.solution.read_text(encoding="utf-8")
STUB = RETURNS.stub.read_text(encoding="utf-8")
BAYES = Course.bundled().exercise("bayes_diagnosis").solution.read_bytes()
BAYES_WRONG = BAYES + b"\n\ndef posterior(*given):\n    return 77.0\n"
# Each loses one part, worth 3 of the 10 points.
BACKWARDS = RIGHT.replace("returns[::-1]", "returns")
UNNAMED = RIGHT + "\n\ndef best_sequence(sequences, gamma):\n    return 77\n"
MARKUP = "</pre></script><script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
NOISY = RIGHT + (
    f"\n\n# {MARKUP}\ndef best_sequence(sequences, gamma):\n"
    f"    print({MARKUP!r}, '\\x1b[2J')\n    raise ValueError({MARKUP!r})\n"
)
KNOWN = [RIGHT, STUB, BACKWARDS, UNNAMED, NOISY]
GRADEBOX = shutil.which("gradebox", path=Path(sys.executable).parent)


class Office:
    def __init__(self, folder):
        self.folder = folder
        self.gradebook = folder / "gradebook.sqlite"

    def hand_in(self, files, into="submissions"):
        """`files` maps a student, or a path with a suffix, to its text."""
        for name, text in files.items():
            path = self.folder / into / (name if Path(name).suffix else f"{name}/returns.py")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return self.folder / into

    def roster(self, text):
        (self.folder / "roster.csv").write_text(text, encoding="utf-8")
        return self.folder / "roster.csv"

    def sql(self, script):
        with closing(sqlite3.connect(self.gradebook)) as db:
            db.executescript(script)

    def words(self, arguments):
        return [*map(str, arguments), "--gradebook", str(self.gradebook)]

    def run(self, *arguments, code=0):
        result = CliRunner().invoke(main, self.words(arguments), catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    def refusal(self, *arguments):
        return self.run(*arguments, code=2).stderr

    def start(self, *arguments, **options):
        """The installed command, in a process of its own."""
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([GRADEBOX, *self.words(arguments)], **pipes | options)

    def grade(self, files, *options, into="submissions"):
        return self.run("grade", self.hand_in(files, into), "--jobs", 1, *options)

    def document(self, *options):
        return json.loads(self.run("report", "--format", "json", *options).stdout)

    def marks(self, *options):
        """Student -> their score for `returns`, or the status that stands in for one."""
        return {
            each["student"]: each["status"] if each["score"] is None else each["score"]
            for each in self.document(*options)["results"]
            if each["exercise"] == "returns"
        }

    def totals(self, *options):
        """Student -> (total, maximum), or the status that stands in for them."""
        return {
            e["student"]: e["status"] if e["score"] is None else (e["score"], e["max_score"])
            for e in self.document(*options)["students"]
        }

    def only_case(self):
        [case] = self.document()["cases"]
        return case
