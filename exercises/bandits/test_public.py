import math

from exercises.shared.exploration import coins_and_picks, steady
from exercises.shared.slot_machines import Machine, random_payouts
from grader.testing import part

UNTRIED = [([0.5, 0.0], [2, 0], 1.0), ([0.0, 1.0, 2.0], [0, 2, 3], 2.0), ([1.0, 0.0], [1, 0], 0.5)]
NO_PULLS = [([0.0] * arms, [0] * arms, 1.0) for arms in (1, 2, 3)]
NO_HISTORY = [([0.5, 0.1], []), ([1.0], []), ([0.2, 0.4, 0.3], [])]

# A game is the payouts, the player's other arguments, and the arms that it should pull.
NO_DRAWS = [([[0.2], [0.5]], 2, 0.25, [], [0, 1])]
EQUAL_MEANS = [
    ([[0.0], [0.5], [0.5]], 3, 0.25, [(0.5, 0.9)], [0, 1, 2, 1]),
    ([[1.0], [1.0]], 2, 0.25, [(0.5, 0.9)], [0, 1, 0]),
    ([[0.5], [0.5], [0.5]], 3, 0.25, [(0.5, 0.9)] * 2, [0, 1, 2, 0, 0]),
]
COIN_AT_EPSILON = [([[0.5], [0.2]], 2, coin, [(coin, 0.9)], [0, 1, 0]) for coin in (0.0, 0.25, 0.5)]
# The best arm turns bad. Its total stays the highest, but its mean does not.
TURNS_BAD = [
    ([[0.9, 0.1, 0.1], [0.6]], 2, 0.25, [(0.5, 0.1)] * 2, [0, 1, 0, 1]),
    ([[0.4], [0.8, 0.2, 0.1]], 2, 0.25, [(0.5, 0.1)] * 3, [0, 1, 1, 1, 0]),
    ([[0.4], [0.9, 0.1], [0.2]], 3, 0.25, [(0.5, 0.9)] * 2, [0, 1, 2, 1, 1]),
]
ALL_NEGATIVE = [
    ([[-0.6], [-0.1, -0.9], [-0.8]], 3, 0.25, [(0.5, 0.9)] * 2, [0, 1, 2, 1, 1]),
    ([[-3.0], [-2.0]], 2, 0.25, [(0.5, 0.1)], [0, 1, 1]),
    ([[-5.0], [-7.0], [-4.0]], 3, 0.25, [(0.5, 0.1)], [0, 1, 2, 2]),
]
# The fourth pull would go the other way if N were one more, and then if it were one less.
CLOSE_CALLS = [
    ([[0.83], [0.5]], 2, 4, 1.0, [0, 1, 0, 0]),
    ([[0.78], [0.5]], 2, 4, 1.0, [0, 1, 0, 1]),
]
FEWEST_ROUNDS = [([[0.2], [0.5]], 2, 2, 1.0, [0, 1])]
EQUAL_SCORES = [
    ([[0.5], [0.5]], 2, 5, 1.0, [0, 1, 0, 1, 0]),
    ([[0.0], [1.0], [1.0]], 3, 4, 1.0, [0, 1, 2, 1]),
    ([[1.0], [1.0]], 2, 3, 2.0, [0, 1, 0]),
]


def tallies(rng, arms=2, most=9):
    counts = rng.integers(1, most + 1, size=arms)
    totals = (counts * rng.uniform(0.1, 1, size=arms)).round(1)
    return totals.tolist(), counts.tolist(), float(rng.choice([0.5, 1.5, 2.0]))


def history(rng, arms=3, pulls=3, top=9):
    """The means differ, and the highest possible is `top` tenths."""
    means = ((top - rng.permutation(9)[:arms]) / 10).tolist()
    return means, rng.integers(arms, size=pulls).tolist()


def game(rng, player, arms, pulls, *settings):
    """A game with no ties or near ties. Short ones have payouts of one decimal."""

    def play(payouts):
        return player(Machine(payouts.tolist()).pull, arms, *settings)

    while True:
        payouts = random_payouts(rng, arms, max(pulls // 3, 2))
        payouts = payouts.round(1 if pulls < 12 else 4)
        if steady(play, payouts, rng, nudge=3e-6):
            return payouts.tolist(), arms, *settings, play(payouts)


def greedy_game(rng, reference, arms=2, pulls=5, explores=True):
    epsilon = float(rng.choice([0.3, 0.4, 0.6])) if explores else 0.0
    draws = coins_and_picks(rng, pulls - arms)
    return game(rng, reference.run_epsilon_greedy, arms, pulls, epsilon, draws)


def ucb_game(rng, reference, arms=2, pulls=6):
    return game(rng, reference.run_ucb, arms, pulls, pulls, float(rng.choice([0.3, 0.5, 1.5])))


def plays(player, games, any_opening=False):
    """UCB1's opening is one long tie, so `any_opening` lets it come in any order."""
    cases, expected = [], {}
    for payouts, *arguments, pulled in games:
        machine = Machine(payouts)
        cases.append((machine.pull, *arguments))
        expected[id(machine)] = pulled

    def check(pulled, pull, arms, *_):
        machine = pull.__self__
        shown = [*sorted(pulled[:arms]), *pulled[arms:]] if any_opening else pulled
        assert shown == expected[id(machine)]
        assert machine.pulled == list(pulled), (
            "the arms that you really pulled, compared with your list"
        )

    player.satisfies(cases, check)


@part("ucb_scores")
def test_worked_bounds(solution):
    """The worked example gives 0.9045 and 2.0911."""
    assert solution.ucb_scores([60, 1], [100, 3], math.sqrt(2)) == [0.90445785, 2.09112152]


@part("ucb_scores")
def test_bounds(solution, draw):
    """An arm's score is its mean reward plus its bonus."""
    solution.ucb_scores.agrees_on(draw(tallies, 6))


@part("ucb_scores", corner=True)
def test_untried_arms(solution):
    """An arm that has never been pulled scores infinity."""
    solution.ucb_scores.agrees_on(UNTRIED)


@part("ucb_scores", corner=True)
def test_no_pulls(solution):
    """Before the first pull, every arm scores infinity."""
    solution.ucb_scores.agrees_on(NO_PULLS)


@part("regret")
def test_worked_regret(solution):
    """The worked example gives 0.2, 0.2 and 0.4."""
    assert solution.regret([0.6, 0.4], [1, 0, 1]) == [0.2, 0.2, 0.4]


@part("regret")
def test_regret(solution, draw):
    """Each pull adds the best arm's mean minus the pulled arm's mean."""
    solution.regret.agrees_on(draw(history, 10), abs=1e-5)


@part("regret", corner="negative means")
def test_negative_means(solution, draw):
    """The best arm's true mean may be negative."""
    solution.regret.agrees_on(draw(history, 4, top=-1), abs=1e-5)


@part("regret", corner=True)
def test_no_history(solution):
    """No pulls give an empty list."""
    solution.regret.agrees_on(NO_HISTORY)


@part("run_epsilon_greedy")
def test_exploiting(solution, reference, draw):
    """When `coin` is above ε, the arm with the highest mean so far is pulled."""
    games = draw(greedy_game, 4, reference=reference, explores=False)
    plays(solution.run_epsilon_greedy, TURNS_BAD + games)


@part("run_epsilon_greedy")
def test_exploring(solution, reference, draw):
    """When `coin` is below ε, `pick` chooses the arm, and that pull updates its mean too."""
    # Exploring shows that arm 1 is better than it first looked.
    lucky = [[0.5], [0.3, 0.9]], 2, 0.25, [(0.1, 0.9), (0.5, 0.1)], [0, 1, 1, 1]
    games = [lucky, *draw(greedy_game, 6, reference=reference)]
    plays(
        solution.run_epsilon_greedy,
        games + draw(greedy_game, 8, reference=reference, arms=3, pulls=11),
    )


@part("run_epsilon_greedy", corner="negative means")
def test_negative_rewards(solution):
    """The highest mean reward may be negative."""
    plays(solution.run_epsilon_greedy, ALL_NEGATIVE)


@part("run_epsilon_greedy", convention="ties")
def test_equal_means(solution):
    """Of arms with equal means, the lowest-numbered is pulled."""
    plays(solution.run_epsilon_greedy, EQUAL_MEANS)


@part("run_epsilon_greedy", convention=True)
def test_coin_at_epsilon(solution):
    """When `coin` equals ε, the player does not explore."""
    plays(solution.run_epsilon_greedy, COIN_AT_EPSILON)


@part("run_epsilon_greedy", corner=True)
def test_no_draws(solution):
    """With no draws, each arm is pulled once."""
    plays(solution.run_epsilon_greedy, NO_DRAWS)


@part("run_ucb")
def test_highest_score(solution, reference, draw):
    """Each pull goes to the arm with the highest score at that moment."""
    games = draw(ucb_game, 6, reference=reference) + draw(
        ucb_game, 5, reference=reference, arms=3, pulls=24
    )
    plays(solution.run_ucb, CLOSE_CALLS + games, any_opening=True)


@part("run_ucb", convention="ties")
def test_equal_scores(solution):
    """Of arms with equal scores, the lowest-numbered is pulled."""
    plays(solution.run_ucb, EQUAL_SCORES)


@part("run_ucb", corner=True)
def test_fewest_rounds(solution):
    """With as many rounds as arms, each arm is pulled once."""
    plays(solution.run_ucb, FEWEST_ROUNDS, any_opening=True)
