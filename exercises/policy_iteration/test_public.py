import numpy as np

from exercises.shared.four_by_three import (
    CASES,
    FLOOR,
    TRANSITIONS,
    UTILITIES,
    allowed,
    corrected,
    rewards,
)
from exercises.shared.mdps import any_transitions, round_gamma, whole_values
from grader.testing import close_to, part

ALL_UP = dict.fromkeys(FLOOR, "U")
# The states are numbers, and 1 and 2 are exits.
FORK = {0: {"a": {1: 1.0}, "b": {2: 1.0}}, 1: {}, 2: {}}
# "a" and "c" lead to y, and "b" to x.
CROSSING = {"x": {"a": {"y": 1.0}, "b": {"x": 1.0}, "c": {"y": 1.0}}, "y": {"a": {"y": 1.0}}}
TIES = [
    (CROSSING, {"x": action, "y": "a"}, {"x": x, "y": 1})
    for action, x in [("a", 0), ("a", 1), ("b", 1), ("c", 1), ("c", 0)]
]
OPTIMAL_STARTS = [
    (CROSSING, {"x": 1, "y": 0}, {"x": "b", "y": "a"}, gamma) for gamma in (0.5, 0.8, 0.9)
]
# 3 now is better than 4 a step later with γ = 0.6, but not with γ = 0.9.
WAITING = {"s": {"now": {3: 1.0}, "wait": {0: 1.0}}, 0: {"a": {4: 1.0}}} | {
    state: {"a": {"z": 1.0}} for state in (3, 4, "z")
}
PATIENCE = [
    (WAITING, {"s": 0, 0: 0, 3: 3, 4: 4, "z": 0}, dict.fromkeys(WAITING, "a") | {"s": first}, gamma)
    for first, gamma in [("wait", 0.6), ("now", 0.9)]
]
FIRST_SWEEPS = [(FORK, {0: 1, 1: paid, 2: 9}, {0: "a"}, 0.9, 1, 1) for paid in (2, 3, -4)]


def gains(*sizes):
    """In x, "b" is better than the current action by each of these."""
    return [(CROSSING, {"x": "a", "y": "a"}, {"x": size, "y": 0.0}) for size in sizes]


def choices(*counts):
    """A process with these numbers of actions in its states."""
    return (
        {
            state: {action: {0: 1.0} for action in "abcd"[:count]}
            for state, count in enumerate(counts)
        },
    )


def problem(rng, size=None, exits=0, signs=(-1, 1)):
    transitions = any_transitions(rng, size, exits)
    policy = {
        state: str(rng.choice(list(actions)))
        for state, actions in sorted(transitions.items())
        if actions
    }
    return transitions, whole_values(rng, transitions, signs), policy, round_gamma(rng)


def clear_of_ties(transitions, utilities):
    """Whether no two actions of one state are nearly equal under these utilities."""
    for actions in transitions.values():
        sums = [
            np.dot(list(ends.values()), [utilities[s] for s in ends]) for ends in actions.values()
        ]
        if np.any(np.diff(sorted(sums)) < 1e-3):
            return False
    return True


def improvement(rng, size=None, signs=(-1, 1)):
    """No two actions of a state tie."""
    while True:
        transitions, utilities, policy, _ = problem(rng, size, signs=signs)
        if clear_of_ties(transitions, utilities):
            return transitions, policy, utilities


def long_run(rng, reference, size=None, changes=1):
    """A problem that takes at least this many improvements, with no ties on the way."""
    while True:
        transitions, paid, _, gamma = case = problem(rng, size)
        policies = reference.policy_iteration(*case)
        if len(policies) > changes and all(
            clear_of_ties(transitions, reference.evaluate(transitions, paid, policy, gamma))
            for policy in policies
        ):
            return case


def has_the_same_improvements(reference):
    """A check that ignores the given policy and repeats, which are conventions of the list."""

    def check(policies, transitions, paid, start, gamma):
        new = [
            each for index, each in enumerate(policies) if each not in [start, *policies[:index]]
        ]
        expected = reference.policy_iteration(transitions, paid, start, gamma)[1:]
        assert new == expected, "the new policies in your list, after the given one"

    return check


def modified_run(rng, reference, sweeps, rounds, size=None):
    """The first round changes the policy, and there are no ties on the way."""
    while True:
        case = (*problem(rng, size), sweeps)
        stages = [reference.modified_policy_iteration(*case, done + 1) for done in range(rounds)]
        if stages[0][0] != case[2] and all(clear_of_ties(case[0], stage[1]) for stage in stages):
            return *case, rounds


@part("count_policies")
def test_counts(solution):
    """The number of policies is the product of the states' numbers of actions."""
    cases = [choices(2, 3), choices(3, 3), choices(2, 2, 2), choices(1, 3, 4), choices(3)]
    solution.count_policies.agrees_on(cases)


@part("count_policies", corner="exits")
def test_counts_with_exits(solution):
    """An exit does not change the number of policies."""
    solution.count_policies.agrees_on([choices(3, 0), choices(2, 0, 3), (TRANSITIONS,)])


@part("count_policies", corner=True)
def test_huge_counts(solution):
    """The number of policies may be too large for 64 bits."""
    solution.count_policies.agrees_on([choices(*[3] * 41), choices(*[2] * 64)], rel=1e-9)


@part("evaluate")
def test_equations(solution, draw):
    """Each utility is the state's reward plus the discounted expected utility of the next state."""
    solution.evaluate.agrees_on(draw(problem, 6), abs=1e-4)


@part("evaluate")
def test_exits(solution, draw):
    """An exit's utility is its reward."""
    solution.evaluate.agrees_on(draw(problem, 4, exits=1), abs=1e-4)


@part("evaluate")
def test_textbook_utilities(solution):
    """The 4×3 grid's best policy has the handout's utilities."""
    policy = {cell: action for cell, (action,) in allowed(CASES[0][2]).items()}
    utilities = solution.evaluate(TRANSITIONS, rewards(-0.04), policy, 1.0)
    assert utilities == close_to(UTILITIES[1.0], abs=1e-4)


@part("improve")
def test_improvements(solution, draw):
    """Each state gets the action with the highest expected utility."""
    solution.improve.agrees_on(draw(improvement, 8) + draw(improvement, 8, size=8))


@part("improve", convention=True)
def test_ties(solution):
    """The current action is kept when another action is equally good."""
    solution.improve.agrees_on(TIES)


@part("improve", convention=True)
def test_small_gains(solution):
    """A gain of 0.00001 changes the action, but a gain of 1e-12 is only rounding error."""
    solution.improve.agrees_on(gains(1e-5, 1e-12))


@part("improve", corner="exits")
def test_exits_get_no_action(solution):
    """An exit gets no action."""
    solution.improve.agrees_on([(FORK, {0: "a"}, {0: 0, 1: 1, 2: 2})])


@part("policy_iteration")
def test_runs(solution, reference, draw):
    """Every improved policy is listed, in order, up to the optimal one."""
    cases = draw(long_run, 3, reference=reference)
    cases += draw(long_run, 4, reference=reference, size=3, changes=2)
    solution.policy_iteration.satisfies(cases + PATIENCE, has_the_same_improvements(reference))


@part("policy_iteration")
def test_textbook_policy(solution):
    """On the 4×3 grid, the policy that always moves up is improved to the handout's policy."""
    last = solution.policy_iteration(TRANSITIONS, rewards(-0.04), ALL_UP, 1.0)[-1]
    assert last == corrected(last, allowed(CASES[0][2])), "the last policy of your list"


@part("policy_iteration", convention=True)
def test_ends_of_the_list(solution, reference, draw):
    """The list starts with the given policy, and has no policy twice."""
    solution.policy_iteration.agrees_on(draw(long_run, 3, reference=reference))


@part("policy_iteration", corner=True)
def test_optimal_start(solution):
    """If the given policy is already optimal, the list has one entry."""
    solution.policy_iteration.agrees_on(OPTIMAL_STARTS)


@part("modified_policy_iteration")
def test_one_round(solution, reference, draw):
    """A round is `sweeps` sweeps under the current policy, and then one improvement."""
    cases = draw(modified_run, 2, reference=reference, sweeps=1, rounds=1)
    cases += draw(modified_run, 4, reference=reference, sweeps=2, rounds=1)
    solution.modified_policy_iteration.agrees_on(cases, abs=1e-4)


@part("modified_policy_iteration")
def test_several_rounds(solution, reference, draw):
    """The policy and the utilities carry over from round to round."""
    cases = draw(modified_run, 3, reference=reference, sweeps=1, rounds=2)
    cases += draw(modified_run, 3, reference=reference, sweeps=2, rounds=4)
    solution.modified_policy_iteration.agrees_on(cases, abs=1e-4)


@part("modified_policy_iteration")
def test_modified_on_the_grid(solution):
    """Twenty rounds of five sweeps reach the 4×3 grid's utilities."""
    _, utilities = solution.modified_policy_iteration(
        TRANSITIONS, rewards(-0.04), ALL_UP, 1.0, 5, 20
    )
    assert utilities == close_to(UTILITIES[1.0], abs=1e-4)


@part("modified_policy_iteration", convention=True)
def test_exits_start_at_zero(solution):
    """An exit starts at utility 0, and gets its reward in the first sweep."""
    solution.modified_policy_iteration.agrees_on(FIRST_SWEEPS)
