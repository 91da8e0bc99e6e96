from collections.abc import Sequence

from grader.testing import mistake
from reference.returns import solution


@mistake("discounted_return")
def discounted_the_first_reward(rewards: Sequence[float], gamma: float) -> float:
    """Your return is γ times the right one. How long do you wait for the first reward?"""
    return gamma * solution.discounted_return(rewards, gamma)


@mistake("discounted_return")
def discounted_every_later_reward_once(rewards: Sequence[float], gamma: float) -> float:
    """All your later rewards shrink by the same factor. Each further step should cost more."""
    return sum(rewards[:1]) + gamma * sum(rewards[1:])


@mistake("discounted_return")
def discounted_from_the_wrong_end(rewards: Sequence[float], gamma: float) -> float:
    """Your last reward counts in full and your first the least. Check which way the loop runs."""
    return solution.discounted_return(rewards[::-1], gamma)


@mistake("returns_to_go")
def left_the_returns_backwards(rewards: Sequence[float], gamma: float) -> list[float]:
    """Your returns are right but in reverse order. Entry 0 belongs to the first step."""
    return solution.returns_to_go(rewards, gamma)[::-1]


@mistake("returns_to_go")
def kept_discounting_from_step_zero(rewards: Sequence[float], gamma: float) -> list[float]:
    """Your G(t) still discounts from the start of the episode. At step t, the clock restarts."""
    return [gamma**t * value for t, value in enumerate(solution.returns_to_go(rewards, gamma))]


@mistake("best_sequence")
def compared_plain_sums(sequences: Sequence[Sequence[float]], gamma: float) -> int:
    """You choose the largest total reward. The choice should depend on γ."""
    return solution.best_sequence(sequences, 1.0)


@mistake("best_sequence")
def returned_the_value_for_the_index(sequences: Sequence[Sequence[float]], gamma: float) -> float:
    """You return how good the best sequence is. The caller wants to know which one it is."""
    return max(solution.discounted_return(rewards, gamma) for rewards in sequences)
