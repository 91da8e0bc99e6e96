"""Policy iteration."""

import math
from typing import Any

import numpy as np

State = Any  # a cell, a name or any other dict key
# transitions[state][action][next state] is a probability. Every state is a key, and an exit has
# no actions: transitions[state] == {}.
Transitions = dict[State, dict[str, dict[State, float]]]
Values = dict[State, float]  # a reward or a utility for every state, exits included
Policy = dict[State, str]  # an action for every state but the exits


def expectation(outcomes: dict[State, float], utilities: Values) -> float:
    return sum(p * utilities[after] for after, p in outcomes.items())


def count_policies(transitions: Transitions) -> int:
    return math.prod(len(actions) for actions in transitions.values() if actions)


def evaluate(transitions: Transitions, rewards: Values, policy: Policy, gamma: float) -> Values:
    index = {state: i for i, state in enumerate(transitions)}
    equations = np.eye(len(index))
    for state, action in policy.items():
        for after, p in transitions[state][action].items():
            equations[index[state], index[after]] -= gamma * p
    utilities = np.linalg.solve(equations, [rewards[state] for state in index])
    return {state: float(utilities[i]) for state, i in index.items()}


def improve(transitions: Transitions, policy: Policy, utilities: Values) -> Policy:
    improved = {}
    for state, current in policy.items():
        sums = {action: expectation(ends, utilities) for action, ends in transitions[state].items()}
        best = max(sums, key=sums.__getitem__)
        improved[state] = best if sums[best] - sums[current] > 1e-9 else current
    return improved


def policy_iteration(
    transitions: Transitions, rewards: Values, policy: Policy, gamma: float
) -> list[Policy]:
    policies = []
    while policy not in policies:
        policies.append(policy)
        policy = improve(transitions, policy, evaluate(transitions, rewards, policy, gamma))
    return policies


def sweep(
    transitions: Transitions, rewards: Values, policy: Policy, gamma: float, utilities: Values
) -> Values:
    return rewards | {
        state: rewards[state] + gamma * expectation(transitions[state][action], utilities)
        for state, action in policy.items()
    }


def modified_policy_iteration(
    transitions: Transitions,
    rewards: Values,
    policy: Policy,
    gamma: float,
    sweeps: int,
    rounds: int,
) -> tuple[Policy, Values]:
    utilities = dict.fromkeys(transitions, 0.0)
    for _ in range(rounds):
        for _ in range(sweeps):
            utilities = sweep(transitions, rewards, policy, gamma, utilities)
        policy = improve(transitions, policy, utilities)
    return policy, utilities
