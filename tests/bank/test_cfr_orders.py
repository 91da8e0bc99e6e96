"""In every common order of updates, right CFR passes and a listed mistake is caught and named."""

from inspect import getsource
from itertools import chain, permutations, product

import pytest

from exercises.shared.poker import exploitability
from grader.core.results import Submission
from grader.judge.pool import Job
from reference.kuhn_cfr.mistakes import faulty_cfr
from reference.kuhn_cfr.solution import TURNS, mixes, payoff, regret_matching, zeros
from reference.kuhn_cfr.test_hidden import GAMES
from tests.support import BANK, grade_all, reference

ORDERS = ["simultaneous", "alternating", "deals", "alternating deals"]
NAMES = {
    "last": "returned the last strategy",
    "no reach": "left out the opponents reach",
    "no bet": "ignored the size of the bet",
    "no sign": "forgot to negate for the second player",
    "no sign at endings": "forgot to negate for the second player",
}


def cfr(iterations, deck, bet, order, slip):
    """Recursive and with a chance factor, so that it rounds unlike the listed mistakes."""
    regrets, played = zeros(deck), zeros(deck)
    deals = list(permutations(range(1, deck + 1), 2))

    def walk(fixed, learners, cards, history, own, other):
        mover = len(history) % 2
        if history not in TURNS:
            won = payoff(cards, history, 1 if slip == "no bet" else bet)
            return -won if mover and slip != "no sign at endings" else won
        key = f"{cards[mover]}{history}"
        mix = regret_matching(regrets[key]) if "deals" in order else fixed[key]
        passes = -walk(fixed, learners, cards, history + "p", other, own * mix[0])
        bets = -walk(fixed, learners, cards, history + "b", other, own * mix[1])
        mean = mix[0] * passes + mix[1] * bets
        if mover in learners:
            weight = {"no reach": 1, "own reach": own, "no sign": (1 - 2 * mover) * other}
            for action, value in enumerate((passes, bets)):
                regrets[key][action] += weight.get(slip, other) * (value - mean) / len(deals)
                played[key][action] += own * mix[action]
        return mean

    for learners in iterations * ([{0}, {1}] if "alternating" in order else [{0, 1}]):
        fixed = mixes(regrets)
        for cards in deals:
            walk(fixed, learners, cards, "", 1, 1)
    return mixes(regrets if slip == "last" else played)


def source(order, slip):
    train = f"def train(n, deck=3, bet=1):\n    return cfr(n, deck, bet, {order!r}, {slip!r})\n"
    return (reference("kuhn_cfr") + getsource(cfr) + train).encode()


@pytest.fixture(scope="module")
def trained():
    """The result of the part `train`, by order and slip."""
    exercise = BANK.exercise("kuhn_cfr")
    forms = [*product(ORDERS, [None, *NAMES]), ("simultaneous", "own reach")]
    jobs = [(form, Job(exercise, Submission(source(*form)), b"orders")) for form in forms]
    return {form: result["parts"][-1] for form, result in grade_all(jobs, workers=2)}


@pytest.mark.parametrize("order", ORDERS)
def test_right_cfr_gets_full_marks(trained, order):
    assert (trained[order, None]["score"], trained[order, None]["mistake"]) == (5, None)


@pytest.mark.parametrize(("order", "slip"), list(product(ORDERS, NAMES)))
def test_a_mistake_earns_nothing_and_is_named(trained, order, slip):
    part = trained[order, slip]
    assert (part["score"], part["mistake"] and part["mistake"]["name"]) == (0, NAMES[slip])


def test_the_wrong_players_reach_is_told_something_true(trained):
    message = trained["simultaneous", "own reach"]["mistake"]["message"]
    assert "not weighted by the opponent's reach" in message


@pytest.mark.parametrize("order", ORDERS)
def test_no_seed_draws_games_near_the_bound(order):
    """A seed draws one game from each list, so a mistake must fail a whole list."""
    lasts = {}
    for iterations, deck, bet in chain(*GAMES):
        last, average = faulty_cfr(iterations, deck, bet, order)
        _, without_bet = faulty_cfr(iterations, deck, 1, order)
        assert exploitability(average, deck, bet) < 0.025
        assert exploitability(without_bet, deck, bet) > 0.065
        lasts[iterations, deck, bet] = exploitability(last, deck, bet)
    assert max(min(lasts[game] for game in games) for games in GAMES) > 0.07
