"""Hoeffding's bound and majority votes."""

import math


def tail(n: int, epsilon: float) -> float:
    """The bound for one mean, on one side."""
    return math.exp(-2 * n * epsilon**2)


def deviation_bound(n: int, epsilon: float, hypotheses: int) -> float:
    return min(1.0, 2 * hypotheses * tail(n, epsilon))


def sample_size(epsilon: float, delta: float, hypotheses: int) -> int:
    return math.ceil(math.log(2 * hypotheses / delta) / (2 * epsilon**2))


def majority_bound(voters: int, error: float) -> float:
    return tail(voters, 0.5 - error)


def binomial(voters: int, wrong: int, error: float) -> float:
    right = voters - wrong
    log_ways = math.lgamma(voters + 1) - math.lgamma(wrong + 1) - math.lgamma(right + 1)
    return math.exp(log_ways + wrong * math.log(error) + right * math.log(1 - error))


def majority_error(voters: int, error: float) -> float:
    return sum(binomial(voters, wrong, error) for wrong in range(math.ceil(voters / 2), voters + 1))


def voters_needed(error: float, target: float) -> int:
    voters = 1
    while majority_error(voters, error) > target:
        voters += 2
    return voters
