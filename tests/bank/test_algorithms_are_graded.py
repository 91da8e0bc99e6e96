"""The judge grades the algorithm: any valid form of it passes, and a look-alike does not."""

from inspect import getsource
from itertools import permutations

import pytest

from grader.core.results import Submission
from grader.judge.pool import Job
from reference.kuhn_cfr.solution import TURNS, mixes, payoff, zeros
from tests.support import BANK, grade_all, reference


def cfr(iterations, deck, bet, schedule):
    """`schedule` splits an iteration into (players, deals), each with a strategy of its own."""
    regrets, played = zeros(deck), zeros(deck)

    def walk(strategy, players, cards, history, reaches):
        if history not in TURNS:
            return payoff(cards, history, bet)
        mover = len(history) % 2
        key = f"{cards[mover]}{history}"
        mix, own = strategy[key], reaches[mover]
        passes = walk(strategy, players, cards, history + "p", reaches | {mover: own * mix[0]})
        bets = walk(strategy, players, cards, history + "b", reaches | {mover: own * mix[1]})
        mean = mix[0] * passes + mix[1] * bets
        if mover in players:
            weight = -reaches[0] if mover else reaches[1]
            for action, value in ((0, passes), (1, bets)):
                regrets[key][action] += weight * (value - mean)
                played[key][action] += own * mix[action]
        return mean

    for players, batch in iterations * schedule(list(permutations(range(1, deck + 1), 2))):
        strategy = mixes(regrets)
        for cards in batch:
            walk(strategy, players, cards, "", {0: 1, 1: 1})
    return mixes(played)


def scheduled(steps):
    train = f"def train(n, deck=3, bet=1):\n    return cfr(n, deck, bet, lambda deals: {steps})\n"
    return reference("kuhn_cfr") + getsource(cfr) + train


def edited(exercise, changes):
    source = reference(exercise.id)
    for old, new in changes.items():
        assert source.count(old) == 1
        source = source.replace(old, new)
    return source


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

RECEIVERS_PROPOSE = """
def deferred_acceptance(proposers, receivers):
    _, held = run(receivers, proposers, dict.fromkeys(proposers, 1))
    return {proposer: receiver for receiver, proposer in held.items()}
"""

DEEPEST_FIRST = """
def a_star(start, goal, successors, heuristic):
    best, frontier = {start: 0}, {start: [start]}
    while frontier:
        state = min(frontier, key=lambda each: (best[each] + heuristic(each), -best[each]))
        path = frontier.pop(state)
        if state == goal:
            return path
        for after, cost in successors(state):
            if best[state] + cost < best.get(after, math.inf):
                best[after], frontier[after] = best[state] + cost, [*path, after]
"""


ORDERS = {
    "alternating": "[({0}, deals), ({1}, deals)]",
    "simultaneous": "[({0, 1}, deals)]",
    "deal by deal": "[({0, 1}, [deal]) for deal in deals]",
}

# No cut when the bounds are equal, and the first of equal children in place of the last.
OTHER_TIES = {
    "alpha >= beta": "alpha > beta",
    "max(tried)": "max(tried, key=lambda pair: pair[0])",
    "min(tried)": "min(tried, key=lambda pair: pair[0])",
}

# It gives up on the harder 8-puzzles, which would take seconds. No road map has 200 states.
UNIFORM_COST = {
    " + heuristic(after)": "",
    "if g > best[state]": "if g > best[state] or len(best) > 200",
}


@pytest.fixture(scope="module")
def results():
    """All in one batch, so that each suite is loaded once."""
    names = ["kuhn_cfr", "alpha_beta", "heuristic_search", "gale_shapley"]
    poker, pruning, search, matching = map(BANK.exercise, names)
    sources = {name: (poker, scheduled(steps)) for name, steps in ORDERS.items()} | {
        "memorised": (poker, reference(poker.id) + MEMORISED),
        "minimax": (pruning, edited(pruning, {"alpha >= beta": "False"})),
        "other ties": (pruning, edited(pruning, OTHER_TIES)),
        "uniform cost": (search, edited(search, UNIFORM_COST)),
        "deepest first": (search, reference(search.id) + DEEPEST_FIRST),
        "receivers": (matching, reference(matching.id) + RECEIVERS_PROPOSE),
    }
    jobs = [
        (name, Job(exercise, Submission(source.encode()), b"algorithms", reveal=True))
        for name, (exercise, source) in sources.items()
    ]
    return dict(grade_all(jobs, workers=1))


def assert_loses(result, names, reason):
    """These parts earn nothing, and all the others get full marks."""
    lost = [part for part in result["parts"] if part["score"] != part["max_score"]]
    assert [(part["name"], part["verdict"], part["score"]) for part in lost] == [
        (name, "wrong", 0) for name in names
    ]
    for part in lost:
        said = [*part["failures"], *filter(None, [part["mistake"]])]
        assert any(reason in each["message"] for each in said)


@pytest.mark.parametrize("order", ORDERS)
def test_cfr_gets_full_marks_in_any_order_of_updates(results, order):
    assert results[order]["score"] == results[order]["max_score"]


def test_a_memorised_equilibrium_is_not_cfr(results):
    assert_loses(results["memorised"], ["train"], "exploitability is too high")


def test_plain_minimax_is_not_alpha_beta(results):
    assert_loses(results["minimax"], ["alpha_beta", "best_branch", "search"], "calls of `evaluate`")


def test_uniform_cost_search_is_not_a_star(results):
    assert_loses(results["uniform cost"], ["a_star", "eight_puzzle"], "expanded needlessly")


@pytest.mark.parametrize("name", ["other ties", "deepest first"])
def test_a_search_may_break_ties_another_way(results, name):
    assert results[name]["score"] == results[name]["max_score"]


def test_the_receivers_stable_matching_is_not_the_proposers(results):
    assert_loses(results["receivers"], ["deferred_acceptance"], "receivers' favourite")
