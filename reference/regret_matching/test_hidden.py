from itertools import product

import numpy as np

from exercises.regret_matching.test_public import match, profile, short_run, totals
from exercises.shared.games import check_mix
from grader.testing import part


def blotto(rng, soldiers, iterations):
    """Armies spread over three fields of unequal worth. A field goes to the larger force."""
    ours, theirs = (
        np.array([plan for plan in product(range(size + 1), repeat=3) if sum(plan) == size])
        for size in (soldiers, soldiers + 1)
    )
    worth = rng.integers(20, 41, size=3) / 100
    return (np.sign(ours[:, None] - theirs) @ worth).round(2).tolist(), iterations


def near_equilibrium(solution, cases):
    """No action gains much against the average mixes."""

    def check(answer, A, iterations):
        x, y = answer
        check_mix(x, len(A))
        check_mix(y, len(A[0]))
        value = np.dot(x, A) @ y
        gains = np.concatenate([np.dot(A, y) - value, value - np.dot(x, A)])
        assert gains.max() <= 1.5 / iterations**0.5, "what a player could gain by deviating"

    solution.self_play.satisfies(cases, check)


@part("regrets")
def test_fresh_regrets(solution, draw):
    """Fresh games and mixes."""
    solution.regrets.agrees_on(draw(profile, 12, largest=6), abs=1e-5)


@part("next_mix")
def test_fresh_mixes(solution, draw):
    """Fresh totals, some with none positive."""
    solution.next_mix.agrees_on(draw(totals, 30, highest=50) + draw(totals, 6, highest=0))


@part("total_regrets")
def test_fresh_rounds(solution, draw):
    """Fresh games and rounds."""
    solution.total_regrets.agrees_on(draw(match, 12, largest=6))


@part("exploitability")
def test_fresh_exploitability(solution, draw):
    """Fresh games and mixes."""
    solution.exploitability.agrees_on(draw(profile, 12, largest=6), abs=1e-5)


@part("self_play")
def test_fresh_self_play(solution, reference, draw):
    """Exact short runs, and 500 iterations on a Blotto game of 15×21."""
    solution.self_play.agrees_on(draw(short_run, 10, reference=reference, largest=5), abs=1e-3)
    near_equilibrium(solution, draw(blotto, 1, soldiers=4, iterations=500))
