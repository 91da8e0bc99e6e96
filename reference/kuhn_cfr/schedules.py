"""CFR in each order of updates that the stub allows, with room for learners' mistakes."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from reference.kuhn_cfr.solution import TURNS, Table, deals, mixes, payoff, regret_matching, zeros


class Schedule(NamedTuple):
    walks: tuple[str, ...]  # for each walk of the tree, the players whose regrets it updates
    summed: tuple[str, ...]  # and the players whose strategy sums it updates
    by_deal: bool = False  # whether σ is recomputed at every deal


class Rule(NamedTuple):
    """The update. The defaults are the handout's. A weight is a function of the two reaches."""

    regret_weight: Callable[[float, float], float] = lambda own, other: other
    sum_weight: Callable[[float, float], float] = lambda own, other: own
    second_players_sign: int = -1
    sign_after_pb: int = 1
    clips_regrets: bool = False
    returns_last: bool = False


HANDOUT = Rule()
# The one common mistake that two cards cannot show.
BOTH_REACHES = Rule(regret_weight=lambda own, other: own * other)
SIMULTANEOUS = Schedule(("01",), ("01",))
ALTERNATING = Schedule(("0", "1"), ("0", "1"))
# Either player may go first, and add to their sums on their own walk, the other's, or both.
WHOLE_WALKS = [SIMULTANEOUS] + [
    Schedule(walks, summed)
    for walks in [("0", "1"), ("1", "0")]
    for summed in [walks, walks[::-1], ("01", "01")]
]
DEAL_BY_DEAL = SIMULTANEOUS._replace(by_deal=True)


def cfr(iterations: int, deck: int, bet: float, schedule: Schedule, rule: Rule = HANDOUT) -> Table:
    regrets, played = zeros(deck), zeros(deck)
    batches = [[cards] for cards in deals(deck)] if schedule.by_deal else [deals(deck)]
    steps = list(product(zip(schedule.walks, schedule.summed, strict=True), batches))
    strategy = mixes(regrets)
    changed: set[str] = set()

    def value(cards: tuple[int, int], history: str, own: float, other: float) -> float:
        """The value for the FIRST player. `own` is the reach of the player to move."""
        if history not in TURNS:
            sign = rule.sign_after_pb if history.startswith("pb") else 1
            return sign * payoff(cards, history, bet)
        player = len(history) % 2
        key = f"{cards[player]}{history}"
        passes, bets = strategy[key]
        if_pass = value(cards, history + "p", other, own * passes)
        if_bet = value(cards, history + "b", other, own * bets)
        mean = passes * if_pass + bets * if_bet
        if str(player) in learners:
            weight = rule.regret_weight(own, other) * (rule.second_players_sign if player else 1)
            regrets[key][0] += weight * (if_pass - mean)
            regrets[key][1] += weight * (if_bet - mean)
            changed.add(key)
        if str(player) in summed:
            weight = rule.sum_weight(own, other)
            played[key][0] += weight * passes
            played[key][1] += weight * bets
        return mean

    for (learners, summed), batch in steps * iterations:  # noqa: B007 (`value` reads them)
        for cards in batch:
            value(cards, "", 1, 1)
        while changed:
            key = changed.pop()
            if rule.clips_regrets:
                regrets[key] = [max(regret, 0) for regret in regrets[key]]
            strategy[key] = regret_matching(regrets[key])
    return strategy if rule.returns_last else mixes(played)
