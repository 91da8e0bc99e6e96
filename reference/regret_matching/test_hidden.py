from exercises.regret_matching.test_public import (
    blotto,
    match,
    near_equilibrium,
    profile,
    short_run,
    totals,
)
from grader.testing import part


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
