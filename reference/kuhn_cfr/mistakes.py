from collections.abc import Mapping, Sequence

from grader.testing import mistake
from reference.kuhn_cfr import solution
from reference.kuhn_cfr.solution import Table, expected_value, payoff


@mistake("payoff")
def compared_cards_after_a_fold(cards: Sequence[int], history: str, bet: float = 1) -> float:
    """Your higher card wins even after a fold. If that were so, could anyone bluff?"""
    return payoff(cards, "pp" if history.endswith("p") else history, bet)


@mistake("payoff")
def ignored_the_size_of_the_bet(cards: Sequence[int], history: str, bet: float = 1) -> float:
    """You play as if `bet` were always 1. Does it reach every payoff of a called bet?"""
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
    iterations: int,
    deck: int,
    bet: float,
    schedule: str,
    weighted: bool = True,
    sign: int = -1,
    late: int = 1,
) -> tuple[Table, Table]:
    """The last and the average strategy. Each schedule leaves its own trace of a mistake.

    `sign` turns the first player's values into the second's, and `late` multiplies the payoffs
    after "pb". The tree is written out because a diagnosis runs every form below, and recursion
    takes several times as long.
    """
    regrets, played = solution.zeros(deck), solution.zeros(deck)
    # A row is the regrets of p and b, their strategy sums, and their current probabilities.
    rows = {key: [0.0, 0.0, 0.0, 0.0, 0.5, 0.5] for key in regrets}
    games = [
        (
            (rows[f"{a}"], rows[f"{b}p"], rows[f"{b}b"], rows[f"{a}pb"]),
            payoff((a, b), "pp", bet),
            payoff((a, b), "bb", bet),
        )
        for a, b in solution.deals(deck)
    ]
    by_deal = schedule.endswith("deals")
    turns = [(True, False), (False, True)] if "alternating" in schedule else [(True, True)]

    def match(row: list[float]) -> None:
        passes, bets = row[0], row[1]
        if passes > 0 and bets > 0:
            row[4], row[5] = passes / (passes + bets), bets / (passes + bets)
        elif passes > 0:
            row[4], row[5] = 1.0, 0.0
        elif bets > 0:
            row[4], row[5] = 0.0, 1.0
        else:
            row[4] = row[5] = 0.5

    def learn(row: list[float], if_pass: float, if_bet: float, own: float, other: float) -> None:
        row[0] += other * if_pass
        row[1] += other * if_bet
        row[2] += own * row[4]
        row[3] += own * row[5]
        if by_deal:
            match(row)

    for first, second in turns * iterations:
        for (start, p, b, pb), shown, called in games:
            at_pb = late * (pb[5] * called - pb[4])
            at_p = p[4] * shown + p[5] * at_pb
            at_b = b[4] + b[5] * called
            passes, bets = start[4], start[5]
            if first:
                value = passes * at_p + bets * at_b
                learn(pb, -late - at_pb, late * called - at_pb, passes, p[5] if weighted else 1)
                learn(start, at_p - value, at_b - value, 1, 1)
            if second:
                learn(p, shown - at_p, at_pb - at_p, 1, sign * passes if weighted else sign)
                learn(b, 1 - at_b, called - at_b, 1, sign * bets if weighted else sign)
        if not by_deal:
            for row in rows.values():
                match(row)
    for key, row in rows.items():
        regrets[key], played[key] = row[:2], row[2:4]
    return solution.mixes(regrets), solution.mixes(played)


SCHEDULES = ["simultaneous", "alternating", "deals", "alternating deals"]


@mistake("train", schedule=SCHEDULES)
def returned_the_last_strategy(
    iterations: int, deck: int = 3, bet: float = 1, *, schedule: str = SCHEDULES[0]
) -> Table:
    """You return the strategy that the final regrets give. It keeps swinging. What settles?"""
    return faulty_cfr(iterations, deck, bet, schedule)[0]


@mistake("train", schedule=SCHEDULES)
def left_out_the_opponents_reach(
    iterations: int, deck: int = 3, bet: float = 1, *, schedule: str = SCHEDULES[0]
) -> Table:
    """Your regrets are not weighted by the opponent's reach. Whose reach goes with which table?"""
    return faulty_cfr(iterations, deck, bet, schedule, weighted=False)[1]


# The second form is a recursion that negates at every move, but not at the endings after "pb".
@mistake("train", schedule=SCHEDULES, signs=[(1, 1), (-1, -1)])
def forgot_to_negate_for_the_second_player(
    iterations: int,
    deck: int = 3,
    bet: float = 1,
    *,
    schedule: str = SCHEDULES[0],
    signs: tuple[int, int] = (1, 1),
) -> Table:
    """You take the first player's payoff for the second's too. If one wins 2, what of the other?"""
    return faulty_cfr(iterations, deck, bet, schedule, sign=signs[0], late=signs[1])[1]
