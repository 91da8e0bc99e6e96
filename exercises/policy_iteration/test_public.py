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
from exercises.shared.mdps import random_gamma, random_transitions, random_values
from grader.testing import close_to, part

ALL_UP = dict.fromkeys(FLOOR, "U")
# Transitions and rewards. The states are numbers, and "b" is the better action.
FORK = {0: {"a": {1: 1.0}, "b": {2: 1.0}}, 1: {}, 2: {}}, {0: -0.5, 1: -1.0, 2: 0.0}


def problem(rng, size=3):
    transitions = random_transitions(rng, size, exits=1 + size // 10)
    policy = {
        state: str(rng.choice(list(actions))) for state, actions in transitions.items() if actions
    }
    return transitions, random_values(rng, transitions), policy, random_gamma(rng)


def clear_of_ties(transitions, utilities):
    """Whether no two actions of one state are nearly equal under these utilities."""
    for actions in transitions.values():
        sums = [
            np.dot(list(ends.values()), [utilities[s] for s in ends]) for ends in actions.values()
        ]
        if np.any(np.diff(sorted(sums)) < 1e-4):
            return False
    return True


def improvement(rng, size=3, twins=False):
    """With `twins`, each current action has an equal before it and another after it."""
    while True:
        transitions, utilities, policy, _ = problem(rng, size)
        if clear_of_ties(transitions, utilities):
            break
    if twins:
        for state, action in policy.items():
            same = transitions[state][action]
            transitions[state] = {"A": same, **transitions[state], "z": same}
    return transitions, policy, utilities


def long_run(rng, reference, size=4):
    """A problem that takes at least two improvements, with no ties on the way."""
    while True:
        transitions, paid, _, gamma = case = problem(rng, size)
        policies = reference.policy_iteration(*case)
        if len(policies) > 2 and all(
            clear_of_ties(transitions, reference.evaluate(transitions, paid, policy, gamma))
            for policy in policies
        ):
            return case


def modified_run(rng, reference, size=3):
    while True:
        case = (*problem(rng, size), int(rng.integers(1, 4)))
        rounds = int(rng.integers(2, 5))
        stages = (reference.modified_policy_iteration(*case, done + 1) for done in range(rounds))
        if all(clear_of_ties(case[0], utilities) for _, utilities in stages):
            return *case, rounds


@part("count_policies")
def test_counts(solution, draw):
    """The 4×3 grid has 262,144 policies. Random processes have fewer."""
    solution.count_policies.agrees_on([case[:1] for case in draw(problem, 5)])
    assert solution.count_policies(TRANSITIONS) == close_to(262_144, rel=0)


@part("evaluate")
def test_random_policies(solution, draw):
    """Random policies in random processes."""
    solution.evaluate.agrees_on(draw(problem, 5), abs=1e-4)


@part("evaluate")
def test_textbook_utilities(solution):
    """The 4×3 grid's best policies have the textbook's utilities, for γ = 1 and γ = 0.9."""
    for step_reward, gamma, drawing, _ in CASES[:2]:
        policy = {cell: action for cell, (action,) in allowed(drawing).items()}
        utilities = solution.evaluate(TRANSITIONS, rewards(step_reward), policy, gamma)
        assert utilities == close_to(UTILITIES[gamma], abs=1e-4)


@part("improve")
def test_random_improvements(solution, draw):
    """Random utilities, some with actions as good as the current one."""
    solution.improve.agrees_on(draw(improvement, 5) + draw(improvement, 4, twins=True))


@part("improve")
def test_small_gains(solution):
    """A gain of 0.00001 is worth a switch. A gain of 1e-12 is rounding error."""
    transitions = {"s": {"a": {"x": 1.0}, "b": {"y": 1.0}}, "x": {}, "y": {}}
    for gain, action in [(1e-5, "b"), (1e-12, "a")]:
        assert solution.improve(transitions, {"s": "a"}, {"s": 0.0, "x": 0.0, "y": gain}) == {
            "s": action
        }


@part("policy_iteration")
def test_random_runs(solution, reference, draw):
    """Every policy on the way, in random processes. Then an optimal start."""
    solution.policy_iteration.agrees_on(draw(long_run, 4, reference=reference))
    solution.policy_iteration.agrees_on([(*FORK, {0: "b"}, 0.9)])


@part("policy_iteration")
def test_textbook_policies(solution):
    """From all-Up to the 4×3 grid's best policy, for five settings of the step reward and γ."""
    for step_reward, gamma, drawing, _ in CASES[:5]:
        policies = solution.policy_iteration(TRANSITIONS, rewards(step_reward), ALL_UP, gamma)
        assert policies[0] == ALL_UP
        assert policies[-1] == corrected(policies[-1], allowed(drawing)), "the last is not optimal"


@part("modified_policy_iteration")
def test_random_modified_runs(solution, reference, draw):
    """A few short rounds in random processes. Then one round of one sweep."""
    solution.modified_policy_iteration.agrees_on(
        draw(modified_run, 6, reference=reference), abs=1e-4
    )
    solution.modified_policy_iteration.agrees_on([(*FORK, {0: "a"}, 0.9, 1, 1)])


@part("modified_policy_iteration")
def test_modified_on_the_grid(solution):
    """Twenty rounds of five sweeps reach the 4×3 grid's utilities."""
    _, utilities = solution.modified_policy_iteration(
        TRANSITIONS, rewards(-0.04), ALL_UP, 1.0, 5, 20
    )
    assert utilities == close_to(UTILITIES[1.0], abs=1e-4)
