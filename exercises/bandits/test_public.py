import math

from exercises.shared.exploration import coins_and_picks, steady
from exercises.shared.slot_machines import Machine, random_payouts
from grader.testing import part

# Games that end as soon as each arm has been pulled.
NO_DRAWS = [[0.2], [0.5]], 2, 0.25, [], [0, 1]
FEWEST_ROUNDS = [[0.2], [0.5]], 2, 2, 1.0, [0, 1]


def tallies(rng):
    counts = rng.integers(1, 40, size=rng.integers(2, 6))
    counts[rng.random(len(counts)) < 0.25] = 0
    totals = (counts * rng.uniform(0, 1, size=len(counts))).round(1)
    return totals.tolist(), counts.tolist(), round(rng.uniform(0.3, 2), 2)


def history(rng, longest=6):
    means = rng.uniform(-1, 1, size=rng.integers(2, 6)).round(2).tolist()
    return means, rng.integers(len(means), size=rng.integers(2, longest + 1)).tolist()


def game(rng, player, arms, pulls, *settings):
    """Payouts, the player's other arguments and the arms that it pulls, with no near ties."""

    def play(payouts):
        return player(Machine(payouts.tolist()).pull, arms, *settings)

    while True:
        payouts = random_payouts(rng, arms, pulls // 3).round(3)
        if steady(play, payouts, rng, nudge=3e-6):
            return payouts.tolist(), arms, *settings, play(payouts)


def greedy_game(rng, reference, arms=3, pulls=12):
    epsilon = round(rng.uniform(0.2, 0.5), 2)
    return game(
        rng, reference.run_epsilon_greedy, arms, pulls, epsilon, coins_and_picks(rng, pulls - arms)
    )


def ucb_game(rng, reference, arms=3, pulls=15):
    return game(rng, reference.run_ucb, arms, pulls, pulls, round(rng.uniform(0.3, 1.5), 2))


def check_games(player, games):
    for payouts, *arguments, pulled in games:
        machine = Machine(payouts)
        assert player(machine.pull, *arguments) == pulled
        assert machine.pulled == pulled, "the list must show the pulls that you really made"


@part("ucb_scores")
def test_worked_bounds(solution):
    """The worked example gives 0.9045 and 2.0911."""
    assert solution.ucb_scores([60, 1], [100, 3], math.sqrt(2)) == [0.90445785, 2.09112152]


@part("ucb_scores")
def test_random_bounds(solution, draw):
    """Random tallies, arms that were never pulled, and no pulls at all."""
    solution.ucb_scores.agrees_on(
        [*draw(tallies, 8), ([0.0, 0.0], [0, 0], 1.0), ([0.5, 0.0], [1, 0], 1.0)]
    )


@part("regret")
def test_regret(solution, draw):
    """The worked example gives 0.2, 0.2 and 0.4. Then random pulls, and none."""
    assert solution.regret([0.6, 0.4], [1, 0, 1]) == [0.2, 0.2, 0.4]
    solution.regret.agrees_on([*draw(history, 6), ([0.5, 0.1], [])], abs=1e-5)


@part("run_epsilon_greedy")
def test_greedy_games(solution, reference, draw):
    """Short games on random machines. Then no draws."""
    check_games(solution.run_epsilon_greedy, draw(greedy_game, 8, reference=reference))
    check_games(solution.run_epsilon_greedy, [NO_DRAWS])


@part("run_epsilon_greedy")
def test_greedy_ties(solution):
    """Equal means go to the lower arm, and a coin that equals ε does not explore."""
    check_games(
        solution.run_epsilon_greedy, [([[0.0], [0.5], [0.5]], 3, 0.25, [(0.25, 0.9)], [0, 1, 2, 1])]
    )


@part("run_ucb")
def test_ucb_games(solution, reference, draw):
    """Short games on random machines, and one on which both arms pay the same."""
    even = ([[0.5], [0.5]], 2, 5, 1.0, [0, 1, 0, 1, 0])
    check_games(solution.run_ucb, [*draw(ucb_game, 8, reference=reference), even])
    check_games(solution.run_ucb, [FEWEST_ROUNDS])
