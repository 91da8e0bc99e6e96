"""In every allowed order of updates, right CFR passes and a wrong update is caught and named."""

import random
from inspect import getsource
from itertools import permutations, product

import numpy as np
import pytest

from exercises.kuhn_cfr.test_public import TWO_CARD_RUNS, bet_chances, check_two_cards, is_among
from grader.core.results import Submission
from grader.judge.pool import Job
from reference.kuhn_cfr import schedules
from reference.kuhn_cfr.solution import TURNS, mixes, payoff, zeros
from reference.kuhn_cfr.test_hidden import MORE_CARDS, TWO_CARDS, runs
from tests.support import BANK, grade_all, reference

# Each splits an iteration into steps: the players who learn, and the deals that share one σ.
ORDERS = {
    "simultaneous": "[({0, 1}, deals)]",
    "alternating": "[({0}, deals), ({1}, deals)]",
    "deal by deal": "[({0, 1}, [deal]) for deal in deals]",
}
RARE_ORDERS = {
    "second player first": "[({1}, deals), ({0}, deals)]",
    "deals backwards": "[({0, 1}, [deal]) for deal in deals[::-1]]",
    "deals shuffled": "[({0, 1}, [deal]) for deal in random.sample(deals, len(deals))]",
    "in turn at each deal": "[({player}, [deal]) for deal in deals for player in (0, 1)]",
    "each deal in each turn": "[({player}, [deal]) for player in (0, 1) for deal in deals]",
    "card by card": "[({0, 1}, deals[k : k + deck - 1]) for k in range(0, len(deals), deck - 1)]",
}
STYLES = ["sums on every walk", "float32", "rounded", "threshold"]
NAMES = {
    "last": "returned the last strategy",
    "no reach": "did not weight regrets by the opponents reach",
    "unweighted sums": "averaged without the own reach",
    "clipped": "clipped the stored regrets",
    "no bet": "ignored the size of the bet",
    "no sign": "forgot to negate for the second player",
    "no sign at endings": "forgot to negate for the second player",
}
UNNAMED = ["own reach", "linear sums", "best action only"]

# It even pretends to start from uniform play.
MEMORISED = """
def train(iterations, deck=3, bet=1):
    if iterations < 2:
        return mixes(zeros(deck))
    bets = {"": (0, 0, 0), "p": (1 / 3, 0, 1), "b": (0, 1 / 3, 1), "pb": (0, 1 / 3, 1)}
    return {
        f"{card}{history}": [1 - chance, chance]
        for history, (low, middle, high) in bets.items()
        for card, chance in enumerate([low, *[middle] * (deck - 2), high], 1)
    }
"""


def cfr(iterations, deck, bet, steps, change):
    """With a chance factor and values for the mover, so that it rounds unlike the suite's CFR."""
    regrets, played = zeros(deck), zeros(deck)
    deals = list(permutations(range(1, deck + 1), 2))
    number = np.float32 if change == "float32" else float

    def mix_at(key):
        positive = [max(regret, 0) for regret in regrets[key]]
        if change == "best action only":
            positive = [regret == max(regrets[key]) for regret in regrets[key]]
        if change == "floor":
            positive = [max(share, 1e-12) for share in positive]
        total, least = sum(positive), 1e-9 if change == "threshold" else 0
        return [share / total for share in positive] if total > least else [0.5, 0.5]

    def walk(cards, history, own, other):
        mover = len(history) % 2
        if history not in TURNS:
            won = number(payoff(cards, history, 1 if change == "no bet" else bet))
            return -won if mover and change != "no sign at endings" else won
        key = f"{cards[mover]}{history}"
        mix = fixed[key]
        passes = -walk(cards, history + "p", other, own * mix[0])
        bets = -walk(cards, history + "b", other, own * mix[1])
        mean = mix[0] * passes + mix[1] * bets
        weight = {
            "no reach": 1,
            "own reach": own,
            "both reaches": own * other,
            "no sign": (1 - 2 * mover) * other,
        }.get(change, other)
        share = {"unweighted sums": 1, "linear sums": own * (iteration + 1)}.get(change, own)
        for action, value in enumerate((passes, bets)):
            if mover in learners:
                regrets[key][action] += weight * (value - mean) / len(deals)
            if mover in learners or change == "sums on every walk":
                played[key][action] += share * mix[action]
        return mean

    for iteration in range(iterations):  # noqa: B007
        for learners, batch in steps(deals):  # noqa: B007
            fixed = {key: mix_at(key) for key in regrets}
            for cards in batch:
                walk(cards, "", 1, 1)
            if change == "clipped":
                regrets = {key: [max(regret, 0) for regret in row] for key, row in regrets.items()}
    average = mixes(regrets if change == "last" else played)
    digits = 4 if change == "rounded" else 15
    return {key: [round(chance, digits) for chance in mix] for key, mix in average.items()}


def source(order, change):
    steps = f"lambda deals: {(ORDERS | RARE_ORDERS)[order]}"
    train = f"def train(n, deck=3, bet=1):\n    return cfr(n, deck, bet, {steps}, {change!r})\n"
    return reference("kuhn_cfr") + "import random\nimport numpy as np\n" + getsource(cfr) + train


RIGHT = [*product(ORDERS | RARE_ORDERS, [None]), *product(["alternating"], STYLES)]
RIGHT.append(("simultaneous", "floor"))
WRONG = [*product(ORDERS, NAMES), *product(["simultaneous"], UNNAMED)]


@pytest.fixture(scope="module")
def trained():
    """The result of the part `train`, by order and change."""
    exercise = BANK.exercise("kuhn_cfr")
    forms = [*RIGHT, *WRONG, *product(ORDERS, ["both reaches"])]
    sources = {form: source(*form) for form in forms}
    sources["memorised"] = reference("kuhn_cfr") + MEMORISED
    jobs = [(k, Job(exercise, Submission(text.encode()), b"orders")) for k, text in sources.items()]
    return {form: result["parts"][-1] for form, result in grade_all(jobs, workers=1)}


@pytest.mark.parametrize("form", RIGHT, ids=str)
def test_right_cfr_gets_full_marks(trained, form):
    assert (trained[form]["score"], trained[form]["mistake"]) == (4, None)


@pytest.mark.parametrize("form", [*WRONG, "memorised"], ids=str)
def test_another_update_earns_nothing(trained, form):
    assert trained[form]["score"] == 0


@pytest.mark.parametrize(("order", "change"), list(product(ORDERS, NAMES)))
def test_a_listed_mistake_is_named(trained, order, change):
    assert trained[order, change]["mistake"]["name"] == NAMES[change]


@pytest.mark.parametrize("order", ORDERS)
def test_regrets_weighted_by_both_reaches_lose_points(trained, order):
    assert 0 < trained[order, "both reaches"]["score"] < 3


@pytest.mark.parametrize("game", TWO_CARD_RUNS)
def test_the_public_table_holds_every_order(game):
    for schedule in schedules.WHOLE_WALKS:
        check_two_cards(schedules.cfr(*game, schedule), *game)


@pytest.mark.parametrize("game", [*TWO_CARD_RUNS, *TWO_CARDS, *MORE_CARDS])
def test_rounding_decides_nothing_in_a_graded_game(game, monkeypatch):
    exact, noise = runs(*game), random.Random(0)
    monkeypatch.setattr(schedules, "payoff", lambda *end: payoff(*end) + noise.gauss(0, 1e-6))
    for schedule, run in zip([*schedules.WHOLE_WALKS, schedules.DEAL_BY_DEAL], exact, strict=True):
        for _ in range(3):
            found = bet_chances(schedules.cfr(*game, schedule), game[1])
            assert found == pytest.approx(run, abs=2e-4)


@pytest.mark.parametrize("game", MORE_CARDS)
def test_both_reaches_show_in_every_larger_game(game):
    for schedule in [*schedules.WHOLE_WALKS, schedules.DEAL_BY_DEAL]:
        wrong = schedules.cfr(*game, schedule, schedules.BOTH_REACHES)
        assert not is_among(wrong, game[1], runs(*game))
