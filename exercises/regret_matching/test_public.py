import numpy as np

from exercises.shared.games import ROCK_PAPER_SCISSORS, ZERO_SUM, random_game, random_mix
from grader.testing import close_to, part

ROCK, PAPER, SCISSORS = range(3)


def profile(rng, largest=3):
    A, _ = random_game(rng, largest, spread=9)
    return A, random_mix(rng, len(A)), random_mix(rng, len(A[0]))


def totals(rng, highest):
    scale = rng.choice([1, 10, 100])
    return ((rng.integers(-50, highest + 1, size=rng.integers(2, 6)) / scale).tolist(),)


def match(rng, largest=3):
    A, _ = random_game(rng, largest, spread=9)
    rounds = rng.integers([len(A), len(A[0])], size=(rng.integers(2, 2 * largest), 2))
    return A, [tuple(pair) for pair in rounds.tolist()]


def short_run(rng, reference, largest=3):
    """A run in which rounding cannot decide whether any regret is positive."""
    while True:
        A, _ = random_game(rng, largest, spread=9)
        iterations = int(rng.integers(3, 4 * largest))
        nudged = (A + rng.normal(0, 1e-5, size=np.shape(A))).tolist()
        one, other = (np.concatenate(reference.self_play(M, iterations)) for M in (A, nudged))
        uneven = np.ptp(np.sum(A, axis=0)) and np.ptp(np.sum(A, axis=1))
        if uneven and np.abs(one - other).max() < 2e-5:
            return A, iterations


@part("regrets")
def test_first_round(solution):
    """Rock against paper gives regrets of 0, 1, 2, and the winner's are −1, 0, −2."""
    assert solution.regrets(ROCK_PAPER_SCISSORS, [1, 0, 0], [0, 1, 0]) == [0, 1, 2]
    assert solution.regrets(ROCK_PAPER_SCISSORS, [0, 1, 0], [1, 0, 0]) == [-1, 0, -2]


@part("regrets")
def test_random_regrets(solution, draw):
    """Random games and mixes."""
    solution.regrets.agrees_on(draw(profile, 6), abs=1e-5)


@part("next_mix")
def test_worked_mixes(solution):
    """The mixes of the handout."""
    assert solution.next_mix([0, 1, 2]) == [0, 1 / 3, 2 / 3]
    assert solution.next_mix([1, 3, 2]) == [1 / 6, 1 / 2, 1 / 3]
    assert solution.next_mix([1, -2, 3]) == [1 / 4, 0, 3 / 4]
    assert solution.next_mix([-1, 0, -2]) == [1 / 3] * 3
    assert solution.next_mix([-1, -2, -3]) == [1 / 3] * 3


@part("next_mix")
def test_random_mixes(solution, draw):
    """Random totals, some with none positive."""
    solution.next_mix.agrees_on(draw(totals, 8, highest=50) + draw(totals, 3, highest=0))


@part("total_regrets")
def test_worked_rounds(solution):
    """The totals after each round of the worked example."""
    rounds = [(ROCK, PAPER), (SCISSORS, ROCK)]
    assert solution.total_regrets(ROCK_PAPER_SCISSORS, rounds[:1]) == ([0, 1, 2], [-1, 0, -2])
    assert solution.total_regrets(ROCK_PAPER_SCISSORS, rounds) == ([1, 3, 2], [-1, -2, -3])


@part("total_regrets")
def test_random_rounds(solution, draw):
    """Random games and rounds, and no rounds at all."""
    solution.total_regrets.agrees_on([([[1, 2, 3], [4, 5, 6]], []), *draw(match, 6)])


@part("exploitability")
def test_rock_and_uniform(solution):
    """Uniform play cannot be exploited at rock-paper-scissors. Always playing rock can."""
    uniform = [1 / 3] * 3
    assert solution.exploitability(ROCK_PAPER_SCISSORS, uniform, uniform) == 0
    assert solution.exploitability(ROCK_PAPER_SCISSORS, [1, 0, 0], uniform) == 0.5


@part("exploitability")
def test_random_exploitability(solution, draw):
    """Random games and mixes."""
    solution.exploitability.agrees_on(draw(profile, 6), abs=1e-5)


@part("self_play")
def test_first_iterations(solution, reference, draw):
    """The exact averages after a few iterations."""
    cases = [(ZERO_SUM[0], 1), (ZERO_SUM[0], 2), *draw(short_run, 8, reference=reference)]
    solution.self_play.agrees_on(cases, abs=1e-3)


@part("self_play")
def test_long_runs(solution):
    """Rock-paper-scissors averages a third each, and a 2×2 game nears its equilibrium."""
    assert solution.self_play(ROCK_PAPER_SCISSORS, 300) == close_to([[1 / 3] * 3] * 2, abs=0.1)
    assert solution.self_play(ZERO_SUM[0], 500) == close_to([[0.2, 0.8], [0.4, 0.6]], abs=0.1)
