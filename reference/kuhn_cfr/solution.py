"""Counterfactual regret minimisation on Kuhn poker, with simultaneous updates."""

from collections.abc import Mapping, Sequence
from itertools import permutations

Strategy = Mapping[str, Sequence[float]]
Table = dict[str, list[float]]

TURNS = ("", "p", "b", "pb")


def payoff(cards: Sequence[int], history: str, bet: float = 1) -> float:
    if history == "bp":
        return 1
    if history == "pbp":
        return -1
    stake = 1 if history == "pp" else 1 + bet
    return stake if cards[0] > cards[1] else -stake


def regret_matching(regrets: Sequence[float]) -> list[float]:
    positive = [max(regret, 0) for regret in regrets]
    total = sum(positive)
    if total > 0:
        return [regret / total for regret in positive]
    return [1 / len(regrets)] * len(regrets)


def deals(deck: int) -> list[tuple[int, int]]:
    return list(permutations(range(1, deck + 1), 2))


def expected_value(strategy: Strategy, deck: int = 3, bet: float = 1) -> float:
    def value(cards: Sequence[int], history: str) -> float:
        if history not in TURNS:
            return payoff(cards, history, bet)
        passes, bets = strategy[f"{cards[len(history) % 2]}{history}"]
        return passes * value(cards, history + "p") + bets * value(cards, history + "b")

    return sum(value(cards, "") for cards in deals(deck)) / len(deals(deck))


def zeros(deck: int) -> Table:
    return {f"{card}{history}": [0.0, 0.0] for card in range(1, deck + 1) for history in TURNS}


def mixes(table: Table) -> Table:
    return {key: regret_matching(row) for key, row in table.items()}


def train(iterations: int, deck: int = 3, bet: float = 1) -> dict[str, list[float]]:
    regrets, played = zeros(deck), zeros(deck)

    def walk(
        strategy: Table, cards: Sequence[int], history: str, own: float, other: float
    ) -> float:
        """The value for the player to move, whose reach is `own`."""
        player = len(history) % 2
        if history not in TURNS:
            return (1, -1)[player] * payoff(cards, history, bet)
        key = f"{cards[player]}{history}"
        passes, bets = strategy[key]
        if_pass = -walk(strategy, cards, history + "p", other, own * passes)
        if_bet = -walk(strategy, cards, history + "b", other, own * bets)
        value = passes * if_pass + bets * if_bet
        regrets[key][0] += other * (if_pass - value)
        regrets[key][1] += other * (if_bet - value)
        played[key][0] += own * passes
        played[key][1] += own * bets
        return value

    for _ in range(iterations):
        strategy = mixes(regrets)
        for cards in deals(deck):
            walk(strategy, cards, "", 1, 1)
    return mixes(played)
