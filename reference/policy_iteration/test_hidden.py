from exercises.policy_iteration.test_public import (
    FORK,
    improvement,
    long_run,
    modified_run,
    problem,
)
from grader.testing import part


@part("count_policies")
def test_fresh_counts(solution, draw):
    """Fresh processes."""
    cases = draw(problem, 5, size=5) + draw(problem, 3, size=10)
    solution.count_policies.agrees_on([case[:1] for case in cases], rel=0)


@part("evaluate")
def test_fresh_policies(solution, draw):
    """Fresh policies in processes of up to 43 states."""
    solution.evaluate.agrees_on(draw(problem, 4, size=6) + draw(problem, 1, size=39), abs=1e-4)


@part("improve")
def test_fresh_improvements(solution, draw):
    """Fresh utilities, some with actions as good as the current one."""
    solution.improve.agrees_on(
        draw(improvement, 3, size=10) + draw(improvement, 4, size=10, twins=True)
    )


@part("policy_iteration")
def test_fresh_runs(solution, reference, draw):
    """Every policy on the way, in fresh processes of up to 100 states. Then an optimal start."""
    cases = draw(long_run, 3, reference=reference, size=10) + draw(
        long_run, 1, reference=reference, size=90
    )
    solution.policy_iteration.agrees_on(cases)
    solution.policy_iteration.agrees_on([(*FORK, {0: "b"}, 0.9)])


@part("modified_policy_iteration")
def test_fresh_modified_runs(solution, reference, draw):
    """Fresh processes of up to 100 states. Then one round of one sweep."""
    cases = draw(modified_run, 4, reference=reference, size=8)
    cases += draw(modified_run, 1, reference=reference, size=90)
    solution.modified_policy_iteration.agrees_on(cases, abs=1e-4)
    solution.modified_policy_iteration.agrees_on([(*FORK, {0: "a"}, 0.9, 1, 1)])
