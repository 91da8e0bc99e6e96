"""The judge grades the algorithm: any valid form of it passes, and a look-alike does not."""

import pytest

from grader.core.results import Submission
from grader.judge.pool import Job
from tests.support import BANK, grade_all, reference


def edited(exercise, changes):
    source = reference(exercise.id)
    for old, new in changes.items():
        assert source.count(old) == 1
        source = source.replace(old, new)
    return source


DEEPEST_FIRST = """
def a_star(start, goal, successors, heuristic):
    best, frontier = {start: 0}, {start: [start]}
    while frontier:
        state = min(frontier, key=lambda each: (best[each] + heuristic(each), -best[each]))
        path = frontier.pop(state)
        if state == goal:
            return path
        for after, cost in successors(state):
            if best[state] + cost < best.get(after, math.inf):
                best[after], frontier[after] = best[state] + cost, [*path, after]
"""


# No cut when the bounds are equal, and the first of equal children in place of the last.
OTHER_TIES = {
    "alpha >= beta": "alpha > beta",
    "max(tried)": "max(tried, key=lambda pair: pair[0])",
    "min(tried)": "min(tried, key=lambda pair: pair[0])",
}

# It gives up on the harder 8-puzzles, which would take seconds. No road map has 200 states.
UNIFORM_COST = {
    " + heuristic(after)": "",
    "if g > best[state]": "if g > best[state] or len(best) > 200",
}


@pytest.fixture(scope="module")
def results():
    """All in one batch, so that each suite is loaded once."""
    names = ["alpha_beta", "heuristic_search"]
    pruning, search = map(BANK.exercise, names)
    sources = {
        "minimax": (pruning, edited(pruning, {"alpha >= beta": "False"})),
        "other ties": (pruning, edited(pruning, OTHER_TIES)),
        "uniform cost": (search, edited(search, UNIFORM_COST)),
        "deepest first": (search, reference(search.id) + DEEPEST_FIRST),
    }
    jobs = [
        (name, Job(exercise, Submission(source.encode()), b"algorithms", reveal=True))
        for name, (exercise, source) in sources.items()
    ]
    return dict(grade_all(jobs, workers=1))


def assert_loses(result, names, reason):
    """These parts earn nothing, and all the others get full marks."""
    lost = [part for part in result["parts"] if part["score"] != part["max_score"]]
    assert [(part["name"], part["verdict"], part["score"]) for part in lost] == [
        (name, "wrong", 0) for name in names
    ]
    for part in lost:
        said = [*part["failures"], *filter(None, [part["mistake"]])]
        assert any(reason in each["message"] for each in said)


def test_plain_minimax_is_not_alpha_beta(results):
    """Pruning is all of its own part, and half of the two that build on it."""
    parts = {part["name"]: part for part in results["minimax"]["parts"]}
    shares = {name: part["score"] / part["max_score"] for name, part in parts.items()}
    assert shares == {"alpha_beta": 0, "best_branch": 0.5, "best_first": 1, "search": 0.5}
    for name in ("alpha_beta", "best_branch", "search"):
        assert any("calls of `evaluate`" in each["message"] for each in parts[name]["failures"])


def test_uniform_cost_search_is_not_a_star(results):
    assert_loses(results["uniform cost"], ["a_star"], "expanded needlessly")


@pytest.mark.parametrize("name", ["other ties", "deepest first"])
def test_a_search_may_break_ties_another_way(results, name):
    assert results[name]["score"] == results[name]["max_score"]
