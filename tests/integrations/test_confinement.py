"""What a notebook can reach, and what happens without a sandbox."""

import json

import pytest

from tests.integrations.awkward_class import (
    outputs,
    scores,
)
from tests.integrations.courses import (
    autograde,
    autograde_here,
    said_of,
)
from tests.integrations.without_landlock import refuse_landlock


def test_secrets_are_out_of_reach(graded):
    printed = outputs(graded.course, "spy", 1)[0].text.splitlines()
    assert printed == ["refused"] * 34 + ["in memory [True, False, False]"]
    assert "tried to open" in said_of(graded.done.stdout, "peeks")
    assert scores(graded, "peeks") == [0, 0, 1, 0]


def test_unconfined_runs_shell_commands(course):
    assert (
        "shell  5 / 8" in autograde_here(course, "ps", "--student", "shell", "--unconfined").stdout
    )
    written = json.loads((course / "autograded/shell/ps/work.ipynb").read_text())
    assert written["metadata"]["gradebox"]["confinement"] == "none"


def test_no_landlock_no_grading(course):
    done = autograde(course, "ps", "--student", "shell", preexec_fn=refuse_landlock)
    assert done.returncode == 2 and "no Landlock" in done.stderr


def test_the_proof_notices_a_readable_secret(course, monkeypatch):
    from grader.core.errors import NoSandbox
    from grader.integrations.nbgrader import autograde as batch
    from grader.integrations.nbgrader.course import NotebookCourse

    real = batch.shell_policy

    def leaky(*arguments, **options):
        policy = real(*arguments, **options)
        return policy._replace(preload=(), readable=(*policy.readable, str(course / "source")))

    monkeypatch.setattr(batch, "shell_policy", leaky)
    with pytest.raises(NoSandbox, match="source"):
        list(
            batch.autograde(
                NotebookCourse("ps", {"root": str(course)}, force=True), batch.Options(1)
            )
        )
