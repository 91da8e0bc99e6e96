from collections.abc import Mapping, Sequence
from itertools import product

from grader.testing import mistake
from reference.kuhn_cfr import solution
from reference.kuhn_cfr.solution import Table, expected_value, payoff


@mistake("payoff")
def compared_cards_after_a_fold(cards: Sequence[int], history: str, bet: float = 1) -> float:
    """Your higher card wins even after a fold. If that were so, could anyone bluff?"""
    return payoff(cards, "pp" if history.endswith("p") else history, bet)


@mistake("payoff")
def ignored_the_size_of_the_bet(cards: Sequence[int], history: str, bet: float = 1) -> float:
    """A called bet always wins you 2. That is right only when `bet` is 1."""
    return payoff(cards, history)


@mistake("regret_matching")
def divided_each_regret_by_itself(regrets: Sequence[float]) -> list[float]:
    """Every action with positive regret gets 1 from you. What makes a mix sum to 1?"""
    if max(regrets) > 0:
        return [float(regret > 0) for regret in regrets]
    return solution.regret_matching(regrets)


@mistake("regret_matching")
def left_out_the_uniform_mix(regrets: Sequence[float]) -> list[float]:
    """With no positive regret you return zeros, but the player must still do something."""
    return solution.regret_matching(regrets) if max(regrets) > 0 else [0.0] * len(regrets)


@mistake("expected_value")
def summed_the_deals(
    strategy: Mapping[str, Sequence[float]], deck: int = 3, bet: float = 1
) -> float:
    """You add up the values of the deals. How likely is each deal?"""
    return deck * (deck - 1) * expected_value(strategy, deck, bet)


def faulty_cfr(
    iterations: int, deck: int, bet: float, schedule: str, weighted: bool
) -> tuple[Table, Table]:
    """The last and the average strategy. Each schedule leaves its own trace of a mistake."""
    regrets, played = solution.zeros(deck), solution.zeros(deck)

    def walk(cards: Sequence[int], history: str, own: float, other: float) -> float:
        player = len(history) % 2
        if history not in solution.TURNS:
            return (1, -1)[player] * payoff(cards, history, bet)
        key = f"{cards[player]}{history}"
        mix = solution.regret_matching(regrets[key]) if schedule == "deals" else fixed[key]
        values = [-walk(cards, history + "pb"[a], other, own * mix[a]) for a in (0, 1)]
        value = mix[0] * values[0] + mix[1] * values[1]
        for a in (0, 1) if player in learners else ():
            regrets[key][a] += (other if weighted else 1) * (values[a] - value)
            played[key][a] += own * mix[a]
        return value

    turns = [(0,), (1,)] if schedule == "alternating" else [(0, 1)]
    for _, learners in product(range(iterations), turns):  # noqa: B007 (`walk` reads it)
        fixed = solution.mixes(regrets)
        for cards in solution.deals(deck):
            walk(cards, "", 1, 1)
    return solution.mixes(regrets), solution.mixes(played)


@mistake("train")
def returned_the_last_strategy(iterations: int, deck: int = 3, bet: float = 1) -> Table:
    """You return the strategy that the final regrets give. It keeps swinging. What settles?"""
    return faulty_cfr(iterations, deck, bet, "simultaneous", weighted=True)[0]


@mistake("train", like=returned_the_last_strategy)
def last_alternating_strategy(iterations: int, deck: int = 3, bet: float = 1) -> Table:
    return faulty_cfr(iterations, deck, bet, "alternating", weighted=True)[0]


@mistake("train", like=returned_the_last_strategy)
def last_deal_by_deal_strategy(iterations: int, deck: int = 3, bet: float = 1) -> Table:
    return faulty_cfr(iterations, deck, bet, "deals", weighted=True)[0]


@mistake("train")
def left_out_the_opponents_reach(iterations: int, deck: int = 3, bet: float = 1) -> Table:
    """Your regrets count every deal alike, even one where the opponent would never play so."""
    return faulty_cfr(iterations, deck, bet, "simultaneous", weighted=False)[1]


@mistake("train", like=left_out_the_opponents_reach)
def deal_by_deal_without_reach(iterations: int, deck: int = 3, bet: float = 1) -> Table:
    return faulty_cfr(iterations, deck, bet, "deals", weighted=False)[1]
