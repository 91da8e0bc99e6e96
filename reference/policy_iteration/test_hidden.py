from exercises.policy_iteration.test_public import (
    PATIENCE,
    choices,
    has_the_same_improvements,
    improvement,
    long_run,
    modified_run,
    problem,
    test_counts_with_exits,  # noqa: F401
    test_exits_get_no_action,  # noqa: F401
    test_exits_start_at_zero,  # noqa: F401
    test_huge_counts,  # noqa: F401
    test_optimal_start,  # noqa: F401
    test_small_gains,  # noqa: F401
    test_ties,  # noqa: F401
)
from grader.testing import part


def mixed_choices(rng):
    return choices(*rng.permutation([1, 2, 3, 4, *rng.integers(1, 5, size=rng.integers(6))]))


def evaluation(rng, loops, size=4, exits=0):
    """Under the policy, some state can lead to itself only if there are `loops`."""
    while True:
        transitions, _, policy, _ = case = problem(rng, size, exits)
        if any(state in transitions[state][action] for state, action in policy.items()) == loops:
            return case


def chain(rng):
    """The prize lies at the end of a line, and each round teaches one more state to go for it."""
    length = int(rng.integers(13, 16))
    line = {s: {"stay": {s: 1.0}, "go": {s + 1: 1.0}} for s in range(length)}
    rewards = {s: -0.1 * s for s in line} | {length: 100}
    return line | {length: {"stay": {length: 1.0}}}, rewards, dict.fromkeys(rewards, "stay"), 0.9


@part("count_policies")
def test_counts(solution, draw):
    """The number of policies is the product of the states' numbers of actions."""
    solution.count_policies.agrees_on(draw(mixed_choices, 8), rel=0)


@part("evaluate")
def test_equations(solution, draw):
    """Each utility is the state's reward plus the discounted expected utility of the next state."""
    cases = draw(evaluation, 4, loops=False) + draw(evaluation, 1, loops=False, size=40)
    solution.evaluate.agrees_on(cases, rel=1e-4, abs=1e-4)


@part("evaluate")
def test_loops(solution, draw):
    """A state may lead back to itself, for a long time."""
    lingering = {"s": {"a": {"s": 1.0}}}, {"s": 1}, {"s": "a"}, 0.995
    solution.evaluate.agrees_on([lingering, *draw(evaluation, 4, loops=True)], rel=1e-4, abs=1e-4)


@part("evaluate")
def test_exits(solution, draw):
    """An exit's utility is its reward."""
    solution.evaluate.agrees_on(draw(evaluation, 6, loops=False, exits=2), rel=1e-4, abs=1e-4)


@part("improve")
def test_improvements(solution, draw):
    """Each state gets the action with the highest expected utility."""
    solution.improve.agrees_on(draw(improvement, 8, size=16, signs=(1,)))


@part("improve")
def test_bad_futures(solution, draw):
    """The best action is found even when every utility is negative."""
    solution.improve.agrees_on(draw(improvement, 8, size=16, signs=(-1,)))


@part("policy_iteration")
def test_last_policy(solution, reference, draw):
    """Evaluation and improvement continue until the policy is optimal."""
    cases = PATIENCE + draw(chain, 1) + draw(long_run, 3, reference=reference, size=10, changes=2)
    solution.policy_iteration.agrees_on(cases, view=lambda policies: policies[-1])


@part("policy_iteration")
def test_runs(solution, reference, draw):
    """Every improved policy is listed, in order, up to the optimal one."""
    cases = PATIENCE + draw(long_run, 3, reference=reference, size=10, changes=2)
    cases += draw(long_run, 1, reference=reference, size=100)
    solution.policy_iteration.satisfies(cases, has_the_same_improvements(reference))


@part("policy_iteration", convention=True)
def test_ends_of_the_list(solution, reference, draw):
    """The list starts with the given policy, and has no policy twice."""
    solution.policy_iteration.agrees_on(draw(long_run, 2, reference=reference))


@part("modified_policy_iteration")
def test_one_round(solution, reference, draw):
    """A round is `sweeps` sweeps under the current policy, and then one improvement."""
    cases = draw(modified_run, 4, reference=reference, sweeps=3, rounds=1, size=8)
    solution.modified_policy_iteration.agrees_on(cases, abs=1e-4)


@part("modified_policy_iteration")
def test_several_rounds(solution, reference, draw):
    """The policy and the utilities carry over, for exactly `rounds` rounds."""
    cases = draw(modified_run, 2, reference=reference, sweeps=2, rounds=3, size=12)
    cases += draw(modified_run, 2, reference=reference, sweeps=2, rounds=6)
    solution.modified_policy_iteration.agrees_on(cases, abs=1e-4)
