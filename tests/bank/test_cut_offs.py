"""A search that gives up early, or another algorithm with a similar result, loses points."""

import pytest

from grader.core.results import Submission
from grader.judge.pool import Job
from tests.support import BANK, grade_all, reference

TWENTY_PASSES = """
def substitute(term, bindings):
    def once(term):
        return tuple(map(once, term)) if isinstance(term, tuple) else bindings.get(term, term)
    for _ in range(20):
        term = once(term)
    return term
"""
SHALLOW_OCCURS = """
def occurs(variable, term, bindings):
    def inside(term, depth):
        if isinstance(term, tuple):
            return depth < 20 and any(inside(item, depth + 1) for item in term)
        return term == variable
    return inside(substitute(term, bindings), 0)
"""
SHALLOW_PROOFS = """
deep_prove = prove
def prove(rules, goals, bindings):
    return deep_prove(rules, goals, bindings) if len(bindings) < 200 else iter(())
"""
HUNDRED_ANSWERS = """
ask_for_all = ask
def ask(rules, goal):
    return ask_for_all(rules, goal)[:100]
"""
RECEIVERS_PROPOSE = """
def deferred_acceptance(proposers, receivers):
    _, held = run(receivers, proposers, dict.fromkeys(proposers, 1))
    return {proposer: receiver for receiver, proposer in held.items()}
"""
# The exercise, the code added to its reference, the part that pays, and the tests' telling words.
SHORTCUTS = {
    "twenty passes": ("predicate_logic", TWENTY_PASSES, "substitute", "however long"),
    "shallow occurs": ("predicate_logic", SHALLOW_OCCURS, "occurs", "any depth"),
    "shallow proofs": ("predicate_logic", SHALLOW_PROOFS, "ask", "however deep"),
    "a hundred answers": ("predicate_logic", HUNDRED_ANSWERS, "ask", "however many"),
    "receivers propose": (
        "gale_shapley",
        RECEIVERS_PROPOSE,
        "deferred_acceptance",
        "best for them",
    ),
    "fifty rounds": ("voter_model", "MANY_ROUNDS = 50", "exact_chances", "connected graph"),
}


@pytest.fixture(scope="module")
def results():
    jobs = [
        (name, Job(BANK.exercise(id_), Submission((reference(id_) + added).encode()), b"cut"))
        for name, (id_, added, _, _) in SHORTCUTS.items()
    ]
    return dict(grade_all(jobs, workers=1))


@pytest.mark.parametrize("name", SHORTCUTS)
def test_a_shortcut_costs_its_own_part(results, name):
    _, _, function, words = SHORTCUTS[name]
    [lost] = [part for part in results[name]["parts"] if part["score"] != part["max_score"]]
    assert lost["name"] == function
    assert any(words in test["title"] for test in lost["tests"] if test["verdict"] != "passed")
